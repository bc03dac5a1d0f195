import { readdirSync, readFileSync } from 'node:fs';

function read(path: string) {
  try {
    return readFileSync(path, 'utf8');
  } catch {
    return '';
  }
}

/** The live processes that a test sandbox below `directory` started, found by the variable that they inherit. */
export function processesUnder(directory: string) {
  const all = readdirSync('/proc')
    .filter((name) => /^\d+$/.test(name))
    .map((pid) => {
      const [state, parent] = read(`/proc/${pid}/stat`)
        .replace(/^.*\) /s, '')
        .split(' ');
      return { pid: Number(pid), parent: Number(parent), state, command: read(`/proc/${pid}/cmdline`).replaceAll('\0', ' ') };
    });
  const found = new Set(all.filter(({ pid }) => read(`/proc/${pid}/environ`).includes(`TEST_SANDBOX=${directory}`)));
  for (const { pid } of found) all.filter(({ parent }) => parent === pid).forEach((child) => found.add(child));
  return [...found].filter(({ state, command }) => command && state !== 'Z');
}

export const daemonsUnder = (directory: string) =>
  processesUnder(directory).filter(({ command }) => /^\S*node .*daemon\.cjs/.test(command));

export function kill(processes: { pid: number }[], signal: NodeJS.Signals = 'SIGKILL') {
  for (const { pid } of processes) {
    try {
      process.kill(pid, signal);
    } catch {
      // It ended first.
    }
  }
}

export const sleep = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));

export async function eventually(holds: () => unknown, timeoutMs = 60_000) {
  for (const end = Date.now() + timeoutMs; !(await holds()); await sleep(50)) {
    if (Date.now() > end) throw new Error(`Never became true: ${holds}`);
  }
}
