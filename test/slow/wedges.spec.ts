import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { bootHost, endAllProcesses, probedSandbox, tempDir } from '../support/platform';
import { daemonsUnder, eventually, processesUnder } from '../support/processes';
import { useSite } from '../support/site';
import { pathsBelow, stateDirOf } from '../support/state';

const site = useSite({
  '/endless': (_, response) =>
    void response
      .writeHead(200, { 'content-disposition': 'attachment; filename=big.bin' })
      .write('x'.repeat(9999)),
});
afterEach(endAllProcesses);

async function opened(config = {}, env = {}) {
  const sandbox = probedSandbox(env);
  const host = await bootHost(config);
  const agent = host.agent(sandbox);
  await agent.ok(`open '${site.url}/login?user=ada'`);
  return { agent, sandbox, host };
}

/** The environment in which a daemon runs this code before its own. */
function daemonFault(fault: string) {
  const file = join(tempDir(), 'fault.cjs');
  writeFileSync(file, `if (/daemon/.test(process.argv[1])) { ${fault} }`);
  return { NODE_OPTIONS: `--require=${file}` };
}

/** While the sandbox has the file `full`, the daemon can create a file, but write nothing in it. */
const fillableDisk = () =>
  daemonFault(`const fs = require('fs'), { writeFileSync } = fs;
    fs.writeFileSync = (path, ...rest) => {
      if (!fs.existsSync(process.env.TEST_SANDBOX + '/full')) return writeFileSync(path, ...rest);
      writeFileSync(path, '');
      throw Object.assign(new Error('ENOSPC: no space left on device, write'), { code: 'ENOSPC' });
    };
    fs.promises.writeFile = async (...args) => fs.writeFileSync(...args);`);

test('a browser that hibernates on a full disk ends, and wakes with what was last saved', async () => {
  const { agent, sandbox } = await opened({ idleTimeoutSec: 3 }, fillableDisk());
  await agent.ok('goto /whoami');
  writeFileSync(sandbox.path('full'), '');
  await eventually(() => !processesUnder(sandbox.workingDirectory).length);
  rmSync(sandbox.path('full'));
  expect(await agent.ok('goto /whoami')).toMatch(/I am ada[^]*as they were last saved/);
});

test('a failed save leaves no file, and keeps the one that had its name', async () => {
  const { agent, sandbox } = await opened({}, fillableDisk());
  writeFileSync(sandbox.path('old.png'), 'earlier');
  writeFileSync(sandbox.path('full'), '');
  for (const words of [
    'screenshot --filename=./old.png',
    'screenshot',
    'pdf --filename=./new.pdf',
    'state-save a.json',
  ])
    expect(await agent.fails(words)).toContain('[DISK_FULL]');
  expect(sandbox.read('old.png')).toBe('earlier');
  expect(existsSync(sandbox.path('new.pdf'))).toBe(false);
  expect(pathsBelow(join(stateDirOf(sandbox), 'output'))).toEqual([]);
});

test('a download that ends with its browser leaves no file', async () => {
  const { agent, sandbox } = await opened({}, { AGENTXIN_PW_DEADLINE_SETTLE: '1' });
  await agent.ok(`goto ${site.page('<a href=/endless>Get</a>')}`);
  expect(await agent.ok('click name=Get')).toContain('Downloading file big.bin');
  await agent.ok('kill-all');
  expect(pathsBelow(join(stateDirOf(sandbox), 'output'))).toEqual([]);
});

test.each(['', 'db.onclose = hold'])(
  'state-load works beside an open IndexedDB connection (%s)',
  async (onClose) => {
    const { agent } = await opened({}, { AGENTXIN_PW_DEADLINE_COMMAND: '15' });
    await agent.ok('state-save login.json');
    await agent.ok(
      `goto ${site.page(`<script>function hold() { indexedDB.open('app').onsuccess = (event) => { db = event.target.result; ${onClose} } } hold()</script>`)}`,
    );
    await agent.ok('cookie-clear');
    await agent.ok('state-load login.json');
    expect(await agent.ok('goto /whoami')).toContain('I am ada');
  },
);

