import { existsSync, readFileSync, statSync } from 'node:fs';
import { useCases } from './support/cases';

const { t, ok, fails, show } = useCases();
const ROWS = Array.from({ length: 8 }, (_, index) => `单${index},${index}`);
const TABLE = `<table><tr><th>单号<th>金额${ROWS.map((row) => `<tr><td>${row.replace(',', '<td>')}`).join('')}</table>`;
const CSV = `\ufeff单号,金额\n${ROWS.join('\n')}\n`;
const pathIn = (result: string) => /^Saved .* to (.*)$/m.exec(result)![1];

test('--save writes a private file, and prints its path, its size and its first lines', async () => {
  await show(TABLE);
  const result = await ok('read --csv --save=订单.csv');
  const path = pathIn(result);
  expect(result).toBe(`Saved 8 rows to ${path}\n单号,金额\n${ROWS.slice(0, 4).join('\n')}\n`);
  expect(path).toMatch(/\/订单\.csv$/);
  expect(path).not.toContain(t.sandbox.workingDirectory);
  expect(readFileSync(path, 'utf8')).toBe(CSV);
  expect(statSync(path).mode & 0o777).toBe(0o600);
  expect(existsSync(t.sandbox.path('订单.csv'))).toBe(false);
});

test('--save alone picks a name, and a target is not taken for one', async () => {
  await show(TABLE);
  expect(await ok('read --save')).toMatch(/^Saved 10 lines to \/.*\.md\n\| 单号/);
  expect(await fails('read --save role=table')).toContain('Put a target before --save');
});

test('--more goes on in the same file', async () => {
  await show(TABLE);
  expect(await ok('read --csv --limit=3 --save=part.csv')).toContain('Saved 3 rows');
  const result = await ok('read --more');
  expect(result).toContain('Saved 8 rows');
  expect(readFileSync(pathIn(result), 'utf8')).toBe(CSV);
});

test("a PDF's text is saved too", async () => {
  const pdf = `${process.cwd()}/test/fixtures/cases/invoice.pdf`;
  const path = pathIn(await ok(`read ${pdf} --save=invoice.txt`));
  expect(readFileSync(path, 'utf8')).toBe(await ok(`read ${pdf}`));
});

test('an error does not land in redirected data', async () => {
  await show(TABLE.repeat(2));
  expect(await fails('read --csv > out.csv')).toContain('There are 2 tables');
  expect(t.sandbox.read('out.csv')).toBe('');
});
