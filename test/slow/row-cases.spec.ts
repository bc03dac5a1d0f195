import { useCases } from '../support/cases';
import { sleep } from '../support/processes';

let allowedRequests = 0;
const { t, ok, visit, show, value } = useCases({
  async '/api'(_, response, { searchParams }) {
    await sleep(Number(searchParams.get('ms')));
    response.writeHead(Number(searchParams.get('status') ?? 200)).end('{}');
  },
  '/arm': (_, __, { searchParams }) => String((allowedRequests = Number(searchParams.get('n')))),
  '/limited': (_, response) => void response.writeHead(allowedRequests-- > 0 ? 200 : 401).end(),
  '/signin': '<h1>Your session has ended</h1>',
});
const numbered = (count: number, rowOf: (number: number) => string) =>
  Array.from({ length: count }, (_, index) => `${rowOf(index + 1)}\n`).join('');
const orders = (count: number) => `No,Customer\n${numbered(count, (n) => `${n},Customer ${n}`)}`;
const names = (count: number) => `No,Name\n${numbered(count, (n) => `${n},Name ${n}`)}`;
const data = () => t.sandbox.read('rows.csv').replace('\ufeff', '');
const NEXT = 'read --csv --next=name=Next';

/** Resolves to the error. The rows are in `data()`. */
async function incomplete(words: string, extra?: object) {
  const error = await t.agent.fails(`${words} > rows.csv`, extra);
  expect(error).toContain('[INCOMPLETE]');
  return error;
}

describe('pages', () => {
  test.each(['slow', 'timer', 'loading'])('a late one (%s) is waited for', async (mode) => {
    await visit(`pager?mode=${mode}`);
    expect(await ok(NEXT)).toBe(orders(25));
  });

  test('one that comes with no sign of work is waited for', async () => {
    await visit('next-gives-up');
    expect(await ok(NEXT)).toBe(`No,Qty\n${numbered(6, (n) => `SO-${n},5`)}`);
  });

  test('two that look alike are both read', async () => {
    await visit('pager?mode=same');
    const rows = numbered(25, (n) => (n > 5 && n <= 15 ? 'Fee,1.00' : `${n},Customer ${n}`));
    expect(await ok(NEXT)).toBe(`No,Customer\n${rows}`);
  });

  test.each([
    ['fail', 500],
    ['alert', 429],
  ])('a failed one (%s) keeps the rows before it', async (mode, status) => {
    await visit(`pager?mode=${mode}`);
    expect(await incomplete(NEXT)).toMatch(new RegExp(`10 rows .* with ${status}.\n.*read --more`));
    expect(data()).toBe(orders(10));
  });

  test('after an expired login, --more tries the page again', async () => {
    const rows = (count: number) =>
      `No,Sum\n${numbered(count, (n) => `O-${n},${Math.ceil(n / 3) * 10 + ((n - 1) % 3) + 1}`)}`;
    await visit('expired-pages');
    expect(await incomplete(NEXT)).toContain('answered with 401');
    expect(data()).toBe(rows(9));
    allowedRequests = 2;
    await ok('read --more >> rows.csv');
    expect(data()).toBe(rows(15));
  });

  test('a sign-in page in place of the next one is a failure', async () => {
    await visit('expired-pages?go');
    expect(await incomplete(NEXT)).toMatch(/9 rows .*no such list/);
  });

  test('a link whose page never comes ends the read before the call is cut off', async () => {
    await show('<table><tr><th>单号<tr><td>单1</table><a href=/never>Next</a>');
    expect(await incomplete(NEXT, { timeout_sec: 21 })).toMatch(/time ran out while GET .*never/);
    expect(data()).toBe('单号\n单1\n');
  });

  test('--all alone names the control that leads on', async () => {
    await visit('pager');
    const [, command] = /playwright-cli (read .*)/.exec(await incomplete('read --csv --all'))!;
    expect(await ok(command)).toBe(orders(25));
  });

  test('a read that begins on a later page is not whole', async () => {
    await visit('pager');
    await ok('click name=Next');
    expect(await incomplete(NEXT)).toContain('first page');
  });

  test('a mistyped --next is no last page', async () => {
    await visit('grouped-pages');
    expect(await incomplete('read --csv --next=name=Forward')).toContain('Nothing matches');
  });

  test("group headings keep their place, and a page's totals are no data", async () => {
    await visit('grouped-pages');
    expect(await ok(`${NEXT} > rows.csv`)).toMatch(/totals were left out.*Total 200/);
    const groups = ['Alice', 'Bob', 'Carol', 'Dave', 'Erin', 'Frank'].map(
      (name) => `${name},\nTaxi for ${name[0]},10\nHotel for ${name[0]},90\n`,
    );
    expect(data()).toBe(`Item,Amount\n${groups.join('')}`);
  });

  test('the same table is read on each, beside another with its headings', async () => {
    await visit('two-tables');
    expect(await ok(`read 'role=table name=Paid' --csv --next=name=Next`)).toBe(
      `No,State\n${numbered(12, (n) => `P-${n},paid`)}`,
    );
  });

  test('"load more" repeats no row whose age ticks', async () => {
    await visit('load-more-ago');
    const csv = await ok(`read --csv --next='name="Load more"'`);
    expect(csv.replace(/,.*/g, '')).toBe(`Ticket\n${numbered(20, (n) => `T-${n}`)}`);
  });
});

