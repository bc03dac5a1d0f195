// Installs, starts and stops the programs that the tasks need.
import { execFileSync, spawn } from 'node:child_process';
import { once, setMaxListeners } from 'node:events';
import { createServer } from 'node:net';
import pWaitFor from 'p-wait-for';

// Each poll adds a listener to its deadline's signal.
setMaxListeners(0);

const started = [];

export const output = (program, args, options) =>
  execFileSync(program, args, { encoding: 'utf8', stdio: 'pipe', ...options });

export function requireDebianPackages(...names) {
  try {
    output('dpkg', ['--status', ...names]);
  } catch {
    const install = ['install', '--yes', '--no-install-recommends', ...names];
    if (process.getuid() !== 0)
      throw new Error(`The tasks need Debian's packages. Run: sudo apt-get ${install.join(' ')}`);
    console.log(`Installing ${names.join(', ')}`);
    output('apt-get', ['update']);
    output('apt-get', install, { env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' } });
  }
}

export async function freePort() {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** Resolves once `isReady` has returned without an error. */
export async function startProgram(program, args, isReady, env = {}) {
  const child = spawn(program, args, {
    detached: true,
    stdio: 'ignore',
    env: { ...process.env, ...env },
  });
  started.push(child);
  await pWaitFor(
    () =>
      Promise.resolve()
        .then(isReady)
        .then(
          () => true,
          () => false,
        ),
    { interval: 200, timeout: 60_000 },
  );
}

export async function stopPrograms() {
  const running = started
    .splice(0)
    .filter(({ exitCode, signalCode }) => exitCode === null && !signalCode);
  for (const { pid } of running) process.kill(-pid, 'SIGTERM');
  await Promise.all(running.map((child) => once(child, 'exit')));
}
