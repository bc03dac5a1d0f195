import { useCases } from './support/cases';
import { refIn } from './support/platform';

const { t, ok, fails, visit, show } = useCases({
  '/manual': `<nav><a href=/>Home</a></nav><main><h1>Pumps</h1><p>A <b>bold</b> start, with <code>code</code> and <a href=/valves>a link</a>.</p>
    <h2>Set-up</h2><ol><li>Unpack<li>Connect<ul><li>the hose</ul></ol><h3>Power</h3><table><tr><th>Model<th>Watts<tr><td>A|1<td>40</table>
    <h2>Repair</h2><p>Call us.</p></main><footer>Imprint</footer>`,
});

test('`read` prints the main content, or the section of a heading from its outline', async () => {
  await visit('manual');
  expect(await ok('read')).toMatch(/^# Pumps\n[^]*Call us.\n$/);
  const section = await ok(`read ${refIn(await ok('read --outline'), 'Set-up')}`);
  expect(section).toMatch(/^## Set-up\n[^]*### Power[^]*40 \|\n$/);
});

test('CSV reaches a file with the mark that a spreadsheet needs', async () => {
  await show('<table><tr><th>Ort<th>Zahl<tr><td>Köln<td>1</table>');
  await ok('read --csv > places.csv');
  expect(t.sandbox.read('places.csv')).toBe('\ufeffOrt,Zahl\nKöln,1\n');
});

test('an ARIA grid that holds only some rows says so, outside the CSV', async () => {
  await show(`<div role=grid aria-rowcount=500><div role=row><span role=columnheader>Id</span></div>
    <div role=row><span role=gridcell>7</span></div></div>`);
  expect(await ok('read role=grid --csv > grid.csv')).toContain('only some of its rows');
  expect(t.sandbox.read('grid.csv')).toBe('Id\n7\n');
});

test('--csv asks which table is meant, and says when there is none', async () => {
  await show('<table><tr><th>A<th>B<tr><td>1<td>2</table>'.repeat(2));
  expect(await fails('read --csv')).toMatch(/There are 2 tables[^]*ref=/);
  await show('<p>Nothing');
  expect(await fails('read --csv')).toContain('no table or grid');
});

test('a pipe gets the whole text, and only what reaches the model is cut', async () => {
  await visit('rows?n=5000');
  expect(await ok('read | grep -c Order')).toBe('5001\n');
  const shown = await ok('read');
  expect(shown.length).toBeLessThan(40_000);
  expect(shown).toContain('Order 0');
});