describe('scrolling', () => {
  const ALL = 'read role=grid --csv --all';

  test.each([
    ['varied&tall=450', 60],
    ['lazytimer', 130],
    ['lazyslow', 130],
  ])('a virtual grid (%s) is read whole', async (mode, count) => {
    await visit(`virtual?mode=${mode}&n=${count}`);
    expect(await ok(ALL)).toBe(names(count));
  });

  test.each(['', '&index'])('rows that arrive on top%s are a change', async (index) => {
    await visit(`virtual?mode=live&n=80${index}`);
    expect(await incomplete(ALL)).toContain('changed');
    expect(data()).toBe(names(80));
  });

  test('a control that stays enabled proves no end, and repeats no page', async () => {
    await visit('virtual?mode=paged&n=30');
    expect(await incomplete('read role=grid --csv --next=name=Next')).toContain('no new rows');
    expect(data()).toBe(names(60));
  });

  test('--more refuses a list that has been sorted', async () => {
    await visit('virtual?mode=plain');
    await ok('read role=grid --csv --limit=30');
    await ok(`click 'name="Sort descending"'`);
    expect(await incomplete('read --more')).toContain('has changed');
    expect(data()).toBe('');
  });

  test('--more refuses a plain table that has been sorted', async () => {
    await show(
      `<table><thead><tr><th>单号<tbody id=b>${numbered(5, (n) => `<tr><td>单${n}`)}</table>`,
    );
    await ok('read --csv --limit=2');
    await value('b.append(...[...b.rows].reverse())');
    expect(await incomplete('read --more')).toContain('has changed');
  });

  test('a long poll does not hold up a list that states its total', async () => {
    await show(`<table><tr><th>单号<tr><td>单1</table>共 1 条<script>fetch('/never')</script>`);
    expect(await ok('read --csv --all')).toBe('单号\n单1\n');
  });

  test('screens that do not overlap are a gap', async () => {
    await visit('virtual-rows-gap');
    expect(await incomplete(ALL)).toContain('has a gap');
    expect(data()).toContain('SO-1060');
    expect(`No,Qty\n${numbered(137, (n) => `SO-${1000 + n},${n - 1}`)}`).toContain(data());
  });

  test('a feed in a pane below the fold is loaded, and the page is scrolled back', async () => {
    await show(`<p style="height:2000px"></p><div style="height:200px;overflow:auto">
      <table><thead><tr><th>单号<tbody id=b></table><div id=end style="height:9px"></div></div><script>
      const add = () => { for (let i = 0; i < 20 && b.rows.length < 60; i++) b.insertRow().insertCell().append('单' + b.rows.length) };
      add(); new IntersectionObserver(([{ isIntersecting }]) => isIntersecting && add()).observe(end)</script>`);
    expect(await ok('read --csv --all')).toBe(`单号\n${numbered(60, (n) => `单${n}`)}`);
    expect(await value('scrollY')).toBe(0);
  });

  test('a "More" row is no data, and hides none', async () => {
    await visit('more-row');
    expect(await ok('read role=table --all --csv')).toBe(
      orders(60).replace('No,Customer', 'Code,Name'),
    );
  });

  test('the default limit is a failure, and --more goes on', async () => {
    await show('<table id=t><tr><th>序号</table>');
    await value(
      `t.innerHTML += Array.from({ length: 10002 }, (_, n) => '<tr><td>' + n).join(''), 0`,
    );
    expect(await incomplete('read --csv --all')).toMatch(/10000 rows .*default limit/);
    expect(await ok('read --more')).toBe('10000\n10001\n');
  });
});

