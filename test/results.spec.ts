import { linesOf, useCases } from './support/cases';
import { refIn } from './support/platform';

const { ok, visit, show } = useCases();
const content = async (name: string) => linesOf(await visit(name), 'Page content');
const changes = async (words: string) => linesOf(await ok(words), 'Changes');
const times = (count: number, make: (at: number) => string) =>
  Array.from({ length: count }, (_, at) => make(at)).join('');
/** Enough to make any page too long to be listed whole. */
const MENU = `<nav>${times(70, (at) => `<a href=/m${at}>菜单${at}项</a> `)}</nav>`;

describe('errors', () => {
  test('one in the header is told on each page', async () => {
    await visit('lean-header-error');
    for (const invoice of [1, 2])
      expect(await ok(`fill name=Invoice ${invoice} --submit`)).toContain('Payment was declined');
  });

  test('a long form that comes back has its error, its fields, and its help text once', async () => {
    await visit('lean-long-form');
    const page = await ok('click name=Save');
    expect(page).toContain('This tax number is already in use');
    expect(page.match(/textbox "Field \w"/g)).toHaveLength(24);
    expect(page.match(/Help text/g)).toHaveLength(1);
    expect(page).toContain('button "Save" [ref');
  });

  test.each(['#d93026', 'oklch(0.58 0.22 27)'])(
    'words in %s come first, with their field, however far down they are',
    async (colour) => {
      const error = `<div style="color:${colour}">该税号已被占用</div>`;
      const field = (at: number) =>
        `<div><input aria-label=字段${at}项 value=已填写的内容>${at === 90 ? error : ''}</div>`;
      const page = linesOf(await show(times(100, field)), 'Page content');
      expect(page.slice(0, 2).join()).toMatch(/字段90项.*该税号已被占用/);
    },
  );

  test('one behind a dialog is told with it', async () => {
    const page = await show(
      `<h1>订单</h1><p role=alert>支付未完成</p><dialog id=d>请稍候</dialog><script>d.showModal()</script>`,
    );
    expect(page).toMatch(/请稍候[^]*支付未完成/);
    expect(page).not.toContain('订单');
  });

  test("a state's tag and a red command in each row are none", async () => {
    const row = (at: number) =>
      `<tr><td>DD-${at}<td><div class=tag--success>已付</div><td><span style="color:red" onclick="0">删除</span>`;
    expect((await show(`<table>${times(40, row)}`)).match(/row .*DD-\d+/g)).toHaveLength(5);
  });

  test('each alert that came and went is told', async () => {
    await visit('lean-toasts');
    expect(await ok('click name=Dots')).toContain('保存失败，请稍后再试...');
    for (let time = 0; time < 2; time++)
      expect((await ok('click name=Rows')).match(/Row \d failed/g)).toEqual([
        'Row 3 failed',
        'Row 7 failed',
        'Row 9 failed',
      ]);
  });

  test("a status line's progress is not told, and its failures are", async () => {
    const steps = ['正在上传…', '1%', '20%', '第 3 行失败', '60%', '90%', '完成'];
    await show(`<p role=status id=s></p><button id=b>上传</button><script>
      b.onclick = async () => { for (s.textContent of ${JSON.stringify(steps)}) await fetch('/whoami') }</script>`);
    const result = await ok('click name=上传');
    expect(result).toMatch(/完成[^]*第 3 行失败/);
    expect(result).not.toMatch(/正在上传|20%/);
  });

  test.each([
    ['leaves it alone', `if (!e.textContent) e.textContent = '库存已锁定'`, '保存'],
    ['writes it again', `e.textContent = '库存已锁定'`, '提交'],
  ])('an alert is told after a second failure that %s', async (_, script, second) => {
    await show(`<p role=alert id=e></p><input aria-label=数量>
      <button onclick="${script}">保存</button><button onclick="${script}">提交</button>`);
    expect((await ok('click name=保存')).match(/库存已锁定/g)).toHaveLength(1);
    expect(await ok('fill name=数量 2')).not.toContain('库存已锁定');
    expect(await ok(`click name=${second}`)).toContain('The page still shows: "库存已锁定"');
  });
});

