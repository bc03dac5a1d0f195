import { spawn } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { stripVTControlCharacters } from 'node:util';
import { readText } from './files';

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
export function run(program: string, args: string[], { timeoutMs, env, cwd, onOutput }: RunOptions): Promise<Ran> {
  return new Promise((resolve) => {
    let output = '';
    const child = spawn(program, args, { cwd, env: { ...process.env, ...env }, stdio: ['ignore', 'pipe', 'pipe'] });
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

/** A process id with its start time, since ids are reused after a container restarts. */
export interface ProcessId {
  pid: number;
  started?: string;
}

function statusOf(pid: number): string[] | undefined {
  return readText(`/proc/${pid}/stat`)
    ?.replace(/^.*\) /s, '')
    .split(' ');
}

export function identifyProcess(pid: number): ProcessId {
  return { pid, started: statusOf(pid)?.[19] };
}

export function signal(pid: number, name: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(pid, name);
  } catch {
    return false;
  }
}

export function isAlive({ pid, started }: ProcessId): boolean {
  if (started === undefined) return signal(pid, 0);
  const status = statusOf(pid);
  return status?.[19] === started && status[0] !== 'Z';
}

export function childrenOf(pid: number): number[] {
  return (readText(`/proc/${pid}/task/${pid}/children`) ?? '').split(' ').filter(Boolean).map(Number);
}

/** Polls until `read` gives something, or the time is up. */
export async function until<T>(read: () => T | Promise<T>, timeoutMs: number, intervalMs = 10): Promise<T | undefined> {
  for (const end = Date.now() + timeoutMs; ; await sleep(intervalMs)) {
    const value = await read();
    if (value) return value;
    if (Date.now() >= end) return undefined;
  }
}

/** The value of `work`, or undefined when it takes longer than `timeoutMs`. The work itself goes on. */
export function within<T>(timeoutMs: number, work: Promise<T>): Promise<T | undefined> {
  let timer: NodeJS.Timeout;
  const late = new Promise<undefined>((resolve) => (timer = setTimeout(() => resolve(undefined), timeoutMs)));
  return Promise.race([work, late]).finally(() => clearTimeout(timer));
}
