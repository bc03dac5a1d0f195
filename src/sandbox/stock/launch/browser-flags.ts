/**
 * Flags that cut Chromium's overhead: reuse a frame's objects across same-site navigations, run the
 * network and GPU services in the browser process, and do not defer tasks after input until the
 * next frame. Pages still get separate processes.
 */
import childProcess from 'node:child_process';

const LIGHTER_FLAGS = [
  '--in-process-gpu',
  '--disable-gpu-compositing',
  '--disable-features=RenderDocument,DeferRendererTasksAfterInput',
  '--enable-features=NetworkServiceInProcess2',
];
const FEATURE_LISTS = ['--disable-features=', '--enable-features='];

/** Chromium reads only the last flag of each kind, so merge Playwright's, the config's and ours. */
export function joinFeatureLists(flags: string[]): string[] {
  const joined = FEATURE_LISTS.map((start) => {
    const lists = flags.filter((flag) => flag.startsWith(start));
    return start + lists.map((flag) => flag.slice(start.length)).join(',');
  });
  const others = flags.filter((flag) => !FEATURE_LISTS.some((start) => flag.startsWith(start)));
  return [...joined, ...others];
}

/**
 * Adds our flags and `moreFlags` to the next Chromium that this process spawns. Returns a function
 * that says whether they were applied.
 */
export function addFlagsToNextBrowser(moreFlags: string[]): () => boolean {
  const { spawn } = childProcess;
  const start = (program: string, flags: readonly string[], options: object): unknown => {
    if (!Array.isArray(flags) || !flags.includes('--remote-debugging-pipe'))
      return spawn(program, flags, options);
    childProcess.spawn = spawn;
    return spawn(program, joinFeatureLists([...moreFlags, ...LIGHTER_FLAGS, ...flags]), options);
  };
  childProcess.spawn = start as typeof spawn;
  return () => childProcess.spawn === spawn;
}
