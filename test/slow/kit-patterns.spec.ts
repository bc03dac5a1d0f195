import { useCases } from '../support/cases';

/** Ways in which component kits build their fields, each reduced to a small page. */

const { ok, fails, value, show } = useCases();

const HIDDEN = 'position:absolute;width:1px;height:1px;overflow:hidden;clip:rect(0 0 0 0)';
const POPUP = 'position:absolute;background:#fff;cursor:pointer';
const times = (count: number, html: (number: number) => string) =>
  Array.from({ length: count }, (_, index) => html(index + 1)).join('');

describe('ratings', () => {
  const stars = (script: string) =>
    `<p>评分 <span class=rate>${times(5, (n) => `<b data-n=${n}><i>★</i></b>`)}</span></p>
    <script>let score = 2; const stars = [...document.querySelectorAll('b')]; ${script}</script>`;

  test('the preview under the pointer is not taken for the score', async () => {
    await show(
      stars(`const draw = (n) => stars.forEach((b, at) => (b.firstChild.className = at < n ? 'icon-solid' : 'icon'));
        for (const b of stars) { b.onmouseenter = () => draw(b.dataset.n); b.onmouseleave = () => draw(score); }
        draw(score);`),
    );
    await ok(`hover 'b[data-n="4"]'`);
    expect(await fails('fill name=评分 4')).toContain('kept "2", not "4"');
  });

  test('stars that no class marks are clicked, and not read back', async () => {
    await show(stars(`for (const b of stars) b.onclick = () => (score = b.dataset.n);`));
    expect(await ok('fill-form name=评分 4')).toContain('NOT READ BACK');
    expect(await value('score')).toBe('4');
  });

  test('a list of hidden radio buttons named "4 stars" takes 4', async () => {
    const star = (n: number) =>
      `<li style=cursor:pointer onclick="this.querySelector('input').checked = true"><span style="${HIDDEN}">
        <input type=radio name=r value=${n} aria-label="${n} stars"></span>★</li>`;
    await show(
      `<p id=l>评分</p><ul aria-labelledby=l style=display:flex;list-style:none>${times(5, star)}</ul>`,
    );
    await ok('fill name=评分 4');
    expect(await value(`document.querySelector(':checked').value`)).toBe('4');
  });

  test.each(['Rating # of 5', '评分 # / 5', 'star #'])('stars named "%s" take 4', async (name) => {
    const star = (n: number) =>
      `<input type=radio name=r value=${n} aria-label="${name.replace('#', `${n}`)}">`;
    await show(`<p>满意度</p><div class=rating>${times(5, star)}</div>`);
    await ok('fill name=满意度 4');
    expect(await value(`document.querySelector(':checked').value`)).toBe('4');
  });

  test('a star that commits its preview is hovered before it is clicked', async () => {
    await show(`<p id=l>评分</p><div role=radiogroup aria-labelledby=l>${times(5, (n) => `<b role=radio data-n=${n} style="display:inline-block;width:20px;height:20px;border:1px solid"></b>`)}</div>
      <script>
        let [preview, score] = [0, 0];
        const stars = document.querySelectorAll('b');
        for (const b of stars) {
          b.onmousemove = () => setTimeout(() => (preview = b.dataset.n), 50);
          b.onclick = () => { score = preview; for (const each of stars) each.ariaChecked = each.dataset.n === score; };
        }
      </script>`);
    await ok('fill name=评分 4');
    expect(await value('score')).toBe('4');
  });
});

test('a hidden switch button is clicked through its label', async () => {
  await show(`<button id=s role=switch aria-checked=false style="${HIDDEN}"
      onclick="this.ariaChecked = this.ariaChecked !== 'true'"></button>
    <label for=s style="position:relative;display:block;height:60px;width:300px">启用</label>`);
  await ok('check name=启用');
  expect(await value('s.ariaChecked')).toBe('true');
});

test("a cascader's arrow is not taken for an expander of the next column", async () => {
  await show(`<style>ul { display: inline-block; vertical-align: top; width: 90px; margin: 0; padding: 0; list-style: none }</style>
    地区 <input id=f readonly role=combobox onclick="p.hidden = false; column(0, tree)">
    <div id=p hidden style="${POPUP}"><span id=columns></span></div>
    <script>
      const tree = { 江苏: { 南京: { 玄武: 0 } }, 浙江: { 宁波: { 海曙: 0 }, 杭州: { 西湖: 0 } } };
      function column(level, items) {
        while (columns.children[level]) columns.lastChild.remove();
        const list = columns.appendChild(document.createElement('ul'));
        for (const [name, below] of Object.entries(items)) {
          const item = list.appendChild(document.createElement('li'));
          item.innerHTML = name + (below ? '<svg width=12 height=12></svg>' : '');
          item.onclick = () => (below ? column(level + 1, below) : ((f.value = name), (p.hidden = true)));
        }
      }
    </script>`);
  await ok('select name=地区 浙江/杭州/西湖');
  expect(await value('f.value')).toBe('西湖');
});

