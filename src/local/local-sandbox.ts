import { spawn } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { constants } from 'node:os';
import { dirname, resolve } from 'node:path';
import type { ExecuteOptions, ExecuteResult, Sandbox } from '../bootstrap/sandbox';

const DEFAULT_TIMEOUT_MS = 600_000;
const MAX_OUTPUT_CHARS = 1024 * 1024;
const KILL_AFTER_MS = 5_000;

export interface LocalSandboxOptions {
  /** Created if it is missing. */
  workingDirectory: string;
  /** Overrides this process's environment; `undefined` removes a variable. */
  env?: Record<string, string | undefined>;
}

function signalGroup(pid: number | undefined, signal: NodeJS.Signals): void {
  try {
    if (pid) process.kill(-pid, signal);
  } catch {
    // The process group has already exited.
  }
}

/** Runs commands with bash on this machine, as this user, with no isolation. */
export function localSandbox(options: LocalSandboxOptions): Required<Sandbox> {
  const workingDirectory = resolve(options.workingDirectory);

  const run = (
    command: string,
    onLine?: (line: string) => void,
    { timeoutMs = DEFAULT_TIMEOUT_MS }: ExecuteOptions = {},
  ): Promise<ExecuteResult> =>
    new Promise((done, fail) => {
      mkdirSync(workingDirectory, { recursive: true });
      const env = { ...process.env, ...options.env };
      // One pipe for both streams keeps their order.
      const child = spawn('bash', ['-c', `exec 2>&1; ${command}`], {
        cwd: workingDirectory,
        env,
        detached: true,
        stdio: ['ignore', 'pipe', 'pipe'],
      });
      const result = { output: '', truncated: false, timedOut: false };
      let partial = '';
      for (const stream of [child.stdout, child.stderr]) {
        stream.setEncoding('utf8').on('data', (chunk: string) => {
          result.truncated ||= result.output.length + chunk.length > MAX_OUTPUT_CHARS;
          result.output += chunk.slice(0, MAX_OUTPUT_CHARS - result.output.length);
          if (!onLine) return;
          const lines = (partial + chunk).split('\n');
          partial = lines.pop() ?? '';
          lines.forEach((line) => onLine(line));
        });
      }
      let timer = setTimeout(() => {
        result.timedOut = true;
        signalGroup(child.pid, 'SIGTERM');
        timer = setTimeout(() => {
          signalGroup(child.pid, 'SIGKILL');
          child.stdout.destroy();
        }, KILL_AFTER_MS);
      }, timeoutMs);
      child.on('error', fail).on('close', (code, signal) => {
        clearTimeout(timer);
        if (result.timedOut)
          result.output += `\nCommand timed out after ${Math.round(timeoutMs / 1000)}s (${timeoutMs}ms)`;
        done({
          ...result,
          exitCode: result.timedOut ? null : (code ?? 128 + constants.signals[signal ?? 'SIGKILL']),
        });
      });
    });

  const upload = async ([path, content]: [string, Uint8Array]): Promise<{
    path: string;
    error: string | null;
  }> => {
    const file = resolve(workingDirectory, path);
    try {
      await mkdir(dirname(file), { recursive: true });
      await writeFile(file, content);
      return { path, error: null };
    } catch (error) {
      return {
        path,
        error:
          (error as NodeJS.ErrnoException).code === 'EISDIR' ? 'is_directory' : 'permission_denied',
      };
    }
  };

  return {
    id: `local-${workingDirectory}`,
    workingDirectory,
    execute: (command, executeOptions) => run(command, undefined, executeOptions),
    streamExecute: run,
    uploadFiles: (files) => Promise.all(files.map(upload)),
  };
}
