import { existsSync, readFileSync, statSync, truncateSync, utimesSync } from 'node:fs';
import { bootHost, endProcesses, useAgent } from '../support/platform';
import { daemonsUnder, eventually, kill, processesUnder, sleep } from '../support/processes';
import { useSite } from '../support/site';
import { hibernate, pathsBelow, savedLoginIn, stateDirOf } from '../support/state';

let reportIsStuck = false;
let finishDownload: () => void;
const site = useSite({
  '/pay': '<form action=/paid><input aria-label=Amount name=amount value=1000><button>Pay</button>',
  '/paid': '<h1>Paid</h1>',
  '/report': () => (reportIsStuck ? undefined : '<h1>Report</h1>'),
  '/sink': (request, response) => void request.resume().on('end', () => response.end()),
  '/remember': (_, response, url) => {
    response.setHeader(
      'set-cookie',
      `user=${url.searchParams.get('user')}; Max-Age=${url.searchParams.get('age')}`,
    );
    return 'ok';
  },
  '/slow-download': (_, response) => {
    response.writeHead(200, { 'content-disposition': 'attachment; filename=slow.bin' });
    response.write('x'.repeat(5000));
    finishDownload = () => response.end('end');
  },
});
const t = useAgent(undefined, { AGENTXIN_PW_DEADLINE_PAGE_LEAVE: '5' });
const newAgent = (options = {}) => t.host.agent(t.sandbox, { options });
const payments = () => site.requests.filter((request) => request.includes('/paid?'));
afterEach(() => endProcesses(t.sandbox.workingDirectory));

const DATABASE_HELPERS = `
  const done = (request) => new Promise((resolve, reject) => { request.onsuccess = request.oncomplete = () => resolve(request.result); request.onerror = reject });
  const open = (name, upgrade) => { const request = indexedDB.open(name); request.onupgradeneeded = () => upgrade?.(request.result); return done(request) };`;
const withDatabases = (code: string) => `async () => { ${DATABASE_HELPERS} ${code} }`;

test('hibernation keeps all of an IndexedDB, and names one that is too large', async () => {
  const agent = newAgent();
  await agent.ok(`open '${site.url}/login?user=ada'`);
  await agent.value(
    withDatabases(`
    await open('odd', (db) => {
      const store = db.createObjectStore('values');
      [false, new Blob(['bytes'], { type: 'a/b' }), null, '', new Map([[1, new Date(5)]]), new Uint8Array([7])].forEach((value, key) => store.put(value, key));
      const people = db.createObjectStore('people', { keyPath: 'id', autoIncrement: true });
      people.createIndex('name', 'name', { unique: true });
      people.add({ name: 'Ada' });
    });
    await open('huge', (db) => db.createObjectStore('files').put(new Blob([new Uint8Array(70e6)]), 1));`),
  );
  await agent.ok(`goto localhost:${site.port}`);
  await agent.value(
    withDatabases(`await open('many', (db) => {
    const store = db.createObjectStore('rows');
    for (let key = 0; key < 12000; key++) store.put(String(key).padEnd(200), key);
  })`),
  );
  await hibernate(agent, t.sandbox);

  expect(await agent.ok('snapshot')).toMatch(/IndexedDB "huge" of .* was not kept: .*64 MB/);
  expect(
    await agent.value(
      withDatabases(
        `return done((await open('many')).transaction('rows').objectStore('rows').count())`,
      ),
    ),
  ).toBe(12000);
  expect(await agent.ok(`goto ${site.url}/whoami`)).toContain('I am ada');
  const found = await agent.value(
    withDatabases(`
    const db = await open('odd');
    const store = (name) => db.transaction(name, 'readwrite').objectStore(name);
    const [no, blob, nothing, empty, map, bytes] = await done(store('values').getAll());
    return [await done(store('values').getAllKeys()), no, blob.type, await blob.text(), nothing, empty, map.get(1).getTime(), bytes[0],
      await done(store('people').index('name').get('Ada')), await done(store('people').add({ name: 'Bob' }))];`),
  );
  expect(found).toEqual([
    [0, 1, 2, 3, 4, 5],
    false,
    'a/b',
    'bytes',
    null,
    '',
    5,
    7,
    { id: 1, name: 'Ada' },
    2,
  ]);
});

describe('an action never runs on a page that was reloaded unseen', () => {
  const crash = async () => {
    const renderers = () =>
      processesUnder(t.sandbox.workingDirectory).filter(({ command }) =>
        command.includes('--type=renderer'),
      );
    const ended = renderers();
    kill(ended);
    // A process is listed until the browser has noticed its end.
    await eventually(() => ended.every(({ pid }) => !existsSync(`/proc/${pid}`)));
  };
  test.each([
    ['hibernation', (agent: any) => hibernate(agent, t.sandbox)],
    ['a crash', crash],
  ])('after %s', async (_, interrupt) => {
    const agent = newAgent();
    await agent.ok(`open ${site.url}/pay`);
    await agent.ok('fill name=Amount 5');
    await interrupt(agent);
    const before = payments().length;
    const refused = await agent.sh('playwright-cli click name=Pay; playwright-cli click name=Pay');
    expect(refused).toMatch(/^Exit code 1\n[^]*\[PAGE_RELOADED\][^]*textbox "Amount".*1000/);
    expect(payments()).toHaveLength(before);
    await agent.ok('fill name=Amount 5 --submit');
    expect(payments().slice(before)).toEqual(['GET /paid?amount=5']);
  });
});

