import { useCases } from './support/cases';
import { refIn } from './support/platform';

const { site, t, ok, fails, show, visit, value } = useCases();

const refOf = async (query: string) => refIn(await ok(`query '${query}'`), '');
const buttonInRow = async (words: string) =>
  refIn(await ok(`query 'role=row name~="${words}"'`), 'button');
const LOG = `<script>told = []; onclick = ({ target }) => told.push(target.closest('button, a, i')?.localName ?? 'row')</script>`;

describe('a click on a row', () => {
  test.each(['click', 'dblclick', 'click --force'])(
    '%s misses the button in its middle',
    async (verb) => {
      await visit('row-open');
      await ok(`${verb} 'role=row name~="C-102"'`);
      expect(await value('told')).toContainEqual({ opened: 'C-102' });
      expect(await value('told')).not.toContainEqual({ paid: 'C-102' });
    },
  );

  test.each([
    [
      'a button that shows on hover',
      `<style>button { display: none } li:hover button { display: block }</style><li id=r style="position:relative">报销单 102<button style="position:absolute;inset:0 30%">删除</button></li>`,
    ],
    [
      'a scripted icon',
      `<li id=r style="position:relative">Claim<i onclick="0" style="position:absolute;inset:0 45%">x</i></li>`,
    ],
    [
      'a button in a plain box',
      `<div id=r style="position:relative">Claim<button style="position:absolute;inset:0 30%">Pay</button></div>`,
    ],
  ])('misses %s', async (_, html) => {
    await show(LOG + html);
    await ok('mousemove 0 500');
    await ok(`click '#r'`);
    expect(await value('told')).toEqual(['row']);
  });

  test('that is all buttons is refused, and a wrapper stands for its one link', async () => {
    await show(
      `${LOG}<div role=row style="display:flex"><button style="flex:2">Pay</button><button style="flex:1">Drop</button></div><li id=w><a href=#x style="display:block">Orders</a></li>`,
    );
    expect(await fails('click role=row')).toContain('would land on button "Pay"');
    await ok(`click '#w'`);
    expect(await value('told')).toEqual(['a']);
  });
});

describe('a ref', () => {
  test.each(['--quiet', ''])('is refused once its row shows another record %s', async (flag) => {
    await visit('reused-rows');
    const [toner, glue] = [await buttonInRow('Toner'), await buttonInRow('Glue')];
    const result = await fails(`click ${toner} ${flag} >/dev/null && playwright-cli click ${glue}`);
    expect(result).toContain(`Ref ${glue} was in the row of "Glue"`);
    expect(await value('told')).toEqual([{ removed: 'Toner' }]);
    await ok(`click ${refIn(result, 'button')}`);
    expect(await value('told')).toEqual([{ removed: 'Toner' }, { removed: 'Glue' }]);
  });

  test('is held to a numbered row of plain boxes, and free once it is shown again', async () => {
    await show(`<div id=l></div><script>names = ['甲公司', '乙公司', '丙公司']
      l.innerHTML = names.map((name, n) => '<div><span>' + (n + 1) + '</span> <p>' + name + '</p><button>删除</button></div>').join('')
      turn = () => l.querySelectorAll('p').forEach((p, n) => p.textContent = names[(n + 1) % 3])</script>`);
    const ref = refIn(await ok('snapshot'), 'button');
    await ok(`eval 'turn()' --quiet`);
    expect(await fails(`click ${ref}`)).toContain('was in the row of "甲公司"');
    await ok('snapshot');
    await ok(`click ${ref}`);
  });

  test('works on while its own record changes', async () => {
    await show(`<table><tr><td>A-1<td id=s>new<td><button onclick="s.textContent = Math.random()">Next</button><tr><td>A-2<td>paid<td><button>Next</button></table>
      <table><tr><td><input aria-label=Item value=Tea><td><input aria-label=Qty></table>`);
    const page = await ok('snapshot');
    const next = refIn(page, 'button');
    await ok(`click ${next} --quiet && playwright-cli click ${next}`);
    expect(
      await ok(`fill-form ${refIn(page, 'textbox "Item"')} Milk ${refIn(page, 'textbox "Qty"')} 2`),
    ).not.toContain('FAILED');
  });

  test('of a pager that is laid out with a table works on', async () => {
    await show(
      `<table><tr><td id=p>第 1 页<td><button onclick="p.textContent = '第 2 页'">下一页</button></table>`,
    );
    const next = await refOf('role=button');
    await ok(`click ${next} --quiet && playwright-cli click ${next}`);
  });

  test("is held to a search's only row", async () => {
    await show(
      `<table><thead><tr><th>No.<th>Do</thead><tr><td id=p>A-1<td><button onclick="p.textContent = 'B-7'">Pay</button></table>`,
    );
    const pay = await refOf('role=button');
    expect(await fails(`click ${pay} --quiet && playwright-cli click ${pay}`)).toContain('"A-1"');
  });

  test('follows an element that was only redrawn', async () => {
    await visit('redraw-kills-refs');
    const [oak, elm] = [
      await refOf('role=checkbox name=Oak'),
      await refOf('role=checkbox name=Elm'),
    ];
    await ok(`fill-form ${oak} true ${elm} true`);
    expect(await value('[...on]')).toEqual(['Oak', 'Elm']);
  });

  test('follows its record through a redraw, in a frame too', async () => {
    const list = `<table id=b></table><script>L = ['Paper', 'Toner', 'Glue']; (draw = () => b.innerHTML = L.map((l, n) => '<tr><td>' + l + '<td><button onclick=L.splice(' + n + ',1);draw()>Remove</button>').join(''))()</script>`;
    for (const html of [list, `<iframe src=${site.page(list)}></iframe>`]) {
      await show(html);
      const [paper, toner] = [await buttonInRow('Paper'), await buttonInRow('Toner')];
      await ok(`click ${paper} --quiet && playwright-cli click ${toner}`);
      expect(await fails(`click ${toner}`)).toContain('not found');
      expect(await ok('read')).toMatch(/^(?![^]*(Paper|Toner))[^]*Glue/);
    }
  });

  test('does not pass to the same button of another record', async () => {
    await show(
      `<div id=p></div><script>n = 16; (draw = () => p.innerHTML = '<p>Order ' + ++n + '</p><button onclick=draw()>Delete</button>')()</script>`,
    );
    const ref = await refOf('role=button');
    await ok(`click ${ref} --quiet`);
    expect(await fails(`click ${ref}`)).toContain('not found');
  });
});

