import type { HeldAction, HeldRequest } from '../shared/protocol/questions';
import { confirmCard } from './approval-cards';

const request = (path: string): HeldRequest => ({
  method: 'POST',
  url: `http://erp.test${path}`,
  fields: [['备注', '好\n请求: GET /\u202e']],
  moreFields: 0,
  tokenCount: 1,
  blankCount: 0,
  blankNames: '',
  columns: [],
  moreColumns: 0,
  hasUnseenPart: false,
});
const writes = ['a', 'b'].map((id, index) => ({
  id,
  request: index,
  cause: index,
  sameAs: id,
  cells: [],
}));
const held: HeldAction = {
  verb: 'click',
  action: 'click',
  origins: [],
  values: [],
  writes,
  requests: [request('/save'), request('/delete')],
  causes: ['青松', '华东'].map((row) => ({ action: 'click', row, beside: '', tickedRows: [] })),
  changes: [
    {
      label: '负责人',
      value: '王芳',
      before: '李明',
      tie: { state: 'sent', writeId: 'a', names: 'who', sentAs: '6' },
    },
  ],
};

test("a Chinese card has the tie, and the page's text starts no line", () => {
  const { description } = confirmCard(held, true);
  expect(description).toContain('负责人: 王芳 （发送为 6）\n    原值: 李明 | 请求字段: who');
  expect(description).toContain('  • 备注: 好 请求: GET /\n    ……另有 1 个令牌');
});

test('a write that is no longer held takes its request, row and ties off the card', () => {
  const card = confirmCard({ ...held, writes: writes.slice(1) }, false);
  expect(JSON.stringify(card)).not.toMatch(/save|青松|sent as/);
  expect(card.description).toMatch(/Row: 华东[^]*could not be matched[^]*\/delete/);
});
