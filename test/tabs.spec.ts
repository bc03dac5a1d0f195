import { useAgent } from './support/platform';
import { eventually } from './support/processes';
import { useSite } from './support/site';

const site = useSite({
  '/counter': (_, __, url) =>
    `<title>${url.search}</title><button onclick="this.nextSibling.textContent++">Add</button><p>0</p>`,
  '/opener': `<a href=/popup target=_blank>Open</a>`,
  '/popup': '<h1>Popup</h1><button onclick="window.close()">Done</button>',
});
const t = useAgent();
beforeEach(() => t.agent.ok(`open '${site.url}/login?user=ada'`));
afterEach(() => t.agent.ok('close'));

test('tabs have ids that are never reused, labels and owners', async () => {
  expect(await t.agent.ok(`tab-new ${site.url}/whoami --label=me`)).toMatch(
    /Opened tab t2 \(me\)[^]*I am ada/,
  );
  await t.agent.ok('tab-new');
  await t.agent.ok('tab-close --tab=t3');
  expect(await t.agent.ok(`tab-new ${site.url}`)).toContain('Opened tab t4');
  expect(await t.agent.ok('tab-list')).toContain(
    `- 1: [](${site.url}/whoami) id=t2 label=me owner=main\n- 2: (current) [Home](${site.url}/) id=t4 owner=main`,
  );
  for (const name of ['t2', 'me', '1'])
    expect(await t.agent.value('location.pathname', `--tab=${name}`)).toBe('/whoami');
  expect(await t.agent.value('location.pathname')).toBe('/');
  expect(await t.agent.fails('snapshot --tab=t3')).toContain(
    'Tab t3 is closed. Open tabs: t1, t2 (me), t4',
  );
  expect(await t.agent.fails('tab-new --label=me')).toContain('already has the label');
  expect(await t.agent.fails('tab-new --label=7')).toContain('would read as');
});

test('a tab that someone else closed is an error, never a neighbour', async () => {
  const worker = t.agent.sub('run-1');
  await worker.ok(`goto ${site.url}/counter`);
  await t.agent.ok('tab-close t2');
  expect(await worker.fails('click role=button')).toContain('Tab t2 is closed');
  expect(await worker.ok(`goto ${site.url}/whoami`)).toContain('I am ada');
});

test('a popup becomes a tab and is announced to its opener', async () => {
  await t.agent.ok(`goto ${site.url}/opener`);
  expect(await t.agent.ok('click role=link')).toContain(
    `A popup opened as tab t2 (${site.url}/popup)`,
  );
  expect(await t.agent.value('location.pathname')).toBe('/opener');
  await t.agent.ok('tab-select t2');
  expect(await t.agent.ok('click role=button')).toContain('Tab t2 closed itself');
  expect(await t.agent.fails('snapshot')).toContain('Tab t2 is closed');
});

test("a sub-agent starts on the main agent's page, then gets its own, and closes only that", async () => {
  const [first, second] = [t.agent.sub('run-1'), t.agent.sub('run-2')];
  expect(await first.ok('snapshot')).toContain('Logged in');
  expect(await first.fails('tab-close')).toContain('no tab of your own');
  expect(await first.ok(`open ${site.url}/whoami`)).toContain('I am ada');
  await second.ok('goto /counter');
  expect(
    await Promise.all([t.agent, first, second].map((agent) => agent.value('location.pathname'))),
  ).toEqual(['/login', '/whoami', '/counter']);
  expect(await first.fails('open --mobile')).toContain('Other agents use this browser');
  expect(await first.ok('close')).toContain('Closed your tabs (t2)');
  await first.ok('kill-all');
  expect((await t.agent.ok('tab-list')).match(/id=t\d owner=[a-z]+/g)).toEqual([
    'id=t1 owner=main',
    'id=t3 owner=worker',
  ]);
});

test('commands on one tab run in order', async () => {
  const slow = t.agent.value(
    `fetch('/delay?ms=1500&ordered').then(() => (window.order = ['first']))`,
  );
  await eventually(() => site.requests.some((request) => request.includes('ordered')));
  expect(await t.agent.value(`[...window.order, 'second']`)).toEqual(['first', 'second']);
  await slow;
});

test('status points out that localhost and 127.0.0.1 do not share cookies', async () => {
  expect(await t.agent.ok('status')).not.toContain('do not share');
  await t.agent.ok(`tab-new localhost:${site.port}`);
  expect(await t.agent.ok('status')).toMatch(
    /Session default[^]*t2 \(current\) http:\/\/localhost[^]*do not share cookies/,
  );
});
