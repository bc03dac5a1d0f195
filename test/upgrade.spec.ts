import { readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { bootHost, endAllProcesses, makeSandbox, probedSandbox, tempDir } from './support/platform';
import { daemonsUnder } from './support/processes';
import { buildRelease, editedRelease, runReleased } from './support/released';
import { useSite } from './support/site';
import { filesHolding, pathsBelow, stateDirOf } from './support/state';

const site = useSite();
const RELEASES = ['0.1.0', '0.2.0'] as const;
beforeAll(() => Promise.all(RELEASES.map(buildRelease)), 600_000);
afterEach(endAllProcesses);

test.each(RELEASES)(
  'a live daemon of release %s is hibernated, and woken with our code',
  async (release) => {
    const sandbox = makeSandbox();
    await runReleased(
      release,
      sandbox,
      'chat',
      `playwright-cli open '${site.url}/login?user=ada' && playwright-cli goto /whoami`,
    );
    const [before] = daemonsUnder(sandbox.workingDirectory);

    const agent = (await bootHost()).agent(sandbox, { conversation: 'chat' });
    expect(await agent.ok('snapshot')).toMatch(/I am ada[^]*because the plugin was upgraded/);
    expect(daemonsUnder(sandbox.workingDirectory).map(({ pid }) => pid === before.pid)).toEqual([
      false,
    ]);
    expect(await agent.ok('snapshot')).not.toContain('upgraded');
  },
);

test("every conversation's secrets, logins and profiles leave the workspace, and open whole", async () => {
  const sandbox = makeSandbox();
  const config = { secrets: [{ name: 'shop', value: 'hunter2-value', origins: site.url }] };
  const configFile = join(tempDir(), 'config.json');
  writeFileSync(configFile, JSON.stringify(config));
  const remember = `playwright-cli eval 'localStorage.cart = "green" + "tea"'`;
  for (const [name, flags] of [
    ['live', ''],
    ['profile', '--persistent'],
  ]) {
    const open = `playwright-cli open '${site.url}/login?user=user${name}' ${flags}`;
    await runReleased('0.1.0', sandbox, name, `${open} && ${remember}`, `--config=${configFile}`);
  }
  const privateTexts = ['hunter2-value', 'userlive', 'userprofile', 'greentea'];
  expect(filesHolding(sandbox.workingDirectory, 'hunter2-value')).not.toEqual([]);

  const host = await bootHost(config);
  await host.agent(sandbox, { conversation: 'newcomer' }).ok('--version');
  expect(filesHolding(sandbox.workingDirectory, ...privateTexts)).toEqual([]);
  expect(daemonsUnder(sandbox.workingDirectory)).toEqual([]);
  for (const conversation of ['live', 'profile']) {
    const agent = host.agent(sandbox, { conversation });
    expect(await agent.ok('goto /whoami')).toContain(`I am user${conversation}`);
    expect(await agent.value('localStorage.cart')).toBe('greentea');
  }
});

test('a verb that only a newer release has works on a browser that was open before it came', async () => {
  const sandbox = probedSandbox();
  const agent = (await bootHost()).agent(sandbox, { conversation: 'chat' });
  await agent.ok(`open '${site.url}/login?user=ada'`);
  await agent.ok('goto /whoami');

  const host = await editedRelease(sandbox, 's/name: "query"/name: "seek"/');
  const { output } = await sandbox.execute(
    `${host} --conversation=chat run 'playwright-cli seek role=heading'`,
  );
  expect(output).toMatch(/^### Result\n- heading "I am ada"[^]*upgraded/);
});

test.each(RELEASES)(
  "the output of release %s moves to its conversation's private folder, whole",
  async (release) => {
    const sandbox = makeSandbox();
    const page = site.page(`<a href=/download>Get</a><script>
    indexedDB.open('shop').onupgradeneeded = (event) => event.target.result.createObjectStore('cart').put('绿茶', 1)</script>`);
    const steps = [
      `open '${site.url}/login?user=ada'`,
      `goto ${page}`,
      'click name=Get',
      'screenshot',
      'state-save',
    ];
    await runReleased(
      release,
      sandbox,
      'chat',
      steps.map((step) => `playwright-cli ${step}`).join(' && '),
    );
    const contentsIn = (folder: string) =>
      Object.fromEntries(
        pathsBelow(folder)
          .filter((path) => /\.(png|csv|json)$/.test(path))
          .map((path) => [basename(path), readFileSync(path, 'base64')]),
      );
    const oldOutput = sandbox.path('.agentxin/playwright-cli/output');
    const before = contentsIn(oldOutput);
    expect(Object.keys(before)).toHaveLength(3);

    const agent = (await bootHost()).agent(sandbox, { conversation: 'chat' });
    expect(await agent.ok('goto /whoami')).toContain('I am ada');
    expect(await agent.value('indexedDB.databases().then(([{ name }]) => name)')).toBe('shop');
    const newFile = /\((\/.*\.pdf)\)/.exec(await agent.ok('pdf'))![1];
    expect(newFile.startsWith(stateDirOf(sandbox))).toBe(true);
    expect(contentsIn(dirname(newFile))).toEqual(before);
    expect(pathsBelow(oldOutput)).toEqual([]);
  },
);