test('disabled="false" disables no option', async () => {
  await show(`状态 <input id=f readonly role=combobox onclick="p.hidden = false">
    <ul id=p hidden style="${POPUP}" onclick="f.value = event.target.textContent; p.hidden = true">
      <li disabled=false>待审核</li><li disabled=false>已通过</li></ul>`);
  await ok('select name=状态 已通过');
  expect(await value('f.value')).toBe('已通过');
});

test('a list that stays closed while the user types is opened by its key', async () => {
  await show(`客户 <input id=f role=combobox onkeydown="if (event.key === 'ArrowDown' && f.value) p.hidden = false">
    <ul id=p hidden style="${POPUP}" onclick="window.picked = f.value = event.target.textContent; p.hidden = true">
      <li>青松贸易</li><li>青松物流</li></ul>`);
  await ok('select name=客户 青松物流');
  expect(await value('picked')).toBe('青松物流');
});

test("a range's calendar is opened at the start of the range", async () => {
  await show(`有效期 <span style="display:inline-block;border:1px solid"><input id=a readonly style=border:0;width:90px><input id=b readonly style=border:0></span>
    <div id=p hidden style="${POPUP}">2031年3月<div style="display:grid;grid-template-columns:repeat(7,30px)">${times(31, (n) => `<b>${n}</b>`)}</div></div>
    <script>
      let ends = [];
      a.parentNode.onclick = ({ target }) => { ends = target === a ? [a, b] : [b, a]; p.hidden = false; };
      p.onclick = ({ target }) => {
        ends.shift().value = '2031-03-' + target.textContent;
        p.hidden = !ends.length;
      };
    </script>`);
  await ok(`fill name=有效期 '2031-03-14 ~ 2031-03-20'`);
  expect(await value('[a.value, b.value]')).toEqual(['2031-03-14', '2031-03-20']);
});

describe('drop-downs', () => {
  const FRAME = 'display:block;position:relative;width:240px;height:32px;border:1px solid';
  const list = `<ul id=p hidden role=listbox style="${POPUP}" onclick="shown.textContent = event.target.textContent; p.hidden = true">
    <li role=option>青松贸易</li><li role=option>青松物流</li></ul>`;

  test('a search input that lies over its combobox is one field with it', async () => {
    await show(`<p>客户</p><div style="${FRAME}" onclick="p.hidden = false">
      <div role=combobox tabindex=0 style=height:32px><span id=shown></span></div>
      <div style=position:absolute;inset:0><input tabindex=-1 style="border:0;background:none;width:90%"></div></div>${list}`);
    await ok('select name=客户 青松物流');
    expect(await value('shown.textContent')).toBe('青松物流');
  });

  test('a choice before the search input is the value, and the floating label is not', async () => {
    await show(`<label style="${FRAME}" onclick="p.hidden = false"><small style=position:absolute;right:0>客户</small>
      <span id=shown>青松贸易</span><input role=combobox aria-label=客户 style=border:0;width:90px></label>${list}`);
    expect(await ok('select name=客户 青松物流')).toMatch(/combobox "客户".*: 青松物流$/m);
  });

  test('a value that is drawn for a transparent input is not marked as unseen', async () => {
    await show(`<div style="${FRAME}"><span>青松贸易</span>
      <input role=combobox aria-label=客户 value=青松贸易 style=position:absolute;inset:0;opacity:0></div>`);
    expect(await ok('snapshot --interactive-only')).toMatch(/"客户" \[ref=\w+\]: 青松贸易/);
  });

  test('a label that floats over an empty input does not make it a drop-down', async () => {
    await show(`<label style="${FRAME}"><input id=f style=border:0;width:230px;height:28px>
      <span style=position:absolute;left:4px;top:6px>姓名</span></label>`);
    await ok('fill name=姓名 王芳');
    expect(await value('f.value')).toBe('王芳');
  });

  test('a badge that counts the choices is not one of them', async () => {
    await show(`<p>客户</p><div role=combobox tabindex=0 style="${FRAME}" onclick="p.hidden = false">
      <span id=shown>青松贸易</span> <b style=background:#36c;color:#fff>1</b></div>${list}`);
    expect(await fails('fill name=客户 1')).toContain('No option "1"');
  });
});

