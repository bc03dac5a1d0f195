import { useCases } from './support/cases';
import { refIn } from './support/platform';

const { site, t, ok, fails, visit, show } = useCases({
  '/manual': `<nav><a href=/>Home</a></nav><main><h1>Pumps</h1><p>A <b>bold</b> start, with <code>code</code> and <a href=/valves>a link</a>.</p>
    <h2>Set-up</h2><ol><li>Unpack<li>Connect<ul><li>the hose</ul></ol><h3>Power</h3><table><tr><th>Model<th>Watts<tr><td>A|1<td>40</table>
    <h2>Repair</h2><p>Call us.</p></main><footer>Imprint</footer>`,
});

test('`read` prints the main content as Markdown', async () => {
  await visit('manual');
  expect(await ok('read')).toBe(`# Pumps

A bold start, with \`code\` and [a link](${site.url}/valves).

## Set-up

1. Unpack
2. Connect
   - the hose

### Power

| Model | Watts |
| - | - |
| A\\|1 | 40 |

## Repair

Call us.
`);
});

test('a heading from the outline gives its section', async () => {
  await visit('manual');
  const outline = await ok('read --outline');
  expect(outline.match(/^ *- heading "[\w-]+"/gm)).toEqual([
    '- heading "Pumps"',
    '  - heading "Set-up"',
    '    - heading "Power"',
    '  - heading "Repair"',
  ]);
  const section = await ok(`read ${refIn(outline, 'Set-up')}`);
  expect(section).toMatch(/^## Set-up\n[^]*### Power[^]*40 \|\n$/);
});

test('code keeps its layout', async () => {
  await visit('pre-whitespace');
  expect(await ok('read')).toContain(
    '```\nfor boat in fleet:\n    wash(boat)\n# launch(fleet)\nrest()\n```',
  );
});

test('CSV quotes its cells, defuses formulas and keeps numbers', async () => {
  await show(
    `<table><tr><th>Name<th>Sum<tr><td>Ada, "A"<td>-12.50<tr><td>=1+1<td>@cmd<tr><td colspan=2>-2+3</table>`,
  );
  expect(await ok('read role=table --csv')).toBe(
    `Name,Sum\n"Ada, ""A""",-12.50\n"'=1+1","'@cmd"\n"'-2+3",\n`,
  );
});

test('CSV beyond ASCII starts with the mark that a spreadsheet needs', async () => {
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
