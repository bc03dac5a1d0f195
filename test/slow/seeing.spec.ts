import { linesOf, useCases } from '../support/cases';
import { refIn } from '../support/platform';
import { eventually } from '../support/processes';

const { site, ok, fails, value, visit, show } = useCases();
const content = async (name: string) => linesOf(await visit(name), 'Page content');
const changes = async (words: string) => linesOf(await ok(words), 'Changes');
const result = async (words: string) => linesOf(await ok(words), 'Result');

describe('values', () => {
  test.each([
    ['field-values', ['- textbox "Motto": Fair winds', '- combobox: ""']],
    ['editable-textbox', ['- textbox "Title": Spring plan', '- textbox "Item": Paint the hull']],
    ['whitespace', ['- textbox "Phrase": "blue  heron "']],
    ['pre-whitespace', ['- generic: "name   in   out\\nAda     5\\nBo           7"']],
    ['time-input', ['- textbox "Wake at" [type=time]', '- textbox "On" [type=date]']],
    ['slider', ['- slider "Max price": "100"']],
  ])('%s', async (name, lines) => {
    expect(await content(name)).toEqual(expect.arrayContaining(lines));
  });

  test("`find` searches an editor's text", async () => {
    await visit('editable-textbox');
    expect(await ok('find hull')).toContain('Paint the hull');
  });

  test('a value that a script set without a mutation is current', async () => {
    await show(
      '<input id=a aria-label=A><script>fetch("/stalled").then(() => { a.value = "late"; fetch("/set") })</script>',
    );
    site.release();
    await eventually(() => site.requests.includes('GET /set'));
    expect(await result('query role=textbox')).toEqual(['- textbox "A": late']);
  });

  test('a password is masked, in the name of its cell too', async () => {
    const page = await show(
      '<table><tr><td>Key <input id=k type=password></table><script>k.value = `hunter` + 22</script>',
    );
    for (const text of [
      page,
      await ok('snapshot'),
      await ok('read'),
      await ok('query role=cell'),
    ]) {
      expect(text).toContain('*');
      expect(text).not.toContain('hunter22');
    }
  });
});

