import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { shellWord } from '../src/shared/text/shell-word';
import { useCases } from './support/cases';

/** What every kind of widget must do. Each kind's folder has a page with an example. */

const FOLDER = 'src/sandbox/widgets';
const KINDS = readdirSync(FOLDER, { withFileTypes: true })
  .filter((entry) => entry.isDirectory())
  .map(({ name }) => name);
const pageOf = (kind: string) => readFileSync(`${FOLDER}/${kind}/contract.html`, 'utf8');

const { t, ok, fails, value, visit } = useCases(
  Object.fromEntries(KINDS.map((kind) => [`/${kind}`, pageOf(kind)])),
);
beforeAll(() => writeFileSync(t.sandbox.path('收据.txt'), '418.20'));

describe.each(KINDS)('%s', (kind) => {
  const example = JSON.parse(/id="contract">([^<]+)</.exec(pageOf(kind))![1]);
  const set = (words: string) => `fill-form ${shellWord(example.target)} ${shellWord(words)}`;
  beforeEach(() => visit(kind));

  test('the page gets the value, and keeps it when it is set again', async () => {
    for (let round = 0; round < 2; round++) {
      expect(await ok(set(example.value))).toContain(`${example.target}: set`);
      expect(await value('stored()')).toEqual(example.stores);
    }
  });

  // An editor takes any text.
  if (example.refuses !== null)
    test('a value that it cannot take fails, and changes nothing', async () => {
      const before = await value('stored()');
      expect(await fails(set(example.refuses))).toContain('FAILED');
      expect(await value('stored()')).toEqual(before);
    });

  test('it is not set behind a modal', async () => {
    const before = await value('stored()');
    await value(
      `document.body.insertAdjacentHTML('beforeend', '<div style="position:fixed;inset:0;background:#0006"><p role=dialog>请稍候</p></div>')`,
    );
    expect(await fails(set(example.value))).toContain('is covered by');
    expect(await value('stored()')).toEqual(before);
  });
});
