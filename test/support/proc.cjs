// Finds and kills processes, for the tests and benchmarks. CommonJS, so that both Jest and plain
// Node can load it.
const { readdirSync, readFileSync } = require('node:fs');

/** A file below /proc; empty once its process has ended. */
function readProc(path) {
  try {
    return readFileSync(`/proc/${path}`, 'utf8');
  } catch {
    return '';
  }
}

/** The live processes whose environment contains `text`, and their descendants. */
function processesWith(text) {
  const all = readdirSync('/proc')
    .filter((name) => /^\d+$/.test(name))
    .map((pid) => {
      const [state, parent] = readProc(`${pid}/stat`)
        .replace(/^.*\) /s, '')
        .split(' ');
      return {
        pid: Number(pid),
        parent: Number(parent),
        state,
        command: readProc(`${pid}/cmdline`).replaceAll('\0', ' '),
      };
    });
  const found = new Set(all.filter(({ pid }) => readProc(`${pid}/environ`).includes(text)));
  for (const { pid } of found)
    all.filter(({ parent }) => parent === pid).forEach((child) => found.add(child));
  return [...found].filter(({ state, command }) => command && state !== 'Z');
}

function kill(processes, signal = 'SIGKILL') {
  for (const { pid } of processes) {
    try {
      process.kill(pid, signal);
    } catch {
      // The process has already exited.
    }
  }
}

module.exports = { readProc, processesWith, kill };
