import { setTimeout as sleep } from 'node:timers/promises';
import { useCases } from '../support/cases';

/** Fields whose value is a record that is picked in a dialog. */

const RECORDS = [
  ['C1', 'Quay Books Online'],
  ['C2', 'Quay Books'],
  ['C3', '西湖茶业'],
  ['C4', '西湖茶业分公司'],
  ['C5', '明珠贸易'],
  ['C6', 'Harbour Café'],
  ['C7', '明珠贸易'],
];
/** `list(words, page)` draws three records a page. `owner` is the window that has the field. */
const picker = (owner: string, close: string, row = '') => `
  <input id=words placeholder=客户名称> <button type=button onclick="list(words.value)">查 询</button>
  <button type=button onclick="${owner}.created = true">新建</button>
  <table><thead><tr><th></th><th>编码</th><th>名称</th></tr></thead><tbody id=rows></tbody></table>
  <button id=back onclick="list(last, at - 1)">上一页</button><button id=next onclick="list(last, at + 1)">下一页</button>
  <button onclick="${close}">取消</button>
  ${row ? '' : `<button onclick="choose(document.querySelector(':checked').value)">确 定</button>`}
  <script>
    const records = ${JSON.stringify(RECORDS)};
    function choose(code) { ${owner}.take(records.find((each) => each[0] === code)); ${close} }
    function list(text, page = 0) {
      [last, at] = [text, page];
      const found = records.filter((each) => each[1].includes(text));
      rows.innerHTML = found.slice(3 * page, 3 * page + 3).map(([code, name]) =>
        \`<tr ${row}><td>${row ? '' : '<input type=radio name=r value=${code}>'}<td>\${code}<td>\${name}\`).join('');
      back.disabled = !page;
      next.disabled = found.length <= 3 * page + 3;
    }
    list('');
  </script>`;
const form = (field: string) => `${field} <label>备注 <input></label>
  <script>function take([code, name]) { customer.value = name; window.code = code }</script>`;
const COVER = 'position:fixed;inset:0;background:#0005';
const PAPER = 'position:fixed;top:120px;left:300px;width:500px;height:300px;background:#fff';

const { ok, fails, value, visit, show } = useCases({
  '/in-page':
    form(`<label>客户 <input id=customer></label><button type=button onclick="box.hidden = false">…</button>
    <div id=box hidden style="${COVER}"><div style="${PAPER}">${picker('window', 'box.hidden = true')}</div></div>`),
  '/in-frame':
    form(`<label>客户 <input id=customer readonly onclick="box.innerHTML = markup"></label><div id=box></div>
    <script>markup = '<div style="${COVER}"></div><iframe style="${PAPER}" src=/frame></iframe>'</script>`),
  '/slow-pages':
    form(`<label>客户 <input id=customer></label><button type=button onclick="box.hidden = false">…</button>
    <div id=box hidden style="${COVER}"><div style="${PAPER}">${picker('window', 'box.hidden = true')}</div></div>
    <script>records[0][1] = '明珠贸易'; records.length = 5; list(''); words.remove();
    next.onclick = () => fetch('/late').then(() => list(last, at + 1))</script>`),
  '/late': () => sleep(6_500, ''),
  '/frame': `${picker('parent', 'parent.box.replaceChildren()')}`,
  '/in-window': form(`<label>客户 <input id=customer readonly></label>
    <a href=# title=Lookup onclick="open('/window', 'picker', 'width=500,height=400'); return false">🔍</a>`),
  '/window': `${picker('opener', 'window.close()', `ondblclick="choose('\${code}')"`)}`,
});

describe.each(['in-page', 'in-frame', 'in-window'])('a dialog %s', (page) => {
  beforeAll(() => visit(page));

  test('is searched, and the one record that matches is picked', async () => {
    expect(await ok('fill-form name=客户 西湖茶业 name=备注 加急')).toContain('name=客户: set');
    expect(await value('code')).toBe('C3');
  });

  test('is closed when several match, and they are listed', async () => {
    const result = await fails('select name=客户 明珠贸易');
    expect(result).toContain('2 records that match "明珠贸易": "C5 | 明珠贸易", "C7 | 明珠贸易"');
    expect(await value('[code, customer.value]')).toEqual(['C3', '西湖茶业']);
    await ok('fill name=备注 ""');
    expect(await ok('tab-list')).not.toContain('/window');
  });
});

test('a code that the search does not know is found on its page', async () => {
  await visit('in-page');
  expect(await ok('select name=客户 C4')).toContain('shows it as "西湖茶业分公司"');
  expect(await value('code')).toBe('C4');
});

test('a second match on a page that comes late is not missed', async () => {
  await visit('slow-pages');
  expect(await fails('select name=客户 明珠贸易')).toContain('2 records that match');
});

test('a part of a name picks nothing and creates nothing', async () => {
  await visit('in-page');
  const result = await fails('fill-form name=客户 Quay name=备注 加急');
  expect(result).toContain('Its dialog offered: "C1 | Quay Books Online", "C2 | Quay Books"');
  expect(result).toContain('name=备注: set');
  expect(await value('[window.code, window.created, box.hidden]')).toEqual([null, null, true]);
});

test('a field that shows another record afterwards has failed', async () => {
  await visit('in-page');
  await value(`void (take = () => (customer.value = 'Quay Books Online'))`);
  expect(await fails(`select name=客户 'Quay Books'`)).toContain('shows "Quay Books Online"');
});

test('a frame with no search box is confirmed, and the form goes on', async () => {
  await visit('lookup-dialog');
  await ok(`fill-form name=Customer 'Quay Books' name=Express true name=Note hello`);
  expect(await value('[c.value, m.hidden]')).toEqual(['Quay Books', true]);
});

test('a card is picked with its own button', async () => {
  const card = (name: string) =>
    `<div><b>${name}</b><div>Sales</div><button onclick="c.value = '${name}'; d.close()">Select</button></div>`;
  await show(`<label>Owner <input id=c readonly onclick="d.showModal()"></label>
    <dialog id=d>${card('Ann Leeds')}${card('Ann Lee')}<button>New user</button></dialog>`);
  await ok(`select name=Owner 'Ann Lee'`);
  expect(await value('c.value')).toBe('Ann Lee');
});

test('a box that adds a record is not searched in', async () => {
  await show(`<label>Customer <input id=c readonly onclick="d.showModal()"></label>
    <dialog id=d><ul><li onclick="c.value = this.textContent; d.close()">Quay Books</li></ul>
    <form onsubmit="window.created = true; return false"><input aria-label=Name><button>Add</button></form></dialog>`);
  expect(await fails(`select name=Customer 'Pier Books'`)).toContain('offered: "Quay Books"');
  expect(await value('[window.created, d.open]')).toEqual([null, false]);
});

test.each(['<div>${text}</div><div>新建客户</div>', '[New] ${text}', 'Create "${text}"'])(
  "a type-ahead's entry %s is not picked",
  async (entry) => {
    await show(`<input id=c role=combobox aria-label=客户 aria-controls=l><ul id=l role=listbox></ul>
      <script>c.oninput = () => { const text = c.value; l.innerHTML = text && \`<li role=option data-value="\${text}">${entry}</li>\` };
      l.onclick = () => (window.created = true)</script>`);
    await fails('select name=客户 东海');
    expect(await value('window.created')).toBeUndefined();
  },
);

test('a search box with a magnifier is typed into', async () => {
  await show(
    `<input id=q placeholder="Search orders"><button onclick="window.searched = true">🔍</button>`,
  );
  await ok('fill-form role=textbox tea');
  expect(await value('[q.value, window.searched]')).toEqual(['tea', null]);
});
