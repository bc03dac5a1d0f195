import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { constants } from 'node:os';
import { join } from 'node:path';
import { text, word } from '../../shared/text/text';
import { UsageError } from '../command/errors';
import { done, failed, type Outcome } from '../command/outcome';
import type { Invocation } from '../lifecycle/browser-runner';
import { untilCancelled } from '../session/cancel';
import { modulesDir } from '../stock/launch/cli-files';
import { signalTree } from '../system/processes';
import { defineVerb } from './define';

const PASSED_ON_SIGNALS = ['SIGTERM', 'SIGINT', 'SIGHUP'] as const;

function environmentFor({
  request,
  deployment: { install, runtimeDir },
}: Invocation): NodeJS.ProcessEnv {
  const modules = modulesDir(install.cliDir);
  return {
    ...process.env,
    // Put our `playwright` first, to match the one on NODE_PATH. npx still prefers the project's.
    PATH: [join(runtimeDir, 'bin'), join(modules, '.bin'), process.env.PATH].join(':'),
    NODE_PATH: [process.env.NODE_PATH, modules].filter(Boolean).join(':'),
    PLAYWRIGHT_HTML_OPEN: 'never',
    CHROMIUM_PATH: install.browser,
    ...(request.namesSession && { PLAYWRIGHT_CLI_SESSION: request.session }),
  };
}

/** Uses the shell's exit codes: 127 for a missing program, 126 for one that cannot run. */
function notStarted(program: string, { code }: NodeJS.ErrnoException): Outcome {
  const isMissing = code === 'ENOENT';
  const advice = isMissing
    ? text`no such program. Give the program and its arguments as separate words.`
    : text`it is not executable. Run: playwright-cli exec -- bash ${word(program)}`;
  const error = new UsageError(text`Cannot run ${program}: ${advice}`);
  return { ...failed(error), exitCode: isMissing ? 127 : 126 };
}

/** Runs the agent's own program, with the launcher, bundled test runner and browser available. */
export const exec = defineVerb({
  name: 'exec',
  help: { args: '-- <command...>', summary: 'run a script or a test that uses playwright-cli' },
  needsTab: false,
  argsAre: 'command',

  async launch(invocation) {
    const [program, ...args] = invocation.request.args;
    const child = spawn(program, args, { env: environmentFor(invocation), stdio: 'inherit' });
    const untilExit = (cancelling: AbortSignal): Promise<unknown[]> => {
      cancelling.addEventListener('abort', () => signalTree(child.pid as number, 'SIGTERM'));
      return once(child, 'exit');
    };
    for (const name of PASSED_ON_SIGNALS) process.on(name, () => child.kill(name));
    try {
      const [code, signal] = (await untilCancelled(
        invocation.deployment,
        invocation.caller,
        untilExit,
      )) as [number | null, NodeJS.Signals];
      return { ...done(), exitCode: code ?? 128 + constants.signals[signal], printed: text`` };
    } catch (error) {
      return notStarted(program, error as NodeJS.ErrnoException);
    }
  },
});
