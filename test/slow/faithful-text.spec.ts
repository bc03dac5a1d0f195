import { writeFileSync } from 'node:fs';
import { linesOf, useCases } from '../support/cases';

const { t, site, ok, fails, value, visit, show } = useCases({
  '/worker.js'(_, response) {
    response.setHeader('content-type', 'text/javascript');
    return `onconnect = ({ ports }) => ports[0].postMessage('worker running')`;
  },
});

describe('text', () => {
  test('struck, inserted and raised words stay apart', async () => {
    await visit('struck-text');
    const markdown = await ok('read');
    for (const words of ['~~Old Boss~~ Bo', '~~32~~ 27', '~~$90~~ $70', '10^3 m^2'])
      expect(markdown).toContain(words);
    expect(await ok('read --csv')).toBe('Item,Amount\nRent,1200^1\nFee,~~50~~40\n');
    expect(await ok('snapshot')).toContain('text: ~~$90~~');
    const result = await show(
      `<a href=#>原价<s>五十</s>四十</a><p>12<span style="vertical-align:top;font-size:60%">99</span>元，共1<ins>0</ins>件`,
    );
    expect(result).toContain('原价~~五十~~四十');
    expect(result).toContain('12^99元，共1++0++件');
  });

  test('a rich editor keeps its lists and emphasis, and a canvas its table', async () => {
    await visit('rich-editor-read');
    expect(await ok('read name=Message')).toBe(
      'Please reply **by Friday**.\n\n- Budget\n- Hiring\n',
    );
    await visit('canvas-fallback-grid');
    expect(await ok('read')).toContain('| North | 120 |');
    expect(await ok('read role=grid --csv')).toBe('Region,Units\nNorth,120\nSouth,80\n');
  });

  test('headings that come again at the foot are no row, though they hold a checkbox', async () => {
    const headings = '<tr><td><input type=checkbox><th>客户<th>金额';
    await show(
      `<table><thead>${headings}<tbody><tr><td><input type=checkbox><td>王芳<td>12<tfoot>${headings}</table>`,
    );
    expect(await ok('read role=table --csv | cat')).toMatch(/^,客户,金额\r?\nfalse,王芳,12\s*$/);
  });

  test('CSV names the cells that it guards, and has a byte-order mark only in a file', async () => {
    await visit('csv-apostrophe');
    expect(await ok('read --csv > /dev/null')).toMatch(/formulas.*: B3, B7\./);
    await show('<table><tr><th>名称<tr><td>茶</table>');
    await ok('read --csv > file.csv && playwright-cli read --csv | cat > piped.csv');
    expect(t.sandbox.read('file.csv')).toBe('\ufeff名称\n茶\n');
    expect(t.sandbox.read('piped.csv')).toBe('名称\n茶\n');
  });

  test('a change deep in Chinese text is shown', async () => {
    await show(
      `<p id=p></p><button onclick="p.textContent = p.textContent.replace('叁', '玖')">改</button><script>p.textContent = '条款'.repeat(900) + '金额叁万元'</script>`,
    );
    expect(await ok('click button')).toContain('金额玖万元');
  });
});

describe('files', () => {
  const textOfPdfIn = (result: string) => ok(`read ${/\/\S+\.pdf/.exec(result)![0]}`);

  test.each([
    ['name="Print page"', 'Account\n'],
    ['#r', 'Receipt 5521\nPaid 418.20 coins\n'],
    ['#w', 'Receipt 5521\nPaid 418.20 coins\n'],
  ])('what %s prints becomes a PDF', async (target, words) => {
    await visit('print');
    expect(await textOfPdfIn(await ok(`click '${target}'`))).toBe(words);
  });

  test('an embedded PDF is saved and named', async () => {
    await visit('pdf-embed');
    expect(await ok('read')).toMatch(/embeds a PDF.*playwright-cli read \/\S+invoice\.pdf/);
  });

  test('a PDF in a standard Chinese encoding is read with no browser, and any other file is refused', async () => {
    const font =
      '/Type/Font/Subtype/Type0/BaseFont/STSong-Light/Encoding/GBK-EUC-H/DescendantFonts[<</Type/Font/Subtype/CIDFontType0/BaseFont/STSong-Light/CIDSystemInfo<</Registry(Adobe)/Ordering(GB1)/Supplement 2>>/FontDescriptor<</FontName/STSong-Light/Flags 6>>>>]';
    const objects = [
      '<</Type/Catalog/Pages 2 0 R>>',
      '<</Type/Pages/Kids[3 0 R]/Count 1>>',
      `<</Type/Page/Parent 2 0 R/MediaBox[0 0 99 99]/Contents 4 0 R/Resources<</Font<</F<<${font}>>>>>>>>`,
      '<</Length 35>>stream\nBT /F 9 Tf 9 9 Td <B7A2C6B1> Tj ET\nendstream',
    ];
    writeFileSync(
      t.sandbox.path('发票.pdf'),
      `%PDF-1.4\n${objects.map((each, at) => `${at + 1} 0 obj\n${each}\nendobj\n`).join('')}trailer<</Root 1 0 R>>`,
    );
    writeFileSync(t.sandbox.path('page.pdf'), '<html>');
    expect(await t.host.agent(t.sandbox).ok('read 发票.pdf')).toBe('发票\n');
    expect(await fails('read page.pdf')).toContain('was not read');
    expect(await fails('read none.pdf')).toContain('There is no file');
  });

  test("the browser's file dialogs are a download and a chooser, and a zone takes a drop", async () => {
    writeFileSync(t.sandbox.path('收据.txt'), '418');
    await visit('save-file-picker');
    const [, file] = /Downloaded file rows.csv to "(.*)"/.exec(await ok('click button'))!;
    expect(await t.agent.sh(`cat ${file}`)).toBe('a,b\n1,2\n');
    await show(
      `<button onclick="showOpenFilePicker().then(async ([handle]) => (textContent = await (await handle.getFile()).text()))">打开</button>`,
    );
    await ok('click button');
    expect(await ok('upload 收据.txt')).toContain('button "418"');
    await visit('drop-zone');
    expect(await fails('upload 收据.txt')).toContain('playwright-cli fill-form <target>');
    expect(await ok(`fill-form '#zone' 收据.txt`)).toContain('收据.txt, 3 bytes');
  });
});

