import { readFileSync } from 'node:fs';
import { linesOf, useCases } from './support/cases';
import { refIn } from './support/platform';

const { site, ok, fails, value, visit, show } = useCases({
  '/pad': `<body style="margin:0"><div id=pad style="margin:100px;width:400px;height:300px"
    onclick="top.document.title = [event.offsetX, event.offsetY]"></div>`,
});

describe('points', () => {
  test('a point in the viewport, or in a target', async () => {
    await visit('pad');
    await ok('click 300,200');
    expect(await value('document.title')).toBe('200,100');
    await ok(`click '#pad' --at='20, 10'`);
    expect(await value('document.title')).toBe('20,10');
    expect(await value('(element) => element.id', '300,200')).toBe('pad');
    expect(await fails('click 3000,2')).toContain('1280 by 720');
    expect(await fails(`click '#pad' --at=500,1`)).toContain('400 by 300');
    expect(await fails(`click '#pad' --at=left`)).toContain('--at=100,20');
  });

  test('a point in a frame', async () => {
    await show(
      `<body style="margin:0"><iframe src=/pad style="margin:50px;border:0" width=600 height=500></iframe>`,
    );
    await ok('click 300,200');
    expect(await value('document.title')).toBe('150,50');
  });
});

describe('clicks', () => {
  test('the page sees the same trusted events as from Playwright', async () => {
    const html = `<button>Go</button><script>window.seen = [];
      for (const type of 'pointerover pointermove pointerdown mousedown focusin pointerup mouseup click'.split(' '))
        document.querySelector('button').addEventListener(type, (event) => seen.push([type, event.isTrusted, event.detail, event.buttons]))</script>`;
    const eventsOf = async (command: string) => {
      await ok('mousemove 500 500');
      await show(html);
      await ok(command);
      return value('seen');
    };
    const ours = await eventsOf('click button');
    expect(ours).toHaveLength(8);
    expect(ours).toEqual(await eventsOf(`run-code 'page => page.click("button")'`));
  });

  test('what slips under the pointer at the last moment is not pressed', async () => {
    await show(`<button id=a onmouseover="b.hidden = false">Keep</button>
      <button id=b hidden style="position:fixed;inset:0;width:100%" onmousedown="document.title = 'deleted'">Delete</button>`);
    expect(await fails(`click '#a'`)).toMatch(/covered by button "Delete" \[ref=/);
    expect(await value('document.title')).toBe('');
  });

  test.each([
    ['swallows', 'event.stopImmediatePropagation()'],
    ['repeats', `event.isTrusted && document.body.dispatchEvent(new PointerEvent('pointerdown'))`],
  ])('a page that %s the press is clicked once, and guarded no longer', async (_, listener) => {
    await show(`<script>addEventListener('pointerdown', (event) => ${listener}, true)</script>
      <button id=a onclick="document.title += 'a'">A</button>
      <button style="position:fixed;inset:200px" onclick="document.title += 'b'">B</button>`);
    await ok(`click '#a'`);
    await ok(`run-code 'page => page.mouse.click(300, 300)'`);
    expect(await value('document.title')).toBe('ab');
  });

  test('a wrong button or modifier clicks nothing', async () => {
    await show(`<button onmousedown="document.title = 'pressed'">Go</button>`);
    expect(await fails('click button lefft')).toContain('"left"|"right"|"middle"');
    expect(await fails('dblclick button --modifiers=Shfit')).toContain('"Shift"');
    expect(await value('document.title')).toBe('');
  });

  test('a trace shows clicks, fills and choices as actions on their elements', async () => {
    await show('<input><select><option>tea<option>coffee</select><button>Go</button>');
    await ok('tracing-start');
    for (const words of ['fill input Ada', 'select select coffee', 'click button']) await ok(words);
    const [, file] = /\((.*\.trace)\)/.exec(await ok('tracing-stop'))!;
    const entries = readFileSync(file, 'utf8')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    const actions = entries.filter((entry) => entry.type === 'before' && entry.class === 'Frame');
    expect(actions.map(({ method }) => method)).toEqual(
      expect.arrayContaining(['fill', 'selectOption', 'click']),
    );
  });

  test('a covered target names its cover and a way forward', async () => {
    await visit('drag');
    const error = await fails(`click '#rug'`);
    expect(error).toMatch(/covered by generic "Desk" \[ref=\w+\]/);
    await ok(/`playwright-cli (.*)`/.exec(error)![1]);

    await show(
      `<iframe src=/pad></iframe><div role=dialog aria-label=Cookies style="position:fixed;inset:0"><button>Accept</button></div>`,
    );
    const covered = await fails(`click "frameLocator('iframe').locator('#pad')"`);
    expect(await ok(/run: playwright-cli (.*)/.exec(covered)![1])).toContain('button "Accept"');
  });

  test.each([
    ['is disabled', '<button disabled>Go</button>'],
    ['is hidden', '<button hidden>Go</button>'],
    [
      'was not clicked',
      '<style>@keyframes m { to { margin-left: 600px } }</style><button style="animation: m 1s infinite">Go</button>',
    ],
  ])('a target that %s gives no raw timeout', async (words, html) => {
    await show(html);
    const error = await fails('click button --timeout=500');
    expect(error).toContain(words);
    expect(error).not.toMatch(/Timeout|Call log/);
  });

  test('a control that appears on hover is hovered first', async () => {
    await visit('hover-offscreen');
    expect(await ok(`click 'role=button name="Archive"'`)).toContain('Archived');

    const row = (name: string) => `<li>${name} <button onclick="parentNode.remove()">Drop</button>`;
    const list = (...names: string[]) =>
      `<style>li:not(:hover) button { display: none }</style><ul style="margin-top:300px">${names.map(row).join('')}</ul>`;
    await show(list('Milk'));
    expect(await ok(`click 'role=button name="Drop"'`)).toMatch(/removed list.*Milk/);
    await ok('mousemove 0 0');
    await show(list('Milk', 'Tea'));
    expect(await fails(`click 'role=button name="Drop"'`)).toMatch(/hover[^]*"Milk"[^]*"Tea"/);
    expect(await ok(`click 'li:last-child button'`)).toMatch(/removed listitem.*Tea/);
  });
});

test('a menu within a menu is opened by hovering', async () => {
  await show(
    '<style>li:not(:hover) > ul { display: none }</style><ul style="margin-top:400px"><li>File<ul><li>Export<ul><li><a href=#pdf>PDF</a></ul></ul></ul>',
  );
  expect(await ok(`click 'role=link name=PDF'`)).toMatch(/Page URL: .*#pdf/);
});

describe('drag', () => {
  test('works with a library that follows the pointer', async () => {
    await visit('pointer-drag');
    expect(await ok(`drag '#card' 'role=region name="Done"'`)).toContain('moved to region "Done"');
    expect(await ok(`drag '#card' 100,200`)).toContain('moved to region "To do"');
  });

  test('--by moves by pixels', async () => {
    await visit('drag');
    expect(await ok(`drag '#desk' --by=100,0`)).toContain('Desk at 120');
    expect(await ok(`drag '#desk' --by=-30,0`)).toContain('Desk at 90');
  });

  test('says so when nothing moved', async () => {
    await visit('pointer-drag');
    expect(await fails(`drag '#card' role=heading`)).toContain('nothing moved');
  });
});

describe('scroll', () => {
  test('--within scrolls that pane, and the result names it', async () => {
    await visit('two-panes');
    const result = await ok('scroll down --within=role=navigation');
    expect(linesOf(result, 'Result')).toEqual([
      'Scrolled to 576 of 7280 px in navigation "Chats".',
    ]);
    expect(result).toContain('Chat 20');
    expect(await ok('scroll down')).toContain('in main "Thread"');
    expect(await ok(`scroll top --within=${refIn(result, 'Chat 20')}`)).toContain('to 0 of 7280');
  });

  test('over a canvas, the wheel turns', async () => {
    await visit('canvas-grid');
    expect(await ok('scroll down')).toMatch(/wheel was turned \d+ px over canvas/);
    expect(await value('top_')).toBeGreaterThan(0);
  });

  test('a frame that fills the page is scrolled', async () => {
    await show(`<!doctype html><iframe src="${site.url}/tall" height=600></iframe>`);
    expect(await ok('scroll down')).toMatch(/Scrolled to 480 of \d+ px in iframe/);
  });
});