test('a range is set by its own label, with keys sent to the thumbs around its inputs', async () => {
  const thumb = (name: string, at: number) =>
    `<div tabindex=0 style="position:absolute;left:${at}0%;width:16px;height:16px;background:#36c">
      <input type=range tabindex=-1 max=10 value=${at} aria-label=${name} style="position:absolute;width:100%;height:100%;clip:rect(0 0 0 0)"></div>`;
  await show(`<p>价格</p><div id=track style="position:relative;width:300px;height:16px;background:#ccc">${thumb('最低', 2)}${thumb('最高', 6)}</div>
    <script>
      track.onkeydown = (event) => {
        event.preventDefault();
        const input = event.target.firstElementChild ?? track.lastElementChild.firstElementChild;
        input.valueAsNumber += { ArrowUp: 1, ArrowDown: -1 }[event.key] ?? 0;
      };
    </script>`);
  await ok(`fill name=价格 '3 ~ 8'`);
  expect(await value(`[...track.querySelectorAll('input')].map((each) => each.value)`)).toEqual([
    '3',
    '8',
  ]);
});

test('a time is picked on a clock face', async () => {
  await show(`取货时间 <input id=f readonly onclick="p.hidden = false">
    <div id=p hidden style="${POPUP}"><b onclick="offset = 0">上午</b> <b onclick="offset = 12">下午</b>
      <div id=face style=position:relative;width:200px;height:200px></div></div>
    <script>
      let offset = 0, hour;
      function draw(numberAt) {
        face.innerHTML = Array.from({ length: 12 }, (_, at) => {
          const [x, y] = [92 + 80 * Math.sin((at * Math.PI) / 6), 92 - 80 * Math.cos((at * Math.PI) / 6)];
          return '<span style="position:absolute;left:' + x + 'px;top:' + y + 'px">' + numberAt(at) + '</span>';
        }).join('');
      }
      draw((at) => at || 12);
      face.onclick = ({ x, y }) => {
        const { left, top } = face.getBoundingClientRect();
        const turn = (Math.atan2(x - left - 100, top + 100 - y) / (2 * Math.PI) + 1) % 1;
        if (hour) return (f.value = hour + ':' + Math.round(turn * 60)), (p.hidden = true);
        hour = Math.round(turn * 12) + offset;
        draw((at) => at * 5);
      };
    </script>`);
  await ok('fill name=取货时间 17:32');
  expect(await value('f.value')).toBe('17:32');
});

test('a day is picked in a calendar that traps the focus, behind an icon drawn from a word', async () => {
  await show(`交货日期 <span><input id=f><i style=display:inline-block;width:24px;overflow:hidden onclick="p.hidden = false; p.focus()">event</i></span>
    <div id=p hidden tabindex=-1 style="${POPUP}">2031年3月<div style="display:grid;grid-template-columns:repeat(7,30px)">${times(31, (n) => `<b>${n}</b>`)}</div></div>
    <script>
      f.onfocus = () => p.hidden || p.focus();
      p.onclick = ({ target }) => { f.value = '2031/03/' + target.textContent; p.hidden = true; };
    </script>`);
  await ok('fill name=交货日期 2031-03-14');
  expect(await value('f.value')).toBe('2031/03/14');
});

test('a date that an input mask has garbled is put back through the calendar', async () => {
  await show(`<span style="display:inline-block;border:1px solid"><input id=f aria-label=交货日期 value=2031-03-14 style=border:0></span>
    <div id=p hidden style="${POPUP}"><span id=year>2031</span>年3月<div style="display:grid;grid-template-columns:repeat(7,30px)">${times(31, (n) => `<b>${n}</b>`)}</div></div>
    <script>
      f.onclick = () => (p.hidden = false);
      f.onkeydown = ({ key }) => key !== 'Delete';
      f.oninput = () => { f.value &&= '0230-01-04'; year.textContent = f.value ? '0230' : '2031'; };
      p.onclick = ({ target }) => { f.value = '2031-03-' + target.textContent; p.hidden = true; };
    </script>`);
  expect(await fails('fill name=交货日期 2031-02-30')).toContain('put back');
  expect(await value('f.value')).toBe('2031-03-14');
});

const DAYS = `<div style="display:grid;grid-template-columns:repeat(7,30px)">${times(31, (n) => `<b>${n}</b>`)}</div>`;

test('a day that does not exist is refused, and its calendar is not taken for suggestions', async () => {
  await show(`<input id=f aria-label=交货日期 value=2031-03-14><div id=p hidden style="${POPUP}">2031年3月${DAYS}</div>
    <script>
      f.oninput = f.onclick = () => (p.hidden = false);
      f.onblur = () => { p.hidden = true; if (f.value !== '2031-03-14') f.value = ''; };
    </script>`);
  expect(await fails('fill name=交货日期 2031-02-30')).toContain('put back');
  expect(await value('f.value')).toBe('2031-03-14');
});

