// npm run tasks [-- --verbose <part of a task's name>]. Replays an agent's commands on real applications, through the middleware.
import { mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { APPROVAL_TASKS } from '../approvals/tryton.mjs';
import { scratch } from '../harness.mjs';
import { startAgent } from './agent.mjs';
import { startNodeRed, startPythonManual, startWordPress } from './applications.mjs';
import { startGitea } from './gitea.mjs';
import { JOB_TASKS } from './jobs.mjs';
import { stopPrograms } from './programs.mjs';
import { TASKS } from './tasks.mjs';
import { startTryton } from './tryton.mjs';

const isVerbose = process.argv.includes('--verbose');
const only =
  process.argv
    .slice(2)
    .find((word) => !word.startsWith('-'))
    ?.toLowerCase() ?? '';
const root = scratch();
const workingDirectory = join(root, 'workspace');
mkdirSync(workingDirectory);
const results = [];
const agents = [];

async function newAgent(options) {
  agents.push(await startAgent({ workingDirectory, isVerbose, results }, options));
  return agents.at(-1);
}

process.once('SIGINT', () => stopPrograms().then(() => process.exit(130)));
try {
  const starters = {
    wordpress: startWordPress,
    python: startPythonManual,
    nodeRed: startNodeRed,
    gitea: startGitea,
    tryton: startTryton,
  };
  const applications = {};
  const agent = await newAgent();
  console.log('| Task | Calls | Characters | Seconds |\n|---|---|---|---|');
  for (const [name, work] of Object.entries({ ...TASKS, ...APPROVAL_TASKS, ...JOB_TASKS })) {
    if (!name.toLowerCase().includes(only)) continue;
    const application = Object.keys(starters).find((key) =>
      name.toLowerCase().replace('-', '').startsWith(key.toLowerCase()),
    );
    applications[application] ??= await starters[application](root);
    results.length = 0;
    const started = Date.now();
    try {
      await work(agent, applications, newAgent);
      const seconds = Math.round((Date.now() - started) / 1000);
      console.log(
        `| ${name} | ${results.length} | ${results.join('').length.toLocaleString('en')} | ${seconds} |`,
      );
    } catch (error) {
      console.log(`FAILED: ${name}\n${error.message}`);
      process.exitCode = 1;
    }
  }
} finally {
  for (const agent of agents) await agent.end();
  await stopPrograms();
  rmSync(root, { recursive: true, force: true });
}
