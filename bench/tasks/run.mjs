// npm run tasks [-- --verbose <part of a task's name>]. Replays an agent's commands on real applications, through the middleware.
import { mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { localSandbox, PREBAKED, scratch, startHost } from '../harness.mjs';
import { startNodeRed, startPythonManual, startWordPress } from './applications.mjs';
import { startGitea } from './gitea.mjs';
import { stopPrograms } from './programs.mjs';
import { TASKS } from './tasks.mjs';

const isVerbose = process.argv.includes('--verbose');
const only =
  process.argv
    .slice(2)
    .find((word) => !word.startsWith('-'))
    ?.toLowerCase() ?? '';
const root = scratch();
const workingDirectory = join(root, 'workspace');
mkdirSync(workingDirectory);
const host = await startHost(
  localSandbox({ workingDirectory, env: { AGENTXIN_PLAYWRIGHT_PREBAKED: PREBAKED } }),
  {
    allowedOrigins: '127.0.0.1',
    deniedCapabilities: ['eval', 'run-code'],
  },
);

/** It knows only the results of its own calls, and throws when it is asked for a target that they lack. */
function newAgent() {
  const results = [];
  return {
    results,
    fileOf: (name) => join(workingDirectory, name),

    async call(...steps) {
      const command = steps.map((words) => `playwright-cli ${words}`).join(' && ');
      const result = await host.shell('tasks', command);
      if (isVerbose) console.log(`\n$ ${command}\n${result}`);
      if (/^Exit code|^\[[A-Z_]+\]/.test(result)) throw new Error(`${command}\n${result}`);
      results.push(result);
      return result;
    },

    /** The ref on the last result's first line with these words, below the line that ends with `after`. */
    ref(words, after) {
      const lines = results.at(-1).split('\n');
      const start = after ? lines.findIndex((line) => line.endsWith(after)) : 0;
      const ref = /\[ref=(\w+)\]/.exec(
        lines.slice(start).find((line) => line.includes(words)) ?? '',
      )?.[1];
      if (start < 0 || !ref)
        throw new Error(`The last result has no ref for ${words}:\n${results.at(-1)}`);
      return ref;
    },

    named(role, name) {
      if (!results.some((result) => result.includes(`${role} "${name}"`)))
        throw new Error(`No result has shown ${role} "${name}":\n${results.at(-1)}`);
      return `'role=${role} name="${name}"'`;
    },
  };
}

process.once('SIGINT', () => stopPrograms().then(() => process.exit(130)));
try {
  const starters = {
    wordpress: startWordPress,
    python: startPythonManual,
    nodeRed: startNodeRed,
    gitea: startGitea,
  };
  const applications = {};
  console.log('| Task | Calls | Characters | Seconds |\n|---|---|---|---|');
  for (const [name, work] of Object.entries(TASKS)) {
    if (!name.toLowerCase().includes(only)) continue;
    const application = Object.keys(starters).find((key) =>
      name.toLowerCase().replace('-', '').startsWith(key.toLowerCase()),
    );
    applications[application] ??= await starters[application](root);
    const agent = newAgent();
    const started = Date.now();
    try {
      await work(agent, applications);
      const seconds = Math.round((Date.now() - started) / 1000);
      console.log(
        `| ${name} | ${agent.results.length} | ${agent.results.join('').length.toLocaleString('en')} | ${seconds} |`,
      );
    } catch (error) {
      console.log(`FAILED: ${name}\n${error.message}`);
      process.exitCode = 1;
    }
  }
} finally {
  await host.shell('tasks', 'playwright-cli close');
  await stopPrograms();
  rmSync(root, { recursive: true, force: true });
}
