import { useCases } from '../support/cases';

/** Ways in which component kits build their dates, times and ranges, each reduced to a small page. */

const { ok, fails, value, show } = useCases();

const POPUP = 'position:absolute;background:#fff;cursor:pointer';
const times = (count: number, html: (number: number) => string) =>
  Array.from({ length: count }, (_, index) => html(index + 1)).join('');
const padded = (number: number) => String(number).padStart(2, '0');
const DAYS = `<div class=days style="display:grid;grid-template-columns:repeat(7,32px)">${times(30, (n) => `<div role=gridcell><span>${n}</span></div>`)}</div>`;
const column = (name: string, labels: string[]) =>
  `<ul data-unit=${name} style="list-style:none;margin:0;padding:0 12px;height:120px;overflow:auto">${labels.map((each) => `<li>${each}</li>`).join('')}</ul>`;
const counting = (count: number, from = 0) =>
  Array.from({ length: count }, (_, index) => padded(index + from));
const held = () =>
  value(`[...document.querySelectorAll('input, select')].map((each) => each.value).join('|')`);

/** An input that opens `popup`. `onPress` runs for each click in it, with `target` and `words`. */
const picker = (attributes: string, popup: string, onPress: string, script = '') =>
  show(`<p><label for=f>日期</label> <input id=f ${attributes}></p><div id=p hidden style="${POPUP}">${popup}</div>
    <script>
      ${script}
      f.onclick = () => (p.hidden = false);
      addEventListener('mousedown', ({ target }) => { if (target !== f && !p.contains(target)) p.hidden = true; });
      p.onclick = ({ target }) => { const words = target.textContent; ${onPress} };
    </script>`);

describe('a row of fields under one label', () => {
  const row = (fields: string) =>
    show(`<form><div><b>期间</b> <span>${fields}</span></div></form>`);
  const small = (attributes = '') => `<input style=width:50px ${attributes}>`;
  const list = (labels: string[]) =>
    `<select>${labels.map((each) => `<option>${each}</option>`).join('')}</select>`;

  test.each([
    ['<input type=date> 至 <input type=date>', '2031-03-04 ~ 2031-04-10', '2031-03-04|2031-04-10'],
    ['<input type=number> - <input type=number>', '20 ~ 80', '20|80'],
    ['<input type=date> <input type=time>', '2031-03-04 17:30', '2031-03-04|17:30'],
    [`${small()}年 ${small()}月 ${small()}日`, '2031-03-04', '2031|03|04'],
    [
      `${small('placeholder=Day')} ${small('placeholder=Month')} ${small('placeholder=Year')}`,
      '2031-03-04',
      '04|03|2031',
    ],
    [`${list(['4', '5'])} : ${list(['00', '30'])} ${list(['上午', '下午'])}`, '17:30', '5|30|下午'],
  ])('%s takes %s', async (fields, given, parts) => {
    await row(fields);
    await ok(`fill name=期间 '${given}'`);
    expect(await held()).toBe(parts);
  });

  test.each(['备注 <input>', '<input placeholder=备注>'])(
    'the neighbour %s is left alone',
    async (other) => {
      await row(`<input> ${other}`);
      await ok(`fill name=期间 '20 ~ 80'`);
      expect(await held()).toBe('20 ~ 80|');
    },
  );

  test('a part that refuses its share puts all of them back', async () => {
    await row(`${list(['08', '17'])} : ${list(['00', '15'])}`);
    expect(await fails('fill name=期间 17:30')).toContain('It was put back as it was.');
    expect(await held()).toBe('08|00');
  });

  test('a message that appears between the parts does not split the row', async () => {
    await row(`<input oninput="m.hidden = false"> <small id=m hidden>已修改</small> <input>`);
    expect(await ok(`fill-form name=期间 '20 ~ 80'`)).toContain(': set');
    expect(await held()).toBe('20|80');
  });

  test('parts that repeat the name of their group are one field', async () => {
    await show(
      `<div role=group aria-label=会议><input type=date aria-label=会议> <input type=time aria-label=会议></div>`,
    );
    await ok(`fill name=会议 '2031-03-04 17:30'`);
    expect(await held()).toBe('2031-03-04|17:30');
  });
});

test('a month is picked from the twelve of a year, and read with its year last', async () => {
  await picker(
    'readonly',
    `<button>‹</button> <b id=y>2029</b> <button>›</button>
      <div style="display:grid;grid-template-columns:repeat(3,50px)">${times(12, (n) => `<span>${n}月</span>`)}</div>`,
    `if (target.matches('button')) y.textContent -= words === '‹' ? 1 : -1;
      if (target.matches('span')) [f.value, p.hidden] = [parseInt(words) + '/' + y.textContent, true];`,
  );
  await ok('fill name=日期 2031-06');
  expect(await value('f.value')).toBe('6/2031');
});