test('settings come back after hibernation, and a trace is saved first and named', async () => {
  const agent = newAgent();
  await agent.ok(`open ${site.url}`);
  const settings = [
    'resize 500 400',
    'set-color-scheme dark',
    `route '**/mocked' --body=canned`,
    'tracing-start',
  ];
  for (const command of settings) await agent.ok(command);
  await hibernate(agent, t.sandbox);
  const woken = await agent.ok('snapshot');
  expect(woken).toContain('`tracing-stop` was run first');
  expect(existsSync(/\[Trace\]\((.*)\)/.exec(woken)![1])).toBe(true);
  const look = `async () => [innerWidth, matchMedia('(prefers-color-scheme: dark)').matches, await (await fetch('/mocked')).text()]`;
  expect(await agent.value(look)).toEqual([500, true, 'canned']);
});

test('goto waits for a busy page, and says what a frozen one has lost', async () => {
  const agent = newAgent();
  const spin = (ms: number) =>
    `<button onclick="fetch('/stalled').then(() => { const sign = new XMLHttpRequest(); sign.open('GET', '/busy', false); sign.send(); for (const end = Date.now() + ${ms}; Date.now() < end; ); })">Go</button>`;
  const leaveWhileBusy = async (ms: number) => {
    await agent.ok(
      `goto ${site.page(`${spin(ms)}<script>sessionStorage.draft = 'kept'</script>`)}`,
    );
    await agent.value(
      `void setInterval(() => document.hidden || window.clicked || (window.clicked = !document.querySelector('button').click()), 50)`,
    );
    await eventually(() => site.requests.at(-1) === 'GET /stalled');
    site.release();
    await eventually(() => site.requests.at(-1) === 'GET /busy');
    return agent.ok('goto /');
  };
  await agent.ok(`open ${site.url}`);
  await agent.ok('resize 500 400');
  expect(await leaveWhileBusy(3_000)).not.toContain('Notes');
  expect(await agent.value('[sessionStorage.draft, innerWidth]')).toEqual(['kept', 500]);
  expect(await leaveWhileBusy(600_000)).toMatch(/was frozen.*Lost: its history/);
  expect(await agent.value('[sessionStorage.length, innerWidth]')).toEqual([1, 500]);
});

test("one conversation's huge login never costs another its own", async () => {
  const savedFiles = () =>
    pathsBelow(stateDirOf(t.sandbox)).filter((path) => path.endsWith('/saved.json'));
  const small = newAgent();
  await small.ok(`open '${site.url}/login?user=ada'`);
  await hibernate(small, t.sandbox);
  const before = savedFiles();
  await newAgent().ok(`--json open ${site.url}`);
  await eventually(() => savedFiles().length > before.length);
  await endProcesses(t.sandbox.workingDirectory);
  truncateSync(
    savedFiles().find((path) => !before.includes(path))!,
    101 * 1024 * 1024,
  );
  const oldLog = pathsBelow(stateDirOf(t.sandbox)).find((path) => path.endsWith('.yml'))!;
  utimesSync(oldLog, 0, 0);

  await newAgent().ok('open');
  await eventually(() => !existsSync(oldLog));
  expect(await small.ok('goto /whoami')).toContain('I am ada');
});

test("a profile's cookie is there after a quick close, and a deleted one stays deleted", async () => {
  const agent = newAgent();
  const visitAndClose = (path: string) =>
    agent.sh(`playwright-cli open '${site.url}${path}' --persistent && playwright-cli close`);
  await visitAndClose('/remember?user=ada&age=9999');
  // What Chromium had not yet written when it ended.
  await t.sandbox.execute(`find ${stateDirOf(t.sandbox)} -name 'Cookies*' -delete`);
  expect(await visitAndClose('/whoami')).toContain('I am ada');
  await visitAndClose('/remember?user=ada&age=0');
  expect(await visitAndClose('/whoami')).toContain('I am nobody');
});

test('saved data is never masked', async () => {
  const secrets = [{ name: 'mail', value: 'ada@example.com', origins: site.url }];
  const agent = (await bootHost({ secrets })).agent(t.sandbox);
  const token = Buffer.from('{"email":"ada@example.com"}').toString('base64url');
  await agent.ok(`open '${site.url}/login?user=${token}'`);
  expect(savedLoginIn(await agent.ok('state-save login.json')).cookies).toMatchObject([
    { value: token },
  ]);
});

