import { useCases } from '../support/cases';

/** Ways in which component kits name their fields and draw their choices, each reduced to a small page. */

const { t, ok, fails, value, show } = useCases();

const POPUP = 'position:absolute;background:#fff;cursor:pointer';
const times = (count: number, html: (number: number) => string) =>
  Array.from({ length: count }, (_, index) => html(index + 1)).join('');
const options = (labels: string[]) =>
  labels.map((label) => `<div role=option aria-selected=false>${label}</div>`).join('');
const checked = () => value(`[...document.querySelectorAll(':checked')].map(({ id }) => id)`);

/** A button that opens `popup`. `onPress` runs for each click in it, with `target`. */
const dropDown = (popup: string, onPress: string, after = '') =>
  show(`<label for=f>选项</label> <button id=f aria-haspopup=listbox style=width:200px onclick="p.hidden = !p.hidden">请选择</button>
    <div id=p hidden style="${POPUP}">${popup}</div>${after}
    <script>p.onclick = ({ target }) => { ${onPress} };</script>`);
const SHOWS_PICK = 'f.textContent = target.textContent; p.hidden = true;';

describe('names', () => {
  test.each(['(必填)', '（选填）', '- optional'])('a label may end in %s', async (note) => {
    await show(`<label>姓名 <i>${note}</i> <input id=f></label>`);
    await ok('fill name=姓名 王芳');
    expect(await value('f.value')).toBe('王芳');
  });

  test('a label and the box that it names are one field', async () => {
    const button = (n: number) =>
      `<button aria-pressed=${n === 1} onclick="for (const each of parentNode.children) each.ariaPressed = each === this">${n}个月</button>`;
    await show(
      `<div><p id=l>周期</p><div role=toolbar aria-labelledby=l>${times(3, button)}</div></div>`,
    );
    await ok('select name=周期 3个月');
    expect(await value(`document.querySelector('[aria-pressed=true]').textContent`)).toBe('3个月');
  });

  test('a slider and its number box are one field, and two boxes are not', async () => {
    await show(`<input id=a type=range aria-label=折扣 value=10 oninput="b.value = value"><input id=b type=number aria-label=折扣 value=10>
      <p><input aria-label=备注></p><p><input aria-label=备注></p>`);
    await ok('fill name=折扣 35');
    expect(await value('b.value')).toBe('35');
    expect(await fails('fill name=备注 好')).toContain('2 elements match');
  });

  test('a slider and a box in different sections are two fields, whatever they show', async () => {
    await show(`<h2>会员</h2><input type=range aria-label=折扣 value=0>
      <h2>员工</h2><input type=number aria-label=折扣 value=0>`);
    expect(await fails('fill name=折扣 35')).toContain('2 elements match');
  });

  test("a member is chosen without its description or its group's label", async () => {
    const box = (id: string, label: string) =>
      `<input type=checkbox id=${id} aria-labelledby="${id}l l"><span id=${id}l>${label}</span>`;
    await show(`<p id=l>通知</p><div role=group aria-labelledby=l>${box('a', '邮件')}${box('b', '短信')}</div>
      <fieldset><legend>套餐</legend>${times(2, (n) => `<label><input type=radio name=r id=r${n}><div>${n}号</div><div>按月付费</div></label>`)}</fieldset>`);
    await ok('fill-form name=通知 短信 name=套餐 2号');
    expect(await checked()).toEqual(['b', 'r2']);
  });

  test('stars that all have one name are numbered', async () => {
    await show(
      `<p>评分</p><div>${times(5, (n) => `<input type=radio name=r id=r${n} aria-label=rating>`)}</div>`,
    );
    await ok('fill name=评分 4');
    expect(await checked()).toEqual(['r4']);
  });
});