describe('tables and cells', () => {
  test('merged cells keep their columns from batch to batch', async () => {
    await visit('merged-cells');
    const whole = await ok('read --csv');
    expect(whole).toContain('\n,Item 19-6,196\n');
    expect(await ok('read --csv --all')).toBe(whole);
    await ok('read --csv --limit=3 > rows.csv && playwright-cli read --more >> rows.csv');
    expect(data()).toBe(whole);
  });

  test('a table in several parts has its own headings, and no totals among its pages', async () => {
    await visit('split-table');
    await ok('read role=table --csv --next=name=Next > rows.csv');
    const rows = numbered(4, (n) => `false,SO-${n},${n > 2 ? 11 : 10},Edit`);
    expect(data()).toBe(`,No,Amount,Actions\n${rows}`);
  });

  test('headings that a copy draws are the headings', async () => {
    await visit('header-clone');
    expect(await ok('read role=treegrid --csv')).toBe('No,Qty\nSO-1,5\nSO-2,7\n');
  });

  test('a row of filters is no data, but rows of fields are', async () => {
    const fields = (one: string) => `<tr><td><input value="${one}"><td><input>`;
    await show(`<table><tr><th>品名<th>数量${fields('')}<tr><td>茶<td>7</table>`);
    expect(await ok('read --csv')).toBe('品名,数量\n茶,7\n');
    await show(`<table><tr><th>品名<th>数量${fields('茶')}${fields('盐')}</table>`);
    expect(await ok('read --csv')).toBe('品名,数量\n茶,\n盐,\n');
    await show(`<table><tr><th>品名<th>数量${fields('茶')}<tr><td>盐<td>7</table>`);
    expect(await ok('read --csv')).toBe('品名,数量\n茶,\n盐,7\n');
  });

  test('a tick or a cross is read', async () => {
    await visit('icon-cells');
    expect(await ok('read role=table --csv')).toBe('No,Paid\nSO-1,true\nSO-2,false\n');
    const row = (icon: string) => `<tr><td>单<td><i class="${icon}" style="padding:8px"></i>`;
    await show(
      `<table><tr><th>单号<th>已付${['x-icon-check', 'x-icon-close', 'x-icon-lock'].map(row).join('')}</table>`,
    );
    expect(await ok('read --csv')).toBe('单号,已付\n单,✓\n单,✗\n单,[icon: x-icon-lock]\n');
    expect(await ok('read')).toContain('| 单 | ✓ |\n| 单 | ✗ |');
  });

  test('a field in a shadow root gives its value', async () => {
    await visit('shadow-input-in-cell');
    expect(await ok('read role=table --csv')).toBe('Product,Qty\nTea,7\n');
  });

  test("a checkbox is on its own row's line", async () => {
    await visit('read-tick-on-wrong-row');
    await ok(`check '#b' --quiet`);
    expect((await ok('read')).match(/^\[.\] \w+/gm)).toEqual([
      '[ ] Amara',
      '[x] Bruno',
      '[ ] Carmen',
    ]);
  });

  test.each(['read', 'read --csv', 'read --csv --all'])(
    '`%s` tells of folded rows',
    async (words) => {
      await visit('tree-table');
      expect(await ok(words)).toMatch(/Some rows .* are folded/);
    },
  );
});
