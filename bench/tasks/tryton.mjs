// Debian's Tryton on loopback, with its sale module and web client, and fresh data in `directory`.
import { cpSync, existsSync, mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { freePort, output, requireDebianPackages, startProgram } from './programs.mjs';

export const TRYTON_LOGIN = { user: 'admin', password: 'harbour-tea-42' };
const PYTHON = '/usr/bin/python3';
const SEED = new URL('tryton-seed.py', import.meta.url).pathname;

function writeConfig(home, port) {
  const file = join(home, 'trytond.conf');
  const settings = [
    `[database]\nuri = sqlite://\npath = ${home}`,
    `[web]\nlisten = 127.0.0.1:${port}\nroot = /usr/share/tryton-sao/www`,
  ];
  writeFileSync(file, settings.join('\n'));
  return file;
}

/** Building it takes minutes, so it is kept until the server or the seed changes. */
function seededDatabase() {
  const version = output('dpkg-query', ['--show', '--showformat=${Version}', 'tryton-server']);
  const seedHash = output('sha256sum', [SEED]).slice(0, 8);
  const cached = resolve(`.cache/tryton-${version}-${seedHash}.sqlite`);
  if (existsSync(cached)) return cached;

  const home = resolve('.cache/tryton-build');
  const database = join(home, 'harbour.sqlite');
  const passwordFile = join(home, 'password');
  rmSync(home, { recursive: true, force: true });
  mkdirSync(home, { recursive: true });
  writeFileSync(database, '');
  writeFileSync(passwordFile, TRYTON_LOGIN.password);
  const config = writeConfig(home, 0);
  const setUp = ['--database=harbour', '--email=admin@example.com', '--activate-dependencies'];
  output('trytond-admin', [`--config=${config}`, ...setUp, '--update=sale'], {
    env: { ...process.env, TRYTONPASSFILE: passwordFile },
  });
  output(PYTHON, [SEED, config]);
  renameSync(database, cached);
  rmSync(home, { recursive: true });
  return cached;
}

export async function startTryton(directory) {
  requireDebianPackages('tryton-server', 'tryton-modules-sale', 'tryton-sao', 'tryton-proteus');
  const home = join(directory, 'tryton');
  const database = join(home, 'harbour.sqlite');
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  cpSync(seededDatabase(), database);
  await startProgram('trytond', [`--config=${writeConfig(home, port)}`, '--database=harbour'], () =>
    fetch(url),
  );

  /** The rows of a query, each as an array. */
  function query(sql) {
    const script =
      'import json, sqlite3, sys; print(json.dumps(sqlite3.connect(sys.argv[1]).execute(sys.argv[2]).fetchall()))';
    return JSON.parse(output(PYTHON, ['-c', script, database, sql]));
  }
  return { url, query };
}
