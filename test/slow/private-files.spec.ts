import { randomBytes } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { playwrightCliMiddleware, sandboxShellTool } from '../../src/langchain';
import { fileServices, withCards } from '../support/chat';
import { CLI_VERSION, probedSandbox, useAgent } from '../support/platform';
import { useSite } from '../support/site';
import { filesContaining, pathsBelow, stateDirOf } from '../support/state';

const site = useSite();
const t = useAgent();
beforeAll(() => t.agent.ok(`open '${site.url}/login?user=cookieada'`));

test('screenshots, PDFs, downloads, videos and traces stay out of a shared workspace', async () => {
  await t.agent.ok(`goto ${site.page('<a href=/download>Get</a>')}`);
  const steps = [
    'tracing-start',
    'video-start',
    'click name=Get',
    'screenshot',
    'pdf',
    'video-stop',
    'tracing-stop',
  ];
  for (const step of steps) await t.agent.ok(step);
  const kindsIn = (folder: string) =>
    [
      ...new Set(
        pathsBelow(folder).flatMap((path) => /\.(png|pdf|csv|webm|trace)$/.exec(path)?.[1] ?? []),
      ),
    ].sort();
  expect(kindsIn(t.sandbox.workingDirectory)).toEqual([]);
  expect(kindsIn(stateDirOf(t.sandbox))).toEqual(['csv', 'pdf', 'png', 'trace', 'webm']);
  expect(await t.agent.ok('screenshot --filename=./named.png')).toContain(
    'Every user of this agent can open ./named.png',
  );
});

test.each(['login.json', './auth/登录.json', '$PWD/whole.json', '../outside.json'])(
  'state-save %s is private, and only its own conversation loads it',
  async (name) => {
    const saved = /\((\/.*json)\)/.exec(await t.agent.ok(`state-save ${name}`))![1];
    expect(saved.startsWith(stateDirOf(t.sandbox))).toBe(true);
    expect(filesContaining(t.sandbox.workingDirectory, 'cookieada')).toEqual([]);
    for (const given of [name, saved]) {
      await t.agent.ok('cookie-clear');
      await t.agent.ok(`state-load ${given}`);
      expect(await t.agent.ok('goto /whoami')).toContain('I am cookieada');
    }
  },
);

test("another conversation finds no such login, and a file of the user's own still loads", async () => {
  await t.agent.ok('state-save login.json');
  const other = t.host.agent(t.sandbox);
  await other.ok(`open '${site.url}/login?user=bob'`);
  expect(await other.fails('state-load login.json')).toContain('does not exist');
  writeFileSync(t.sandbox.path('broken.json'), '{"cookies": [');
  expect(await other.fails('state-load broken.json')).toContain('is no saved login');
  expect(await other.ok('goto /whoami')).toContain('I am bob');
  const cookies = [{ name: 'user', value: 'cy', url: site.url }];
  writeFileSync(t.sandbox.path('given.json'), JSON.stringify({ cookies, origins: [] }));
  await other.ok('state-load given.json');
  expect(await other.ok('goto /whoami')).toContain('I am cy');
  await other.ok('close');
});

test("a LangChain host's files stay in its workspace", async () => {
  const sandbox = probedSandbox();
  const middleware = playwrightCliMiddleware({ sandbox, cliVersion: CLI_VERSION });
  const command = `playwright-cli open ${site.url} && playwright-cli state-save login.json && playwright-cli screenshot; playwright-cli close`;
  const toolCall = {
    type: 'tool_call' as const,
    id: 'c',
    name: 'sandbox_shell',
    args: { command },
  };
  const { content } = await middleware.wrapToolCall({ toolCall }, (request) =>
    sandboxShellTool(sandbox).invoke(request.toolCall),
  );
  expect(content).toContain(`(${sandbox.path('.agentxin/playwright-cli/output')}/`);
  expect(existsSync(sandbox.path('login.json'))).toBe(true);
});

