// Records what the inspector reads off the pages in test/fixtures/readings, for the unit specs of
// src/sandbox/snapshot. A page with an element #step is read before and after a click on it.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const FOLDER = 'test/fixtures/readings';

async function record(page, pages) {
  const read = () =>
    page.evaluate(`agentxinInspector.read({ scope: { kind: 'whole' } })`, undefined, {
      world: 'utility',
    });
  const readings = {};
  for (const [name, html] of pages) {
    await page.evaluate((markup) => (globalThis.document.body.innerHTML = markup), html);
    readings[name] = [await read()];
    if (!html.includes('id=step')) continue;
    await page.click('#step');
    readings[name].push(await read());
  }
  return readings;
}

const pages = readdirSync(FOLDER)
  .filter((file) => file.endsWith('.html'))
  .map((file) => [file.replace('.html', ''), readFileSync(join(FOLDER, file), 'utf8')]);
const workspace = mkdtempSync(join(tmpdir(), 'readings-'));
writeFileSync(join(workspace, 'code.js'), `(page) => (${record})(page, ${JSON.stringify(pages)})`);
const steps = `playwright-cli open && playwright-cli snapshot
  playwright-cli --raw run-code --filename=code.js > readings.json; playwright-cli close`;
execFileSync(process.execPath, ['dist/cli.js', `--dir=${workspace}`, 'run', steps]);
const recorded = JSON.parse(readFileSync(join(workspace, 'readings.json'), 'utf8'));
for (const [name, readings] of Object.entries(recorded))
  writeFileSync(join(FOLDER, `${name}.json`), `${JSON.stringify(readings)}\n`);
rmSync(workspace, { recursive: true });
