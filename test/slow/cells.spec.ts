import { useCases } from '../support/cases';

const { ok, fails, value, visit, show } = useCases();

const openEditors = () => value(`document.querySelectorAll('td input, td select, #list').length`);
const held = (key) => value(`data.map((order) => order.${key})`);

test('fill and type reach a cell, in Chinese too', async () => {
  await visit('grid-cell');
  await ok(`fill 'role=gridcell name="27"' 99`);
  await ok(`click 'row=SO-1 column=Status'`);
  await ok('type 已发货 --submit');
  expect(await ok('read role=grid --csv')).toContain('SO-1,99,已发货');
});

test('Chinese text that nothing takes is an error', async () => {
  await show('<button autofocus>好</button>');
  expect(await fails('type 已发货')).toContain('did not arrive');
});

describe('a table that is drawn anew', () => {
  beforeEach(() => visit('editable-cells'));

  test('each kind of editor is set', async () => {
    const result = await ok(
      `fill-form 'row=SO-2 column=备注' 周五前送到 'row=SO-2 column=折扣' 0.25 'row=SO-2 column=城市' 上海`,
    );
    expect(result).toContain('shows it as "25%"');
    expect(result).not.toContain('NOT READ BACK');
    await ok(`select 'row=SO-2 column=状态' 已审核`);
    await ok(`check 'row=SO-2 column=加急'`);
    await ok(`check 'row=SO-2 column=加急'`);
    expect(await value('data[1]')).toEqual({
      no: 'SO-2',
      quantity: 20,
      status: '已审核',
      note: '周五前送到',
      rate: 0.25,
      urgent: true,
      city: '上海',
    });
    expect(await openEditors()).toBe(0);
  });

  test('the result says when the row is sorted or filtered away', async () => {
    expect(await ok(`fill 'row=SO-1 column=数量' 1200`)).toMatch(
      /"1,200"\. Its row has moved to #3/,
    );
    expect(await ok(`fill 'row=SO-2 column=状态' 已发货`)).toContain('its row has left the list');
    expect(await held('quantity')).toEqual([1200, 20, 30]);
  });

  test.each([
    ['数量', 'abc', 'its editor stayed open. The edit was cancelled.'],
    ['数量', '9000', 'shows "5,000", not "9000". It was put back'],
    ['状态', '作废', 'No option "作废"'],
    ['城市', '广州', 'No option "广州"'],
    ['加急', '也许', 'true or false'],
    ['单号', 'SO-9', 'opened no editor'],
    ['操作', '1', 'opened no editor'],
  ])('%s refuses %s, and nothing is changed or left open', async (column, words, reason) => {
    const before = await value('data');
    expect(await fails(`fill 'row=SO-1 column=${column}' ${words}`)).toContain(reason);
    expect(await value('data')).toEqual(before);
    expect(await openEditors()).toBe(0);
  });
});

test("a dialog that a row opens is not taken for the cell's editor", async () => {
  await show(`<table><tr><th>单号<th>数量<tr onclick="d.showModal()"><td>SO-1<td>5</table>
    <dialog id=d><input id=customer value=甲></dialog>`);
  expect(await fails(`fill 'row=SO-1 column=数量' 7`)).toContain('Nothing was typed');
  expect(await value('customer.value')).toBe('甲');
});

test('a row that opens as a whole is left without Enter', async () => {
  await show(`<table><tr><th>商品<th>数量<tr id=row><td>茶<td>5</table><script>
    const log = [];
    row.onclick = () => row.querySelector('input') ?? [...row.cells].forEach((cell) => (cell.innerHTML = '<input value=' + cell.textContent + '>'));
    row.onchange = ({ target }) => log.push(target.value);
    row.onkeydown = ({ key }) => key === 'Enter' && log.push(key);</script>`);
  expect(await ok(`fill 'row=茶 column=数量' 7`)).toContain('its row is still being edited');
  await ok(`fill 'row=#1 column=商品' 糖`);
  expect(await value('log')).toEqual(['7', '糖']);
});

test("a popover's editor is confirmed with its own button", async () => {
  await show(`<table><tr><th>商品<th>数量<tr><td>茶<td><a href="#" class=editable id=link>5</a></table><script>
    link.onclick = (event) => {
      event.preventDefault();
      document.body.insertAdjacentHTML('beforeend', '<form id=pop style="position:absolute;left:90px;top:70px;background:#eee"><input name=to><button>OK</button></form>');
      pop.to.focus();
      pop.onsubmit = (sent) => (sent.preventDefault(), (link.textContent = pop.to.value), pop.remove());
    };</script>`);
  await ok(`fill 'row=茶 column=数量' 7`);
  expect(await value('link.textContent')).toBe('7');
});

test.each([
  [
    'commits when Enter is released, and cancels when it is left',
    `cell.innerHTML = '<input>'; const input = cell.firstChild; input.focus();
    input.onblur = () => setTimeout(() => (cell.textContent = saved));
    input.onkeyup = ({ key }) => { if (key === 'Enter') { saved = input.value; input.blur() } }`,
  ],
  [
    'is the cell itself',
    `cell.contentEditable = true; cell.focus();
    cell.onblur = () => { saved = cell.innerText; cell.removeAttribute('contenteditable') }`,
  ],
])('an editor that %s is committed', async (_, open) => {
  await show(`<table><tr><th>单号<th>商品<tr><td>SO-1<td id=cell>茶</table>
    <script>let saved = '茶'; cell.ondblclick = () => { ${open} }</script>`);
  await ok(`fill 'row=SO-1 column=商品' 白糖`);
  expect(await value('saved')).toBe('白糖');
});
