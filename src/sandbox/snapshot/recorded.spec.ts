import { recorded } from '../../../test/support/readings';
import { changeSummary } from './changes';
import { csvOf } from './csv';
import { markdownOf } from './markdown';
import { likeliest, matchQuery, parseQuery } from './query';
import { mainOf, outlineOf, sectionOf } from './sections';
import { snapshotYaml } from './snapshot';
import { pageSummary } from './summary';
import { labelOf } from './tree';

const nodesOf = (page: string) => recorded(page)[0].shownNodes;
const find = (page: string, role: string, name?: string) =>
  nodesOf(page).find((node) => node.role === role && (!name || labelOf(node) === name));
const linesOf = (text: string) => text.replace(/ \[(ref=\w+|active)\]/g, '').split('\n');

function changesOn(page: string) {
  const [before, after] = recorded(page);
  return linesOf(changeSummary(before, after, { wasReported: () => false }));
}

describe('Markdown', () => {
  test('holds the main content, with the layout of its code', () => {
    expect(markdownOf([mainOf(nodesOf('manual'))], { showsLinks: true })).toBe(`# Pumps

A bold start, with \`code\` and [a link](http://site.test/valves).

## Set-up

1. Unpack
2. Connect
   - the hose

### Power

| Model | Watts |
| - | - |
| A\\|1 | 40 |

## Repair

\`\`\`
for pump in hall:
    drain(pump)
\`\`\``);
  });

  test('puts no spaces into a Chinese sentence', () => {
    expect(markdownOf([mainOf(nodesOf('orders-zh'))])).toContain('本月共有两张订单待审核。');
  });

  test('an outline nests its headings, and a section ends at the next of its level', () => {
    expect(outlineOf(nodesOf('manual')).match(/^ *- heading "[\w-]+"/gm)).toEqual([
      '- heading "Pumps"',
      '  - heading "Set-up"',
      '    - heading "Power"',
      '  - heading "Repair"',
    ]);
    const section = markdownOf(sectionOf(find('manual', 'heading', 'Set-up')));
    expect(section).toMatch(/^## Set-up\n[^]*### Power[^]*40 \|\n?$/);
  });
});

describe('CSV', () => {
  test('quotes its cells, defuses formulas and keeps numbers', () => {
    const rows = [
      ['Ada, "A"', '-12.50'],
      ['=1+1', '@cmd'],
      ['-2+3', ''],
      ['¥1,200.00', '＝1+1'],
    ];
    expect(csvOf(rows)).toBe(
      `"Ada, ""A""",-12.50\n"'=1+1","'@cmd"\n"'-2+3",\n"¥1,200.00","'＝1+1"`,
    );
  });
});

describe('a summary', () => {
  test('has one line for a sentence', () => {
    expect(linesOf(pageSummary(recorded('orders-zh')[0]))).toContain(
      '  - paragraph: 本月共有两张订单待审核。',
    );
  });

  test('shows an open dialog alone', () => {
    expect(linesOf(pageSummary(recorded('dialog')[1]))).toEqual([
      '- dialog "欢迎":',
      '  - button "关闭"',
      expect.stringContaining('behind this dialog'),
    ]);
  });
});

test('a snapshot lists every node, down to the depth asked for', () => {
  expect(linesOf(snapshotYaml(nodesOf('board')))).toContain('    - paragraph: Task two');
  expect(snapshotYaml(nodesOf('board'), { depth: 1 })).not.toContain('Task two');
});

describe('changes', () => {
  test('a move is one', () => {
    expect(changesOn('board')).toEqual(['~ paragraph: Task one (moved to region "Done")']);
  });

  test('a new name is one, without its cell and row, and what is gone is named', () => {
    expect(changesOn('orders-zh')).toEqual([
      '~ button "已通过"',
      '- removed paragraph: 草稿尚未保存',
    ]);
  });
});

test.each([
  ['name=驳回', ['button']],
  ['role=textbox name=客户', ['textbox']],
  ['name~=两张订单', ['paragraph']],
  ['role=button', ['button', 'button']],
  ['name=驳', []],
])('the query %s finds %j', (text, roles) => {
  const [nodes, query] = [nodesOf('orders-zh'), parseQuery(text)];
  const found = likeliest(matchQuery(nodes, query), nodes, query);
  expect(found.map(({ node }) => node.role)).toEqual(roles);
});
