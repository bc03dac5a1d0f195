import { useCases } from '../support/cases';

/** Lists whose choice is not in their field's input, and text that the page has not taken yet. */

const { ok, fails, value, show } = useCases();

const options = (labels: string[], after = '') =>
  labels
    .map((label, at) => `<li role=option aria-selected=${at === 0}>${label}${after}</li>`)
    .join('');
const selected = () =>
  value(
    `[...document.querySelectorAll('[aria-selected=true]')].map((each) => each.firstChild.data)`,
  );

describe('a list that is always shown, under a box that filters it', () => {
  const HINT = '<i style="position:absolute;clip:rect(0,0,0,0)">按回车选择</i>';
  const showList = (input: string) =>
    show(`<div>${input}<ul id=list role=listbox>${options(['一号仓', '二号仓'], HINT)}</ul></div>
      <script>list.onclick = ({ target }) => {
        const wasChosen = target.ariaSelected === 'true';
        for (const each of list.children) each.ariaSelected = each === target && !wasChosen;
      }</script>`);

  test.each(['type=search aria-haspopup=listbox', 'role=combobox aria-controls=list'])(
    'holds the choice, and keeps it when it is set again (%s)',
    async (attributes) => {
      await showList(`<input aria-label=仓库 ${attributes}>`);
      await ok('select name=仓库 二号仓');
      await ok('fill-form name=仓库 二号仓');
      expect(await selected()).toEqual(['二号仓']);
    },
  );

  test('leaves the text of `fill` to the box', async () => {
    await showList('<input id=f aria-label=仓库 role=combobox aria-controls=list>');
    await ok('fill name=仓库 二号仓');
    expect(await value('f.value')).toBe('二号仓');
    expect(await selected()).toEqual(['一号仓']);
  });

  test('is not called unchanged when a refused value has changed its choice', async () => {
    await showList(
      `<input aria-label=备注 oninput="value = ''; window.list.lastChild.ariaSelected = true">`,
    );
    expect(await fails('fill name=备注 急')).not.toContain('as it was');
  });
});

test('a read-only box that shows one word for several choices is read from its list', async () => {
  await show(`<div id=app>${'<br>'.repeat(21)}<label for=f>角色</label>
      <button id=b aria-haspopup=listbox><input id=f readonly inert tabindex=-1 value=出纳></button></div>
    <ul id=list role=listbox aria-multiselectable=true hidden style="position:absolute;background:#fff;margin:0">${options(['出纳', '管理员', '审核员'])}</ul>
    <script>
      const setOpen = (isOpen) => { list.hidden = !isOpen; app.ariaHidden = isOpen; };
      b.onclick = () => setOpen(true);
      addEventListener('mousedown', ({ target }) => list.contains(target) || setOpen(false));
      list.onclick = ({ target }) => {
        target.ariaSelected = target.ariaSelected !== 'true';
        const chosen = list.querySelectorAll('[aria-selected=true]');
        f.value = chosen.length > 1 ? '多个' : (chosen[0]?.textContent ?? '');
      };
    </script>`);
  await ok('fill-form name=角色 管理员,审核员');
  expect(await selected()).toEqual(['管理员', '审核员']);
});

test('an option whose words take no clicks is picked by its row', async () => {
  await show(`<label for=f>城市</label> <button id=f aria-haspopup=listbox style=width:200px onclick="list.hidden = false">请选择</button>
    <ul id=list hidden style="position:absolute;background:#fff" onclick="f.textContent = event.target.textContent; hidden = true">
      <li role=option><mark style=pointer-events:none>杭州</mark></li></ul>`);
  await ok('select name=城市 杭州');
  expect(await value('f.textContent')).toBe('杭州');
});

test.each(['输入后回车', 'Press Enter to add'])(
  'text in a box that says %s is not called set',
  async (hint) => {
    await show(`<input aria-label=标签 placeholder="${hint}" onkeydown="">`);
    expect(await ok('fill-form name=标签 加急')).toContain('NOT READ BACK');
  },
);

test('a range goes into an input whose ends are joined by a bare hyphen', async () => {
  await show('<input id=f aria-label=有效期 placeholder=yyyy/mm/dd-yyyy/mm/dd>');
  await ok(`fill name=有效期 '2031-03-04 ~ 2031-04-10'`);
  expect(await value('f.value')).toBe('2031/03/04-2031/04/10');
});

