import { networkEnv } from '../session/network-env';
import { programsOnPath } from '../system/files';
import { run } from '../system/run';
import type { Job } from './job';

type Need = 'chromium' | 'ffmpeg' | 'fonts';

interface Manager {
  program: string;
  refresh?: string[];
  install: string[];
  /** The first that installs wins. */
  packages: Record<Need, string[]>;
}

const MANAGERS: Manager[] = [
  {
    program: 'apt-get',
    refresh: ['update'],
    install: ['install', '-y', '--no-install-recommends'],
    packages: {
      chromium: ['chromium-headless-shell', 'chromium'],
      ffmpeg: ['ffmpeg'],
      fonts: ['fonts-wqy-zenhei'],
    },
  },
  {
    program: 'apk',
    install: ['add', '--no-cache'],
    packages: { chromium: ['chromium'], ffmpeg: ['ffmpeg'], fonts: ['font-wqy-zenhei'] },
  },
  {
    program: 'dnf',
    install: ['install', '-y'],
    packages: { chromium: ['chromium'], ffmpeg: ['ffmpeg-free'], fonts: ['wqy-zenhei-fonts'] },
  },
];

export function isRoot(): boolean {
  return process.getuid?.() === 0;
}

/** Installs a package of the sandbox's own system. False when that is not possible, as for any user but root. */
export async function installSystemPackage(job: Job, need: Need): Promise<boolean> {
  const manager = MANAGERS.find(({ program }) => programsOnPath(program).length);
  if (!manager || !isRoot()) return false;
  job.step(`system-${need}`, `Installing ${need} with ${manager.program}`);
  const options = {
    timeoutMs: 900_000,
    env: { ...networkEnv(job), DEBIAN_FRONTEND: 'noninteractive' },
  };
  if (manager.refresh) await run(manager.program, manager.refresh, options);
  for (const name of manager.packages[need]) {
    if ((await run(manager.program, [...manager.install, name], options)).exitCode === 0)
      return true;
  }
  return false;
}
