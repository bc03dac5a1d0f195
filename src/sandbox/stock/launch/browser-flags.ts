/**
 * Makes Chromium lighter: it keeps a frame's objects across navigations within a site, and runs
 * its network and drawing in its own process. Pages keep their separate processes. What a click sets
 * off does not wait for the next frame.
 */
import childProcess from 'node:child_process';

const LIGHTER_FLAGS = [
  '--in-process-gpu',
  '--disable-gpu-compositing',
  '--disable-features=RenderDocument,DeferRendererTasksAfterInput',
  '--enable-features=NetworkServiceInProcess2',
];
const FEATURE_LISTS = ['--disable-features=', '--enable-features='];

/** Chromium reads only the last of each feature list, so Playwright's, the config's and ours are joined. */
export function joinFeatureLists(flags: string[]): string[] {
  const joined = FEATURE_LISTS.map((start) => {
    const lists = flags.filter((flag) => flag.startsWith(start));
    return start + lists.map((flag) => flag.slice(start.length)).join(',');
  });
  const others = flags.filter((flag) => !FEATURE_LISTS.some((start) => flag.startsWith(start)));
  return [...joined, ...others];
}

/** It holds for the first browser that this process starts. Returns the function that tells whether it has held. */
export function lightenNextBrowser(moreFlags: string[]): () => boolean {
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
