import { useCases } from '../support/cases';

const { ok, fails, value, visit, show } = useCases();

const LOG = `<script>const log = []; addEventListener('click', ({ target }) => target.dataset.id && log.push(target.dataset.id))</script>`;
const button = (id, name = '删除') => `<button data-id="${id}">${name}</button>`;
const inputs = () => value(`[...document.querySelectorAll('input')].map((each) => each.value)`);
const ORDERS = `<table><tr><th>单号<th>客户<th>数量 ▲<th>操作
  <tr><td>SO-1<td>华东 贸易<td><input><td>${button(1)}
  <tr><td>SO-10<td>华东 贸易<td><input><td>
  <tr><td colspan=4>已归档
  <tr><td>SO-3<td>Quay "Books"<td><input><td>${button(3)}
  <tr><td>合计<td><td>0<td></table>${LOG}`;

describe('a table', () => {
  test('a row is named by a cell, a part of one, or its position', async () => {
    await show(ORDERS);
    await ok(
      `fill-form 'row=SO-1 column=数量' 1 'row~=so-10 column=#3' 2 'row=#last column=数量' 3`,
    );
    expect(await inputs()).toEqual(['1', '2', '3']);
    await ok(`click 'row=#3 name=删除'`);
    await ok(`click 'row=华东贸易 row=ＳＯ－1 role=button'`);
    await ok(`click 'row=Quay "Books" >> button'`);
    expect(await value('log')).toEqual(['3', '1', '3']);
  });

  test('several rows are an error, even if only one has the control', async () => {
    await show(ORDERS);
    const error = await fails(`click 'row=华东 贸易 name=删除'`);
    expect(error).toMatch(/2 rows match[^]*- 'row=SO-1': SO-1 \| 华东 贸易[^]*- 'row=SO-10': /);
    expect(await fails(`click 'row=SO-10 name=删除'`)).toContain('No element matches');
    expect(await value('log')).toEqual([]);
  });

  test('a miss says what there is', async () => {
    await show(ORDERS);
    expect(await fails(`click 'row=SO name=删除'`)).toMatch(/No row matches[^]*'row=SO-1': /);
    expect(await fails(`fill 'row=SO-1 column=单价' 1`)).toContain('Columns: "单号", "客户"');
    expect(await fails(`fill 'row=#4 column=数量' 1`)).toContain('The list has 3 rows');
  });

  test('verbs that read and wait take a row', async () => {
    await show(ORDERS);
    expect(await ok(`read 'row=SO-3 column=客户'`)).toContain('Quay "Books"');
    expect(await ok(`query row=SO-3`)).toMatch(/row \[ref[^]*button "删除"/);
    expect(await ok(`query row~=华东`)).toContain('row=SO-10');
    await ok(`wait 'exists:row=SO-3 name=删除'`);
    await ok(`wait gone:row=SO-4`);
    expect(await value('(cell) => cell.textContent', `'row=#2 column=单号'`)).toBe('SO-10');
  });

  test('twins are offered by their rows, and the offer works', async () => {
    await visit('line-items');
    const error = await fails('fill name=Qty 3');
    expect(error).toContain(`By row: 'row=Tea column=Qty', 'row=Sugar column=Qty'`);
    await ok(`fill 'row=Sugar column=Qty' 12`);
    expect(await inputs()).toEqual(['', '12']);
  });

  test('a cell that is not editable does not stand for the field beside it', async () => {
    await visit('line-items');
    expect(await fails(`fill 'row=Tea column=Product' 3`)).toContain('opened no editor');
    expect(await inputs()).toEqual(['', '']);
  });

  test('headings in ordinary cells, in a table that lays out the page, are no row', async () => {
    await show(`<table><tr><td>菜单<td>顶部<tr><td>左<td><table><tr><td>单号<td>操作
      <tr><td>A-1<td>${button(1)}<tr><td>A-2<td>${button(2)}</table></table>${LOG}`);
    await ok(`click 'row=#2 name=删除'`);
    await ok(`click 'row~=A-1 column=操作 role=button'`);
    expect(await value('log')).toEqual(['2', '1']);
  });

  test('a merged cell belongs to each of its rows', async () => {
    await show(`<table><tr><th>单号<th>商品<th>数量<th>备注
      <tr><td rowspan=2>SO-1<td>茶<td><input><td rowspan=2><input><tr><td>糖<td><input></table>`);
    expect(await fails(`fill 'row=SO-1 column=数量' 1`)).toContain('2 rows match');
    await ok(`fill-form 'row=SO-1 row=糖 column=数量' 2 'row=SO-1 column=备注' 急`);
    expect(await inputs()).toEqual(['', '急', '2']);
  });

  test('frozen columns and a separate heading are one table', async () => {
    const part = (rows) =>
      `<table style="table-layout:fixed;width:200px;border-spacing:0">${rows}</table>`;
    const row = (cells) => `<tr style="height:30px">${cells}`;
    await show(`<div style="display:flex">
      <div>${part(row('<th>单号<th>客户'))}${part(row('<td>A-1<td>甲') + row('<td>A-2<td>乙'))}</div>
      <div>${part(row('<th>数量<th>操作'))}${part([1, 2].map((id) => row(`<td><input size=3><td>${button(id)}`)).join(''))}</div></div>${LOG}`);
    await ok(`fill 'row=A-2 column=数量' 7`);
    await ok(`click 'row=甲 name=删除'`);
    expect([await inputs(), await value('log')]).toEqual([['', '7'], ['1']]);
  });

  test('headings that are in no row, and rows that have no box, make a grid', async () => {
    const row = (no) =>
      `<div role=row style="display:contents"><div role=gridcell>${no} ▼</div><div role=gridcell><input></div></div>`;
    await show(`<div role=grid style="display:grid;grid-template-columns:200px 200px">
      <div role=columnheader>单号</div><div role=columnheader>数量</div>${row('A-1')}${row('A-2')}</div>`);
    await ok(`fill 'row=A-2 column=数量' 7`);
    expect(await inputs()).toEqual(['', '7']);
  });

  test("an open dialog's rows come first, and a row stands for its checkbox", async () => {
    const table = (id) =>
      `<table><tr><th><th>客户<tr><td><input type=checkbox id=${id}><td>甲</table>`;
    await show(
      `${table('behind')}<dialog id=d>${table('front')}</dialog><script>d.showModal()</script>`,
    );
    await ok('check row=甲');
    expect(await value('[behind.checked, front.checked]')).toEqual([false, true]);
  });
});

describe('records outside tables', () => {
  const card = (id, action) =>
    `<div class=card><div class=line><span>单号</span><b>SO-${id}</b></div><div class=line><span>状态</span><b>新建</b></div><div>${action}</div></div>`;

  test("a card without the control never gets its neighbour's", async () => {
    const column = (cards) =>
      `<section><h2>待办</h2><div>${cards}</div>${button('add', '新增')}</section>`;
    await show(
      column(card(1, '') + card(2, button(2)) + card(3, button(3))) +
        column(card(4, button(4)) + card(5, button(5))) +
        LOG,
    );
    expect(await fails(`click 'row=SO-1 name=删除'`)).toContain('No element matches');
    await ok(`click 'row=SO-3 name=删除'`);
    await ok(`click 'row=SO-4 name=删除'`);
    expect(await fails(`click 'row=#2 name=删除'`)).toContain('any of 2 lists');
    expect(await value('log')).toEqual(['3', '4']);
  });

  test('the one card that is left is a row', async () => {
    await show(`<h1>订单</h1><div>${card(1, button(1))}</div>${LOG}`);
    await ok(`click 'row=SO-1 name=删除'`);
    expect(await value('log')).toEqual(['1']);
  });

  test("in a repeated group, a column is a field's label", async () => {
    const field = (label, held = '') =>
      `<div class=field><label>${label} <input value="${held}"></label></div>`;
    const group = (number, product) =>
      `<div class=group>${field('商品', product)}${field(`数量 ${number}`)}</div>`;
    await show(
      `<form>${field('客户')}${field('数量')}<div>${group(1, '茶')}${group(2, '糖')}${group(3, '')}</div></form>`,
    );
    await ok(`fill-form 'row=糖 column=数量' 2 'row=#last column=商品' 盐 'row=#1 column=数量' 1`);
    expect(await inputs()).toEqual(['', '', '茶', '1', '糖', '2', '盐', '']);
  });

  test('plain boxes under a row of headings have columns', async () => {
    const row = (...cells) =>
      `<div class=r>${cells.map((cell) => `<div style="width:200px">${cell}</div>`).join('')}</div>`;
    await show(
      `<style>.r{display:flex}</style><div>${row('商品', '数量')}${row('茶', '<input>')}${row('糖', '<input>')}</div>`,
    );
    await ok(`fill-form 'row=糖 column=数量' 2 'row=#1 column=数量' 1`);
    expect(await inputs()).toEqual(['1', '2']);
  });
});

describe('a virtual grid', () => {
  test('a row and a column that are not drawn are scrolled to', async () => {
    await visit('virtual-grid');
    await ok(`fill-form 'row=SO-1041 column=数量' 99 'row=#last column=客户' 最后`);
    await ok(`click 'row=#20 name=删除'`);
    expect(await value('[data[41][10], data[59][1], deleted]')).toEqual([
      '99',
      '最后',
      ['SO-1019'],
    ]);
  });

  test('a match among the drawn rows is not taken for the only one', async () => {
    await visit('virtual-grid');
    expect(await fails(`click 'row=客户2 name=删除'`)).toMatch(/row=SO-1002[^]*row=SO-1057/);
    expect(await value('deleted')).toEqual([]);
  });
});

test("of two cards in a section, one does not get its neighbour's button", async () => {
  const section = (first, second) =>
    `<div class=team><div class=person>${first} ${button(first)}</div><div class=person>${second}</div></div>`;
  await show(`<div>${section('王芳', '李雷')}${section('张伟', '赵敏')}</div>${LOG}`);
  await fails(`click 'row=李雷 name=删除'`);
  await ok(`click 'row=张伟 name=删除'`);
  expect(await value('log')).toEqual(['张伟']);
});

test('headings and body are one table where each side of a grid clips both', async () => {
  const side = (head: string, body: string) =>
    `<div style="overflow:hidden"><table>${head}</table><div style="overflow:auto"><table>${body}</table></div></div>`;
  await show(`<style>table { border-spacing: 0 } td, th { width: 90px; height: 30px }</style>
    <div style="display:flex">${side('<tr><th>No.', '<tr><td>1<tr><td>2')}${side(
      '<tr><th>单号<th>操作',
      `<tr><td>SO-1<td>${button(1)}<tr><td>SO-2<td>${button(2)}`,
    )}</div>${LOG}`);
  await ok(`click 'row=SO-2 column=操作 name=删除'`);
  expect(await value('log')).toEqual(['2']);
});

describe('a position among several tables', () => {
  const table = (title: string, column: string, rows: string[]) =>
    `<h2>${title}</h2><table><tr><th>单号<th>${column}${rows.map((row) => `<tr><td>${row}`).join('')}</table>`;
  const deletable = (no: string) => `${no}<td>${button(no)}`;

  test('is decided by the column or the control', async () => {
    await show(
      table('订单', '操作', ['A-1', 'A-2'].map(deletable)) +
        table('明细', '数量', ['B-1<td><input>', 'B-2<td><input>']) +
        LOG,
    );
    await ok(`fill 'row=#last column=数量' 3`);
    await ok(`click 'row=#2 name=删除'`);
    await ok(`click 'row=A-1 name=删除'`);
    expect(await inputs()).toEqual(['', '3']);
    expect(await value('log')).toEqual(['A-2', 'A-1']);
  });

  test.each([
    ['is too short', [deletable('A-1')], 'row=#2 name=删除'],
    ['is empty', [], 'row=#last column=操作 name=删除'],
    ['lacks the control in that row', [deletable('A-1'), 'A-2<td>已发货'], 'row=#2 name=删除'],
  ])('does not go to the other table because one %s', async (_, rows, target) => {
    await show(
      table('订单', '操作', rows) + table('退货', '操作', ['B-1', 'B-2'].map(deletable)) + LOG,
    );
    expect(await fails(`click '${target}'`)).toMatch(/2 lists[^]*"订单"[^]*'row=B-2'.*"退货"/);
    expect(await value('log')).toEqual([]);
  });

  test('rows without any text are offered by refs, which work', async () => {
    await show(table('借方', '金额', ['<td><input>']) + table('贷方', '金额', ['<td><input>']));
    const error = await fails(`fill 'row=#last column=金额' 5`);
    await ok(`fill ${/ref=(\w+).*"贷方"/.exec(error)![1]} 5`);
    expect(await inputs()).toEqual(['', '5']);
  });
});

describe('a result offers a row= target', () => {
  const offerIn = (result: string) => /By row: ('.*')/.exec(result)?.[1];

  test('once for a table, and the target works', async () => {
    await ok('tab-new');
    const offer = offerIn(await show(ORDERS));
    expect(offer).toBe(`'row=SO-1 name=删除'`);
    await ok(`click ${offer}`);
    expect(await value('log')).toEqual(['1']);
    expect(offerIn(await show(ORDERS))).toBeUndefined();
    await ok('tab-close');
  });

  test('for fields that a change has brought', async () => {
    await ok('tab-new');
    await show(`<button onclick="rows.hidden = false">展开</button><table id=rows hidden>
      <tr><th>商品<th>单价<tr><td>Tom's 茶<td><input><tr><td>糖<td><input></table>`);
    await ok(`fill ${offerIn(await ok('click name=展开'))} 9`);
    expect(await inputs()).toEqual(['9', '']);
    await ok('tab-close');
  });
});

test('rows are found in a frame, and a twin in another frame is an error', async () => {
  const frame = (html: string) =>
    `<iframe srcdoc="${html.replaceAll('"', '&quot;')}" width=600 height=200></iframe>`;
  await show(frame(ORDERS) + frame(ORDERS.replace('SO-3', 'SO-4')));
  await ok(`click 'row=SO-4 name=删除'`);
  expect(await fails(`click 'row=SO-1 name=删除'`)).toContain('2 rows match');
  expect(await value(`[0, 1].map((at) => frames[at].eval('log'))`)).toEqual([[], ['3']]);
});