test("a slider's label that points at a hidden native one names its thumbs", async () => {
  const thumb = (n: number) =>
    `<div role=slider tabindex=0 aria-valuemin=0 aria-valuemax=9 aria-valuenow=${n} style=position:absolute;left:${n}0%;width:16px;height:16px
      onkeydown="if (/Arrow/.test(event.key)) ariaValueNow = +ariaValueNow + (/Right|Up/.test(event.key) ? 1 : -1)"></div>`;
  await show(`<div><label for=f>价格</label><div style=position:relative;width:300px;height:16px>
    <input id=f type=range aria-hidden=true tabindex=-1 style=position:absolute;opacity:0>${thumb(1)}${thumb(5)}</div></div>`);
  await ok(`fill name=价格 '2 ~ 7'`);
  expect(
    await value(`[...document.querySelectorAll('[role=slider]')].map((each) => each.ariaValueNow)`),
  ).toEqual(['2', '7']);
});

describe('a list of checkboxes with an OK button', () => {
  const showList = (script: string) =>
    show(`<label for=f>角色</label> <button id=f aria-haspopup=listbox style=width:200px onclick="p.hidden = false">出纳</button>
      <div id=p hidden style="position:absolute;background:#fff;cursor:pointer">
        <ul>${['出纳', '管理员', '审核员'].map((label, at) => `<li><label><input type=checkbox ${at ? '' : 'checked'}>${label}</label></li>`).join('')}</ul>
        <button id=yes>确定</button></div>
      <script>
        addEventListener('mousedown', ({ target }) => { if (!p.contains(target)) p.hidden = true; });
        yes.onclick = () => {
          f.textContent = [...p.querySelectorAll(':checked')].map((box) => box.parentNode.textContent).join(', ');
          p.hidden = true;
        };
        ${script}
      </script>`);

  test('is confirmed', async () => {
    await showList('');
    await ok('fill-form name=角色 管理员,审核员');
    expect(await value('f.textContent')).toBe('管理员, 审核员');
  });

  test('is not when the button comes with a pick, as a question does', async () => {
    await showList('yes.hidden = true; p.onchange = () => (yes.hidden = false);');
    await fails('fill-form name=角色 管理员,审核员');
    expect(await value('f.textContent')).toBe('出纳');
  });
});

test('a time that does not exist is refused by a picker, and may be a duration in a plain input', async () => {
  await show(`<p><label for=a>送达时间</label> <span style="border:1px solid"><input id=a placeholder=HH:mm style=border:0></span>
    <p><label>工时 <input id=b placeholder=HH:mm></label>`);
  expect(await fails('fill name=送达时间 25:70')).toContain('does not exist');
  await ok('fill name=工时 36:30');
  expect(await value('[a.value, b.value]')).toEqual(['', '36:30']);
});

describe('a trial drag of a slider that shows no number', () => {
  const showSlider = (rounding: string) =>
    show(`<div>折扣 <div id=track style="position:relative;width:400px;height:8px;background:#ccc">
        <div id=thumb style="position:absolute;left:10%;width:14px;height:14px;margin-left:-7px;cursor:pointer;background:#06c"></div></div></div>
      <script>onmousemove = ({ buttons, x }) => {
        const percent = (x - track.getBoundingClientRect().x) / 4;
        if (buttons) thumb.style.left = ${rounding} + '%';
      }</script>`);

  test('ends where it began', async () => {
    await showSlider('Math.floor(percent - 0.2)');
    expect(await fails('fill name=折扣 35')).toContain('It was left as it was');
    expect(await value('thumb.style.left')).toBe('10%');
  });

  test('is reported if it cannot', async () => {
    await showSlider('Math.max(percent, 30)');
    expect(await fails('fill name=折扣 35')).toContain('A trial drag has moved it');
  });
});

test('a popup with nothing to pick is closed again', async () => {
  await show(`<label for=f>地域</label> <button id=f aria-haspopup=listbox style=width:200px onclick="p.hidden = false">请选择</button>
    <div id=p hidden style="position:absolute;background:#fff">维护中</div>
    <script>addEventListener('mousedown', ({ target }) => { if (target !== f) p.hidden = true; })</script>`);
  expect(await fails('fill-form name=地域 成都,杭州')).toContain('It is as it was');
  expect(await value('p.hidden')).toBe(true);
});
