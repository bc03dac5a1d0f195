// The real applications, each on loopback with fresh data in `directory`.
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { userInfo } from 'node:os';
import { join, resolve } from 'node:path';
import { freePort, output, requireDebianPackages, startProgram } from './programs.mjs';

export const PYTHON_MANUAL = '/usr/share/doc/python3.11/html';
export const WORDPRESS_LOGIN = { user: 'editor', password: 'harbour-tea-42' };
const NODE_RED_VERSION = '4.1.1';

/** 75 posts make four pages of the list. One title would run as a formula in a spreadsheet. */
const WORDPRESS_CONTENT = `
  define('WP_INSTALLING', true);
  require 'wp-load.php';
  require 'wp-admin/includes/upgrade.php';
  wp_install('Harbour News', '${WORDPRESS_LOGIN.user}', 'editor@example.com', false, '', '${WORDPRESS_LOGIN.password}');
  update_option('show_avatars', 0);
  wp_delete_post(1, true);
  foreach (['Tides', 'Recipes', 'Boats'] as $name) wp_create_category($name);
  for ($n = 1; $n <= 75; $n++) wp_insert_post([
    'post_title' => $n == 33 ? '=1+1, a sum' : "Harbour note $n", 'post_status' => 'publish', 'post_author' => 1,
    'post_date' => date('Y-m-d H:i:s', 1700000000 + $n * 86400),
  ]);`;

async function startDatabase(directory) {
  const socket = join(directory, 'mariadb.sock');
  const place = [
    '--no-defaults',
    `--datadir=${join(directory, 'mariadb')}`,
    `--user=${userInfo().username}`,
  ];
  const query = (sql) =>
    output('mariadb', [
      '--no-defaults',
      `--socket=${socket}`,
      '--user=root',
      '--skip-column-names',
      '--raw',
      '--execute',
      sql,
    ]).trim();
  output('mariadb-install-db', [...place, '--auth-root-authentication-method=normal']);
  await startProgram(
    '/usr/sbin/mariadbd',
    [...place, `--socket=${socket}`, '--skip-networking'],
    () => query('create database wp'),
  );
  return { socket, query };
}

export async function startWordPress(directory) {
  requireDebianPackages(
    'wordpress',
    'wordpress-theme-twentytwentythree',
    'mariadb-server',
    'php-cli',
    'php-mysql',
  );
  const { socket, query } = await startDatabase(directory);
  const root = join(directory, 'wordpress');
  const address = `127.0.0.1:${await freePort()}`;
  const url = `http://${address}`;
  output('sh', [
    '-c',
    'cp --recursive --dereference /usr/share/wordpress "$0" || test -d "$0/wp-admin"',
    root,
  ]);

  const settings = {
    DB_NAME: 'wp',
    DB_USER: 'root',
    DB_PASSWORD: '',
    DB_HOST: `localhost:${socket}`,
    DB_CHARSET: 'utf8mb4',
    WP_HOME: url,
    WP_SITEURL: url,
    WP_HTTP_BLOCK_EXTERNAL: true,
    DISABLE_WP_CRON: true,
  };
  const definitions = Object.entries(settings).map(
    ([name, value]) => `define('${name}', ${JSON.stringify(value)});`,
  );
  writeFileSync(
    join(root, 'wp-config.php'),
    `<?php ${definitions.join('\n')}\n$table_prefix = 'wp_';\nrequire_once ABSPATH . 'wp-settings.php';`,
  );
  output('php', ['-d', 'sendmail_path=true', '-r', WORDPRESS_CONTENT], { cwd: root });
  await startProgram('php', ['-S', address, '-t', root], () => fetch(url), {
    PHP_CLI_SERVER_WORKERS: '4',
  });
  return { url, query: (sql) => query(`use wp; ${sql}`) };
}

export async function startPythonManual() {
  requireDebianPackages('python3.11-doc', 'php-cli');
  const address = `127.0.0.1:${await freePort()}`;
  const url = `http://${address}`;
  await startProgram('php', ['-S', address, '-t', PYTHON_MANUAL], () => fetch(url));
  return { url };
}

export async function startNodeRed(directory) {
  const prefix = resolve(`.cache/node-red-${NODE_RED_VERSION}`);
  const program = join(prefix, 'node_modules/node-red/red.js');
  if (!existsSync(program))
    output('npm', [
      'install',
      `--prefix=${prefix}`,
      '--ignore-scripts',
      `node-red@${NODE_RED_VERSION}`,
    ]);

  const userDir = join(directory, 'node-red');
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  const settings = {
    uiHost: '127.0.0.1',
    uiPort: port,
    flowFile: 'flows.json',
    telemetry: { enabled: false },
    editorTheme: { tours: false, palette: { catalogues: [] } },
  };
  mkdirSync(userDir);
  writeFileSync(join(userDir, 'settings.js'), `module.exports = ${JSON.stringify(settings)};`);
  await startProgram(process.execPath, [program, '--userDir', userDir], () => fetch(url));
  return { url, flows: async () => (await fetch(`${url}/flows`)).json() };
}