test("a closed connection to stock's socket is opened again, and a socket that is gone is named at once", async () => {
  const env = daemonFault(`const net = require('net'), { connect } = net, links = [];
    net.connect = (...args) => { const socket = connect(...args); if (/\\.sock$/.test(args[0])) links.push(socket); return socket };
    globalThis.Buffer.cutLinks = () => links.forEach((link) => link.destroy());
    // Stock would end its daemon within a second of losing the socket's file.
    const files = require('fs').promises, { stat } = files, sockets = {};
    files.stat = async (path, ...rest) => /\\.sock$/.test(path) ? (sockets[path] ??= await stat(path)) : stat(path, ...rest);`);
  const { agent, sandbox } = await opened({}, env);
  const cutLinks = () => agent.ok(`run-code '() => Buffer.cutLinks()'`);
  await cutLinks();
  expect(await agent.ok('goto /whoami')).toContain('I am ada');
  const environment = readFileSync(
    `/proc/${daemonsUnder(sandbox.workingDirectory)[0].pid}/environ`,
    'utf8',
  );
  await sandbox.execute(
    `find ${/PWTEST_SOCKETS_DIR=([^\0]+)/.exec(environment)![1]} -name '*.sock' -delete`,
  );
  await cutLinks();
  expect(await agent.fails('goto /')).toMatch(/\[BROWSER_WEDGED\].*socket[^]*playwright-cli reset/);
  await agent.ok('reset');
  expect(await agent.ok('goto /whoami')).toContain('I am ada');
});

test("an exception of our own has a code and goes to the host's log, and a page's does neither", async () => {
  const env = daemonFault(`const { parse } = JSON;
    JSON.parse = (text, ...rest) => { if (String(text).includes('"text":"Trips a bug"')) throw new TypeError('a bug of ours'); return parse(text, ...rest) };`);
  const { agent, host } = await opened({}, env);
  expect(await agent.fails(`eval 'null.x'`)).not.toContain('INTERNAL_ERROR');
  expect(await agent.fails(`run-code 'page => null.x'`)).not.toContain('INTERNAL_ERROR');
  expect(host.logs).toEqual([]);
  expect(await agent.ok(`goto ${site.page('<p>Trips a bug')}`)).toContain('could not be read');
  expect(await agent.fails('read')).toContain('[INTERNAL_ERROR] a bug of ours');
  expect(host.logs).toEqual([
    expect.stringMatching(/while reading the page: TypeError: a bug of ours/),
    expect.stringMatching(/while running read: TypeError: a bug of ours/),
  ]);
});

test('a browser has at most 50 tabs, popups included', async () => {
  // Fifty pages can take a busy machine longer than a page's usual time to answer.
  const { agent } = await opened({}, { AGENTXIN_PW_DEADLINE_PAGE_AFTER: '60' });
  await agent.ok(
    `goto ${site.page('<button onclick="for (let n = 0; n < 55; n++) window.open(`about:blank`)">Open</button>')}`,
  );
  const clicked = await agent.ok('click name=Open');
  const tabCount = async () => (await agent.ok('tab-list')).match(/ id=t\d+/g)!.length;
  await eventually(async () => (await tabCount()) === 50);
  expect(clicked + (await agent.ok('snapshot'))).toContain('[TOO_MANY_TABS] A popup was closed');
  expect(await agent.fails('tab-new')).toMatch(/\[TOO_MANY_TABS\].*50 tabs[^]*tab-close/);
  await agent.ok('tab-close 1');
  await agent.ok('tab-new');
  expect(await tabCount()).toBe(50);
});

test('a config file that is not UTF-8 is refused', async () => {
  const sandbox = probedSandbox();
  const inGbk = Buffer.from('c9beb3fd', 'hex');
  writeFileSync(
    sandbox.path('c.json'),
    Buffer.concat([Buffer.from('{"confirmControls": "pay, '), inGbk, Buffer.from('"}')]),
  );
  const { exitCode, output } = await sandbox.execute(
    `node ${process.cwd()}/dist/cli.js --config=c.json prompt`,
  );
  expect([exitCode, output]).toEqual([1, expect.stringContaining('c.json is not UTF-8')]);
});