describe('totals', () => {
  test.each([
    [40, 3510, /Also changed: \d+ rows\./],
    [900, 80910, /Also changed: .*more that is out of view/],
  ])('among %d changed rows, the total and the error are told', async (count, total, rest) => {
    await visit(`lean-total?${count}`);
    const lines = await changes('click name~=Apply');
    expect(lines).toEqual(
      expect.arrayContaining([
        '~ paragraph: One item could not be priced',
        '~ row: Item 30 | Error: no price | Error: no price',
        `~ row: Total |  | ${total}`,
      ]),
    );
    expect(lines.at(-1)).toMatch(rest);
  });

  test('a total is told with its label, and so is a row that has words for a price', async () => {
    await show(`<button id=b>打折</button><table id=t>${times(60, (at) => `<tr><td>商品${at}<td>件<td>100`)}</table>
      <div><div>应付</div><div id=sum>6000</div></div><script>b.onclick = () => {
        for (const row of t.rows) row.cells[2].textContent = row.rowIndex === 41 ? '已下架' : 90;
        sum.textContent = 5310 }</script>`);
    expect(await changes('click name=打折')).toEqual(
      expect.arrayContaining(['~ row: 商品41 | 件 | 已下架', '~ text [label="应付"]: "5310"']),
    );
  });
});

