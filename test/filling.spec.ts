import { linesOf, useCases } from './support/cases';

const { t, site, ok, fails, value, visit, show } = useCases({}, () => ({
  secrets: [{ name: 'pin', value: 'secret-7731', origins: '127.0.0.1' }],
}));

describe('a field is read back', () => {
  test('a form whose values were cut or changed is not sent', async () => {
    await visit('fill-cut');
    const text = await fails('fill-form name=Reference INV-2027-00451 name=Amount 250 --submit');
    expect(text).toMatch(/not submitted[^]*kept "INV-2027-0"[^]*at most 10[^]*kept "2.50"/);
    expect(await fails('fill name=Amount 250 --submit')).toContain('Enter was not pressed');
    expect(await value('window.sent')).toBeUndefined();
  });

  test.each([
    ['a timer', `oninput="setTimeout(() => (this.value = 'old'), 300)"`],
    ['leaving it', `onblur="this.value = 'old'"`],
    ['its change event', `onchange="this.value = 'old'"`],
    ['drawing it anew', `oninput="this.outerHTML = '<input id=a value=old>'"`],
  ])('a value that is reverted by %s is not sent', async (_, handler) => {
    await show(`<form onsubmit="window.sent = true; return false"><input id=a ${handler}></form>`);
    expect(await fails(`fill '#a' new --submit`)).toContain('kept "old", not "new"');
    expect(await value('window.sent')).toBeUndefined();
  });

  test('a value that the page corrects on Enter is told', async () => {
    await show(
      '<input type=number onkeydown="if (event.which === 13) value = Math.min(value, 10)">',
    );
    expect(await ok('fill input 50 --submit')).toContain('changed after Enter. It kept "10"');
  });

  test('mere formatting is a success that shows the stored value', async () => {
    await show(`<input oninput="value = value.replace(/(\\d{4})(?=\\d)/g, '$1 ')">`);
    expect(await ok('fill input 4111111111111111')).toContain('stores it as "4111 1111 1111 1111"');
  });

  test('a code that the page spreads over several boxes is whole', async () => {
    await show(
      `<p oninput="[...event.target.value].forEach((digit, at) => (children[at].value = digit))">${'<input>'.repeat(4)}`,
    );
    await ok(`fill 'input >> nth=0' 4711`);
    expect(await value(`document.querySelectorAll('input')[3].value`)).toBe('1');
  });

  test('a secret and a password are compared without being shown', async () => {
    await show('<input id=a maxlength=8><input id=b type=password maxlength=4>');
    const texts = [await fails(`fill '#a' --secret=pin`), await fails(`fill '#b' 123456`)];
    for (const text of texts) expect(text).toContain('did not keep what was typed');
    expect(texts[0]).not.toContain('secret-7');
    expect(linesOf(texts[1], 'Error').join()).not.toContain('1234');
  });

  test('a checkbox or a select that the page sets back is a failure', async () => {
    await show(
      `<input type=checkbox onclick="return false"><select onchange="selectedIndex = 0"><option>A<option>B</select>`,
    );
    expect(await fails('check input')).toContain('still unchecked');
    expect(await fails('select select B')).toContain('changed it to "A"');
  });
});

