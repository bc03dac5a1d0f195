import { readText } from './files';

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
  return (readText(`/proc/${pid}/task/${pid}/children`) ?? '')
    .split(' ')
    .filter(Boolean)
    .map(Number);
}
