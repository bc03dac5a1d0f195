import { useCases } from '../support/cases';

const { ok, fails, value, show } = useCases();

/** It writes month/day/year, keeps any text on show, and draws its arrows anew for each month. */
const calendar = (
  input: string,
) => `${input}<div id=sheet hidden style="position:absolute;background:#eee"></div><script>
  let month = 4;
  function draw() {
    const arrow = (name) => '<span style="width:16px;overflow:hidden;text-indent:-999px">' + name + '</span>';
    const days = Array.from({ length: 30 }, (_, day) => '<b>' + (day + 1) + '</b>').join('');
    sheet.innerHTML = '<div style="display:flex;justify-content:space-between">' + arrow('Prev') + '2031年' + month + '月' + arrow('Next')
      + '</div><div style="display:grid;grid-template-columns:repeat(7,30px)">' + days + '</div>';
    sheet.querySelectorAll('span').forEach((each, at) => (each.onclick = () => { month += at ? 1 : -1; draw() }));
    for (const day of sheet.querySelectorAll('b:not(:last-child)'))
      day.onclick = () => { a.value = window.held = month + '/' + day.textContent + '/2031'; sheet.hidden = true };
    sheet.querySelector('b:last-child').className = 'disabled';
    sheet.hidden = false;
  }
  a.onkeydown = (event) => event.key == 'Escape' && (sheet.hidden = true)</script>`;

test.each([
  ['the language', '<html lang=de><label>Datum <input id=a></label>', '05.04.2031'],
  ['the language and the value', '<html lang=en-GB><input id=a value=01/02/2030>', '05/04/2031'],
  ['a help text', '<html lang=en-US>到货 <input id=a> <small>DD/MM/YYYY</small>', '05/04/2031'],
  [
    "the page's error",
    `<input id=a name=date aria-describedby=why onchange="why.textContent = (ariaInvalid = value.includes('-')) ? '请按 MM/DD/YYYY 填写' : ''"><p id=why>`,
    '04/05/2031',
  ],
])('a date goes in the format that %s shows', async (_, html, expected) => {
  await show(html);
  await ok('fill input 2031-04-05');
  expect(await value('a.value')).toBe(expected);
});

test.each([
  ['a press', '<html lang=de>到货 <input id=a onclick=draw()>'],
  ['its button', '<input id=a readonly><button title=日历 onclick=draw()>▦</button>'],
])('a calendar that %s opens comes before the language', async (_, input) => {
  await show(calendar(input));
  await ok('fill input 2031-07-05');
  expect(await value('held')).toBe('7/5/2031');
});

test('a calendar that does not offer the day is closed again', async () => {
  await show(calendar('<input id=a name=date readonly onclick=draw()>'));
  expect(await fails('fill input 2031-04-30')).toMatch(/does not offer.*as it was/);
  expect(await value('sheet.hidden')).toBe(true);
});

test.each(['8 Sep 2031', '2031年9月8日'])(
  'a scripted field with no format gets %s with the year first, and is not called set',
  async (date) => {
    await show('<label>Due date <input onchange="window.due = this.value"></label>');
    expect(await ok(`fill-form 'name=Due date' '${date}'`)).toContain('NOT READ BACK');
    expect(await value('window.due')).toBe('2031-09-08');
    expect(await ok(`fill-form 'name=Due date' 2031-09-09`)).toMatch(/: set/);
  },
);

test('a field with no format that refuses the year first gets the date in words', async () => {
  await show(
    `<label>Due date <input onchange="if (!/[a-z]/.test(value)) value = ''; window.due = value"></label>`,
  );
  await ok(`fill 'name=Due date' '8 Sep 2031'`);
  expect(await value('window.due')).toBe('8 Sep 2031');
});
