import fc from 'fast-check';
import { lookAt } from '../../../test/support/readings';
import { maskFor } from '../../shared/secrets/mask';
import { changeSummary } from './changes';
import { gridOf } from './grid';
import { markdownOf } from './markdown';
import { snapshotYaml } from './snapshot';
import { pageSummary } from './summary';

const SEEDED = { seed: 20, numRuns: 100 };
/** The quotas of these pages' kinds of things, when all are spent. */
const MAX_CHARS = 7_000;
const UNREPORTED = { wasReported: () => false };
const ROLES =
  'generic paragraph heading list listitem table row cell button link textbox text text';

const words = fc.string({
  unit: fc.constantFrom(...'ab 1"\\订单审核😀'),
  minLength: 1,
  maxLength: 200,
});
const part = fc.record({
  role: fc.constantFrom(...ROLES.split(' ')),
  words,
  levelsUp: fc.nat(3),
  inView: fc.constantFrom(true, undefined),
});

const readingOf = (nodes: object[]) => ({
  document: 'd',
  nodes: nodes.map((node: any, index) =>
    node.role === 'text' ? node : { ...node, id: index + 1, ref: `e${index + 1}` },
  ),
  announcements: [],
  goneIds: [],
  removedTexts: [],
});

const page = fc.array(part, { maxLength: 150, size: 'max' }).map((parts) => {
  const open: number[] = [];
  const nodes = parts.map(({ role, words, levelsUp, inView }, index) => {
    open.length = Math.max(0, open.length - levelsUp);
    const node = { role, inView, parentIndex: open.at(-1) ?? -1 };
    if (role === 'text') return { ...node, text: words, gap: ' ' };
    if (role === 'textbox') return { ...node, value: words };
    open.push(index);
    return /button|link|heading/.test(role) ? { ...node, name: words } : node;
  });
  return readingOf(nodes);
});

test('a look diffed with itself is empty', () => {
  const property = fc.property(page, (reading) => {
    expect(changeSummary(lookAt(reading), lookAt(reading), UNREPORTED)).toBeUndefined();
  });
  fc.assert(property, SEEDED);
});

test('a summary and a list of changes stay short', () => {
  const property = fc.property(page, page, (first, second) => {
    expect(pageSummary(lookAt(first)).length).toBeLessThanOrEqual(MAX_CHARS);
    const changes = changeSummary(lookAt(first), lookAt(second), UNREPORTED) ?? '';
    expect(changes.length).toBeLessThanOrEqual(MAX_CHARS);
  });
  fc.assert(property, SEEDED);
});

test('the rows that a summary shows and the gaps that it marks add up to the table, errors included', () => {
  const states = fc.array(fc.constantFrom(...Array(30).fill('已付'), '扣款失败'), {
    minLength: 40,
    maxLength: 200,
  });
  const property = fc.property(states, (rows) => {
    const nodes: object[] = [{ role: 'table', parentIndex: -1 }];
    for (const [at, state] of rows.entries()) {
      const parentIndex = nodes.push({ role: 'row', parentIndex: 0 }) - 1;
      for (const text of [`DD-${at}`, '客户', state])
        nodes.push(
          { role: 'cell', parentIndex },
          { role: 'text', text, gap: ' ', parentIndex: nodes.length },
        );
    }
    const summary = pageSummary(lookAt(readingOf(nodes)));
    let next = 0;
    for (const [, shown, gap] of summary.matchAll(/DD-(\d+)|\(… (\d+) rows?\)/g)) {
      if (shown) expect(Number(shown)).toBe(next);
      next += shown ? 1 : Number(gap);
    }
    expect(next).toBe(rows.length);
    expect(summary.split('失败')).toHaveLength(rows.join().split('失败').length);
  });
  fc.assert(property, SEEDED);
});

test('a grid is rectangular, and holds each cell once', () => {
  const span = fc.integer({ min: 1, max: 4 });
  const table = fc.array(fc.array(fc.record({ rowSpan: span, columnSpan: span })));
  const property = fc.property(table, (rows) => {
    const nodes: object[] = [{ role: 'table', parentIndex: -1 }];
    for (const cells of rows) {
      const parentIndex = nodes.push({ role: 'row', parentIndex: 0 }) - 1;
      nodes.push(...cells.map((cell) => ({ role: 'cell', cell, parentIndex })));
    }
    const grid = gridOf(lookAt(readingOf(nodes)).realNodes[0]);
    expect(new Set(grid.rows.map((row) => row.length)).size).toBeLessThanOrEqual(1);
    expect(grid.rows.flat().filter(Boolean)).toHaveLength(rows.flat().length);
  });
  fc.assert(property, SEEDED);
});

test.each(['QWXZ7788JKVB', '甲乙丙丁戊己庚辛壬癸'])(
  'no split of the secret %s is printed',
  (secret) => {
    const cuts = fc.uniqueArray(fc.integer({ min: 1, max: secret.length - 1 }));
    const property = fc.property(
      cuts,
      fc.constantFrom('strong', 'link', 'textbox'),
      (places, role) => {
        const ends = [0, ...places.sort((a, b) => a - b), secret.length];
        const nodes: object[] = [{ role: 'paragraph', parentIndex: -1 }];
        for (const [index, end] of ends.slice(1).entries()) {
          const piece = secret.slice(ends[index], end);
          if (role === 'textbox') nodes.push({ role, value: piece, parentIndex: 0 });
          else
            nodes.push(
              { role, parentIndex: 0 },
              { role: 'text', text: piece, parentIndex: nodes.length },
            );
        }
        const look = lookAt(readingOf(nodes), maskFor([{ name: 'key', value: secret }]));
        const roots = look.shownNodes.slice(0, 1);
        const printed = pageSummary(look) + snapshotYaml(look.shownNodes) + markdownOf(roots);
        expect(printed.replace(/ref=e\d+/g, '')).not.toMatch(new RegExp(`[${secret}]`));
      },
    );
    fc.assert(property, SEEDED);
  },
);
