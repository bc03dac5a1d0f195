import { lookAt } from '../../../test/support/readings';
import { changeSummary } from './changes';
import { diffByRows } from './shared-diff';

function page(status: string, amount: string) {
  const element = (role: string, id: number, parentIndex: number) => ({ role, id, parentIndex });
  const words = (text: string, parentIndex: number) => ({ role: 'text', text, parentIndex });
  const nodes = [
    ...[element('status', 1, -1), words(status, 0)],
    ...[element('table', 2, -1), element('row', 3, 2)],
    ...[element('cell', 4, 3), words('绿茶', 4), element('cell', 5, 3), words(amount, 6)],
  ];
  return lookAt({ document: 'd', nodes, announcements: [], goneIds: [], removedTexts: [] });
}

function diffsAfterResult(status: string, amount: string) {
  const [before, after] = [page('草稿', '10'), page(status, amount)];
  changeSummary(before, after, { wasReported: () => true });
  return [diffByRows(before, after), diffByRows(before, after)];
}

const rolesIn = ({ changes }: any) => [...changes.keys()].map(({ node }) => node.role);

test("a step takes the result's diff, with the changes that the result has left out", () => {
  const [diff, again] = diffsAfterResult('已保存', '10');
  expect(again).toBe(diff);
  expect(rolesIn(diff)).toEqual(['status']);
});

test('a change in a cell is one of its row', () => {
  expect(rolesIn(diffsAfterResult('草稿', '20')[0])).toEqual(['row']);
});
