import { spawn } from 'node:child_process';
import { constants } from 'node:os';
import { join } from 'node:path';
import { AgentError, Failure } from '../../contract/errors';
import { Layout } from '../../contract/layout';
import { flagWords } from '../command/command-line';
import { plainError } from '../command/error-output';
import { modulesDir, stockClient } from '../session/cli-files';
import { downloadEnv } from '../setup/network-env';
import { run } from '../system/run';
import { answer, type Answer, type Invocation } from './invocation';

/** Runs the agent's own program with the launcher, the bundled test runner and the browser's path at hand. */
export function exec({
  command,
  deployment: { install, runtimeDir },
}: Invocation): Promise<Answer> {
  const modules = modulesDir(install.cliDir);
  const env = {
    ...process.env,
    // Ahead of any other `playwright`, which would not match the one that NODE_PATH offers. npx still prefers the project's.
    PATH: [join(runtimeDir, 'bin'), join(modules, '.bin'), process.env.PATH].join(':'),
    NODE_PATH: [process.env.NODE_PATH, modules].filter(Boolean).join(':'),
    PLAYWRIGHT_HTML_OPEN: 'never',
    CHROMIUM_PATH: install.browser,
    ...(command.explicitSession ? { PLAYWRIGHT_CLI_SESSION: command.session } : {}),
  };
  const [program, ...args] = command.args;
  return new Promise((resolve) => {
    const child = spawn(program, args, { env, stdio: 'inherit' });
    for (const name of ['SIGTERM', 'SIGINT', 'SIGHUP'] as const)
      process.on(name, () => child.kill(name));
    child.on('exit', (code, signal) =>
      resolve({ exitCode: code ?? 128 + constants.signals[signal ?? 'SIGKILL'], stdout: '' }),
    );
    child.on('error', ({ code }: NodeJS.ErrnoException) => {
      const missing = code === 'ENOENT';
      const advice = missing
        ? 'no such program. Give the program and its arguments as separate words.'
        : `it is not executable. Run: playwright-cli exec -- bash ${program}`;
      resolve({
        exitCode: missing ? 127 : 126,
        stdout: '',
        stderr: `Cannot run ${program}: ${advice}`,
      });
    });
  });
}

/** Stock's `install` would edit the user's .gitignore and download a second browser. */
export async function install({ command, deployment }: Invocation): Promise<Answer> {
  return answer(
    command,
    `Nothing to install: the browser is ready, and the skill is in ${deployment.settings.skillsDir}. Run: playwright-cli open <url>`,
    { installed: true },
  );
}

export async function installBrowser({
  command,
  deployment: { workspace, settings, install },
}: Invocation): Promise<Answer> {
  const argv = [
    stockClient(install.cliDir),
    'install-browser',
    ...command.args,
    ...flagWords(command.flags),
  ];
  const { exitCode, output } = await run(process.execPath, argv, {
    timeoutMs: 600_000,
    env: downloadEnv(settings, new Layout(workspace).browsers),
  });
  if (exitCode === 0) return answer(command, output.trimEnd(), { installed: true });
  const cause =
    plainError(output)
      .split('\n')
      .find((line) => /error|invalid/i.test(line)) ?? 'It took too long.';
  if (!/download/i.test(output)) throw new AgentError(cause);
  throw new Failure(
    'DOWNLOAD_BLOCKED',
    `The download failed: ${cause}`,
    'Run `playwright-cli open` to use the Chromium that is ready.',
  );
}
