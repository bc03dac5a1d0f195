/** What `steps` keeps, leaves out and refuses. test/generated/replays has the lists that change. */
import { readFileSync, writeFileSync } from 'node:fs';
import { useGuardedSites } from '../support/guarded-sites';
import { refIn } from '../support/platform';
import { useSite } from '../support/site';
import { pathsBelow, stateDirOf } from '../support/state';

const { erp, t, received, ask } = useGuardedSites();
let names: string[];
let answer: () => string | Promise<string>;
const site = useSite({
  '/cards': () =>
    `<div>${names.map((name) => `<div class=card><h3>${name}</h3><div><button onclick="if (!confirm('删除？')) return; fetch('/delete/${name}', { method: 'POST' }); this.closest('.card').remove()">删除</button></div></div>`).join('')}</div>`,
  '/form': `<form id=f><label>客户 <input name=customer></label><label>币种 <select name=currency><option>USD<option>EUR</select></label><button>保存</button></form>
    <script>f.onsubmit = (event) => { event.preventDefault(); fetch('/order?' + new URLSearchParams(new FormData(f)), { method: 'POST' }) }</script>`,
  '/list'(_, __, url) {
    const page = Number(url.searchParams.get('page') ?? 1);
    const rows = ['甲', '乙', '丙'].map((name) => `<tr><td>${name}-${page}<td>${page}0`);
    return `<table><tr><th>名称<th>数量</tr>${rows.join('')}</table>${page < 3 ? `<a href=?page=${page + 1}>下一页</a>` : ''}`;
  },
  '/note': `<input aria-label=客户 id=customer><form id=f><input aria-label=数量 id=quantity><button>保存</button></form><p id=m></p>
    <script>f.onsubmit = async (event) => {
      event.preventDefault();
      m.textContent = await (await fetch('/save/' + customer.value + '/' + quantity.value, { method: 'POST' })).text();
    }</script>`,
  '*'(request, response) {
    if (request.url!.endsWith('/0')) response.statusCode = 422;
    return request.url!.startsWith('/save') ? answer() : 'ok';
  },
});
const ok = (words: string) => t.agent.ok(words);
const steps = async () => (await ok('steps')).match(/^st[eo]p \d.*/gm)!.slice(1);
const posts = () => site.requests.filter((each) => each.startsWith('POST')).map(decodeURI);
async function replay(variables = '') {
  await ok('steps > job.sh');
  site.requests.length = 0;
  return t.agent.sh(`${variables} playwright-cli exec -- bash job.sh`);
}

test('a deleted card is named as it was, in the script and in the code', async () => {
  names = ['Ann', '王芳', 'Cy'];
  await ok(`open ${site.url}/cards`);
  await ok(`click ${refIn(await ok(`snapshot '.card:nth-child(2)'`), '删除')}`);
  await ok('dialog-accept');
  expect(await steps()).toEqual([
    'step 2 steps --check before',
    `step 2 click 'row=王芳 role=button name=删除'`,
    `step 2 steps --check 'message:删除？'`,
    'step 3 dialog-accept',
    `step 3 steps --check 'sent:POST ${site.url}/delete/${encodeURI('王芳')}'`,
  ]);
  names = ['Abe', 'Ann', '王芳'];
  site.requests.length = 0;
  writeFileSync(
    t.sandbox.path('playwright.config.cjs'),
    'module.exports = { use: { launchOptions: { executablePath: process.env.CHROMIUM_PATH } } };',
  );
  expect(
    await ok('steps --code > a.spec.cjs && playwright-cli exec -- playwright test --reporter=line'),
  ).toContain('1 passed');
  expect(posts()).toEqual(['POST /delete/王芳']);
});

test('a step that only a position names stops the script', async () => {
  names = ['王芳', '王芳'];
  await ok(`open ${site.url}/cards`);
  await ok(`click '.card:nth-child(2) button'`);
  await ok('dialog-accept');
  expect(await ok('steps')).toContain('Step 2 cannot be replayed');
  expect(await ok('steps --code')).toContain('throw new Error("Step 2 cannot be replayed');
  expect(await replay()).toMatch(/^Exit code 1[^]*Stopped at step 2, which cannot be replayed/);
  expect(posts()).toEqual([]);
});

test('a form that partly failed keeps what it set, and a path becomes a whole address', async () => {
  await ok(`open ${site.url}/`);
  await ok('goto /form');
  await t.agent.fails('fill-form name=客户 青松贸易 name=币种 欧元 --submit');
  await ok('select name=币种 EUR');
  await ok('click name=保存');
  expect((await steps())[0]).toBe(`step 2 goto ${site.url}/form`);
  expect(await replay()).not.toContain('Exit code');
  expect(posts()).toEqual(['POST /order?customer=青松贸易&currency=EUR']);
});

