import { spawn } from 'node:child_process';
import { stripVTControlCharacters } from 'node:util';

export interface Ran {
  /** Null when it was stopped at its time limit. */
  exitCode: number | null;
  output: string;
}

interface RunOptions {
  timeoutMs: number;
  env?: NodeJS.ProcessEnv;
  cwd?: string;
  onOutput?: (chunk: string) => void;
}

/** Runs a program without a shell, and gathers both of its streams. It never rejects. */
export function run(
  program: string,
  args: string[],
  { timeoutMs, env, cwd, onOutput }: RunOptions,
): Promise<Ran> {
  return new Promise((resolve) => {
    let output = '';
    const child = spawn(program, args, {
      cwd,
      env: { ...process.env, ...env },
      stdio: ['ignore', 'pipe', 'pipe'],
    });
    const finish = (exitCode: number | null): void => {
      clearTimeout(timer);
      child.stdout.destroy();
      child.stderr.destroy();
      resolve({ exitCode, output: stripVTControlCharacters(output) });
    };
    const timer = setTimeout(() => {
      child.kill('SIGKILL');
      finish(null);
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
      finish(127);
    });
  });
}
