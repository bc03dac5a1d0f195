import { text } from 'node:stream/consumers';
import { useCases } from '../support/cases';
import { startTurn, YES } from '../support/graph';

const saved: string[] = [];
const { site, t, ok, fails, value, visit, show } = useCases({
  async '/save'(request) {
    saved.push(await text(request));
    return 'ok';
  },
});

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

test('a checkbox that is drawn anew, and named after its state, is not taken for its neighbour', async () => {
  await show(`<table role=grid><tr><th>单号<th>已审${[1, 2, 3].map((n) => `<tr><td>SO-${n}<td role=gridcell>`).join('')}</table><script>
    const data = [false, false, false];
    const draw = () => document.querySelectorAll('[role=gridcell]').forEach((cell, at) => {
      cell.innerHTML = '<input type=checkbox aria-label=' + (data[at] ? 'On checked>' : 'Off>');
      cell.firstChild.onchange = () => ((data[at] = !data[at]), draw());
    });
    draw()</script>`);
  await ok(`check 'row=SO-1 column=已审'`);
  expect(await value('data')).toEqual([true, false, false]);
});

test('a drawn drop-down that keeps its choice until it is left is committed', async () => {
  await show(`<table><tr><th>单号<th>仓库<tr><td>SO-1<td id=cell width=90>杭州仓</table><script>
    cell.ondblclick = () => {
      const { left, top, width, height } = cell.getBoundingClientRect();
      document.body.insertAdjacentHTML('beforeend', \`<div id=box style="position:fixed;left:\${left}px;top:\${top}px;background:#eee">
        <div id=shown tabindex=0 style="width:\${width}px;height:\${height}px"></div>
        <ul id=list role=listbox><li role=option>杭州仓<li role=option>上海仓</ul></div>\`);
      list.onclick = ({ target }) => ((shown.textContent = target.textContent), list.remove(), shown.focus());
    };
    onmousedown = ({ target }) => {
      if (window.box && !box.contains(target)) (cell.textContent = shown.textContent), box.remove();
    }</script>`);
  await ok(`fill 'row=SO-1 column=仓库' 上海仓`);
  expect(await value('cell.textContent')).toBe('上海仓');
});

test("a date editor that opens the browser's own popup is set", async () => {
  await show(`<table><tr><th>单号<th>交期<tr><td>SO-1<td id=cell>2031-03-04</table><script>
    cell.ondblclick = () => {
      cell.innerHTML = '<input type=date value=' + cell.textContent + '>';
      const input = cell.firstChild;
      input.focus();
      input.showPicker();
      input.onkeydown = ({ key }) => key === 'Enter' && (cell.textContent = input.value);
    }</script>`);
  await ok(`fill 'row=SO-1 column=交期' 2031-05-06`);
  expect(await value('cell.textContent')).toBe('2031-05-06');
});

test('a calendar that opens with its cell is used, and turned by its wide arrows', async () => {
  await show(`<table><tr><th>单号<th>交期<tr><td>SO-1<td id=cell>2031-03-04</table><script>
    let month = 3;
    const arrow = (by) => \`<b style="width:85px;height:24px;cursor:pointer" onclick="month += \${by}; draw()"></b>\`;
    const day = (_, at) => \`<span onclick="cell.textContent = '2031-0' + month + '-\${String(at + 1).padStart(2, 0)}'">\${at + 1}</span>\`;
    const draw = () => (pop.innerHTML = \`<div style="display:flex">\${arrow(-1)}2031年\${month}月\${arrow(1)}</div>
      <div style="display:grid;grid-template-columns:repeat(7,40px);text-align:center">\${Array.from({ length: 30 }, day).join('')}</div>\`);
    cell.ondblclick = () => {
      if (window.pop) return;
      cell.innerHTML = '<input readonly value=2031-03-04><div id=pop style="position:absolute;background:#eee"></div>';
      draw();
    }</script>`);
  await ok(`fill 'row=SO-1 column=交期' 2031-05-06`);
  expect(await value('cell.textContent')).toBe('2031-05-06');
});