describe('what an action reports', () => {
  test('a menu that has opened comes first and whole', async () => {
    await visit('submenu-digest');
    await ok('click name=Start --quiet');
    const lines = (await ok('click name=Paragraph'))
      .split('\n')
      .filter((line) => line.includes('button "'));
    expect(lines.slice(0, 11).map((line) => /Format (\d+)/.exec(line)?.[1])).toEqual(
      Array.from({ length: 11 }, (_, index) => `${index}`),
    );
  });

  test('shortened output nests truly, and prints a cell once', async () => {
    const page = linesOf(await visit('false-nesting'), 'Page content');
    expect(page.slice(2, 8).map((line) => line.search(/\S/))).toEqual([0, 2, 2, 0, 2, 2]);
    const changes = linesOf(await ok('click button'), 'Changes');
    expect(changes.slice(0, 3)).toEqual([
      '+ row: £1 | £2 | £3 | £4 | £5 | £6 | £7',
      '  + link "£1"',
      '  + link "£2"',
    ]);
  });

  test('the shapes and coloured words of a drawing are listed', async () => {
    expect(await visit('marks-in-clickable-drawing')).toContain('green circle');
    expect(await ok(`click '#plan' --at=200,40`)).toContain('orange circle');
    expect(await visit('shapes-dropped-silently')).toContain('red rect');
    expect(await visit('drawing-text-colour')).toContain('[hint="green text"]: B2');
  });

  test('a drag says what it moved or selected', async () => {
    await visit('reorder-past-middle');
    expect(await ok(`drag 'text=Mill Lane' 'text=Quay Street'`)).toContain(
      'from place 2 to place 3 of 5',
    );
    expect(await ok(`drag 'text=Station Yard' text=Depot`)).toContain(
      'from place 5 to place 1 of 5',
    );
    await visit('move-not-reported');
    expect(await ok(`drag text=Priya 'text=Window table'`)).toMatch(
      /Moved .*"Priya".*lies on .*"Window table"/,
    );
    await visit('drag-selects-text');
    expect(await ok('drag 20,30 400,30')).toContain('Selected the text "Rent falls due');
  });

  test('a smooth scroll is waited for', async () => {
    await visit('smooth');
    expect(await ok(`click '#j'`)).toContain('listitem');
    expect(await value('scrollY')).toBeGreaterThan(8_000);
  });

  test("a shared worker's script and a removed frame's request are not pending", async () => {
    expect(await visit('shared-worker')).not.toContain('pending');
    await show(
      `<button onclick="const frame = document.createElement('iframe'); frame.src = '/never'; after(frame); setTimeout(() => frame.remove(), 200)">Go</button>`,
    );
    expect(await ok('click button')).not.toContain('pending');
  });

  test('a request that has outlasted a wait is named, and not waited for again', async () => {
    await show(
      `<button onclick="fetch('/stalled'); setTimeout(() => (title = Number(title) + 1), 2500)">Go</button>`,
    );
    expect(await ok('click button')).toContain('Still pending');
    expect(
      await ok(
        'click button && playwright-cli --raw eval "document.querySelector(\'button\').title"',
      ),
    ).toMatch(/Still pending: GET \S+stalled[^]*"1"/);
    site.release();
  });

  test('--quiet works on every verb, and `query` takes every target', async () => {
    await show('<p class=a>甲<p class=a>乙');
    for (const words of ['snapshot', 'status', 'tab-list', 'list'])
      expect(await ok(`${words} --quiet && echo ok`)).toBe('ok\n');
    expect(linesOf(await ok('query .a'), 'Result')).toEqual(['- paragraph: 甲', '- paragraph: 乙']);
    expect(await ok('query 12,22')).toContain('甲');
  });
});
