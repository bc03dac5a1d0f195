import { cpSync } from 'node:fs';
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
