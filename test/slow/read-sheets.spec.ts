import { readFileSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { strToU8, unzipSync, zipSync } from 'fflate';
import { useAgent } from '../support/platform';

const t = useAgent();
const fixture = (name: string) => resolve('test/fixtures/files', name);
const read = (name: string, flags = '') => t.agent.ok(`read ${fixture(name)} ${flags}`);
function write(name: string, content: string | Uint8Array) {
  writeFileSync(t.sandbox.path(name), content);
  return `./${name}`;
}
const GBK_NAME = Buffer.from('d0d5c3fb', 'hex');

test('the first sheet is a table as a person sees it, and the rest is told', async () => {
  const result = await read('libreoffice.xlsx');
  expect(result).toContain(`三月订单

| 编号 | 账号 | 日期 | 金额 | 成本 | 合计 |
| - | - | - | - | - | - |
| 00123 | 622202123456789 | 2024年3月5日 | 1,200.50 | 4 | 2401 |
| 00456 | 6222021234567890123 | 2024年12月31日 | (80.00) | 5 | -160 |
| 00007 | 1 | 2025年1月1日 | 0.30 | 6 | 0.6 |
`);
  expect(result).toContain('"Rates", "Old" (hidden), "Empty"');
  expect(result).toMatch(/rows are hidden.*: 5 \("00456"\)/);
  expect(result).toMatch(/columns are hidden.*: E \("成本"\)/);
  expect(result).toMatch(/merged.*: A1:F1/);
});

test('--sheet picks a sheet, and a formula with no result is not given as 0', async () => {
  expect(await read('openpyxl.xlsx', '--sheet=rates --csv 2>/dev/null')).toBe(
    'Code,Rate\nVAT,13%\n',
  );
  expect(await read('openpyxl.xlsx')).toMatch(/stores no result.*: F4, F5, F6[^]*=D4.?\*2/);
  expect(await t.agent.fails(`read ${fixture('openpyxl.xlsx')} --sheet=9`)).toContain(
    'Give --sheet one of: "订单", "Rates"',
  );
});

test('1904 dates, number formats and inline strings are read, past a hidden first sheet', async () => {
  expect(await read('xlsxwriter-1904.xlsx', '--csv 2>/dev/null')).toBe(`Kind,Value
local date,2024-03-05
local time,2024-03-05 14:30
Chinese date,2024-03-05
own date,05/03/2024 14:30
time,9:05 AM
duration,36:00
yuan,"¥1,234.50"
unit,12件
small,0.0000001
flag,TRUE
lines,"a|b
c & <d>"
formula text,"'=1+1"
rich,加粗
placeholder,"'=2*3"
`);
});

test('an HTML table saved as .xls is read in the charset that it names', async () => {
  const html = Buffer.concat([
    Buffer.from('<html><meta charset=gb2312><table><tr><th>'),
    GBK_NAME,
    Buffer.from('<th>No<tr><td rowspan=2>A&amp;B<td>="007"<tr><td>008</table>'),
  ]);
  const result = await t.agent.ok(`read ${write('export.xls', html)} --csv`);
  expect(result).toContain('姓名,No\nA&B,007\n,008\n');
  expect(result).toMatch(/merged.*: A2:A3/);
});

test('a CSV in UTF-16 is read and saved, and one in GBK is refused with a fix that works', async () => {
  const utf16 = write('u.csv', Buffer.from('\ufeff姓名\tNo\r\n张三\t007\r\n', 'utf16le'));
  const saved = /Saved 1 row to (.*)/.exec(await t.agent.ok(`read ${utf16} --csv --save=o.csv`))!;
  expect(readFileSync(saved[1], 'utf8')).toBe('\ufeff姓名,No\n张三,007\n');

  const gbk = write('g.csv', Buffer.concat([GBK_NAME, Buffer.from(',No\nA,1\n')]));
  const [fix] = /iconv .*/.exec(await t.agent.fails(`read ${gbk}`))!;
  expect(await t.agent.sh(`${fix}; playwright-cli read ./g.utf8.csv`)).toContain('| 姓名 | No |');
});

test.each([
  ['old.xls', readFileSync(fixture('libreoffice.xls')), 'an Excel 97-2003 workbook'],
  ['picture.xlsx', readFileSync('docs/live-view.png'), 'a .png file'],
  ['many.zip', zipSync({ 'a.txt': strToU8('a') }), 'a .zip file'],
  ['login.xlsx', '<!doctype html><form>Log in</form>', 'an HTML or XML page'],
  ['error.csv', '{"code":401,"message":"expired"}', 'JSON'],
  ['report.xlsx', 'PK', 'plain text'],
])('%s gets an error that names its kind', async (name, content, kind) => {
  expect(await t.agent.fails(`read ${write(name, content)}`)).toContain(`It is ${kind}`);
});

test('a workbook past a limit is refused', async () => {
  const parts = unzipSync(readFileSync(fixture('openpyxl.xlsx')));
  const rows = strToU8('<row><c><v>1</v></c></row>'.repeat(200_001));
  const long = zipSync({ ...parts, 'xl/worksheets/sheet1.xml': rows });
  expect(await t.agent.fails(`read ${write('long.xlsx', long)}`)).toContain('over 200000 rows');

  const zeros = new Uint8Array(151 * 1024 * 1024);
  const bomb = zipSync({ ...parts, 'xl/sharedStrings.xml': zeros }, { level: 1 });
  expect(await t.agent.fails(`read ${write('bomb.xlsx', bomb)}`)).toContain('150 MB when unpacked');
});

test('a red number keeps its sign, a currency its decimal point, and a filled formula its source', async () => {
  expect(await read('exceljs.xlsx', '--csv 2>/dev/null')).toBe(`Kind,Value
red,-5.00
red with sign,-5.00
brackets,(5.00)
euro,"1,234 €"
afternoon,下午6时00分
first,"'=B2*2"
filled,"'=[filled from B7]"
`);
});

test('decimal commas separate nothing, though the title and a heading have a comma too', async () => {
  const bank = write('bank.csv', 'Konto, März\nText;Betrag, EUR\nMiete;-1.200,50\nLohn;3,00\n');
  expect(await t.agent.ok(`read ${bank}`)).toContain('| Miete | -1.200,50 |');
  const tags = write('tags.csv', 'Id,Tags,Qty\n1,2;3,4\n2,5;6,7\n');
  expect(await t.agent.ok(`read ${tags}`)).toContain('| 1 | 2;3 | 4 |');
});

test('a raised number in an HTML table is no digit', async () => {
  const path = write('sup.xls', '<table><tr><th>Item<th>Sum<tr><td>Fee<td>120<sup>1</sup></table>');
  expect(await t.agent.ok(`read ${path}`)).toContain('| Fee | 120^1 |');
});