describe('a target on a page that is still loading', () => {
  test('is said to be so, and is waited for', async () => {
    const opened = await t.agent.ok(`open ${site.url}/still-loading-no-match --quiet`, {
      timeout_sec: 5,
    });
    expect(opened).toMatch(/still loading.*playwright-cli wait/);
    expect(await fails('fill name=User ada')).toContain(
      `The page is still loading (GET ${site.url}/`,
    );
    expect(await fails(`click '#none'`)).toContain('The page is still loading');
    const filling = ok('fill-form name=User ada name=Code 1234');
    setTimeout(site.release, 1000);
    expect(await filling).toContain('name=Code: set');
    expect(await fails('click name=Nothing')).not.toContain('still loading');
  });
});

test('a query that is chained with >> is refused, and a name may hold >>', async () => {
  await show(
    '<table><tr><td>1004<td><button>删除</button></table><button>首页 >> 订单</button><button>a >> b</button>',
  );
  for (const chain of ['1004 >> role=button', '"1004" >> role=button name="删除"', '1004>>button'])
    expect(await fails(`click 'role=row name~=${chain}'`)).toMatch(
      /cannot be chained[^]*playwright-cli query 'role=row name~="?1004"?'/,
    );
  await fails(`wait 'gone:role=row name~=1004 >> role=button'`);
  await ok(`click 'name=首页 >> 订单' && playwright-cli click 'name="a >> b"'`);
});

describe('of several matches', () => {
  test('the one in a menu that has just opened wins', async () => {
    await visit('same-name-in-open-menu');
    await ok('click name=Move --quiet && playwright-cli click name=Vendors');
    expect(await value('location.hash')).toBe('#m2');
  });

  test('one in a fixed sidebar does not', async () => {
    await show(
      `<ul role=menu style="position:fixed;right:0"><li role=menuitem>供应商</ul><a href=#v>供应商</a><button>Go</button>`,
    );
    await ok('click name=Go');
    expect(await fails('click name=供应商')).toContain('2 elements match');
  });
});

test('dblclick takes the flags of click', async () => {
  await visit('dblclick-under-selection-frame');
  await ok('click name=Welcome');
  expect(await fails('dblclick name=Welcome --trial --timeout=100')).toContain('is covered');
  expect(await ok('dblclick name=Welcome --force')).toContain('editing');
});

test("a right click opens the page's own menu", async () => {
  await visit('context-menu');
  await ok(`click name=budget.xlsx right --quiet && playwright-cli click 'name=Move to archive'`);
  expect(await value('told')).toEqual([['Move to archive', 'budget.xlsx']]);
});
