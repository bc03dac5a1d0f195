import { spawn } from 'node:child_process';
import { stripVTControlCharacters } from 'node:util';
import { onExit } from 'signal-exit';
import { signalGroup } from './processes';
import { TIMED_OUT, type TimedOut } from './waiting';

export interface ProgramResult {
  exitCode: number | TimedOut;
  output: string;
}

interface RunOptions {
  timeoutMs: number;
  env?: NodeJS.ProcessEnv;
  cwd?: string;
  onOutput?: (chunk: string) => void;
}

const NOT_FOUND_EXIT_CODE = 127;

/**
 * Runs a program without a shell, and collects stdout and stderr together. Never rejects. On
 * timeout, or when this process exits, the program's whole process group is killed.
 */
export function run(
  program: string,
  args: string[],
  { timeoutMs, env, cwd, onOutput }: RunOptions,
): Promise<ProgramResult> {
  return new Promise((resolve) => {
    let output = '';
    const child = spawn(program, args, {
      cwd,
      env: { ...process.env, ...env },
      stdio: ['ignore', 'pipe', 'pipe'],
      detached: true,
    });
    const killGroup = (): void => {
      if (child.pid) signalGroup(child.pid, 'SIGKILL');
    };
    const forgetExitHandler = onExit(killGroup);
    const finish = (exitCode: ProgramResult['exitCode']): void => {
      clearTimeout(timer);
      forgetExitHandler();
      child.stdout.destroy();
      child.stderr.destroy();
      resolve({ exitCode, output: stripVTControlCharacters(output) });
    };
    const timer = setTimeout(() => {
      killGroup();
      finish(TIMED_OUT);
    }, timeoutMs);
    for (const stream of [child.stdout, child.stderr]) {
      stream.setEncoding('utf8').on('data', (chunk: string) => {
        output += chunk;
        onOutput?.(chunk);
      });
    }
    child.on('close', (code) => finish(code ?? 1));
    child.on('error', (error) => {
      output += error.message;
      finish(NOT_FOUND_EXIT_CODE);
    });
  });
}