describe('share', () => {
  const withServices = () => {
    const services = fileServices();
    return { ...services, agent: t.host.agent(t.sandbox, { capabilities: services.capabilities }) };
  };

  test("hands the exact bytes to the user's own volume, behind a link for them alone", async () => {
    const { agent, stored, links } = withServices();
    const bytes = randomBytes(2_000_000);
    writeFileSync(t.sandbox.path('三月 报表.xlsx'), bytes);
    const { result, cards } = await withCards(
      agent,
      `playwright-cli share '三月 报表.xlsx' >/dev/null && rm 三月*`,
    );
    expect(result).toMatch(/^The user has a card for "三月 报表.xlsx".*artifacts\/share\/1\n$/);
    expect(stored).toMatchObject([
      { catalog: 'users', fileName: '三月 报表.xlsx', mimeType: 'application/octet-stream' },
    ]);
    expect(stored[0].buffer.equals(bytes)).toBe(true);
    expect(links).toMatchObject([{ access: { mode: 'owner_only' } }]);
    expect(cards).toContainEqual(
      expect.objectContaining({
        title: '三月 报表.xlsx',
        data: { code: '', output: 'https://host.test/artifacts/share/1' },
      }),
    );
  });

  test('a picture goes the same way, shared or shown, and is drawn in its card', async () => {
    const { agent, stored } = withServices();
    await agent.ok(`open ${site.url}`);
    const path = /\((\/.*png)\)/.exec(await agent.ok('screenshot --show'))![1];
    const { cards } = await withCards(agent, `playwright-cli share ${path}; playwright-cli close`);
    expect(
      stored.map(({ catalog, buffer }) => [catalog, buffer.equals(readFileSync(path))]),
    ).toEqual([
      ['users', true],
      ['users', true],
    ]);
    expect(cards.find(({ artifact }) => artifact).artifact).toMatchObject({
      type: 'xpert.tool-output',
      attachments: [{ artifactId: 'a1', artifactVersionId: 'v1' }],
    });
  });

  test('a file that did not reach the user is a failure', async () => {
    const { agent, capabilities } = withServices();
    await t.sandbox.execute('echo a > a.txt; : > empty.txt; truncate -s 26M large.bin');
    expect(await t.agent.fails('share a.txt')).toMatch(/\[SHARE_FAILED\] This host has no card/);
    expect(await agent.fails('share missing.txt')).toContain('There is no file');
    expect(await agent.fails('share .')).toContain('is not a file');
    expect(await agent.fails('share empty.txt')).toContain('is empty');
    expect(await agent.fails('share large.bin')).toContain('over 25 MB');
    expect(await agent.fails('share "$AGENTXIN_PW_SETTINGS"')).toContain('[POLICY_DENIED]');
    capabilities.get('platform.workspace.files').writeRuntimeBuffer = () =>
      Promise.reject(new Error('userId is required'));
    expect(await agent.fails('share a.txt')).toMatch(/\[SHARE_FAILED\].*userId is required/);
  });
});

test("the finished card shows the model's own command and result", async () => {
  const command = 'playwright-cli goto /whoami';
  const { result, cards } = await withCards(t.agent, command);
  expect(cards.at(-1)).toMatchObject({
    id: 'call-1',
    input: { command },
    data: { code: command, output: result },
  });
  expect(JSON.stringify(cards)).not.toContain('AGENTXIN_PW');
});

test('a sub-agent cannot clear the login that it shares, but can clear its own', async () => {
  const sub = t.agent.sub('run-1');
  await t.agent.ok('goto /whoami');
  await sub.ok('state-save mine.json');
  for (const words of [
    'cookie-clear',
    'cookie-delete user',
    'localstorage-clear',
    'localstorage-delete a',
    'sessionstorage-clear',
    'state-load mine.json',
  ])
    expect(await sub.fails(words)).toContain('Only the main agent may');
  expect(await t.agent.ok('reload')).toContain('I am cookieada');
  await sub.ok(`-s=own open '${site.url}/login?user=sub'`);
  await sub.ok('-s=own cookie-clear');
  expect(await sub.ok('-s=own goto /whoami')).toContain('I am nobody');
});
