import { useCases } from '../support/cases';

const LONG_ROWS = Array.from(
  { length: 800 },
  (_, n) => `<tr><td>SO-${n}<td><button>发货 ${n}</button>`,
);
const longTable = (attributes = '') =>
  `<meta charset=utf-8><table ${attributes}><tr><th>单号<th>操作${LONG_ROWS.join('')}</table>`;
const { ok, fails, show, visit } = useCases({
  '/namesake': `${longTable()}<button>发货 500</button>`,
  '/styled': longTable('style="width: 100%"'),
  '/counted': longTable('aria-rowcount=5000'),
});

/** An element with an open shadow root. */
const host = (shadow: string, light = '', attributes = '') =>
  `<div ${attributes}><template shadowrootmode=open>${shadow}</template>${light}</div>`;
const csv = async (target = '') => (await ok(`read ${target} --csv`)).replace('\ufeff', '');
const GRID = '<style>[role=row] { display: flex } [role=row] > * { width: 120px }</style>';

describe('colour', () => {
  test.each([
    'oklch(1 0 0)',
    'lab(100 0 0)',
    'color(display-p3 1 1 1)',
    'color-mix(in oklab, white 99%, black)',
    'oklch(0 0 0 / 0)',
  ])('text in %s on white is unseen', async (colour) => {
    await show(`<table><tr><th>金额<tr><td>40<span style="color: ${colour}">00</span></table>`);
    expect(await ok('read --csv')).toMatch(/cannot see was left out.\n\ufeff?金额\n40\n$/);
  });

  test('a background counts in any notation', async () => {
    const cell = (ink: string, words: string) =>
      `<td style="background: oklch(0 0 0); color: ${ink}">${words}`;
    await show(`<table><tr><th>A<th>B<tr>${cell('white', '白字')}${cell('black', '黑字')}</table>`);
    expect(await csv()).toContain('A,B\n白字,\n');
  });

  test('a shape is named by a colour in any notation', async () => {
    const result = await show(
      `<svg width=60 height=60><circle cx=30 cy=30 r=20 fill="color(srgb 0 0 1)" onclick="" /></svg>`,
    );
    expect(result).toContain('blue circle');
  });
});

describe('text', () => {
  const price = host(
    `<style>i::before { content: "¥" }</style><i><slot name=sum></slot></i> ${host('<slot></slot>', '<slot name=unit></slot>', 'style="display: inline"')}<slot name=tax>含税</slot>`,
    '<b slot=unit>每件</b><span slot=sum>12</span><span slot=nowhere>unslotted</span>',
  );

  test('a page and a cell read slots and nested shadow roots alike', async () => {
    await show(`<table><tr><th>品名<th>单价<tr><td>茶<td>${price}</table>`);
    expect(await ok('read')).toContain('| 茶 | ¥12 每件含税 |');
    expect(await csv()).toBe('品名,单价\n茶,¥12 每件含税\n');
  });

  test("a style sheet's text is read in a column that has no class", async () => {
    await show(
      `<style>td + td::before { content: "−" }</style><table><tr><th>In<th>Out<tr><td>1<td>2<tr><td>3<td>4</table>`,
    );
    expect(await csv()).toBe('In,Out\n1,−2\n3,−4\n');
  });

  test('a dialog in the shadow root of a box without a size is seen', async () => {
    await show(
      host(
        '<p style="position: fixed; top: 0">已保存</p>',
        '',
        'style="height: 0; overflow: hidden"',
      ),
    );
    expect(await ok('read')).toBe('已保存\n');
  });
});

describe('tables', () => {
  const ORDERS = '单号,客户\nSO-1,王芳\nSO-2,李明\n';
  const DATA = [
    ['SO-1', '王芳'],
    ['SO-2', '李明'],
  ];
  const HEAD =
    '<div role=row><div role=columnheader>单号</div><div role=columnheader>客户</div></div>';
  const cells = (words: string[]) => words.map((each) => `<div role=cell>${each}</div>`).join('');

  test.each<[string, (words: string[]) => string]>([
    ['its cells in a shadow root', (words) => host(cells(words), '', 'role=row')],
    [
      'its words in shadow roots',
      (words) => `<div role=row>${words.map((each) => host(each, '', 'role=cell')).join('')}</div>`,
    ],
    [
      'a height, and its cells in a slot',
      (words) =>
        host(`${GRID}<div role=row style="height: 30px"><slot></slot></div>`, cells(words)),
    ],
    [
      'only a slot in it',
      (words) => host('<div role=row style="height: 40px"><slot></slot></div>', cells(words)),
    ],
  ])('a slotted row with %s is read', async (_, rowOf) => {
    await show(
      GRID + host(`${GRID}<div role=table>${HEAD}<slot></slot></div>`, DATA.map(rowOf).join('')),
    );
    expect(await csv()).toBe(ORDERS);
    expect(await csv('--all')).toBe(ORDERS);
    expect(await ok('read')).toContain('| SO-2 | 李明 |');
  });

  test('a row with a heading, and its data in shadow roots, is no row of headings', async () => {
    const rows = DATA.map(([number, name]) => `<tr><th>${number}<td>${host(name)}`);
    await show(`<table><tr><th>单号<th>客户${rows.join('')}</table>`);
    expect(await ok('read --csv --all --save=orders.csv')).toContain('2 rows');
  });

  test('a table in a shadow root is found inside one that lays the page out', async () => {
    const rows = DATA.map((words) => `<tr><td>${words.join('<td>')}`).join('');
    await show(`<table><tr><td>${host(`<table><tr><th>单号<th>客户${rows}</table>`)}</table>`);
    expect(await fails('read --csv')).toContain('单号 | 客户');
  });

  test('a checkbox is known by the heading in a shadow root above it', async () => {
    const row = `<div role=row>${cells(['SO-1', '<input type=checkbox>'])}</div>`;
    await show(`${GRID}<div role=table>${host(GRID + HEAD.replace('客户', '已付'))}${row}</div>`);
    expect(await ok('snapshot')).toMatch(/checkbox.*已付/);
  });

  test('a next button with slotted words is noticed', async () => {
    const rows = DATA.map((words) => `<tr><td>${words.join('<td>')}`).join('');
    await show(
      `<table><tr><th>单号<th>客户${rows}</table>${host('<button><slot></slot></button>', '下一页')}`,
    );
    expect(await fails('read --csv --all')).toContain('--next=');
  });
});

describe('a large page', () => {
  test('a unique button is named in the code, and one with a namesake is refused', async () => {
    await visit('namesake');
    await ok(`click 'role=button name="发货 400"'`);
    expect(await ok('steps --code')).toContain(`getByRole('button', { name: '发货 400'`);
    expect(await fails(`click 'role=button name="发货 500"'`)).toContain('2 elements match');
  });

  test('a long table is partial only where it states a higher count', async () => {
    await visit('styled');
    expect(await ok('snapshot')).not.toContain('partial');
    await visit('counted');
    expect(await ok('snapshot')).toContain('partial');
  });
});
