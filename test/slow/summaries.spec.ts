import { refIn, useAgent } from '../support/platform';
import { useSite } from '../support/site';

const times = (count: number, make: (at: number) => string) =>
  Array.from({ length: count }, (_, at) => make(at)).join('');
/** Enough to make any page too long to be listed whole. */
const MENU = `<nav>${times(70, (at) => `<a href=/m${at}>菜单${at}项</a> `)}</nav>`;
const FILTER = `<form><input name=q aria-label=客户>${times(5, (at) => `<input aria-label=条件${at}项>`)}<button>查询</button></form>`;
const table = (count: number) =>
  `<table><tr><th><th>订单<th>金额<th>操作${times(
    count,
    (at) =>
      `<tr><td><input type=checkbox aria-label=选择><td>DD-${at}<td>¥${at}00<td><button onclick="document.title = 'Edit ${at}'">编辑</button>`,
  )}</table>`;

let shown: string;
const site = useSite({
  '/shown': () => shown,
  '/orders': (_, __, url) =>
    `<title>订单</title>${MENU}<main>${FILTER}${table(Number(url.searchParams.get('q') ?? 40))}</main>`,
});
const t = useAgent();
const ok = (words: string) => t.agent.ok(words);
function show(html: string) {
  shown = `${MENU}<main>${html}</main>`;
  return ok('goto /shown');
}
const rowsIn = (text: string) => text.match(/(?<!row=)DD-\d+/g);
beforeEach(() => ok(`open ${site.url}/`));

describe('what is left out', () => {
  const buttons = times(
    70,
    (at) => `<button onclick="document.title = 'Did ${at}'">操作${at}号</button>`,
  );

  test('is named, and a name is a target', async () => {
    const page = await show(buttons);
    const [, name, number] = /By name: "(操作(\d+)号)"/.exec(page);
    expect(page).not.toContain(`button "${name}" [ref`);
    expect(await ok(`click name=${name}`)).toContain(`Did ${number}`);
  });

  test('has its role where a text has the same words', async () => {
    expect(await show(`<p>操作20号</p>${buttons}`)).toMatch(/By name: .* button "操作20号" "/);
  });

  test("a name stays text, whatever the page's words", async () => {
    const page = await show(times(70, (at) => `<button>a"${at}). See: x</button>`));
    expect(page).toMatch(/By name: "a\\"\d+\)\. See: x" /);
  });
});

describe('a table', () => {
  test('of many rows is a sample', async () => {
    const page = await show(FILTER + table(40));
    expect(rowsIn(page).length).toBeGreaterThanOrEqual(3);
    expect(page).toContain(` ${40 - rowsIn(page).length} rows`);
  });

  test('of ten rows is whole', async () => {
    expect(rowsIn(await show(FILTER + table(10)))).toHaveLength(10);
  });

  test("of a few rows has each row's controls", async () => {
    const page = await show(FILTER + table(5));
    const ref = refIn(page.slice(page.indexOf('DD-4')), 'button "编辑"');
    expect(await ok(`click ${ref}`)).toContain('Edit 4');
  });
});

describe('a page that a search loads again', () => {
  beforeEach(() => ok('goto /orders'));

  test('gives its results and the changed field, without the rest of its form', async () => {
    const page = await ok('fill name=客户 10 --submit');
    expect(rowsIn(page)).toHaveLength(10);
    expect(page).not.toContain('条件4项');
  });

  test('is whole when the agent asks for it', async () => {
    expect(await ok('reload')).toContain('条件4项');
  });

  test('has its address told once', async () => {
    await ok('fill name=客户 2 --submit --quiet');
    expect(await ok('query role=row')).toContain('/orders?q=2');
    expect(await ok('hover name=查询')).not.toContain('Page URL');
  });
});

test.each([
  ['takes the focus leaves them counted', 'focus', null],
  ['does not leaves them listed', 'blur', expect.arrayContaining(['DD-0', 'DD-2'])],
])('beside new rows, a panel that %s', async (_, method, rows) => {
  const panel = `<div role=menu>${times(20, (at) => `<button role=menuitem id=m${at}>动作${at}号</button>`)}</div>`;
  await show(
    `<button onclick="more.hidden = false; m0.${method}()">展开</button><div id=more hidden>${panel}${table(40)}</div>`,
  );
  const changes = await ok('click name=展开');
  expect(changes).toMatch(/动作19号[^]*Also changed: .*\d+ rows/);
  expect(rowsIn(changes)).toEqual(rows);
});

test('the buttons after some fields are listed, though no form holds them', async () => {
  const tools = times(20, (at) => `<button>工具${at}号</button>`);
  const fields = times(20, (at) => `<input aria-label=字段${at}项>`);
  const page = await show(`${tools}${fields}<button>取消</button><button>提交</button>${tools}`);
  expect(page).toMatch(/字段19项" \[ref[^]*button "取消" \[ref[^]*button "提交" \[ref/);
});

test('figures beside words are listed, however many', async () => {
  const page = await show(times(40, (at) => `<h3>仓库${at}号</h3><p>${at + 1},500</p>`));
  expect(page).toMatch(/仓库0号.*\n- text: 1,500\n.*仓库1号.*\n- text: 2,500/);
});

test('the first dozen draggable things are listed beside much else', async () => {
  const palette = times(30, (at) => `<div draggable=true>部件${at}号</div>`);
  const page = await show(`<p>${'很长的提示。'.repeat(40)}</p>${FILTER}${palette}`);
  expect(page).toContain('[draggable]: 部件10号');
});

test('a list item gives its state to its one link, and a dialog says its title once', async () => {
  const tabs = '<ul><li class=active><a href=#a>概览</a></li><li><a href=#b>日志</a></li></ul>';
  const dialog = `<div role=dialog aria-label=详情><h2>详情</h2>${tabs}</div>`;
  const page = await ok(`goto ${site.page(dialog)}`);
  expect(page).toMatch(/link "概览" .*\[class=active\]/);
  expect(page).not.toMatch(/listitem|heading/);
});

test('a hint leaves out the words that the classes around it share', async () => {
  const icon = '<button class="acme-grid-expand" style="width:20px;height:20px"></button>';
  const nested = `${times(3, (at) => `<div class="acme-grid-part${at}">`)}${icon}</div></div></div>`;
  expect((await ok(`goto ${site.page(nested + icon)}`)).match(/hint="[^"]*"/g)).toEqual([
    'hint="expand"',
    'hint="acme-grid-expand"',
  ]);
});