test('a calendar that moves as it turns is followed, and nothing behind it is clicked', async () => {
  await show(`<input id=f aria-label=交货日期 readonly onclick="p.hidden = false">
    <div id=p hidden style="${POPUP}"><button>‹</button> 2031年<span id=m>1</span>月 <button id=next>›</button>${DAYS}</div>
    <script>
      let strayClicks = 0;
      onclick = ({ target }) => target.matches('input, button, b') || strayClicks++;
      next.onclick = () => (p.style.marginTop = (++m.textContent % 2 ? 0 : 30) + 'px');
      p.lastChild.onclick = ({ target }) => { f.value = m.textContent + '月 ' + target.textContent + ', 2031'; p.hidden = true; };
    </script>`);
  await ok('fill name=交货日期 2031-05-14');
  expect(await value(`f.value + ' ' + strayClicks`)).toBe('5月 14, 2031 0');
});

test('a label in a grid cell names its field, also one with a default name', async () => {
  await show(`<div role=row style=display:flex><div role=gridcell><label for=f>数量：</label></div>
    <div role=gridcell><input id=f aria-label="number picker"></div></div>`);
  await ok('fill name=数量 25');
  expect(await value('f.value')).toBe('25');
});

test('radio buttons of one name are one group, however they are wrapped', async () => {
  const row = (names: string[]) =>
    `<div>${names.map((name) => `<label><input type=radio name=pay value=${name}>${name}</label>`).join('')}</div>`;
  await show(`<p>付款方式</p><div>${row(['现金', '转账'])}${row(['支票', '汇票'])}</div>`);
  await ok('select name=付款方式 汇票');
  expect(await value(`document.querySelector(':checked').value`)).toBe('汇票');
});

test('a time is typed into inputs for the hour and the minute', async () => {
  const part = (id: string, max: number) =>
    `<input id=${id} role=spinbutton aria-valuemax=${max} value=11 style=border:0;width:2em>`;
  await show(`<label for=h>提醒时间</label>
    <div style="border:1px solid;width:200px">${part('h', 23)}:${part('m', 59)}</div>`);
  await ok('fill name=提醒时间 09:45');
  expect(await value(`h.value + ':' + m.value`)).toBe('09:45');
});

test.each([
  ['a "no results" row', '拉萨', '<div class=menu-empty>无选项</div>'],
  [
    'a clock without leading zeros',
    '25:70',
    times(2, () => `<ul style=float:left>${times(6, (n) => `<li>${n - 1}</li>`)}</ul>`),
  ],
])('%s is not taken for suggestions', async (_, typed, popup) => {
  await show(`<input id=f aria-label=配送 value=原值><div id=p hidden style="${POPUP}">${popup}</div>
    <script>
      f.oninput = f.onclick = () => (p.hidden = false);
      f.onblur = () => { p.hidden = true; f.value = '原值'; };
    </script>`);
  await fails(`fill name=配送 ${typed}`);
  expect(await value('f.value')).toBe('原值');
});

test('a multi-select is known by the options that it joins into one text', async () => {
  await show(`<button id=f role=combobox aria-label=角色>管理员</button>
    <div id=p role=menu hidden style="${POPUP}">
      <div role=menuitem>管理员</div><div role=menuitem>审核员</div><div role=menuitem>财务</div></div>
    <script>
      const roles = new Set(['管理员']);
      f.onclick = () => (p.hidden = !p.hidden);
      f.onblur = () => (p.hidden = true);
      p.onmousedown = (event) => event.preventDefault();
      p.onclick = ({ target }) => {
        if (!roles.delete(target.textContent)) roles.add(target.textContent);
        f.textContent = [...roles].join(', ');
      };
    </script>`);
  await ok('fill-form name=角色 财务');
  expect(await value('f.textContent')).toBe('财务');
  await ok('select name=角色 审核员');
  await ok('select name=角色 财务');
  expect(await value('f.textContent')).toBe('财务, 审核员');
});

test('a token that the placeholder repeats is still a choice', async () => {
  await show(`<div style="border:1px solid;width:300px;display:flex">
    <span class=chip style="background:#ddd;border-radius:4px;padding:2px">财务</span>
    <input role=combobox aria-label=角色 placeholder=财务 style=border:0></div>`);
  await ok('select name=角色 财务');
});

test('text for which a combobox offers no option is not passed off as a choice', async () => {
  await show(`<input role=combobox aria-label=城市>`);
  expect(await ok('fill name=城市 拉萨')).toContain('has shown no option');
});