test('a browser with a download in progress is not idle', async () => {
  const agent = newAgent({ idleTimeoutSec: 1 });
  await agent.sh(
    `playwright-cli open ${site.page('<a href=/slow-download>Get</a>')} && playwright-cli click name=Get`,
  );
  // A browser that became idle later has ended, so this one's time is over too.
  const [downloading] = daemonsUnder(t.sandbox.workingDirectory);
  await newAgent({ idleTimeoutSec: 1 }).ok('open');
  await eventually(() => daemonsUnder(t.sandbox.workingDirectory).length < 2);
  expect(daemonsUnder(t.sandbox.workingDirectory)).toMatchObject([{ pid: downloading.pid }]);
  finishDownload();
  await eventually(() => !processesUnder(t.sandbox.workingDirectory).length);
  const file = pathsBelow(stateDirOf(t.sandbox)).find((path) => path.endsWith('slow.bin'));
  expect(readFileSync(file!, 'utf8')).toMatch(/^x{5000}end$/);
});

test('console and requests keep the latest, and say how much was dropped', async () => {
  const agent = newAgent();
  await agent.ok(`open ${site.url}`);
  await agent.value(`async () => {
    for (let line = 1; line <= 400; line++) console.log('line ' + line);
    for (let post = 1; post <= 20; post++) await fetch('/sink?' + post, { method: 'POST', body: 'x'.repeat(2 ** 20) });
  }`);
  const messages = await agent.ok('console');
  const dropped = Number(/(\d+) earlier messages were dropped/.exec(messages)![1]);
  expect(dropped + messages.match(/\[LOG\] line/g)!.length).toBe(400);
  const requests = await agent.ok('requests');
  expect(requests).toMatch(
    /^### Result\n\d+\. \[POST\] \S+sink\?5 [^]*sink\?20 [^]*\d+ earlier requests were dropped/,
  );
  expect(await agent.fails('request 1')).toContain('dropped to save memory');
});

test('a resumed sub-agent keeps its tab, and parallel runs get one each', async () => {
  const lead = t.host.agent(t.sandbox, { conversation: 'team' });
  const run = (executionId: string, task: string) =>
    t.host.agent(t.sandbox, {
      conversation: 'team',
      configurable: {
        agentKey: 'worker',
        executionId,
        checkpoint_ns: `tools:${task}|tools:${executionId}`,
      },
    });
  await lead.ok(`open ${site.url}`);
  await run('first', 'a').ok('goto /whoami?a');
  await run('second', 'b').ok('goto /whoami?b');
  expect(await run('resumed', 'a').value('location.search')).toBe('?a');
});

test('a login follows a change of policy, and the old browser ends', async () => {
  const agent = newAgent({ allowedOrigins: [site.host, `localhost:${site.port}`] });
  await agent.ok(`open '${site.url}/login?user=ada'`);
  await agent.ok(
    `tab-new 'http://localhost:${site.port}/page?html=<script>setInterval(() => fetch("/removed"), 50)</script>'`,
  );
  const narrowed = agent.with({ allowedOrigins: site.host });
  expect(await narrowed.ok(`goto ${site.url}/whoami --tab=t1`)).toMatch(
    /I am ada[^]*admin's new policy/,
  );
  expect(await narrowed.sh('playwright-cli snapshot --tab=t2')).toContain(
    'could not be loaded again',
  );
  const calls = site.requests.length;
  await sleep(300);
  expect([site.requests.length, daemonsUnder(t.sandbox.workingDirectory).length]).toEqual([
    calls,
    1,
  ]);

  const stranger = t.host.agent(t.sandbox, {
    conversation: agent.runtime.configurable.thread_id,
    options: { blockedOrigins: 'example.com' },
    configurable: { agentKey: 'worker', executionId: 'run' },
  });
  expect(await stranger.ok(`open ${site.url}/whoami`)).toContain('I am nobody');
  expect(await narrowed.ok('snapshot --tab=t1')).not.toContain('Notes');
});

test('a crash while a tab is being loaded again does not cost it its page', async () => {
  const agent = newAgent();
  const loads = () => site.requests.filter((request) => request === 'GET /report').length;
  await agent.ok(`open ${site.url}/report`);
  await hibernate(agent, t.sandbox);

  reportIsStuck = true;
  const waking = agent.sh('playwright-cli snapshot');
  await eventually(() => loads() === 2);
  // Another command ends meanwhile, and so the tabs are saved.
  const savedAt = () =>
    pathsBelow(stateDirOf(t.sandbox))
      .filter((path) => path.endsWith('/saved.json'))
      .map((path) => statSync(path).mtimeMs)
      .join();
  const before = savedAt();
  await agent.ok('cookie-list');
  await eventually(() => savedAt() !== before);
  kill(daemonsUnder(t.sandbox.workingDirectory));
  expect(await waking).toContain('[BROWSER_LOST]');

  reportIsStuck = false;
  expect(await agent.ok('snapshot')).toContain('heading "Report"');
});
