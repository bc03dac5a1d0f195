import { networkEnv } from '../session/network-env';
import { programsOnPath } from '../system/files';
import { run } from '../system/run';
import type { Setup } from './setup';

type Need = 'chromium' | 'libraries' | 'ffmpeg' | 'fonts';

interface PackageManager {
  program: string;
  refresh?: string[];
  install: string[];
  /** Arguments for a dry run of an install. */
  preview?: string[];
  /** Alternatives, tried in order. An entry may list several packages, separated by spaces. */
  packages: Partial<Record<Need, string[]>>;
}

/** The headless shell's shared libraries. Playwright's `install-deps` supports only `apt-get`. */
const FEDORA_LIBRARIES =
  'alsa-lib at-spi2-atk at-spi2-core atk dbus-libs expat glib2 libX11 libXcomposite libXdamage ' +
  'libXext libXfixes libXrandr libdrm libxcb libxkbcommon mesa-libgbm nspr nss systemd-libs';

const PACKAGE_MANAGERS: PackageManager[] = [
  {
    program: 'apt-get',
    refresh: ['update'],
    preview: ['install', '--simulate', '--no-install-recommends'],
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
    packages: {
      chromium: ['chromium'],
      libraries: [FEDORA_LIBRARIES],
      ffmpeg: ['ffmpeg-free'],
      fonts: ['wqy-zenhei-fonts'],
    },
  },
];

export function isRoot(): boolean {
  return process.getuid?.() === 0;
}

/**
 * Installs with the system's package manager. False when that fails, or when not running as root.
 */
export async function installSystemPackage(setup: Setup, need: Need): Promise<boolean> {
  const manager = PACKAGE_MANAGERS.find(({ program }) => programsOnPath(program).length);
  const candidates = manager?.packages[need];
  if (!manager || !candidates || !isRoot()) return false;
  setup.step(`system-${need}`, `Installing ${need} with ${manager.program}`);
  const options = {
    timeoutMs: 900_000,
    env: { ...networkEnv(setup), DEBIAN_FRONTEND: 'noninteractive' },
  };
  if (manager.refresh) await run(manager.program, manager.refresh, options);
  for (const names of candidates.map((entry) => entry.split(' '))) {
    const preview =
      manager.preview && (await run(manager.program, [...manager.preview, ...names], options));
    // Ubuntu's Chromium is a stub for a snap, which no container can run.
    if (preview && /^Inst (snapd|chromium-browser \S*snap)/m.test(preview.output)) continue;
    if ((await run(manager.program, [...manager.install, ...names], options)).exitCode === 0)
      return true;
  }
  return false;
}
