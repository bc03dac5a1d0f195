/**
 * Makes Chromium lighter: it keeps a frame's objects across navigations within a site, and runs
 * its network and drawing in its own process. Pages keep their separate processes. What a click sets
 * off does not wait for the next frame.
 */
import childProcess from 'node:child_process';

/** Chromium reads only the last of each of these flags, so ours join Playwright's. */
const ADDED_FEATURES = {
  '--disable-features=': 'RenderDocument,DeferRendererTasksAfterInput',
  '--enable-features=': 'NetworkServiceInProcess2',
};

function lightened(flags: readonly string[]): string[] {
  const withFeatures = flags.map((flag) => {
    const added = Object.entries(ADDED_FEATURES).find(([start]) => flag.startsWith(start));
    return added ? `${flag},${added[1]}` : flag;
  });
  return ['--in-process-gpu', '--disable-gpu-compositing', ...withFeatures];
}

/** It holds for the first browser that this process starts. Returns the function that tells whether it has held. */
export function lightenNextBrowser(moreFlags: string[]): () => boolean {
  const { spawn } = childProcess;
  const start = (program: string, flags: readonly string[], options: object): unknown => {
    if (!Array.isArray(flags) || !flags.includes('--remote-debugging-pipe'))
      return spawn(program, flags, options);
    childProcess.spawn = spawn;
    return spawn(program, [...moreFlags, ...lightened(flags)], options);
  };
  childProcess.spawn = start as typeof spawn;
  return () => childProcess.spawn === spawn;
}
