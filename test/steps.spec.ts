import { writeFileSync } from 'node:fs';
import { refIn, useAgent } from './support/platform';
import { useSite } from './support/site';

let received: string[] = [];
let isClosed = false;
const HOSTILE = '$(touch hacked) `touch hacked` it\'s "x"';
const site = useSite({
  '/sign-in':
    '<form method=post action=/session><input aria-label=账号 name=user><input type=password aria-label=密码 name=word><input aria-label=Code name=code><button>登 录</button></form>',
  async '/session'(request, response) {
    received.push(decodeURIComponent((await request.toArray()).join('')));
    response.writeHead(303, { location: `/orders/${received.length}` }).end();
  },
  '/add'(_, __, url) {
    if (isClosed) return '本月已结账';
    received.push(url.searchParams.get('q')!);
    return `订单 ${Date.now()} 已保存成功`;
  },
  '*': () => `${'<p><button>Padding</button></p>'.repeat(received.length % 3)}<input id=count aria-label=数量><select id=kind aria-label=类别><option>茶<option>咖啡</select>
    <button onclick="fetch('/add?q=' + count.value + kind.value).then((r) => r.text()).then((words) => (note.textContent = words))">保存</button>
    <button onclick="note.textContent = this.textContent">${HOSTILE}</button><p id=note role=status></p>`,
});
const t = useAgent(() => ({
  secrets: [{ name: 'code', value: 'sesame-4711', origins: '127.0.0.1' }],
}));
const ok = (words: string) => t.agent.ok(words);
const replay = (agent = t.agent) =>
  agent.sh('PASSWORD=hunter-22 playwright-cli exec -- bash job.sh');
const SENT = ['user=ada&word=hunter-22&code=sesame-4711', '250咖啡'];
let script: string;

beforeAll(async () => {
  const login = await ok(`open ${site.url}/sign-in`);
  await ok(`fill-form ${refIn(login, '账号')} ada ${refIn(login, '密码')} hunter-22`);
  await ok(`fill ${refIn(login, 'Code')} --secret=code`);
  const form = await ok(`click ${refIn(login, 'button')}`);
  await t.agent.fails('click name=Nothing --timeout=100');
  await ok('snapshot');
  await ok(`fill ${refIn(form, '数量')} 250`);
  await ok(`select ${refIn(form, '类别')} 咖啡`);
  await ok(`click ${refIn(form, '保存')}`);
  await ok(`click ${refIn(form, 'hacked')}`);
  await ok('steps > job.sh && playwright-cli steps --code > job.spec.cjs');
  script = t.sandbox.read('job.sh');
});
beforeEach(() => {
  [received, isClosed] = [[], false];
});

test('the script has labels, and no ref, password, secret, failure or read', () => {
  expect(script).toContain(`fill 'role=textbox name="数量"' 250`);
  expect(script).toMatch(
    /"\$PASSWORD"[^]*--secret=code[^]*sent:POST \S+\/session.*address:\S+\/orders[^]*message:订单 \d+ 已保存成功/,
  );
  expect(script + t.sandbox.read('job.spec.cjs')).not.toMatch(
    /\be\d+\b|hunter|sesame|Nothing|snapshot/,
  );
});

test('it does the job again in another conversation, and page text stays text', async () => {
  const other = t.host.agent(t.sandbox);
  expect(await replay(other)).not.toContain('Exit code');
  expect(received).toEqual(SENT);
  expect(await other.sh('ls')).not.toContain('hacked');
  await other.ok('close');
});

test('it does nothing without its password', async () => {
  expect(await t.agent.sh('playwright-cli exec -- bash job.sh')).toContain('PASSWORD');
  expect(received).toEqual([]);
});

test('where the page differs, it stops with the step and what the page says', async () => {
  isClosed = true;
  expect(await replay()).toMatch(/^Exit code 1[^]*本月已结账[^]*Stopped at step 7\b/);
});

test('it is held for approval like any other command', async () => {
  const careful = t.host.agent(t.sandbox, { options: { confirmControls: '保存' } });
  expect(await replay(careful)).toMatch(/APPROVAL_NEEDED[^]*Stopped at step 7\b/);
  expect(received).toEqual(SENT.slice(0, 1));
  await careful.ok('close');
});

test('--code is a test that passes', async () => {
  writeFileSync(
    t.sandbox.path('playwright.config.cjs'),
    'module.exports = { use: { launchOptions: { executablePath: process.env.CHROMIUM_PATH } } };',
  );
  const run = await t.agent.sh(
    'PASSWORD=hunter-22 code=sesame-4711 playwright-cli exec -- playwright test --reporter=line',
  );
  expect(run).toContain('1 passed');
  expect(received).toEqual(SENT);
});

test('each agent has its own steps, since its last `open`', async () => {
  await ok(`open ${site.url}/fresh`);
  await t.agent.sub('run-1').ok('goto /theirs');
  expect((await ok('steps')).match(/^step \d.*/gm)).toEqual([`step 1 open ${site.url}/fresh`]);
});