describe('editors', () => {
  test('one that keeps its text outside its field holds only the new text', async () => {
    await visit('proxy-textarea-editor');
    await ok(`fill role=textbox 'count boats'`);
    expect(await ok('click role=button')).toMatch(/Ran: count boats"?\n/);
  });

  test('a line is replaced alone, and the whole exactly', async () => {
    await visit('fill-line-wipes-editor');
    expect(await ok(`fill 'name~="area = width + height"' x`)).toContain(
      '"width = 3\\nheight = 4\\nx"',
    );
    expect(await ok(`fill role=textbox $'a <b>\\n  b (\\n\\nc'`)).toContain(
      '"a <b>\\n  b (\\n\\nc"',
    );
  });

  test.each([
    '<div contenteditable>one<br>two<br>three</div>',
    '<textarea>one\ntwo\nthree</textarea>',
  ])('a line of %j that is no element is refused', async (html) => {
    await show(html);
    expect(await fails('fill name~=two x')).toMatch(/only a part[^]*playwright-cli fill \w+/);
    expect(await ok('read')).toMatch(/one\s+two\s+three/);
  });

  test('a plain editor takes 2,000 lines', async () => {
    await show('<div id=a contenteditable>old</div>');
    await ok(`fill '#a' "$(seq 2000)" --quiet`);
    expect(await value(`a.innerText.split('\\n').length`)).toBe(2000);
  });

  test('a text area takes 2,000 lines', async () => {
    await show(`<textarea id=a oninput="document.title = value.split('\\n').length"></textarea>`);
    await ok(`fill '#a' "$(seq 2000)" --quiet`);
    expect(await value('document.title')).toBe('2000');
  });
});

describe('other fields', () => {
  test('one that listens only for keys gets them', async () => {
    await visit('key-input');
    expect(await ok(`fill '#k' A17 --submit`)).toContain('Scanned [A17]');
    await show('<input><script>document.onkeydown = ({ key }) => (document.title += key)</script>');
    await ok('fill input ab');
    expect(await value('document.title')).toBe('ab');
  });

  test('a date in the wrong form is refused with the right one', async () => {
    await visit('time-input');
    await ok(`fill '[type=date]' ' 2031-03-04 '`);
    expect(await fails(`fill '[type=date]' 03/04/2031`)).toContain('YYYY-MM-DD');
    expect(await fails(`fill '[type=time]' 5pm`)).toContain('HH:MM');
    expect(await value(`document.querySelector('[type=date]').value`)).toBe('2031-03-04');
  });

  test('a drawn slider takes a value by its keys, or else by the pointer', async () => {
    await visit('slider');
    const slider = `'role=slider name="Max price"'`;
    expect(await ok(`fill ${slider} 300`)).toMatch(/~ slider "Max price".*"300"/);
    expect(await fails(`fill ${slider} 304`)).toContain('The nearest was 300');
    expect(await fails(`fill ${slider} 900`)).toContain('from 0 to 500');
    await value(
      'void (k.onkeydown = null, t.onpointermove = (event) => event.buttons && t.onpointerdown(event), onpointermove = t.onpointermove)',
    );
    expect(await ok(`fill ${slider} 420`)).toContain('"420"');
  });

  test('a drawn spin button takes a value', async () => {
    await show(
      `<div role=spinbutton tabindex=0 aria-valuenow=1 onkeydown="ariaValueNow -= { ArrowUp: -1, ArrowDown: 1 }[event.key] ?? 0">Guests</div>`,
    );
    expect(await ok('fill role=spinbutton 40')).toContain('"40"');
  });

  test("`select` keeps to its target's list, and a value tells like labels apart", async () => {
    await visit('choices');
    expect(await fails(`select '#to' Paris`)).toContain('No option "Paris". Options: "Rome"');
    expect(await ok(`select '#to' Rome`)).toContain('To Rome');
    await ok(`fill-form '#city' MA`);
    expect(await fails(`select '#city' --label=Springfield`)).toContain('"IL", "MA"');
    expect(await value('city.value')).toBe('MA');
  });

  test('a field in a frame is filled and read back', async () => {
    await show(`<iframe src="${site.url}/fill-cut" height=300></iframe>`);
    expect(await fails('fill name=Amount 250')).toContain('kept "2.50"');
    expect(await t.agent.ok('fill name=Reference A-1')).toContain(': A-1');
  });
});

test('a date is taken by a picker that notices its text only while it is open', async () => {
  await show(`<span style="display:inline-block;border:1px solid;padding:4px">
      <input aria-label=日期 style="border:0" onclick="sheet.hidden = false" oninput=""
        onkeydown="if (event.key === 'Enter') { window.held = value; sheet.hidden = true }"></span>
    <ul id=sheet hidden style="position:absolute;background:#eee"><li onclick="">今天</ul>
    <script>window.held = '';
      addEventListener('mousedown', ({ target }) => {
        if (sheet.hidden || target.matches('input')) return;
        sheet.hidden = true;
        document.querySelector('input').value = held;
      })</script>`);
  await ok('fill name=日期 2031-03-04');
  expect(await value('held')).toBe('2031-03-04');
});

test.each(['fill input 青石', 'type 青石'])(
  '`%s` sends the events of an input method',
  async (words) => {
    await show(`<input autofocus><script>window.heard = [];
    for (const type of ['keydown', 'compositionstart', 'compositionend', 'keyup'])
      addEventListener(type, ({ data, key }) => heard.push(type + ' ' + (data ?? key)))</script>`);
    await ok(words);
    expect(await value('heard')).toEqual([
      'keydown Process',
      'compositionstart ',
      'compositionend 青石',
      'keyup Process',
    ]);
  },
);