describe('lists', () => {
  test('choices that are drawn below the field are read from its list, and put back', async () => {
    await dropDown(
      `<div role=listbox aria-multiselectable=true>${options(['管理员', '审核员', '财务'])}</div>`,
      `target.ariaSelected = target.ariaSelected !== 'true';
        t.textContent = [...p.querySelectorAll('[aria-selected=true]')].map((each) => each.textContent).join();`,
      '<p id=t style=margin-top:90px></p>',
    );
    expect(await ok('fill-form name=选项 管理员,审核员')).toContain(': set');
    expect(await ok('fill-form name=选项 财务')).toContain(': set');
    expect(await fails('fill-form name=选项 审核员,老板')).toContain('put back');
    expect(await value('t.textContent')).toBe('财务');
  });

  test('a list that opens when a token is removed is closed again', async () => {
    const token = (label: string) =>
      `<span style=background:#ddd>${label}<i onclick=parentNode.remove()>×</i></span>`;
    await show(`<p>角色</p><div id=b style="width:300px;padding:6px;border:1px solid">${token('财务')} ${token('出纳')}<input id=f style=border:0;width:80px></div>
      <div id=p role=listbox hidden style="${POPUP}">${options(['财务', '出纳'])}</div>
      <script>addEventListener('click', (event) => (p.hidden = !event.composedPath().includes(b)));</script>`);
    await ok('fill-form name=角色 财务');
    expect(await value('[b.textContent, p.hidden]')).toEqual(['财务× ', true]);
  });

  test('the mark of the cursor is not taken for a choice', async () => {
    await dropDown(
      `<div role=listbox aria-multiselectable=true>${options(['管理员', '财务'])}</div>`,
      SHOWS_PICK,
      `<script>
        const mark = (at) => p.querySelectorAll('[role=option]').forEach((each, index) => (each.ariaSelected = index === at));
        onkeydown = () => mark(1);
        mark(0);
      </script>`,
    );
    await ok('fill-form name=选项 管理员');
    expect(await value('f.textContent')).toBe('管理员');
  });

  test('a time matches an option on a 12-hour clock', async () => {
    await dropDown(`<div role=listbox>${options(['5:30 AM', '5:30 PM'])}</div>`, SHOWS_PICK);
    await ok('select name=选项 17:30');
    expect(await value('f.textContent')).toBe('5:30 PM');
  });

  test('a node is found in a collapsed tree', async () => {
    const branch = (label: string, leaves: string[]) =>
      `<div role=treeitem aria-expanded=false><i style=display:inline-block;width:14px;height:14px></i>${label}</div>
        <div hidden>${leaves.map((leaf) => `<div role=treeitem style=padding-left:40px>${leaf}</div>`).join('')}</div>`;
    await dropDown(
      `<div role=tree>${branch('总部', ['财务部', '行政部'])}${branch('分部', ['仓储部', '行政部'])}</div>`,
      `if (target.matches('i')) target.parentNode.nextElementSibling.hidden = false; else { ${SHOWS_PICK} }`,
    );
    await ok('select name=选项 仓储部');
    expect(await value('f.textContent')).toBe('仓储部');
  });

  test('a popup that has only a search box at first is searched', async () => {
    await show(`<label for=f>客户</label>
      <div style=width:200px><button id=f aria-haspopup=dialog style=width:200px>请选择</button>
        <div id=p role=dialog hidden style="${POPUP}"><input id=q><div id=found role=listbox></div></div></div>
      <script>
        f.onclick = () => { p.hidden = !p.hidden; q.focus(); };
        q.oninput = () => (found.innerHTML = '<div role=option>青松贸易</div>');
        found.onclick = ({ target }) => { ${SHOWS_PICK} };
      </script>`);
    await ok('select name=客户 青松贸易');
    expect(await value('f.textContent')).toBe('青松贸易');
  });

  test('a clickable wrapper around a frame is a drop-down, and "No results" is no option', async () => {
    await show(`<p>状态</p><div style=width:200px;cursor:pointer onclick="p.hidden = !p.hidden"><div style="display:flex;border:1px solid">
        <input aria-hidden=true tabindex=-1 style=opacity:0;width:0><span id=f style=flex:1>请选择</span><i>▾</i></div></div>
      <ul id=p hidden style="${POPUP}"><li>已通过</li><li>No results</li></ul>
      <script>p.onclick = ({ target }) => { ${SHOWS_PICK} };</script>`);
    expect(await fails('select name=状态 草稿')).toContain('Options: "已通过".');
    await ok('select name=状态 已通过');
    expect(await value('f.textContent')).toBe('已通过');
  });
});

describe('sliders and stars', () => {
  const held = () => value(`[...document.querySelectorAll('input')].map(({ value }) => value)`);

  test('two native sliders on one track are a range', async () => {
    const range = (now: number) =>
      `<input type=range value=${now} style=position:absolute;inset:0;width:100%;opacity:0>`;
    await show(
      `<p>价格</p><div style="position:relative;width:300px;height:20px;background:#ccc">${range(10)}${range(30)}</div>`,
    );
    await ok(`fill name=价格 '20 ~ 80'`);
    expect(await held()).toEqual(['20', '80']);
  });

  test('thumbs deep in wrappers, with a box for each, are a range', async () => {
    const thumb = (n: number) =>
      `<div style=position:absolute;left:${n * 20}%><div><div><div role=slider tabindex=0 aria-label=端${n} aria-valuenow=${n} data-box=b${n} style=width:16px;height:16px></div></div></div></div>`;
    await show(`<div><p>价格</p><div style=display:flex><input id=b1 aria-label=下限 value=1>
        <div style="position:relative;width:300px;height:16px;background:#ccc">${times(2, thumb)}</div><input id=b2 aria-label=上限 value=2></div></div>
      <script>onkeydown = ({ key, target }) => {
        if (key === 'ArrowUp') window[target.dataset.box].value = ++target.ariaValueNow;
      };</script>`);
    await ok(`fill name=价格 '3 ~ 5'`);
    expect(await held()).toEqual(['3', '5']);
  });

  test('a tooltip that follows the thumb is no second thumb', async () => {
    await show(`<p>折扣</p><div id=track style="position:relative;width:300px;height:6px;margin-top:20px;background:#ccc;cursor:pointer">
        <div id=tip style=position:absolute;top:-40px;left:10%;width:24px>10</div>
        <div id=thumb style=position:absolute;top:-5px;left:10%;width:16px;height:16px;background:#000></div></div>
      <script>onmousemove = ({ buttons, x }) => {
        if (!buttons) return;
        tip.textContent = Math.round((x - track.offsetLeft - 8) / 3);
        tip.style.left = thumb.style.left = tip.textContent + '%';
      };</script>`);
    await ok('fill name=折扣 35');
    expect(await value('tip.textContent')).toBe('35');
  });

  test('stars under the layer of the filled ones are pressed through it', async () => {
    await show(`<p>评分</p><div id=box style=position:relative;width:100px><div class=rate style=display:flex>${times(5, (n) => `<b style=width:20px class="${n < 5 ? 'full' : ''}">★</b>`)}</div>
        <div style=position:absolute;top:0;width:80px;height:100%></div></div>
      <script>box.onclick = ({ x }) => box.querySelectorAll('b').forEach((b, at) => (b.className = at * 20 < x - 8 ? 'full' : ''));</script>`);
    await ok('fill name=评分 2');
    expect(await value(`document.querySelectorAll('.full').length`)).toBe(2);
  });
});

