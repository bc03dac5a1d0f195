// The three contestants. Each takes the fewest calls that give it the right answer, all through the same shell tool.
import { execFileSync } from 'node:child_process';
import { chmodSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { localSandbox, PREBAKED, sandboxShellTool, startHost } from './harness.mjs';

export const AGENT_BROWSER_VERSION = '0.41.2';

function shellIn(workingDirectory, env) {
  const tool = sandboxShellTool(localSandbox({ workingDirectory, env }));
  return (command) => tool.invoke({ command });
}

export async function ours(root, config) {
  const workingDirectory = join(root, 'ours');
  const host = await startHost(
    localSandbox({
      workingDirectory,
      env: { AGENTXIN_PLAYWRIGHT_PREBAKED: PREBAKED, BENCH_MARK: workingDirectory },
    }),
    config,
  );
  const run = (session, words, identity) =>
    host.shell(session, `playwright-cli ${words}`, identity);
  await run('warm-up', '--version');
  return {
    name: 'ours',
    mark: workingDirectory,
    browser: JSON.parse(
      readFileSync(join(workingDirectory, '.agentxin/.playwright-cli-bootstrap.json'), 'utf8'),
    ).browser,
    run,
    readSkill: (session) => host.shell(session, 'cat .agentxin/skills/playwright-cli/SKILL.md'),
    step: async (session, { verb, args }) => [await run(session, `${verb} ${args}`)],
    fillAll: (session, fields) =>
      run(
        session,
        `fill-form ${fields.map(({ label, value }) => `'name="${label}"' ${value}`).join(' ')}`,
      ),
  };
}

export function stock(root, executablePath) {
  const mark = join(root, 'stock');
  mkdirSync(join(mark, '.playwright'), { recursive: true });
  writeFileSync(
    join(mark, '.playwright/cli.config.json'),
    JSON.stringify({ browser: { browserName: 'chromium', launchOptions: { executablePath } } }),
  );
  const shell = shellIn(mark, { BENCH_MARK: mark, NO_UPDATE_NOTIFIER: '1', XDG_CACHE_HOME: mark });
  const run = (session, words) =>
    shell(`${resolve('node_modules/.bin/playwright-cli')} -s=${session} ${words}`);
  return {
    name: 'stock',
    mark,
    run,
    async step(session, { verb, args, expect, inline }) {
      const text = await run(session, `${verb} ${args}`);
      if (!expect || inline) return [text];
      // Reading the snapshot file is stock's cheapest way to see the page.
      const file = /\[Snapshot\]\((.*)\)/.exec(text)?.[1];
      return [text, await (file ? shell(`cat ${file}`) : run(session, 'snapshot'))];
    },
  };
}

export function agentBrowser(root, executablePath) {
  const prefix = resolve('.cache/bench');
  const binary = join(
    prefix,
    `node_modules/agent-browser/bin/agent-browser-${process.platform}-${process.arch}`,
  );
  if (!existsSync(binary))
    execFileSync(
      'npm',
      [
        'install',
        `--prefix=${prefix}`,
        '--ignore-scripts',
        `agent-browser@${AGENT_BROWSER_VERSION}`,
      ],
      {
        stdio: 'inherit',
      },
    );
  chmodSync(binary, 0o755);
  const mark = join(root, 'agent-browser');
  const env = {
    BENCH_MARK: mark,
    AGENT_BROWSER_EXECUTABLE_PATH: executablePath,
    AGENT_BROWSER_ARGS: '--no-sandbox,--disable-background-networking',
    AGENT_BROWSER_SOCKET_DIR: mark,
  };
  const shell = shellIn(mark, env);
  const line = (session, words) => `${binary} --session ${session} ${words}`;
  return {
    name: 'agent-browser',
    mark,
    run: (session, words) => shell(line(session, words)),
    batch: (session, commands) =>
      shell(`${line(session, 'batch --bail')} <<'END'\n${JSON.stringify(commands)}\nEND`),
    fillAll: (session, fields) =>
      shell(fields.map(({ id, value }) => line(session, `fill '#${id}' ${value}`)).join(' && ')),
    async step(session, { verb, args, expect, late, inline }) {
      const commands = [line(session, `${verb === 'goto' ? 'open' : verb} ${args}`)];
      // Its `wait` fails when the page navigates meanwhile.
      const wait = line(session, `wait --text '${expect}'`);
      if (late) commands.push(`{ ${wait} || ${wait}; }`);
      if (expect && !inline) commands.push(line(session, 'snapshot'));
      return [await shell(commands.join(' && '))];
    },
  };
}
