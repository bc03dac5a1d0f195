import { writeFileSync } from 'node:fs';
import { useCases } from '../support/cases';
import { startTurn, YES } from '../support/graph';

/** Entering a file's rows in a table. Each page has `held()`, which gives the rows as its script knows them. */

const HEAD = '<thead><tr><th>#<th>商品<th>数量<th>单位</thead>';
const INPUTS = `<table id=items>${HEAD}<tbody id=rows></tbody></table><button onclick="add()">添加行</button>
  <script>
    function add(product = '', quantity = 1) {
      rows.insertRow().innerHTML = \`<td>\${rows.rows.length}<td><input value="\${product}">
        <td><input type=number value=\${quantity}><td><select><option>件<option>箱</select>\`;
    }
    held = () => [...rows.rows].map((row) => [...row.querySelectorAll('input, select')].map(({ value }) => value).join());
    add('白糖', 2);
    add();
  </script>`;
const DIALOG = `<table id=items>${HEAD}<tbody id=rows></tbody></table><button onclick="fields.reset(); box.showModal()">添加行</button>
  <dialog id=box><form id=fields onsubmit="save(); return false">
    <label>商品 <input id=product></label> <label>数量 <input id=quantity></label>
    <label>单位 <select id=unit><option>件<option>箱</select></label> <p id=error role=alert></p>
    <button type=button onclick="box.close()">取消</button><button>保存</button></form></dialog>
  <script>
    const lines = [];
    held = () => lines;
    function save() {
      error.textContent = quantity.value > 99 ? '库存不足' : '';
      if (error.textContent) return;
      const cells = [product.value, quantity.value, unit.value];
      lines.push(cells.join());
      rows.insertRow().innerHTML = [lines.length, ...cells].map((cell) => '<td>' + cell).join('');
      box.close();
    }
  </script>`;
/** It sorts by price after each edit. */
const PRICES = `<table id=items role=grid><thead><tr><th>Code<th>Price<th>Note</thead><tbody id=rows></tbody></table>
  <script>
    const data = [['A', '1', ''], ['B', '2', 'keep'], ['C', '3', '']];
    held = () => data.map(String);
    function draw() {
      data.sort((a, b) => a[1] - b[1]);
      rows.innerHTML = data.map((row) => '<tr>' + row.map((cell) => '<td tabindex=0>' + cell).join('')).join('');
    }
    rows.ondblclick = ({ target: cell }) => {
      const input = Object.assign(document.createElement('input'), { value: cell.textContent });
      cell.replaceChildren(input);
      input.focus();
      input.onkeydown = ({ key }) => {
        if (key === 'Enter') data[cell.parentElement.sectionRowIndex][cell.cellIndex] = input.value;
        if (key === 'Enter' || key === 'Escape') draw();
      };
    };
    draw();
  </script>`;

const { site, t, ok, fails, value, visit, show } = useCases({
  '/inputs': INPUTS,
  '/dialog': DIALOG,
  '/prices': PRICES,
  '/save': (_, response) => void response.writeHead(500).end(),
});
const write = (content: string) => writeFileSync(t.sandbox.path('lines.csv'), content);
const FILL = `fill-rows '#items' lines.csv`;
const ADD = `${FILL} --add=name=添加行`;
const LINES = '商品,数量,单位\n龙井茶,3,箱\n"Tea, green",12,件\n龙井茶,3,箱\n';
const HELD = ['龙井茶,3,箱', 'Tea, green,12,件', '龙井茶,3,箱'];
const goOn = (result: string) => /playwright-cli (fill-rows .*)/.exec(result)![1];

test('empty rows are used first, and further ones are added', async () => {
  await visit('inputs');
  write('\ufeff单位;商品;数量\r\n箱;龙井茶;3\r\n件;Tea, green;12\r\n箱;龙井茶;3\r\n');
  expect(await ok(ADD)).toContain('Entered 3 rows, from lines 2 to 4 of the file.');
  expect(await value('held()')).toEqual(['白糖,2,件', ...HELD]);
});

test('a lone group of fields grows into a list', async () => {
  await show(`<div id=items></div><button onclick="add()">添加行</button><script>
    add = () => items.insertAdjacentHTML('beforeend', '<div class=line><label>商品 <input></label><label>数量 <input></label><label>单位 <input></label><button>删除</button></div>');
    add()</script>`);
  write(LINES);
  await ok(ADD);
  expect(await value(`[...items.querySelectorAll('input')].map(({ value }) => value).join()`)).toBe(
    HELD.join(),
  );
});

test('an unknown heading changes nothing', async () => {
  await visit('inputs');
  write('商品,Qty\n龙井茶,3\n');
  expect(await fails(ADD)).toMatch(/no column "Qty". Its columns: "#", "商品", "数量", "单位"/);
  expect(await value('held()')).toEqual(['白糖,2,件', ',1,件']);
});

