import { cpSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import {
  bootHost,
  CLI_VERSION,
  endAllProcesses,
  makeSandbox,
  probedSandbox,
  tempDir,
} from './support/platform';
import { daemonsUnder } from './support/processes';
import { buildRelease, runReleased } from './support/released';
import { useSite } from './support/site';
import { filesHolding } from './support/state';

const site = useSite();
beforeAll(buildRelease);
afterEach(endAllProcesses);

test('a live daemon of release 0.1.0 is hibernated, and woken with our code', async () => {
  const sandbox = makeSandbox();
  await runReleased(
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
});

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
    await runReleased(sandbox, name, `${open} && ${remember}`, `--config=${configFile}`);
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

  const newer = tempDir();
  for (const name of ['dist', 'assets', 'package.json'])
    cpSync(name, join(newer, name), { recursive: true });
  const programs = ['launcher.cjs', 'daemon.cjs'].map((name) => join(newer, 'dist/sandbox', name));
  await sandbox.execute(`sed -i 's/name: "query"/name: "seek"/' ${programs.join(' ')}`);
  const host = `NODE_PATH='${resolve('node_modules')}' node ${newer}/dist/cli.js --cli-version=${CLI_VERSION}`;
  const { output } = await sandbox.execute(
    `${host} --conversation=chat run 'playwright-cli seek role=heading'`,
  );
  expect(output).toMatch(/^### Result\n- heading "I am ada"[^]*upgraded/);
});
