import { readText } from './files';

/** A process id with its start time, since ids are reused after a container restarts. */
export interface ProcessId {
  pid: number;
  started?: string;
}

function statusOf(pid: number): { state: string; started: string } | undefined {
  // The program's name comes before these fields, in parentheses, and may contain spaces.
  const fields = readText(`/proc/${pid}/stat`)
    ?.replace(/^.*\) /s, '')
    .split(' ');
  return fields && { state: fields[0], started: fields[19] };
}

export function identifyProcess(pid: number): ProcessId {
  return { pid, started: statusOf(pid)?.started };
}

/** False when there is no such process. */
export function signalProcess(pid: number, name: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(pid, name);
  } catch {
    return false;
  }
}

export function signalGroup(leaderPid: number, name: NodeJS.Signals): void {
  signalProcess(-leaderPid, name);
}

export function isAlive({ pid, started }: ProcessId): boolean {
  if (started === undefined) return signalProcess(pid, 0);
  const status = statusOf(pid);
  return status?.started === started && status.state !== 'Z';
}

export function childrenOf(pid: number): number[] {
  const children = readText(`/proc/${pid}/task/${pid}/children`) ?? '';
  return children.split(' ').filter(Boolean).map(Number);
}

/** Signals a process and all its descendants. */
export function signalTree(pid: number, name: NodeJS.Signals): void {
  const children = childrenOf(pid);
  signalProcess(pid, name);
  for (const child of children) signalTree(child, name);
}