test('it stops at a line that fails, and goes on in that row once the file is mended', async () => {
  await visit('inputs');
  write(LINES.replace('12,件', '12,吨'));
  const result = await fails(ADD);
  expect(result).toContain('Stopped at line 3.');
  expect(result).toContain(
    'In: line 2 of the file. Line 3 is partly in: row #3 has its "商品", "数量". Not touched: line 4.',
  );
  write(LINES);
  expect(await fails(ADD)).toContain('An earlier command has entered line 2');
  await ok(goOn(result));
  expect(await value('held()')).toEqual(['白糖,2,件', ...HELD]);

  const steps = (await ok('steps')).split('\n').filter((line) => line.includes('fill-rows'));
  expect(steps.at(-1)).not.toContain('--from-line');
});

test('an input that hands the focus to its twin a moment later gets the value', async () => {
  await visit('dialog');
  await value(`(() => {
    const shown = quantity.cloneNode();
    shown.id = shown.ariaLabel = '';
    quantity.before(shown);
    quantity.hidden = true;
    quantity.ariaLabel = '数量';
    shown.onfocus = () => ([shown.hidden, quantity.hidden] = [true, false], setTimeout(() => quantity.focus(), 80));
    quantity.onblur = () => ([shown.hidden, quantity.hidden, shown.value] = [false, true, quantity.value]);
  })()`);
  write('商品,数量\n龙井茶,3\n');
  await ok(ADD);
  expect(await value('held()')).toEqual(['龙井茶,3,件']);
});

test('without --add it stops when no row is empty', async () => {
  await visit('inputs');
  write(LINES);
  expect(await fails(FILL)).toMatch(/line 3\. The table has no empty row[^]*In: line 2 /);
});

test('lines are entered in a dialog, which is cancelled when it refuses one', async () => {
  await visit('dialog');
  write(`${LINES}白糖,100,件\n茶杯,1,件\n`);
  const result = await fails(ADD);
  expect(result).toMatch(/Stopped at line 5\..*库存不足/);
  expect(result).toContain('In: lines 2 to 4 of the file. Line 5 is not in. Not touched: line 6.');
  expect(await value('[held(), box.open]')).toEqual([HELD, false]);
});

test('--key changes the rows that match, though each edit moves its row', async () => {
  await visit('prices');
  write('Code,Price,Note\nA,9,涨价\nB,0.5,\n');
  await ok(`${FILL} --key=Code`);
  expect(await value('held()')).toEqual(['B,0.5,keep', 'C,3,', 'A,9,涨价']);

  write('Code,Price\nC,4\nD,5\n');
  expect(await fails(`${FILL} --key=Code`)).toContain('"D" (line 3). Nothing was changed.');
  expect(await value('held()[1]')).toBe('C,3,');
});

test('a line whose request fails is not counted as in', async () => {
  await visit('inputs');
  await value(
    `void (rows.onchange = ({ target }) => fetch('/save', { method: 'POST', body: new URLSearchParams({ value: target.value }) }))`,
  );
  write(LINES);
  expect(await fails(ADD)).toMatch(/WRITE_FAILED\] Stopped at line 2[^]*No line is in/);
});

test('near the deadline it stops, and its advice enters each line once', async () => {
  await visit('inputs');
  await value(`void (rows.onchange = () => fetch('/delay?ms=400'))`);
  const lines = Array.from({ length: 12 }, (_, index) => `茶${index},${index + 2},件`);
  write(`商品,数量,单位\n${lines.join('\n')}`);
  const result = await t.agent.fails(ADD, { timeout_sec: 9 });
  expect(result).toContain('Time ran out.');
  await value('void (rows.onchange = null)');
  await ok(goOn(result));
  expect(await value('held()')).toEqual(['白糖,2,件', ...lines]);
});

describe('under a policy', () => {
  const ask = (agent: typeof t.agent) => startTurn(agent, t.sandbox, 'playwright-cli confirm');

  test('it needs the capability to upload', async () => {
    expect(await t.agent.with({ deniedCapabilities: 'upload' }).fails(ADD)).toContain(
      'POLICY_DENIED',
    );
  });

  test('each listed press is asked about, and no line is entered twice', async () => {
    const agent = t.agent.with({ confirmControls: '保存', deniedCapabilities: 'none' });
    await agent.ok(`goto ${site.url}/dialog`);
    write(LINES);
    let result = await agent.fails(ADD);
    for (const count of [0, 1, 2]) {
      expect(result).toContain('APPROVAL_NEEDED');
      expect(await agent.value('held().length')).toBe(count);
      [result] = await (await ask(agent)).resume(YES);
    }
    expect(result).toContain('Entered 1 row');
    expect(await agent.value('held()')).toEqual(HELD);
  });

  test("a card shows the file's rows, and its yes is for no others", async () => {
    const agent = t.agent.with({ confirmOrigins: '127.0.0.1' });
    await agent.ok(`goto ${site.url}/inputs`);
    write(LINES);
    expect(await agent.fails(ADD)).toContain('APPROVAL_NEEDED');
    const { questions, resume } = await ask(agent);
    expect(questions[0].actionRequests[0].description).toContain('数量=12');
    write(LINES.replace('12', '1200'));
    expect((await resume(YES))[0]).toContain('NOT_APPROVED');
    expect(await agent.ok('read --csv')).toMatch(/\n1,白糖,2,件\n2,,1,件\n$/);
  });
});

