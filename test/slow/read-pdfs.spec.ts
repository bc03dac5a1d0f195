import { readFileSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import Papa from 'papaparse';
import { useCases } from '../support/cases';

const { t, ok, fails, show } = useCases({}, () => ({
  secrets: [{ name: 'bank', value: '口令 hunter2', origins: '127.0.0.1' }],
}));
const fixture = (name: string) => resolve('test/fixtures/files', `${name}.pdf`);
const rowsOf = async (path: string) => Papa.parse((await ok(`read ${path} --csv`)).trim()).data;
async function printed(html: string) {
  await show(html);
  await ok('pdf --filename=printed.pdf');
  return 'printed.pdf';
}

describe('a table that Chromium printed', () => {
  const WRAPPED = 'Transfer to a supplier whose name is long enough to wrap over several lines';
  const rows = Array.from({ length: 50 }, (_, row) => [
    `0${(row % 9) + 1} May`,
    [WRAPPED, `Transfer ${row}`, '房租'][row % 3],
    row % 2 ? '' : `${row}.50`,
    row % 2 ? `1,${100 + row}.00` : '',
  ]);
  const body = rows.map((cells) => `<tr><td>${cells.join('<td>')}`).join('');

  test.each([
    ['no lines', 'td:first-child { white-space: nowrap }'],
    ['a grid', 'table { border-collapse: collapse } td, th { border: 1px solid; padding: 6px }'],
    [
      'lines between rows',
      'td, th { border-bottom: 1px solid; padding: 10px; vertical-align: top }',
    ],
  ])('with %s keeps its empty and wrapped cells over pages', async (_, css) => {
    const path =
      await printed(`<style>table { width: 500px } td:nth-child(n+3) { text-align: right } ${css}</style>
      <h1>Statement</h1><table><thead><tr><th>Date<th>Item<th>Paid in<th>Paid out</thead>${body}</table><p>The end.`);
    expect(await rowsOf(path)).toEqual([['Date', 'Item', 'Paid in', 'Paid out'], ...rows]);
  });

  test('stands in the text as a table, and a footnote is no digit', async () => {
    const path =
      await printed(`<table><tr><th>Item<th>Paid in<th>Paid out<tr><td>Refund<td>250.00<td>
      <tr><td>Fee<td><td>120<sup>1</sup></table><p><sup>1</sup> Estimate`);
    expect(await ok(`read ${path}`)).toBe(
      '| Item | Paid in | Paid out |\n| - | - | - |\n| Refund | 250.00 | |\n| Fee | | 120^1 |\n\n1 Estimate\n',
    );
  });
});

test('two columns of prose stay in order, and are no table', async () => {
  const sentences = Array.from(
    { length: 14 },
    (_, at) => `Sentence ${at} runs on for a few more words.`,
  );
  const path = await printed(
    `<div style="columns: 2; text-align: justify">${sentences.join(' ')}</div>`,
  );
  expect((await ok(`read ${path}`)).trim().replaceAll('\n', ' ')).toBe(sentences.join(' '));
  expect(await fails(`read ${path} --csv`)).toContain('There is no table');
});

test.each(['ruled', 'unruled'])(
  "ReportLab's %s table is joined over pages, without their footers",
  async (name) => {
    const rows = await rowsOf(fixture(`reportlab-${name}`));
    expect(rows).toHaveLength(61);
    expect(rows[0]).toEqual(['Date', 'Item', 'Debit', 'Credit']);
    expect(rows[56]).toEqual([
      '2024-05-01',
      'Transfer 56 to the account of a supplier with a long name',
      '',
      '56.25',
    ]);
  },
);

test.each([
  ['reportlab-rotated', 'Item,Debit,Credit\nCash,1200.50,\nSales,,980.25\n'],
  [
    'libreoffice-calc',
    'Item,Qty,Unit,Debit,Credit\nBolt,12,box of ten,1200.5,\n螺母,3,个,,980.25\nWasher,100,bag,7,\n',
  ],
])('the table of %s is read', async (name, csv) => {
  expect(await ok(`read ${fixture(name)} --csv`)).toBe(csv);
});

test('a table in doubt gives no CSV, and one of several must be chosen', async () => {
  expect(await fails(`read ${fixture('reportlab-doubt')} --csv`)).toContain(
    'lies across two columns',
  );
  const two = fixture('reportlab-two-tables');
  expect(await fails(`read ${two} --csv`)).toContain('--table=2: page 1, 1 row, "Code | Rate"');
  expect(await ok(`read ${two} --csv --table=2 2>/dev/null`)).toBe('Code,Rate\nVAT,13%\n');
});

test('text comes by its position, and a page without text is named', async () => {
  const result = await ok(`read ${fixture('reportlab-order')}`);
  expect(result).toMatch(/Invoice 7\nNet +100\.00\nTax +13\.00\n/);
  expect(result).toContain('may be scans: 2.');
});

test("a form's values stand beside their labels, and comments are listed", async () => {
  expect((await ok(`read ${fixture('reportlab-form')}`)).replace(/ +/g, ' ')).toBe(
    'Payee: Ada Lovelace\nAmount: 418.20\nUrgent: [x]\nAbroad: [ ]\nCurrency: Euro\n[comment] 请核对金额\n',
  );
});

test('Chinese, Japanese and Korean fonts need not be embedded, in a rare encoding too', async () => {
  expect(await ok(`read ${fixture('reportlab-cjk')}`)).toMatch(
    /^增值税发票\n請求書です\n세금 계산서\n[^]*\| 工资 \| \| 8,000.00 \|/,
  );
  const font =
    '/Type/Font/Subtype/Type0/BaseFont/STSong-Light/Encoding/GBKp-EUC-H/DescendantFonts[<</Type/Font/Subtype/CIDFontType0/BaseFont/STSong-Light/CIDSystemInfo<</Registry(Adobe)/Ordering(GB1)/Supplement 2>>/FontDescriptor<</FontName/STSong-Light/Flags 4>>>>]';
  writeFileSync(
    t.sandbox.path('rare.pdf'),
    `%PDF-1.4
1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj
2 0 obj <</Type/Pages/Kids[3 0 R]/Count 1>> endobj
3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 99 99]/Contents 4 0 R/Resources<</Font<</F<<${font}>>>>>>>> endobj
4 0 obj <</Length 35>>stream\nBT /F 9 Tf 9 9 Td <B7A2C6B1> Tj ET\nendstream endobj
trailer<</Root 1 0 R>>`,
  );
  expect(await ok('read ./rare.pdf')).toBe('发票\n');
});

test('a page whose font names no characters is named, with no garbage', async () => {
  const path = fixture('fpdf2-no-unicode');
  expect(await ok(`read ${path} --save=text.txt`)).toMatch(/cannot be read.*: 2\./);
  const saved = `${(await ok('folder')).trim()}/text.txt`;
  expect(readFileSync(saved, 'utf8').trim()).toBe('[page 1 of 2]\nCover\n\n[page 2 of 2]');
});

test("a locked file takes its password, as text or by a secret's name", async () => {
  const path = fixture('pypdf-locked');
  expect(await fails(`read ${path}`)).toContain('It is locked. Give its password with --password');
  expect(await fails(`read ${path} --password=no`)).toContain('The password is wrong');
  expect(await ok(`read ${path} '--password=口令 hunter2'`)).toBe('Salary 8,000.00\n');
  expect(await ok(`read ${path} --secret=bank`)).toBe('Salary 8,000.00\n');
});

test('a sum or a date that a narrow column breaks is whole', async () => {
  expect(await ok(`read ${fixture('jspdf-narrow')} --csv`)).toBe(
    'Date,Payee,Amount\n2024-03-05,Ada,"1,234,567.89"\n2024-03-06,Bob,20.00\n2024-03-07,Cy,"87,654,321.00"\n',
  );
});

test('a first column takes a heading beside its values only if headings are centred', async () => {
  const beside = await printed(`<table width=500><tr align=left><th><th>Note<th>Sum
    <tr><td>East<td><td>100.00<tr><td>West<td><td>200.00</table>`);
  expect(await fails(`read ${beside} --csv`)).toContain('"Note" may head the first column');
  const centred = await printed(`<table width=500><tr><th>Area<th>Sum
    <tr><td>East<td>100.00<tr><td>West<td>200.00</table>`);
  expect(await ok(`read ${centred} --csv`)).toBe('Area,Sum\nEast,100.00\nWest,200.00\n');
});

test('a level watermark is in no cell', async () => {
  const marked = (left: number) =>
    printed(`<body style="margin: 0; font: 12px/20px sans-serif"><table width=600 style="table-layout: fixed">
      <tr><td>Item<td>Paid in<td>Paid out${'<tr><td>Fee<td><td>120.00'.repeat(6)}</table>
      <div style="position: absolute; top: 70px; left: ${left}px; font-size: 48px; color: #ccc">VOID</div>`);
  const over = await marked(390);
  expect(await ok(`read ${over} --csv`)).toBe(
    `Item,Paid in,Paid out\n${'Fee,,120.00\n'.repeat(6)}`,
  );
  expect(await ok(`read ${over}`)).toMatch(/\|\n\nVOID\n$/);
  expect(await fails(`read ${await marked(200)} --csv`)).toContain('"VOID" may be a watermark');
});