test('a time is picked from the columns of a 12-hour clock', async () => {
  await picker(
    'readonly',
    `<div style=display:flex>${column('h', ['12', ...counting(11, 1)])}${column('m', counting(60))}${column('half', ['AM', 'PM'])}</div>`,
    `time[target.parentNode.dataset.unit] = words; f.value = time.h + ':' + time.m + ' ' + time.half;`,
    `const time = { h: '12', m: '00', half: 'AM' };`,
  );
  await ok('fill name=日期 17:30');
  expect(await value('f.value')).toBe('05:30 PM');
});

test('a calendar shows its clock on a button, and the clock is a row of fields', async () => {
  const list = (id: string, count: number) =>
    `<select id=${id}>${counting(count)
      .map((each) => `<option>${each}</option>`)
      .join('')}</select>`;
  await picker(
    'readonly',
    `<p>2031年4月</p>${DAYS}<div id=clock hidden>${list('h', 24)} : ${list('m', 60)}</div><a>选择时间</a> <button>应用</button>`,
    `if (target.closest('.days')) day = words;
      if (words === '选择时间') clock.hidden = false;
      if (words === '应用') [f.value, p.hidden] = ['4/' + day + '/2031, ' + h.value + ':' + m.value, true];`,
    'let day;',
  );
  await ok(`fill name=日期 '2031-04-10 17:30'`);
  expect(await value('f.value')).toBe('4/10/2031, 17:30');
});

test('a calendar without arrows is scrolled', async () => {
  await picker(
    'readonly',
    times(2, () => `<section><p></p>${DAYS}</section>`),
    `f.value = target.closest('section').firstChild.textContent + words + '日'; p.hidden = true;`,
    `let first = 1;
      const draw = () => p.querySelectorAll('p').forEach((each, at) => (each.textContent = '2031年' + (first + at) + '月'));
      p.onwheel = (event) => { event.preventDefault(); first += Math.round(event.deltaY / 300); draw(); };
      draw();`,
  );
  await ok('fill name=日期 2031-09-10');
  expect(await value('f.value')).toBe('2031年9月10日');
});

test('a day that typing has marked is not clicked, which would take the mark away', async () => {
  await picker(
    '',
    `<p>2031年4月</p>${DAYS}`,
    'mark(day === Number(words) ? 0 : Number(words));',
    `let day = 0;
      const mark = (now) => { day = now; p.querySelectorAll('[role]').forEach((each, at) => (each.ariaSelected = at + 1 === day)); };
      f.oninput = () => mark(Number(f.value.slice(8)));`,
  );
  await ok('fill name=日期 2031-04-10');
  expect(await value('day')).toBe(10);
});

test('a pick that goes wrong shows the format in which to type', async () => {
  await picker(
    '',
    `<p>2031年4月</p>${DAYS}`,
    `kept = f.value = '2031.04.01'; p.hidden = true;`,
    `let kept = ''; f.onblur = () => (kept = f.value = f.value.includes('.') ? f.value : kept);`,
  );
  await ok('fill name=日期 2031-04-10');
  expect(await value('kept')).toBe('2031.04.10');
});

test('a day that does not exist fails, though the field would show it', async () => {
  await show('<label>日期 <input placeholder=yyyy-mm-dd value=2031-01-05 oninput=0></label>');
  expect(await fails('fill name=日期 2031-02-30')).toContain('does not exist. It was put back');
});

test('a read-only date is emptied with the button that shows under the pointer', async () => {
  await show(`<style>span i { display: none } span:hover i { display: inline }</style>
    <label for=f>日期</label> <span style="display:inline-block;width:220px;border:1px solid"><input id=f readonly value=2031-03-04 style=border:0><i class=clear onclick="f.value = ''">×</i></span>`);
  await ok(`fill name=日期 ''`);
  expect(await value('f.value')).toBe('');
});

test('a button that opens a calendar with inputs takes a range, and shows a dash between its ends', async () => {
  await show(`<style>[role=gridcell] { position: relative } [role=gridcell]::after { content: ''; position: absolute; inset: 0 }</style>
    <label for=f>有效期</label> <button id=f aria-haspopup=dialog style=width:240px onclick="p.hidden = !p.hidden">请选择</button>
    <div id=p role=dialog hidden style="${POPUP}"><p>2031年4月</p>${DAYS}<input aria-label=开始><button id=b>应用</button></div>
    <script>
      const ends = [];
      p.querySelector('.days').onclick = ({ target }) => ends.push('2031-04-' + target.textContent);
      b.onclick = () => { f.innerHTML = '<b>' + ends.join('</b> <b>—</b> <b>') + '</b>'; p.hidden = true; };
    </script>`);
  await ok(`fill name=有效期 '2031-04-10 ~ 2031-04-20'`);
  expect(await value('ends')).toEqual(['2031-04-10', '2031-04-20']);
});