test('a pressed state is read deep inside a button', async () => {
  const chip = (n: number) =>
    `<span style=cursor:pointer>${times(14, () => '<i></i>')}<button aria-pressed=false onclick="ariaPressed = ariaPressed !== 'true'">${n}组</button></span>`;
  await show(`<p>角色</p><div>${times(3, chip)}</div>`);
  expect(await ok('fill-form name=角色 1组,3组')).toContain(': set');
});

test('red text that is marked as a danger is the error of the field above it', async () => {
  await show(
    `<label>邮箱 <input oninput="e.hidden = false"></label><div id=e hidden class=is-danger style=color:#d00>格式不正确</div>`,
  );
  expect(await fails('fill name=邮箱 abc')).toContain('格式不正确');
});

test("thumbs that each have the slider's name take a range, and no single number", async () => {
  const thumb = (n: number) =>
    `<div role=slider tabindex=0 aria-label=价格 aria-valuemin=0 aria-valuemax=9 aria-valuenow=${n} style=position:absolute;left:${n}0%;width:16px;height:16px
      onkeydown="if (/Arrow/.test(event.key)) ariaValueNow = +ariaValueNow + (/Right|Up/.test(event.key) ? 1 : -1)"></div>`;
  await show(
    `<div style=position:relative;width:300px;height:16px>${thumb(1)}${thumb(5)}</div><p>元`,
  );
  expect(await fails('fill name=价格 3')).toContain('has 2 thumbs');
  await ok(`fill name=价格 '2 ~ 7'`);
  expect(
    await value(`[...document.querySelectorAll('[role=slider]')].map((each) => each.ariaValueNow)`),
  ).toEqual(['2', '7']);
});

test('a clipped copy of a value for the form is never called set', async () => {
  await show(`<div><input id=copy tabindex=-1 value=红 style="position:absolute;clip:rect(0,0,0,0);width:1px;height:1px">
    <label for=copy>颜色</label><div><input aria-label=代码 value=红><input aria-label=浓度></div></div>`);
  await fails('fill name=颜色 蓝');
  expect(await value('copy.value')).toBe('红');
});

test('a list that says it has no results is closed, and the field is judged after that', async () => {
  await show(`<label>城市 <input id=f role=combobox value=上海 oninput="p.hidden = false"></label>
    <div id=p role=listbox hidden style="${POPUP}">无结果</div>
    <script>addEventListener('pointerdown', ({ target }) => { if (target !== f) { p.hidden = true; f.value = '上海'; } })</script>`);
  await fails('fill name=城市 拉萨');
  expect(await value('[f.value, p.hidden]')).toEqual(['上海', true]);
});

test('an error that is not red is quoted when the field is marked invalid', async () => {
  await show(`<label>邮箱 <input oninput="ariaInvalid = true; why.hidden = false"></label>
    <div id=why class=field-error hidden>格式不正确</div>`);
  expect(await fails('fill name=邮箱 abc')).toContain('The page says: "格式不正确"');
});

describe('a read-only box beside a hidden file input', () => {
  const upload = (between: string) =>
    show(`<div><b>附件</b> <span><input id=shown readonly>${between}<button>浏览</button>
      <input type=file hidden onchange="shown.value = files[0].name"></span></div>`);
  beforeAll(() => t.agent.sh('echo 内容 > 合同.txt'));

  test('passes the file on', async () => {
    await upload('');
    await ok('fill name=附件 ./合同.txt');
    expect(await value('shown.value')).toBe('合同.txt');
  });

  test('does not when that input has a label of its own', async () => {
    await upload('<b>发票</b>');
    await fails('fill name=附件 ./合同.txt');
    expect(await value('shown.value')).toBe('');
  });
});
