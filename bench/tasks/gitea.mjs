// Gitea on loopback, with fresh data in `directory`. It comes from PATH, or else from conda-forge.
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { userInfo } from 'node:os';
import { join, resolve } from 'node:path';
import { TOTP } from 'otpauth';
import { request } from 'playwright-core';
import { freePort, output, startProgram } from './programs.mjs';

export const GITEA_LOGIN = { user: 'clerk', password: 'harbour-tea-42' };

function findGitea() {
  const onPath = output('sh', ['-c', 'command -v gitea || true']).trim();
  const prefix = resolve('.cache/gitea');
  if (!onPath && !existsSync(prefix)) {
    if (!output('sh', ['-c', 'command -v micromamba || true']))
      throw new Error('The tasks need `gitea` on PATH, or `micromamba` to install it.');
    output('micromamba', [
      'create',
      '--yes',
      `--prefix=${prefix}`,
      '--channel=conda-forge',
      'gitea',
    ]);
  }
  return onPath || join(prefix, 'bin/gitea');
}

export async function startGitea(directory) {
  const program = findGitea();
  const home = join(directory, 'gitea');
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  mkdirSync(home);
  const settings = [
    `RUN_USER = ${userInfo().username}`,
    'I_AM_BEING_UNSAFE_RUNNING_AS_ROOT = true',
    `[server]\nHTTP_ADDR = 127.0.0.1\nHTTP_PORT = ${port}\nROOT_URL = ${url}\nDISABLE_SSH = true\nOFFLINE_MODE = true`,
    '[database]\nDB_TYPE = sqlite3',
    '[security]\nINSTALL_LOCK = true',
    '[ui]\nISSUE_PAGING_NUM = 6',
    '[cron.update_checker]\nENABLED = false',
  ];
  writeFileSync(join(home, 'app.ini'), settings.join('\n'));
  const place = ['--work-path', home, '--config', join(home, 'app.ini')];
  const { user, password } = GITEA_LOGIN;
  output(program, [...place, 'migrate']);
  const addUser = (name) =>
    output(program, [
      ...place,
      'admin',
      'user',
      'create',
      `--username=${name}`,
      `--password=${password}`,
      `--email=${name}@example.com`,
      '--must-change-password=false',
    ]);
  addUser(user);
  await startProgram(program, [...place, 'web'], () => fetch(url));

  async function api(path, body) {
    const headers = {
      authorization: `Basic ${btoa(`${user}:${password}`)}`,
      'content-type': 'application/json',
    };
    const options = { method: body ? 'POST' : 'GET', headers, body: JSON.stringify(body) };
    return (await fetch(`${url}/api/v1${path}`, options)).json();
  }
  await api('/user/repos', { name: 'harbour' });
  for (const name of ['缺陷', 'docs', 'urgent'])
    await api(`/repos/${user}/harbour/labels`, { name, color: '#336699' });

  async function addTwoFactorUser() {
    addUser('keeper');
    const client = await request.newContext({ baseURL: url });
    async function sendForm(path, fieldsFor) {
      const html = await (await client.get(path)).text();
      const [, _csrf = ''] = /name="_csrf" value="(.*?)"/.exec(html) ?? [];
      await client.post(path, { form: { _csrf, ...fieldsFor(html) } });
    }
    let totp;
    await sendForm('/user/login', () => ({ user_name: 'keeper', password }));
    await sendForm('/user/settings/security/two_factor/enroll', (html) => {
      totp = new TOTP({
        secret: /\b[A-Z2-7]{32,}\b(?![+/=])/.exec(html.replace(/"data:.*?"/g, ''))[0],
      });
      return { passcode: totp.generate() };
    });
    await client.dispose();
    return { user: 'keeper', password, otpauth: totp.toString() };
  }
  return { url, api, addTwoFactorUser };
}