test('a form that the server rejected keeps its fields, and a slow response is checked too', async () => {
  answer = () => '';
  await ok(`open ${site.url}/note`);
  await t.agent.fails('fill-form name=客户 青松贸易 name=数量 0 --submit');
  await ok('fill name=数量 5');
  let respond!: (words: string) => void;
  answer = () => new Promise((resolve) => (respond = resolve));
  expect(await ok('click name=保存')).toContain('no answer yet');
  respond('订单 12 已保存');
  expect((await steps()).at(-1)).toContain('message:订单 12 已保存');

  answer = () => '订单 13 已作废';
  expect(await replay()).toMatch(/^Exit code 1[^]*已作废[^]*Stopped at step 4/);
  expect(posts()).toEqual(['POST /save/青松贸易/5']);
});

test('the pages that `read --next` has turned are turned again', async () => {
  await ok(`open ${site.url}/list`);
  await ok('read --csv');
  await ok('read --csv --next=name=下一页');
  expect(await replay()).not.toContain('Exit code');
  expect(await t.agent.value('location.search')).toBe('?page=3');
});

test('new lines keep their positions, and other rows get their names', async () => {
  const line = (name: string) => `<tr><td><input value="${name}"><td><input value=1>`;
  await ok(
    `open ${site.page(`<table><tr><th>商品<th>数量</tr>${line('白糖')}${line('')}</table>`)}`,
  );
  await ok(`fill-form 'row=#1 column=数量' 5 'row=#last column=商品' 盐 'row=#last column=数量' 7`);
  expect(await steps()).toEqual([
    `step 2 fill-form 'row=白糖 column=数量' 5 'row=#last column=商品' '盐' 'row=#last column=数量' 7`,
  ]);
});

test('a tab is named by its address, and an earlier run has no say', async () => {
  await ok(`open ${site.url}/list`);
  const id = /tab (t\d+)/.exec(await ok(`tab-new ${site.url}/form`))![1];
  await ok('tab-select 0');
  await ok(`fill name=客户 绿洲物流 --tab=${id}`);
  await ok(`click name=保存 --tab=${id}`);
  await ok(`tab-close ${id}`);
  expect((await steps()).join('\n')).toMatch(/tab-select url:\/list\n.*--tab=url:\/form/);
  expect(await replay()).not.toContain('Exit code');
  expect(posts()).toEqual(['POST /order?customer=绿洲物流&currency=USD']);
});

test('a password inside a longer argument is a variable too', async () => {
  await ok(`open ${site.page('<input type=password aria-label=密码><input aria-label=备注>')}`);
  await ok('fill name=密码 芝麻-open-7');
  await ok(`fill name=备注 '新密码是 芝麻-open-7。'`);
  await ok(`goto '${site.url}/?password=other-pass-8'`);
  expect((await steps()).join('\n')).toMatch(/是 '"\$PASSWORD"'。'\n.*password='"\$PASSWORD_2"$/);
  const log = pathsBelow(stateDirOf(t.sandbox)).find((path) => path.endsWith('steps.jsonl'))!;
  expect(readFileSync(log, 'utf8') + (await ok('steps --code'))).not.toMatch(/芝麻|other-pass/);
});

test('an approved write belongs to the step that was held, and a refused step is left out', async () => {
  const row = (name: string) =>
    `<tr><td>${name}<td><button onclick="confirm('删除${name}？') && fetch('/delete', { method: 'POST', body: '${name}' }).then(() => (note.textContent = '已删除${name}'))">删除</button>`;
  await ok(
    `open ${erp.page(`<table>${row('王芳')}${row('李明')}</table><p id=note role=status>`)}`,
  );
  for (const [position, type] of [
    [1, 'reject'],
    [2, 'approve'],
  ]) {
    await ok(`click 'row=#${position} name=删除'`);
    await t.agent.fails('dialog-accept');
    await (await ask()).answer({ decisions: [{ type }] });
  }
  expect(received).toEqual(['POST /delete 李明']);
  expect(await steps()).toEqual([
    `step 2 click 'row=李明 name=删除'`,
    `step 2 steps --check 'message:删除李明？'`,
    'step 3 dialog-accept',
    `step 3 steps --check 'sent:POST ${erp.url}/delete' 'message:已删除李明'`,
  ]);
});
