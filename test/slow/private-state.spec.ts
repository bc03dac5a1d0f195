import { existsSync, readdirSync, rmSync, statSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { bootHost, endAllProcesses, probedSandbox, tempDir } from '../support/platform';
import { eventually, processesUnder } from '../support/processes';
import { useSite } from '../support/site';
import { filesContaining, hibernate, pathsBelow, stateDirOf } from '../support/state';

const site = useSite();
afterEach(endAllProcesses);

test('no secret, token, login or log is ever in the workspace or in a command', async () => {
  const sandbox = probedSandbox();
  const sent: string[] = [];
  const { uploadFiles, execute, streamExecute } = sandbox;
  sandbox.uploadFiles = (files: any) => {
    sent.push(...files.map(([, content]: any) => Buffer.from(content).toString('latin1')));
    return uploadFiles!(files);
  };
  sandbox.execute = (command, options) => (sent.push(command), execute(command, options));
  sandbox.streamExecute = (command, ...rest) => (
    sent.push(command),
    streamExecute(command, ...rest)
  );
  const secrets = [{ name: 'shop', value: 'hunter2-value', origins: site.url }];
  const agent = (await bootHost({ secrets })).agent(sandbox);

  await agent.ok(`open '${site.url}/login?user=cookieada' --persistent`);
  await agent.ok(
    `goto ${site.page(`<input id=a><p>Seen by the agent<script>console.log('logged' + 1)</script>`)}`,
  );
  await agent.ok(`fill '#a' --secret=shop`);
  const state = stateDirOf(sandbox);
  const [endpoint] = pathsBelow(state).filter((path) => basename(path) === 'endpoint');
  const [, token] = (await sandbox.execute(`cat ${endpoint}`)).output.split(' ');
  const whileAwake = filesContaining(sandbox.workingDirectory, token);
  await hibernate(agent, sandbox);

  const privateTexts = ['hunter2-value', 'cookieada', 'Seen by the agent', 'logged1'];
  expect(whileAwake).toEqual([]);
  expect(filesContaining(sandbox.workingDirectory, ...privateTexts)).toEqual([]);
  expect(privateTexts.filter((text) => !filesContaining(state, text).length)).toEqual([]);
  expect(sent.filter((text) => text.includes('hunter2-value'))).toEqual([]);
  expect(statSync(state).mode & 0o777).toBe(0o700);
});

test("the output folder's name differs between sandboxes, and files that hold a login say so", async () => {
  const host = await bootHost();
  const folders: string[] = [];
  for (const sandbox of [probedSandbox(), probedSandbox()]) {
    const agent = host.agent(sandbox, { conversation: 'same' });
    await agent.ok(`open ${site.url}`);
    const saved = await agent.ok('state-save');
    expect(saved).toContain("holds the browser's login");
    expect(await agent.ok('tracing-start')).toContain("holds the browser's login");
    const file = /\((.*\.json)\)/.exec(saved)![1];
    expect(file.startsWith(stateDirOf(sandbox))).toBe(true);
    folders.push(basename(dirname(file)));
  }
  expect(folders[0]).not.toBe(folders[1]);
});

test('stateDir names the place, and one inside the workspace is never used', async () => {
  const [named, temporary, directory] = [tempDir(), tempDir(), tempDir()];
  const inside = { HOME: directory, XDG_STATE_HOME: `${directory}/state`, TMPDIR: temporary };
  const sandbox = probedSandbox(inside, directory);
  const agent = (await bootHost()).agent(sandbox);
  await agent.ok('--version');
  expect(readdirSync(temporary)).toContain(`agentxin-playwright-${process.geteuid!()}`);
  await agent.with({ stateDir: named }).ok('--version');
  expect(pathsBelow(named)).not.toEqual([]);
  expect(await agent.with({ stateDir: `${directory}/mine` }).fails('open')).toMatch(
    /\[CONFIG_INVALID\] stateDir.*inside the workspace/,
  );
  expect(
    ['state', 'mine', '.local/state'].filter((name) => existsSync(sandbox.path(name))),
  ).toEqual([]);
});

test('a state directory that has vanished is repaired, and the agent is told that its login is gone', async () => {
  const sandbox = probedSandbox();
  const host = await bootHost();
  const [agent, other] = [host.agent(sandbox), host.agent(sandbox)];
  for (const each of [agent, other]) await each.ok(`open '${site.url}/login?user=ada'`);
  // Until a daemon has saved the login after its command, it could write the folder again.
  await eventually(() => filesContaining(stateDirOf(sandbox), '"ada"').length === 2);
  rmSync(stateDirOf(sandbox), { recursive: true });
  expect(await agent.fails('snapshot')).toMatch(
    /\[LOGIN_LOST\].*\nRun `playwright-cli open <url>`/,
  );
  await eventually(() => !processesUnder(sandbox.workingDirectory).length);
  expect(await other.ok(`open ${site.url}/whoami`)).toMatch(/login is gone[^]*I am nobody/);
});
