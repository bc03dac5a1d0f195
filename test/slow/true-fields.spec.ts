import { useCases } from '../support/cases';
import { useAgent } from '../support/platform';

const { site, ok, fails, value, visit, show } = useCases();
const held = () => value('held.textContent');

describe('text and numbers', () => {
  test.each(['Marketing Q3 2031', '2031年3月4日', 'March 4, 2031'])(
    '%s goes into a framed input as typed',
    async (words) => {
      await show(
        `<div style="border:1px solid;width:200px;padding:3px"><input id=a aria-label=Title value=Old style="border:0;width:100%"></div>`,
      );
      await ok(`fill name=Title '${words}'`);
      expect(await value('a.value')).toBe(words);
    },
  );

  test('a label wins over a hidden value, in the code too', async () => {
    await visit('field-month');
    await ok('fill-form name=Month 3');
    expect(await value('m.selectedOptions[0].text')).toBe('3');
    await ok('select name=Month 5');
    expect(await value('m.selectedOptions[0].text')).toBe('5');
    expect(await ok('steps --code')).toContain('selectOption({"label":"5"})');
  });

  test('2.000 is not 2,000', async () => {
    await show(`<input oninput="value = (+value.replace(/\\D/g, '')).toLocaleString('en-US')">`);
    expect(await fails('fill input 2.000')).toContain('kept "2,000", not "2.000"');
  });

  test('a field that swaps its element on focus is typed into', async () => {
    await visit('field-swaps-on-focus');
    await ok('fill name=Quantity 3');
    expect(await held()).toBe('holds: 3');
  });
});

describe('a value that the page marks invalid', () => {
  const FORM = `<form onsubmit="window.sent = true; return false" onchange="low.ariaInvalid = +low.value > +high.value">
    <input id=low aria-label=下限 value=1><input id=high aria-label=上限 value=5><button>保存</button></form>`;

  test('is not set, however often it is given, and is not sent', async () => {
    await show(FORM);
    expect(await fails('fill name=下限 7')).toContain('marks it invalid');
    expect(await fails('fill-form name=下限 7 --submit')).toContain('FAILED');
    expect(await value('window.sent')).toBeUndefined();
  });

  test('is set once a later field has made it valid', async () => {
    await show(FORM);
    expect(await ok('fill-form name=下限 7 name=上限 9')).toContain('name=下限: set');
  });

  test('a mark that was there before, and that no script looks after, is told', async () => {
    await show('<input aria-invalid=true value=wrong>');
    expect(await ok('fill input right')).toContain('marked invalid before, and still is');
  });
});

describe('dates', () => {
  test("go in the order of the placeholder's example", async () => {
    await visit('field-date-day-first');
    expect(await ok('fill name=Invoiced 2031-04-05')).toContain('05/04/2031');
    expect(await held()).toBe('holds: 2031-04-05');
  });

  test('go in the order of the value', async () => {
    await show('<input id=a value=12/31/2030>');
    await ok('fill input 2031年4月5日');
    expect(await value('a.value')).toBe('04/05/2031');
  });

  test('fail where the order is in doubt', async () => {
    await show('<input id=a value=01/02/2030>');
    expect(await fails('fill input 2031-04-05')).toContain(
      'whether the day or the month comes first',
    );
    expect(await value('a.value')).toBe('01/02/2030');
  });

  test('fail where the page marks the format invalid', async () => {
    await visit('field-date-marked-invalid');
    expect(await fails('fill-form name=Delivery 2031-03-04')).toContain('marks it invalid');
    await ok('fill-form name=Delivery 3/4/2031');
    expect(await held()).toBe('holds: 3/4/2031');
  });

  test('go through the native calendar beside the field', async () => {
    await visit('field-date-unparsed-silently');
    await ok(`fill-form 'name=Sale Date' 2031-03-04`);
    await ok('click name=Save');
    expect(await held()).toBe('saved: 03/04/2031');
  });

  test.each(['', 'readonly'])(
    'a plain input %s is a date field once it opens a calendar',
    async (attribute) => {
      await show(`<input id=a aria-label=到货 ${attribute} onfocus="sheet.hidden = false" onchange="value = ''">
      <div id=sheet hidden style="position:absolute;background:#eee;cursor:pointer">2031年3月<div id=days style="display:grid;grid-template-columns:repeat(7,30px)"></div></div>
      <script>for (let day = 1; day <= 31; day++) days.innerHTML += '<span>' + day + '</span>';
      days.onclick = ({ target }) => { a.value = target.textContent + '/3/2031'; sheet.hidden = true }</script>`);
      await ok('fill name=到货 2031-03-04');
      expect(await value('a.value')).toBe('4/3/2031');
    },
  );
});