test('an empty row that the page adds after the last line is told', async () => {
  await show(`<table id=items><thead><tr><th>商品<th>数量</thead><tbody id=rows><tr><td><input value=白糖><td><input value=2></table>
    <button onclick="add()">添加行</button><script>
    const add = () => (rows.insertRow().innerHTML = '<td><input><td><input onchange="add()">')</script>`);
  write('商品,数量\n龙井茶,3\n');
  expect(await ok(ADD)).toContain('The page has also added an empty row');
});

describe('a virtual grid', () => {
  const TWO = '商品,数量\n龙井茶,3\n白糖,4\n';

  test.each([
    ['end', 'data.slice(-3)', ['茶59,2,69', '龙井茶,3,', '白糖,4,']],
    ['top', 'data.slice(0, 3)', ['白糖,4,', '龙井茶,3,', '茶0,2,10']],
  ])('is scrolled through only once for lines added at its %s', async (at, slice, lines) => {
    await visit(`long-line-items?rows=60&at=${at}`);
    write(TWO);
    await ok(ADD);
    expect(await value(`[${slice}.map(String), data.length, passes]`)).toEqual([lines, 62, 1]);
  });

  test('a row that an edit sorts out of view is followed', async () => {
    await visit('long-line-items?rows=30&sorts');
    write('商品,排序\n茶25,1\n茶24,99\n');
    await ok(`${FILL} --key=商品`);
    expect(await value('[data[0], data.at(-1)].map(String)')).toEqual(['茶25,2,1', '茶24,2,99']);
  });

  test('a grid may become virtual as lines are added', async () => {
    await visit('long-line-items?rows=11');
    write('商品\n甲\n乙\n丙\n丁\n茶0\n');
    await ok(`${ADD} --key=商品`);
    expect(await value('data.slice(11).map(([name]) => name).join()')).toBe('甲,乙,丙,丁');
  });
});

describe('--key in a paged table', () => {
  const withPager = (pager: string) => show(`<div>${INPUTS}<div>${pager}</div></div>`);

  test.each([
    '共 45 条',
    '<button>上一页</button><button disabled>下一页</button>',
    '<button disabled>‹</button><button>›</button>',
    '<button class=btn-next style="width:20px;height:20px"></button>',
  ])('adds nothing beside %s', async (pager) => {
    await withPager(pager);
    write('商品,数量\n白糖,5\n龙井茶,3\n');
    expect(await fails(`${ADD} --key=商品`)).toMatch(/other pages.*"龙井茶" \(line 3\)/);
    expect(await value('held()')).toEqual(['白糖,2,件', ',1,件']);
  });

  test('changes the rows of this page, and adds to an only page', async () => {
    await withPager('共 45 条');
    write('商品,数量\n白糖,5\n');
    await ok(`${FILL} --key=商品`);
    await withPager('共 2 条 <button disabled>上一页</button><button disabled>下一页</button>');
    write('商品,数量\n白糖,5\n龙井茶,3\n');
    await ok(`${ADD} --key=商品`);
    expect(await value('held()')).toEqual(['白糖,5,件', '龙井茶,3,件']);
  });

  test('a row that leaves the page meanwhile is not added again', async () => {
    await visit('inputs');
    await value('void (rows.onchange = () => rows.rows.length > 1 && rows.rows[0].remove())');
    await value(`void (rows.rows[1].querySelector('input').value = '盐')`);
    write('商品,数量\n盐,5\n白糖,3\n');
    await fails(`${ADD} --key=商品`);
    expect(await value('held()')).toEqual(['盐,5,件']);
  });
});

test.each([
  ['inputs', ['白糖,2,件', ...HELD]],
  ['dialog', HELD],
])('a table of %s in a frame is filled', async (page, lines) => {
  await show(`<iframe src="/${page}" width=700 height=400></iframe>`);
  write(LINES);
  await ok('fill-rows role=table lines.csv --add=name=添加行');
  expect(await value('frames[0].held()')).toEqual(lines);
});
