// Installs the system packages that the tests need, where they are missing.
import { execFileSync, spawnSync } from 'node:child_process';

/** Each program's Debian package has the same name. The README lists them too. */
const PROGRAMS = ['chromium', 'chromium-headless-shell', 'curl', 'ffmpeg', 'openssl', 'zsh'];

const isInstalled = (program) => spawnSync('sh', ['-c', 'command -v "$0"', program]).status === 0;

export function installTestPackages() {
  const missing = PROGRAMS.filter((program) => !isInstalled(program));
  if (!missing.length) return;

  const sudo = process.getuid() === 0 ? [] : ['sudo'];
  const aptGet = (...args) => {
    const [program, ...words] = [...sudo, 'env', 'DEBIAN_FRONTEND=noninteractive', 'apt-get'];
    execFileSync(program, [...words, '-qq', ...args], { stdio: ['inherit', 'ignore', 'inherit'] });
  };
  console.log(`Installing with ${[...sudo, 'apt-get'].join(' ')}: ${missing.join(' ')}`);
  try {
    aptGet('update');
    aptGet('install', '-y', '--no-install-recommends', ...missing);
  } catch {
    console.error(
      `The tests need these programs, and apt-get could not install them: ${missing.join(', ')}.\n` +
        'Put them on PATH and run the command again, or run it in a Debian container.',
    );
    process.exit(1);
  }
}
