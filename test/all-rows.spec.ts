import { useCases } from './support/cases';

const rowsOf = (first: number, count: number) =>
  Array.from({ length: count }, (_, index) => `<tr><td>单${first + index}<td>10`).join('');
const { t, site, ok, fails, value, visit, show } = useCases({
  '/paged'(_, __, { searchParams }) {
    const page = Math.min(Number(searchParams.get('page') ?? 1), 3);
    const ending = {
      gone: '',
      disabled: '<a class=disabled>下一页</a>',
      same: '<a href="?page=9&end=same">下一页</a>',
    };
    const next =
      page < 3
        ? `<a href="?page=${page + 1}&end=${searchParams.get('end')}">下一页</a>`
        : ending[searchParams.get('end')!];
    return `${next}<table><tr><th>单号<th>金额${rowsOf(page * 2 - 1, 2)}</table>${next}`;
  },
});
const SIX = `单号,金额\n${[1, 2, 3, 4, 5, 6].map((number) => `单${number},10\n`).join('')}`;

describe('pages', () => {
  test.each(['gone', 'disabled'])('are followed until the control is %s', async (end) => {
    await visit(`paged?end=${end}`);
    expect(await ok('read --csv --next=name=下一页')).toBe(SIX);
  });

  test('a control that leads to the same rows proves no end', async () => {
    await visit('paged?end=same');
    expect(await fails('read --csv --next=name=下一页')).toContain(`${SIX}[INCOMPLETE] 6 rows`);
  });

  test('a ref for the control lasts from page to page', async () => {
    const [, ref] = /link "下一页" \[ref=(\w+)/.exec(await visit('paged?end=gone'))!;
    expect(await ok(`read --csv --next=${ref}`)).toBe(SIX);
  });

  test('--limit stops, and --more goes on into the same file', async () => {
    await visit('paged?end=gone');
    expect(await ok('read --csv --next=name=下一页 --limit=3 > rows.csv')).toMatch(
      /limit of 3 rows.*read --more/,
    );
    expect(await ok('read --more >> rows.csv')).not.toContain('Stopped');
    expect(t.sandbox.read('rows.csv')).toBe(`\ufeff${SIX}`);
    expect(await fails('read --more')).toContain('read --all');
  });

  test('"load more" repeats no row', async () => {
    await show(`<table><tr><th>单号<th>金额<tbody id=list>${rowsOf(1, 2)}</table>
      <button onclick="list.insertAdjacentHTML('beforeend', more.shift()); disabled = !more.length">更多</button>
      <script>const more = ${JSON.stringify([rowsOf(3, 2), rowsOf(5, 2)])}</script>`);
    expect(await ok('read --csv --next=button')).toBe(SIX);
  });

  test('a press for --next is held like any other', async () => {
    const agent = t.host.agent(t.sandbox, { options: { confirmControls: '下一页' } });
    await agent.ok(`open '${site.url}/paged?end=gone'`);
    const text = await agent.fails('read --csv --next=name=下一页');
    expect(text).toContain('APPROVAL_NEEDED');
    expect(text).not.toContain('单3');
    await agent.ok('close');
  });
});

describe('scrolling', () => {
  test('a virtual list keeps its like rows, and is scrolled back', async () => {
    await visit('long-lists');
    await value('pane.scrollTop = 500');
    expect(await ok('read')).toMatch(/list holds only some of its rows.*--all/);
    const rows = Array.from({ length: 75 }, (_, index) => `- 批次${Math.floor(index / 25)}\n`);
    expect(await ok(`read '#pane' --all`)).toBe(rows.join(''));
    expect(await value('pane.scrollTop')).toBe(500);
  });

  test('a feed is loaded to its end', async () => {
    await visit('long-lists?feed');
    const numbers = [...(await ok('read --all')).matchAll(/第(\d+)条/g)].map(([, number]) =>
      Number(number),
    );
    expect(numbers).toEqual(Array.from({ length: 90 }, (_, index) => index + 1));
  });

  test('it stops before the call would be cut off', async () => {
    await show(`<div id=feed></div><p id=end><script>new IntersectionObserver(() => setTimeout(() =>
      feed.insertAdjacentHTML('beforeend', '<p style="height:400px">又一条</p>'.repeat(3)), 200)).observe(end)</script>`);
    expect(await t.agent.fails('read --all --limit=9999', { timeout_sec: 9 })).toMatch(
      /又一条[^]*INCOMPLETE.*time ran out[^]*read --more/,
    );
  });

  test.each(['', '?rtl'])('a wide grid%s is read across', async (query) => {
    await visit(`wide-grid${query}`);
    expect(await ok('read role=grid --csv')).toMatch(/only some of its columns.*--all/);
    const [, numbers] = (await ok('read role=grid --csv --all')).split('\n');
    expect(numbers).toBe(Array.from({ length: 30 }, (_, index) => index * 13 + 7).join());
    expect(await ok(`scroll ${query ? 'left' : 'right'}`)).toContain('Scrolled to 560 of');
  });

  test('a page that is all there is read as it is', async () => {
    await show('<h1>须知</h1><ul><li>甲<li>乙<li>丙</ul>');
    expect(await ok('read --all')).toBe(await ok('read'));
  });
});

describe('one table of several elements', () => {
  const table = (cells: string, style = '') =>
    `<table style="border-spacing:0;${style}">${cells.replaceAll('>', ' width=90>')}</table>`;

  test('frozen columns beside the others', async () => {
    await show(
      `<div style="display:flex">${table('<tr><th>单号<tr><td>单1<tr><td>单2')}${table('<tr><th>金额<tr><td>10<tr><td>十')}</div>`,
    );
    expect(await ok('read table --csv')).toBe('单号,金额\n单1,10\n单2,十\n');
  });

  test('two tables with headings of their own stay two', async () => {
    await show(table('<tr><th>甲<th>乙<tr><td>1<td>2').repeat(2));
    expect(await fails('read --csv')).toContain('There are 2 tables');
  });
});