describe('a grid that replaces the whole cell of a ticked checkbox', () => {
  const grid = (label: string, accepts = true) =>
    show(`<table role=grid><thead><tr><th>单号<th>已审<tbody id=rows></table><script>
    const data = [false, false];
    const draw = () => (rows.innerHTML = data.map((isOn, at) =>
      \`<tr><td>SO-\${at + 1}<td role=gridcell><input type=checkbox ${label} \${isOn ? 'checked' : ''} onchange="data[\${at}] ^= ${accepts}; draw()">\`).join(''));
    draw()</script>`);

  test.each(['', 'aria-label=已审', `aria-label=\${isOn ? 'On' : 'Off'}`])(
    'is read back in its own row: %s',
    async (label) => {
      await grid(label);
      expect(await ok(`check 'row=SO-1 column=已审'`)).not.toContain('read back');
      expect(await value('data.map(Boolean)')).toEqual([true, false]);
      expect(await ok(`fill-form 'row=SO-2 column=已审' 是 'row=SO-1 column=已审' 否`)).not.toMatch(
        /read back/i,
      );
      expect(await value('data.map(Boolean)')).toEqual([false, true]);
    },
  );

  test('a row that the tick sorts away is followed', async () => {
    await grid('aria-label=已审');
    await value('void (onclick = () => setTimeout(() => rows.append(rows.rows[0])))');
    await ok('check row=#1');
    expect(await value('[data.map(Boolean), rows.innerText[3]]')).toEqual([[true, false], '2']);
  });

  test("a refused tick is an error, whatever the neighbour's state", async () => {
    await grid(`aria-label=\${isOn ? 'On' : 'Off'}`, false);
    await value('void ((data[1] = true), draw())');
    await fails(`check 'row=SO-1 column=已审'`);
    expect(await value('data.map(Boolean)')).toEqual([false, true]);
  });
});

test('cells in a frame are set, and followed when their row moves', async () => {
  await show(
    '<h1>订单</h1><iframe src="/editable-cells" style="margin:60px" width=900 height=400></iframe>',
  );
  await ok(
    `fill-form 'row=SO-2 column=备注' 周五 'row=SO-2 column=城市' 上海 'row=#2 column=加急' 是`,
  );
  expect(await ok(`fill 'row=SO-1 column=数量' 1200`)).toContain('Its row has moved to #3');
  expect(await value(`frames[0].eval('data')`)).toMatchObject([
    { quantity: 1200 },
    { note: '周五', city: '上海', urgent: true },
    { quantity: 30 },
  ]);
});

test('a save that is not answered is not sent again, nor called refused', async () => {
  await show(`<table role=grid><tr><th>单号<th>客户<tr><td>SO-1<td id=cell role=gridcell>旧</table><script>
    let saves = 0;
    cell.ondblclick = () => {
      cell.innerHTML = '<input>';
      cell.firstChild.focus();
      cell.onkeydown = ({ key, target: { value } }) =>
        key === 'Enter' && ++saves && fetch('/never', { method: 'POST', body: JSON.stringify({ value }) });
    }</script>`);
  const result = await t.agent.sh(`playwright-cli fill 'row=SO-1 column=客户' 青松贸易`);
  expect(result).toContain('its write has had no answer');
  expect(await value('saves')).toBe(1);
});

describe('a cell that saves itself, under confirmWrites', () => {
  const page = (onEnter: string) =>
    site.page(`<table role=grid><tr><th>单号<th>客户<tr><td>SO-1<td id=cell role=gridcell>旧</table><script>
    const save = (customer) => fetch('/save', { method: 'POST', body: JSON.stringify({ customer }) });
    cell.ondblclick = () => {
      cell.innerHTML = '<input value=' + cell.textContent + '>';
      const [input] = cell.children;
      input.focus();
      input.onkeydown = async ({ key }) => {
        const { value } = input;
        if (key === 'Escape') cell.textContent = '旧';
        if (key === 'Enter') { ${onEnter} }
      };
    }</script>`);

  test.each([
    ['shows the value at once', 'cell.textContent = value; save(value)'],
    ['keeps its editor until the answer', 'await save(value); cell.textContent = value'],
    [
      'shows the old value until the answer',
      `cell.textContent = '旧'; await save(value); cell.textContent = value`,
    ],
  ])('and %s sends one write, after a yes', async (_, onEnter) => {
    const agent = t.agent.with({ confirmWrites: site.host });
    await agent.ok(`open ${page(onEnter)}`);
    saved.length = 0;
    const result = await agent.fails(`fill 'row=SO-1 column=客户' 青松贸易`);
    expect(result).toContain('APPROVAL_NEEDED');
    expect(result).not.toMatch(/as it was|cancelled|did not accept/);
    expect(saved).toEqual([]);
    const { questions, resume } = await startTurn(agent, t.sandbox, 'playwright-cli confirm');
    expect(questions[0].actionRequests[0].description).toMatch(/Row: SO-1[^]*: 青松贸易/);
    await resume(YES);
    expect(saved).toEqual(['{"customer":"青松贸易"}']);
    expect(await agent.value('cell.innerHTML')).toBe('青松贸易');
  });
});
