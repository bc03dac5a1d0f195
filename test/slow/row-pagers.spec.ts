import { useCases } from '../support/cases';

let failsOnce = false;
const { t, ok, fails, show } = useCases({
  '/rows'(_, response, { searchParams }) {
    const isFailure = failsOnce && searchParams.get('page') === '3';
    if (isFailure) failsOnce = false;
    response.writeHead(isFailure ? 500 : 200).end('{}');
  },
  '/expired': (_, response) => void response.writeHead(302, { location: '/login' }).end(),
  '/never': () => undefined,
  '/login': '<h1>登录</h1>',
});
const TABLE = '<table><thead><tr><th>单号<th>客户<tbody id=b></table>';
const NEXT = 'read --csv --next=name=下一页';
const orders = (count: number) =>
  `单号,客户\n${Array.from({ length: count }, (_, at) => `单${at + 1},客${at + 1}\n`).join('')}`;
const data = () => t.sandbox.read('rows.csv').replace('\ufeff', '');

const CURRENT_PAGE = {
  'plain text': '<span>#</span>',
  'a class': '<a href=javascript:; class="page active">#</a>',
  'a colour': '<a href=javascript:; style=color:red>#</a>',
  nothing: '<a href=javascript:;>#</a>',
};

/** Four pages of `size` rows. The pager moves before the rows come, and stays there if they fail. */
function pagedList({
  start = 1,
  size = 2,
  current = CURRENT_PAGE['plain text'],
  next = 'page < 4',
  afterFailure = '',
  inCell = '',
} = {}) {
  return `${TABLE}<p id=pager></p><script>
    function drawPager(page) {
      const link = (to, label) => '<a href="javascript:void go(' + to + ')">' + label + '</a>';
      pager.innerHTML = [1, 2, 3, 4].map((n) => n === page ? '${current}'.replace('#', n) : link(n, n)).join(' ')
        + (${next} ? ' ' + link(page % 4 + 1, '下一页') : '');
    }
    function drawRows(page) {
      b.innerHTML = Array.from({ length: ${size} }, (_, at) => (page - 1) * ${size} + at + 1)
        .map((n) => '<tr><td>单' + n + '${inCell}<td>客' + n).join('');
    }
    async function go(page) {
      drawPager(page);
      if ((await fetch('/rows?page=' + page)).ok) drawRows(page);
      else { ${afterFailure} }
    }
    drawPager(${start}); drawRows(${start})</script>`;
}

describe('a run of page numbers', () => {
  test('is a pager, though it has no Next', async () => {
    await show(pagedList({ next: 'false' }));
    expect(await fails('read --all')).toMatch(/INCOMPLETE.* 2 rows .*up to page 4.\n.*--next=/);
  });

  test('lets a read from the first page succeed', async () => {
    await show(pagedList());
    expect(await ok(NEXT)).toBe(orders(8));
  });

  test.each(Object.entries(CURRENT_PAGE))('marked by %s shows a late start', async (_, current) => {
    await show(pagedList({ start: 3, current }));
    expect(await fails(NEXT)).toMatch(/INCOMPLETE.*(first page|up to page 4)/);
  });

  test('shows a late start where Next wraps round and the count is right', async () => {
    await show(`${pagedList({ start: 3, current: CURRENT_PAGE['a class'], next: 'true' })}共 8 条`);
    expect(await fails(NEXT)).toContain('first page');
  });

  test('is not made of years, page sizes or counts', async () => {
    const links = (...labels: unknown[]) =>
      `<p>${labels.map((label) => `<a href=#>${label}</a>`).join(' ')}</p>`;
    await show(`${links(2023, 2024, 2025)}${links('待付 <b>1</b>', '已付 <b>2</b>')}
      <table><tr><th>单号<th>客户<tr><td>单1<td>客1</table>每页${links(10, 20, 50)}`);
    expect(await ok('read --csv --all')).toBe(orders(1));
  });
});

test.each([
  ['no rows', `b.innerHTML = ''`],
  ['the old rows', ''],
])('a pager that moves on after a failure, with %s, is read anew', async (_, afterFailure) => {
  failsOnce = true;
  await show(pagedList({ afterFailure }));
  expect(await fails(`${NEXT} > rows.csv`)).toMatch(/with 500.\n.*playwright-cli reload/);
  expect(data()).toBe(orders(4));
  await ok('reload');
  expect(await ok(NEXT)).toBe(orders(8));
});

test('links that a row shows under the pointer are no change, and no data', async () => {
  const style = `<style>table { width: 100% } td { height: 60px } tr:not(:hover) i { position: relative; left: -9999em }</style>`;
  await show(style + pagedList({ size: 20, inCell: '<br><i>编辑</i>' }));
  await ok(`${NEXT} > rows.csv`);
  expect(data()).toBe(orders(80));
});

test('a sidebar and a pager that are tables do not rival the data', async () => {
  await show(`<nav><table><tr><th scope=row>订单<td><a href=#>新增</a><tr><th scope=row>客户<td></table></nav>
    ${pagedList()}<table><tr><td><button>刷新</button></table>`);
  expect(await ok(NEXT)).toBe(orders(8));
});

test('rows that stay placeholders after a redirect to the sign-in name it', async () => {
  await show(`<table><tr><th>单号<th>客户<tr><td>单1<td>客1<tr><td colspan=2>加载中...</table>
    <script>fetch('/expired?page=2')</script>`);
  expect(await fails('read --csv --all')).toMatch(/redirected to a sign-in page.\n.*reload/);
});

describe('a server that sends rows again', () => {
  const twoPages = (second: number[]) => `${TABLE}<p id=pager></p><script>
    function draw(page, numbers) {
      b.innerHTML = numbers.map((n) => '<tr><td>单' + n + '<td>客' + n).join('');
      pager.innerHTML = '第 ' + page + ' / 2 页 ' + (page < 2 ? '<button onclick="draw(2, [${second}])">下一页</button>' : '');
    }
    draw(1, [1, 2, 3, 4, 5])</script>`;

  test('in place of the last page has not proved the end', async () => {
    await show(twoPages([5, 4, 3]));
    expect(await fails(NEXT)).toContain('rows that had been read already');
  });

  test('as the very same page has not proved it either', async () => {
    await show(`${twoPages([1, 2, 3, 4, 5])}<script>onclick = () => fetch('/rows')</script>`);
    expect(await fails(NEXT)).toContain('says that there are more rows');
  });

  test('in the middle of a page, as when it sorts ties by chance, is doubted', async () => {
    await show(twoPages([6, 7, 2, 9, 10]));
    expect(await fails(NEXT)).toContain('row 8 repeats an earlier one');
  });
});

test('a request from before the read may bring rows, unless the total shows the end', async () => {
  const page = `${TABLE}<script>b.innerHTML = '<tr><td>单1<td>客1<tr><td>单2<td>客2'; fetch('/never')</script>`;
  await show(page);
  expect(await fails('read --all')).toMatch(/INCOMPLETE.*never has been pending since before/);
  await show(`${page}共 2 条`);
  expect(await ok('read --all --csv')).toBe(orders(2));
});

test('headings that are repeated at the foot are no data, though one is an icon', async () => {
  const headings =
    '<tr><th>单号<th>客户<th><span title=评论 style="display:block;width:16px;height:16px;background:#555"></span>';
  await show(`<table><thead>${headings}<tbody><tr><td>单1<td>客1<td>3<tfoot>${headings}</table>`);
  expect(await ok('read --csv')).toBe('单号,客户,评论\n单1,客1,3\n');
});
