import { existsSync, mkdirSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { endProcesses, refIn } from '../support/platform';
import { daemonsUnder, eventually, kill, processesUnder, sleep } from '../support/processes';
import { useRestartableBrowsers } from '../support/restartable';

const { site, t, directory, newAgent, savedFiles, loggedIn } = useRestartableBrowsers();
const acts = () =>
  site.requests.filter((request) => request.includes('/act') && !request.includes('html=')).length;

afterEach(() => endProcesses(directory()));

describe('open', () => {
  test('a restart that fails loses nothing', async () => {
    const agent = await loggedIn();
    expect(await agent.fails('open --config=missing.json')).toContain('does not exist');
    writeFileSync(t.sandbox.path('broken.json'), '{ "browser": ');
    expect(await agent.fails('open --config=broken.json')).toContain('[LAUNCH_FAILED]');
    expect(await agent.fails('open --browser=firefox')).toContain('without --browser');
    expect(await agent.ok('snapshot')).toContain('I am ada');
  });

  test('gets the managed config unless it has --config or --browser', async () => {
    const agent = await loggedIn();
    const managed = JSON.parse(t.sandbox.read('.agentxin/playwright-cli/cli.config.json'));
    expect(JSON.parse(await agent.ok('--raw config-print')).browser).toMatchObject(managed.browser);
    writeFileSync(
      t.sandbox.path('own.json'),
      JSON.stringify({ browser: { contextOptions: { locale: 'de-DE' } } }),
    );
    await agent.ok('open --config=own.json');
    expect(JSON.parse(await agent.ok('--raw config-print')).configFile).toBe(
      t.sandbox.path('own.json'),
    );
    expect(await agent.value('navigator.language')).toBe('de-DE');
  });

  test('alone it is capped at 15 s; a slow page is "still loading", with the browser alive', async () => {
    const agent = await loggedIn();
    await agent.ok(`open ${site.url}`, { timeout_sec: 600 });
    expect(await agent.ok(`open ${site.url}/never`, { timeout_sec: 4 })).toContain('still loading');
    const chain = `playwright-cli open ${site.url}/never && playwright-cli goto ${site.url}/whoami`;
    expect(await agent.sh(chain, { timeout_sec: 90 })).toMatch(/still loading[^]*I am ada/);
    expect(agent.sent.map((args) => args.timeout_sec)).toEqual([15, undefined, 15, 4, 90]);
  });

  test('a persistent profile outlives close, until delete-data', async () => {
    const agent = await loggedIn({}, '--persistent');
    await agent.value(`localStorage.note = 'kept'`);
    expect(await agent.ok('tab-new /whoami')).toContain('I am ada');
    await agent.ok('close');
    await agent.ok(`open ${site.url} --persistent`);
    expect(await agent.value('localStorage.note')).toBe('kept');
    expect(await agent.ok('delete-data')).toContain('Deleted user data');
    await agent.ok(`open ${site.url} --persistent`);
    expect(await agent.value('localStorage.length')).toBe(0);
  });
});

test('names of any length or script are private to a conversation, and so are list, close-all and kill-all', async () => {
  const [mine, theirs] = [newAgent(), newAgent()];
  const long = `会话 ../${'x'.repeat(300)}`;
  await mine.ok(`-s='${long}' open '${site.url}/login?user=ada'`);
  await theirs.ok(`-s='${long}' open '${site.url}/login?user=bob'`);
  expect(await mine.sh(`PLAYWRIGHT_CLI_SESSION='${long}' playwright-cli goto /whoami`)).toContain(
    'I am ada',
  );
  await mine.ok('--session Second open');
  expect(
    JSON.parse(await mine.ok('--json list --all'))
      .browsers.map(({ name }: any) => name)
      .sort(),
  ).toEqual(['Second', long]);
  expect(await mine.fails('-s=second snapshot')).toContain('playwright-cli -s=second open');
  expect(await mine.ok('kill-all')).toContain('Killed 2 daemon processes');
  await mine.ok('open');
  await mine.ok('close-all');
  expect(await mine.ok('list')).toContain('(no browsers)');
  expect(await theirs.ok(`-s='${long}' goto /whoami`)).not.toContain('Notes');
  await theirs.ok('close-all');
  await eventually(() => !processesUnder(directory()).length);
});

describe('hibernation', () => {
  test('a login saved in format 1 opens whole', async () => {
    const agent = await loggedIn();
    const newest = savedFiles().sort((a, b) => statSync(b).mtimeMs - statSync(a).mtimeMs)[0];
    await endProcesses(directory());
    const cookie = {
      name: 'user',
      value: 'grace',
      domain: '127.0.0.1',
      path: '/',
      expires: -1,
      httpOnly: true,
      secure: false,
      sameSite: 'Lax',
    };
    const saved = {
      formatVersion: 1,
      reason: 'hibernated',
      nextId: 5,
      tabs: [{ id: 't4', label: 'me', owner: 'main', url: `${site.url}/whoami` }],
      trails: { main: ['t4'] },
      guests: [],
      baseUrls: {},
      storage: {
        cookies: [cookie],
        origins: [{ origin: site.url, localStorage: [{ name: 'cart', value: 'tea' }] }],
      },
    };
    writeFileSync(newest, JSON.stringify(saved));
    await agent.ok('snapshot --tab=me');
    expect(await agent.value('document.body.innerText + localStorage.cart', '--tab=me')).toBe(
      'I am gracetea',
    );
  });

  test('never in the middle of a command', async () => {
    const agent = (await loggedIn()).with({ idleTimeoutSec: 1 });
    const text = await agent.sh(
      `playwright-cli status && playwright-cli --raw eval "fetch('/delay?ms=3500&text=finished').then((r) => r.text())"`,
    );
    expect(text).toContain('"finished"');
  });

  test('maxBrowsers hibernates the longest idle, and refuses when all are busy', async () => {
    const options = { maxBrowsers: 2 };
    const [oldest, recent] = [await loggedIn(options), await loggedIn(options)];
    const third = await loggedIn(options);
    expect(daemonsUnder(directory())).toHaveLength(2);
    expect(await oldest.ok('list')).toContain('hibernated');

    const busy = [recent, third].map((agent) =>
      agent.sh(
        `playwright-cli run-code "page => page.goto('${site.url}/never?busy', { timeout: 0 })"`,
      ),
    );
    await eventually(
      () => site.requests.filter((request) => request.includes('never?busy')).length === 2,
    );
    expect(await oldest.fails('snapshot')).toContain('[TOO_MANY_BROWSERS]');
    await recent.ok('kill-all');
    expect(await oldest.ok('snapshot')).toContain('I am ada');
    await third.ok('kill-all');
    await Promise.all(busy);
  });

  test('old automatic files and saved logins are pruned, and requested files are kept', async () => {
    const sleeper = await loggedIn();
    const text = await sleeper.sh('playwright-cli --json reload && playwright-cli screenshot');
    const [automatic, requested] = [/"(\/.*\.yml)"/, /\((.*\.png)\)/].map(
      (pattern) => pattern.exec(text)![1],
    );
    await endProcesses(directory());
    const longAgo = new Date(Date.now() - 8 * 86_400_000);
    for (const file of [automatic, requested, ...savedFiles()]) utimesSync(file, longAgo, longAgo);
    const huge = join(dirname(automatic), '../other/result-0000000a.txt');
    mkdirSync(dirname(huge), { recursive: true });
    await sleeper.sh(`truncate -s 300M ${huge}`);

    await loggedIn();
    await eventually(() => savedFiles().length === 1);
    expect([automatic, huge, requested].map((file) => existsSync(file))).toEqual([
      false,
      false,
      true,
    ]);
    expect(await sleeper.fails('snapshot')).toContain('[LOGIN_LOST]');
  });
});

describe('faults', () => {
  const browsers = () =>
    processesUnder(directory()).filter(
      ({ command }) => command.includes('--remote-debugging-pipe') && !command.includes('--type='),
    );

  test.each([
    ['daemon', () => daemonsUnder(directory())],
    ['browser', browsers],
  ])(
    'a killed %s comes back with its login, and the action is not repeated',
    async (_, victims) => {
      const agent = await loggedIn();
      const ref = refIn(
        await agent.ok(
          `goto ${site.page(`<button onclick="fetch('/act', { method: 'POST' }).then(() => fetch('/never'))">Pay</button>`)}`,
        ),
        'Pay',
      );
      const before = acts();
      const clicking = agent.fails(`click ${ref}`);
      await eventually(() => acts() > before);
      kill(victims());
      expect(await clicking).toMatch(
        /\[BROWSER_LOST\].*not repeated.\nRun `playwright-cli snapshot`/,
      );
      expect(await agent.ok('snapshot')).toMatch(/button "Pay"[^]*stopped unexpectedly/);
      expect(await agent.ok('goto /whoami')).toContain('I am ada');
      expect(acts()).toBe(before + 1);
    },
  );

  test('a frozen page gives a message, and reset recovers with the login', async () => {
    const agent = await loggedIn();
    expect(await agent.fails(`eval 'void setTimeout(() => { for (;;); }, 100)'`)).toMatch(
      /\[PAGE_FROZEN\].*\nRun `playwright-cli reload`/,
    );
    expect(await agent.ok('reset')).toContain('was reset');
    expect(await agent.ok('snapshot')).toContain('I am ada');
  });

  test('a wedged daemon gives a message, and reset recovers with the login', async () => {
    const agent = await loggedIn();
    kill(daemonsUnder(directory()), 'SIGSTOP');
    expect(await agent.fails('snapshot')).toMatch(
      /\[BROWSER_WEDGED\].*\nRun `playwright-cli reset`/,
    );
    await agent.ok('reset');
    expect(await agent.ok('goto /whoami')).toContain('I am ada');
    expect(daemonsUnder(directory())).toHaveLength(1);
  });

  test('a wedged browser gives a message, and reset recovers with the login', async () => {
    const agent = await loggedIn();
    await agent.ok('cookie-list');
    kill(browsers(), 'SIGSTOP');
    expect(await agent.fails('tab-new')).toContain('[BROWSER_WEDGED]');
    await agent.ok('reset');
    expect(await agent.ok('goto /whoami')).toContain('I am ada');
  });

  test('a command that never ends meets its deadline, and its script is stopped', async () => {
    const agent = await loggedIn();
    await agent.value(`window.kept = 1`);
    expect(await agent.fails(`eval '() => { for (;;); }'`)).toContain('[DEADLINE]');
    expect(await agent.value('window.kept')).toBe(1);
  });

  test("a killed client's work stops", async () => {
    const agent = await loggedIn();
    const before = acts();
    await agent.sh(
      `timeout -s KILL 3 playwright-cli run-code "async page => { for (;;) await page.evaluate(() => fetch('/act')) }"`,
    );
    expect(await agent.ok('snapshot')).toContain('I am ada');
    const after = acts();
    await sleep(700);
    expect(after).toBeGreaterThan(before);
    expect(acts()).toBe(after);
  });

  test('a sandbox that ends every process with its call is named as the cause', async () => {
    const agent = newAgent();
    await agent.ok(`open ${site.url}`);
    kill(processesUnder(directory()).filter(({ command }) => command.includes('witness.sh')));
    await endProcesses(directory());
    expect(await agent.fails('snapshot')).toContain('[SANDBOX_NOT_PERSISTENT]');
    expect(t.host.logs.at(-1)).toContain('[SANDBOX_NOT_PERSISTENT]');
    expect(await agent.ok('snapshot')).toContain('Home');
  });
});