describe('drop-downs', () => {
  test.each([
    ['search-select-fill', 'fill name=Rep Bo', 'held.textContent', 'holds: Bo'],
    [
      'cascade-on-hover',
      'select name=City East/Shanghai',
      'held.textContent',
      'holds: East / Shanghai',
    ],
    [
      'select-all-box',
      'fill-form name=Roles Buying,Finance',
      'held.textContent',
      'holds: Buying, Finance',
    ],
    ['option-with-code', `select name=Product 'Green tea'`, 'i.value', '[P1] Green tea'],
    ['option-with-code', `select name=Product '[P1] Green tea'`, 'i.value', '[P1] Green tea'],
    [
      'typeahead-first-word',
      `select name=Seed 'Radish 50g packet'`,
      'q.value',
      'Radish 50g packet',
    ],
    ['slotted-option', 'select name=Warehouse South', 'c.textContent', 'South'],
  ])('%s: %s', async (page, command, expression, expected) => {
    await visit(`field-${page}`);
    await ok(command);
    expect(await value(expression)).toBe(expected);
  });

  test('a list is not opened again on a page that draws itself anew', async () => {
    await visit('field-redrawn-page');
    await ok(`select '#pickPaper .face' Glossy`);
    expect(await value(`[S.Paper[0], document.querySelector('.open')]`)).toEqual(['Glossy', null]);
  });

  test('a choice that opens a screen is no failure', async () => {
    await visit('field-command-box');
    expect(await ok('select name=Action Sales')).toContain('gone on to another screen');
  });
});

describe('what a failure says of the page', () => {
  test('a token outside the field is added once, and told', async () => {
    await show(
      `<input onchange="tokens.innerHTML += '<li>' + value; value = ''"><ul id=tokens></ul>`,
    );
    expect(await ok('fill input 加急')).toContain('shows the value beside it');
    expect(await value('tokens.textContent')).toBe('加急');
  });

  test('it is not "as it was" when something else has changed', async () => {
    await show(`<input onchange="value = ''; note.textContent = '已新增一行'"><p id=note></p>`);
    const result = await fails('fill input 青石');
    expect(result).toContain('the page now shows "已新增一行"');
    expect(result).not.toContain('as it was');
  });

  test('a cell that an editor has locked does not stand for the whole editor', async () => {
    await visit('field-editor-cell');
    expect(await fails(`fill '#price' 110`)).toContain('Nothing was changed');
    expect(await ok('read')).toMatch(/Prices hold[^]*95[^]*larger sacks/);
  });

  test('the advice suits the element', async () => {
    await show('<button>保存</button>');
    expect(await fails('fill button x')).toContain('To press it');
  });
});

describe('fill-form stops', () => {
  const t = useAgent(() => ({ confirmWrites: site.host }), { AGENTXIN_PW_DEADLINE_COMMAND: '30' });
  beforeAll(() => t.agent.ok('open'));

  test('at a write that is held', async () => {
    await t.agent.ok(
      `goto ${site.page(`<input id=a onchange="fetch('/save', { method: 'POST', body: value })"><input id=b>`)}`,
    );
    expect(await t.agent.fails(`fill-form '#a' 1 '#b' 2`)).toMatch(
      /APPROVAL_NEEDED[^]*#a: set[^]*Stopped before #b/,
    );
    expect(await t.agent.value('b.value')).toBe('');
  });

  test('before its deadline, and lists what it has set', async () => {
    await t.agent.ok(
      `goto ${site.page(`<form oninput="fetch('/delay?ms=1000')">${'<input>'.repeat(40)}`)}`,
    );
    const pairs = Array.from({ length: 40 }, (_, index) => `'input >> nth=${index}' x`);
    expect(await t.agent.fails(`fill-form ${pairs.join(' ')}`)).toMatch(
      /nth=0: set[^]*Stopped before input >> nth=\d+, since time ran out/,
    );
  });
});