describe('a record', () => {
  test('has all of its values, each after its label', async () => {
    const page = (await content('record-page-hides-values')).join('\n');
    expect(page).toContain('Job 41 was saved.');
    for (const pair of [/Owner:.*\n.*Rosa Imani/, /Effort:.*\n.*6\.5 h/, /Account:.*\n.*K-7/])
      expect(page).toMatch(pair);
    expect(page).not.toMatch(/link "Section/);
    expect(page).toMatch(/By name: .*"Section a"/);
  });

  test('that replaces another keeps the labels that both have', async () => {
    await visit('new-view-drops-labels');
    expect((await changes('click name=Next')).join('\n')).toMatch(
      /Skipper\n.*None\n.*Mooring\n.*None\n.*Launched\n.*2 June\n.*Survey due\n.*9 Oct/,
    );
  });

  test('a value that changes in place names its label or its row', async () => {
    await show(`<dl><dt>负责人<dd id=a>张伟<dt>状态<dd>草稿</dl><table><tr><td>螺栓<td id=c>4</table>
      <button onclick="a.textContent = '李娜'; c.textContent = 5">下一条</button>`);
    expect(await changes('click name=下一条')).toEqual([
      '~ definition [label="负责人"]: 李娜',
      '~ cell "5" [label="螺栓"]',
    ]);
  });

  test('in a table of two columns is not cut to a sample', async () => {
    const page = await show(`${MENU}<table>${times(20, (at) => `<tr><th>项目${at}<td>内容${at}`)}`);
    expect(page.match(/项目(\d+) \| 内容\1/g)).toHaveLength(20);
  });
});

describe('rows', () => {
  test('that are no table keep their subjects, and say which are unread', async () => {
    const rows = (await content('list-rows-lose-subject')).filter((line) => /plot/.test(line));
    expect(rows[0]).toMatch(/\[class=unread\].*Greta Holm \| Allotment plot 1 .*\| 1 June/);
    expect(rows[1]).toMatch(/^(?!.*unread).*Ivo Brandt \| Allotment plot 2 /);
    expect(await ok('query name~=Greta')).toMatch(/plot 1 [^]*plot 6 /);
    expect(await ok('snapshot | grep -c unread')).toBe('12\n');
  });

  test('whose long cells start alike keep the words that differ', async () => {
    const start = '关于进一步加强仓库安全管理的通知'.repeat(6);
    const page = await show(
      `${MENU}<table>${times(3, (at) => `<tr><td>${start}（第${at}批）<td>已发布<td>行政部`)}`,
    );
    expect(page.match(/第\d批/g)).toEqual(['第0批', '第1批', '第2批']);
  });

  test('are the first ones, and the gap follows them', async () => {
    await visit('rows-dropped-mid-list');
    const result = await ok('click name=Find');
    const shown = result.match(/(?<=row .*Parcel )\d+/g).map(Number);
    expect(shown).toEqual(shown.map((_, at) => 100 - at * 3));
    expect(result).toContain(`\n(… ${24 - shown.length} rows)\n`);
  });

  test('a gap before a row that stands out is marked where it is', async () => {
    const row = (at: number) =>
      `<tr><td>DD-${at}<td>客户${at}<td>${at === 30 ? '扣款失败' : '已付'}`;
    const page = linesOf(await show(`<table>${times(80, row)}`), 'Page content');
    expect(page.slice(4, 8)).toEqual([
      '- row: DD-4 | 客户4 | 已付',
      '(… 25 rows)',
      '- row: DD-30 | 客户30 | 扣款失败',
      '(… 49 rows)',
    ]);
  });

  test.each(['div', 'aside'])('whose cells take clicks are rows, in any %s', async (holder) => {
    const row = (at: number) =>
      `<tr onclick=0><td onclick=0>DD-${at}<td onclick=0>客户${at}<td onclick=0>北京`;
    const page = await show(`<h1>订单</h1><${holder}><table role=grid>${times(20, row)}`);
    expect(linesOf(page, 'Page content').slice(1, 7)).toEqual([
      ...[0, 1, 2, 3, 4].map((at) => `- row [clickable]: DD-${at} | 客户${at} | 北京`),
      '(… 15 rows)',
    ]);
    expect(page).toContain('(Left out: 15 rows. See');
  });

  test.each(['<tr>', '<tr onclick=0>'])(
    'show their buttons, though their cells take clicks, in %s',
    async (start) => {
      const row = (at: number) =>
        `${start}${times(6, (cell) => `<td onclick=0>格${at}-${cell}`)}<td onclick=0><button>删除</button>`;
      const page = await show(`${MENU}<table>${times(3, row)}`);
      expect(page.match(/button "删除"/g)).toHaveLength(3);
      expect(linesOf(await ok(`query 'role=row name~=格1-0'`), 'Result').slice(1)).toEqual([
        '  - button "删除"',
      ]);
    },
  );

  test.each([
    ['显示第 1 到 20 条，共 137 条', '显示第 21 到 40 条，共 137 条', false],
    ['Order 1001 saved, 3 items', 'Order 1002 saved, 3 items', true],
  ])('an old position is no alert, and an old notice is: %s', async (first, second, isTold) => {
    const button = (name: string, words: string) =>
      `<button onclick="s.innerHTML = '<p role=status>${words}</p>'">${name}</button>`;
    await show(`<div id=s></div>${button('One', first)}${button('Two', second)}`);
    const result = await ok('click name=One --quiet && playwright-cli click name=Two');
    expect(result).toContain(second);
    expect(result.includes(first)).toBe(isTold);
  });

  test('that were not read are a gap of unknown size', async () => {
    const page = await visit('rows?n=2000');
    expect(page).toContain('\n(… more rows)\n');
  });

  test('show a link that has no address', async () => {
    const page = await visit('row-link-without-href');
    expect(await ok(`click ${refIn(page, '[clickable]: L-15')}`)).toContain('Opened L-15');
  });
});

describe('what has opened', () => {
  test('comes first and whole on a page that redraws, without what reads as before', async () => {
    await visit('redraw-hides-the-dialog');
    const lines = await changes('click name=Crew');
    expect(lines[0]).toContain('heading "Crew"');
    expect(lines.filter((line) => /of the deck/.test(line))).toHaveLength(7);
    expect(lines.filter((line) => /button "×"/.test(line))).toHaveLength(8);
    expect(lines.join()).not.toMatch(/Voyage|Berth|Buoy/);
  });

  test('is shown again after it was closed unseen, and only then', async () => {
    await visit('reopened-dialog-omitted');
    const first = await changes('click name=Tags');
    await ok('click name=Done --quiet');
    expect((await changes('click name=Tags')).slice(0, 4)).toEqual(first);
    expect(await ok('check name=Soup')).not.toContain('Tag as');
  });

  test('a list that is redrawn gives its new row, or what a filter has left', async () => {
    await show(`<button onclick="draw(orders.concat(99))">新增</button><button onclick="draw(orders.slice(0, 9))">筛选</button>
      <table id=t></table><script>const orders = [...Array(40).keys()];
      const draw = (ids) => t.innerHTML = ids.map((id) => '<tr><td>DD-' + id + '<td>客户<td>已付').join(''); draw(orders)</script>`);
    const added = async (words: string) => (await ok(words)).match(/(?<=\+ row .*)DD-\d+/g);
    expect(await added('click name=新增')).toEqual(['DD-99']);
    expect(await added('click name=筛选')).toHaveLength(9);
  });
});