describe('what a person can use', () => {
  test('icons have refs and hints, and are found by them', async () => {
    await visit('icons');
    const hints = (await ok('snapshot --interactive-only')).matchAll(/\[ref=\w+\].*hint="(.*?)"/g);
    expect([...hints].map(([, hint]) => hint).join()).toBe(
      'go-back,print,archive,flag,upvote,bookmark',
    );
    expect(await changes(`click 'name~="archive"'`)).toEqual(['~ paragraph: Did archive']);
  });

  test('glyphs and pictures are no obstacle to a name', async () => {
    expect(await content('icon-names')).toContain('- button [hint="open-debug, i-bug"]');
    await ok(`click 'role=button name="Rename"'`);
    expect(await ok(`click 'role=link name="Import"'`)).toMatch(/Page URL: .*#x/);
  });

  test('shapes have a ref, a shape and a colour', async () => {
    await visit('shapes');
    const snapshot = await ok('snapshot');
    expect(snapshot).toMatch(/ref=.*hint="orange polygon \(triangle\)"/);
    expect(await ok(`click ${refIn(snapshot, 'red circle')}`)).toContain('Picked red');
    expect(await ok(`click ${refIn(snapshot, 'navy box')}`)).toContain('Picked navy');
  });

  test('a word with a listener, and a focusable element, are interactive', async () => {
    const page =
      await show(`<p>Pick <span id=w>this</span> word</p><div tabindex=0>Panel</div><p id=o></p>
      <script>w.addEventListener('click', () => o.textContent = 'picked')</script>`);
    expect(await result('snapshot --interactive-only')).toEqual([
      '- generic [clickable]: this',
      '- generic [focusable]: Panel',
    ]);
    expect(await ok(`click ${refIn(page, '[clickable]')}`)).toContain('picked');
  });

  test('a nameless control names its column', async () => {
    await visit('unnamed-cells');
    const columns = (await ok('query role=checkbox')).match(/(?<=column=")\w+/g);
    expect(columns).toEqual(['Optional', 'Unique', 'Optional', 'Unique']);
  });

  test('a state that is kept in a class', async () => {
    await visit('state');
    expect(await changes(`click 'role=button name="Small"'`)).toEqual([
      '~ button "Small" [class=selected]',
      '~ button "Large"',
    ]);
  });
});

describe('what cannot be seen or read', () => {
  test('a canvas has a ref, and the advice to take a screenshot', async () => {
    expect(await visit('canvas-grid')).toMatch(/- canvas \[ref=(\w+)\][^]*\(\1\).*screenshot/);
  });

  test('a closed shadow root is named', async () => {
    expect(await visit('closed-shadow')).toMatch(/\[unreadable\][^]*could not be read/);
  });

  test('invisible text is marked wherever it is shown', async () => {
    const page = await visit('hidden-text');
    expect(page).not.toMatch(/HIDDEN-1|^### Notes/m);
    expect(page).toMatch(/paragraph \[ref=\w+\]: "Price/);
    for (const text of [
      page,
      await ok('snapshot'),
      await ok(`query 'name~=HIDDEN'`),
      await ok('read'),
    ]) {
      const lines = text.split('\n').filter((line) => /HIDDEN-[2-5]/.test(line));
      expect(lines).toEqual(Array(4).fill(expect.stringContaining('[unseen]')));
    }
  });

  test('a page that forbids scripts is read and used, with no errors of ours', async () => {
    expect(await content('time-input?csp')).toContain('- textbox "Wake at" [type=time]');
    expect(await ok(`fill 'role=textbox name="Wake at"' 07:30`)).toContain('07:30');
    await ok('click role=heading');
    expect(await ok('console')).toContain('Total messages: 0');
  });

  test.each([
    ['<ul><li>x', 29],
    ['<div>x', 100],
    ['<b>x<i>', 400],
  ])('%s nested %d times', async (level, depth) => {
    await show(
      `<button onclick="this.textContent = 'Done'">Go</button>${level.repeat(depth)}bottom`,
    );
    expect(await changes('click role=button')).toEqual(['~ button "Done"']);
    expect(await ok('read | tail -n 3')).toContain('bottom');
  });
});

describe('text', () => {
  test('matches across inline markup', async () => {
    await visit('sentence-across-inline');
    const line = '- paragraph: If mode is not off, the pump starts at dawn.';
    expect(await result(`query 'name~="is not off, the pump"'`)).toEqual([line]);
    expect(await result(`find 'is not off, the pump'`)).toContain(line);
  });

  test('`query` lists every kind of match', async () => {
    await show('<h2>Export</h2><p>You can export it.</p><button>Export</button>');
    expect(await result('query name~=export')).toHaveLength(3);
  });

  test('a text target acts on its own words, never on a neighbour', async () => {
    await visit('text-target');
    expect(await changes(`click 'name~="Get the report"'`)).toEqual(['~ status: Report sent']);
    await show(
      `<div style="width:300px" onclick="document.title = event.target.localName">Tiny <button style="width:250px">Delete</button></div>`,
    );
    await ok('click name=Tiny');
    expect(await value('document.title')).toBe('div');
  });
});

describe('the summary after a navigation', () => {
  test('starts with the outcome, keeps Save, and says what it left out', async () => {
    const lines = await content('outcome');
    expect(lines[0]).toBe('- paragraph: Preferences saved.');
    expect(lines).toContain('- button "Save"');
    expect(lines.at(-1)).toMatch(/Left out: \d+ controls, \d+ fields.*snapshot/);
  });

  test('keeps every cell of a row, and the pager', async () => {
    const row = '- row: [ ] | Order 2 Edit Copy Archive Print | Customer 2 | 15.00';
    expect(await content('table-data')).toEqual(
      expect.arrayContaining([row, '- link "Next page"']),
    );
    expect(await result('query role=row')).toContain(row);
  });

  test('shows code rather than its line numbers', async () => {
    const lines = await content('gutter-numbers');
    expect(lines[0]).toContain('tide_1 = measure(buoy, 0)\\ntide_2');
    expect(await ok('scroll bottom')).toContain('tide_341 = ');
  });
});

describe('changes', () => {
  test("a calendar's arrows survive its days", async () => {
    await visit('datepicker');
    const calendar = await ok(`click '#day'`);
    expect(await ok(`click ${refIn(calendar, '"Later"')}`)).toContain('Jul 2031');
  });

  test('only what is gone is removed', async () => {
    await visit('changes-wrapper');
    expect(await changes(`click '#f'`)).toEqual(['+ button "Mint"', '+ button "Lemon"']);
    expect(await changes(`click '#mint'`)).toEqual([
      '~ textbox "Flavour": Mint',
      '- removed button "Mint"',
      '- removed button "Lemon"',
    ]);
  });

  test('filling one field is one change, in a row too', async () => {
    await show(
      '<table><tr><td>Tea<td><label>Count <input></label><td><button>Add</button></table>',
    );
    expect(await changes('fill role=textbox 3')).toEqual(['~ textbox "Count": "3"']);
  });

  test('each alert is reported once, whenever it came and went', async () => {
    await visit('toast');
    const results = [
      await ok('click name=Save'),
      await ok('click name=Sync'),
      await ok('click name=Export'),
    ];
    await eventually(() => site.requests.filter((each) => each === 'POST /gone').length === 3);
    results.push(await ok('query role=heading'), await ok('click role=heading'));
    expect(results.join('').match(/name is taken|quota reached|disk full/g)).toEqual([
      'name is taken',
      'quota reached',
      'disk full',
    ]);
  });

  test('--quiet prints nothing, and the next result covers its step', async () => {
    await visit('whitespace');
    expect(await ok(`fill '#dst' hi --quiet; echo end`)).toBe('end\n');
    expect(await changes('click role=button')).toEqual([
      '~ textbox "Copy": hi',
      '~ paragraph: Different',
    ]);
    expect(await fails('click name=Nothing --quiet')).toContain('No element matches');
  });
});

describe('a large page', () => {
  test.each([2_000, 20_000])('has refs, queries and changes on %d rows', async (count) => {
    const last = count - 1;
    expect(await visit(`rows?n=${count}`)).toMatch(/textbox "Search" \[ref=[^]*Left out/);
    const found = await ok(`query 'role=row name~="Order ${last}"'`);
    expect(await changes(`click ${refIn(found, `button "Ship ${last}"`)}`)).toEqual([
      `~ status: "Done: Ship ${last}"`,
    ]);
    expect(await changes(`click 'role=button name="Ship 1234"'`)).toEqual([
      '~ status: "Done: Ship 1234"',
    ]);
    expect(await fails('click role=button')).toContain(`${count} elements match`);
    expect(await ok(`eval 'document.querySelectorAll("tr")[900].remove()'`)).toMatch(
      /removed.*Order 900/,
    );
  });
});

describe('what real applications are like', () => {
  test('a page that arrived behind a dialog is shown when the dialog closes', async () => {
    await show(
      `<h1>Inbox</h1><dialog id=d><button onclick="d.close()">Close</button></dialog><script>d.showModal()</script>`,
    );
    expect(linesOf(await ok('click role=button'), 'Page content')).toEqual([
      '- heading "Inbox" [level=1]',
    ]);
  });

  test('the same link above and below a list is one target, but a script link is not', async () => {
    await show(
      '<a href=/whoami>Next</a><a href=#>Edit</a><p>List</p><a href=/whoami>Next</a><a href=#>Edit</a>',
    );
    expect(await fails('click name=Edit')).toContain('2 elements match');
    expect(await ok('click name=Next')).toContain('I am nobody');
  });

  test('an empty drawing has a ref, and `drag` means the draggable one of two namesakes', async () => {
    const page = await show(`<h2>Pump</h2><p draggable=true>Pump</p>
      <svg width=900 height=500 ondragover="event.preventDefault()" ondrop="event.preventDefault(); this.after('Placed')"></svg>`);
    expect(await ok(`drag name=Pump ${refIn(page, 'hint="drawing"')}`)).toContain('Placed');
  });

  test('headings that a table repeats at its foot are no row of its CSV', async () => {
    await show('<table><thead><tr><th>A<th>B<tbody><tr><td>1<td>2<tfoot><tr><th>A<th>B</table>');
    expect(await ok('read --csv')).toBe('A,B\n1,2\n');
  });
});
