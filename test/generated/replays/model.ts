/** A list of records, one task on one of them, and what changes before that task is replayed. */
import fc from 'fast-check';

export const WORDS = {
  en: {
    names: ['Ann Lee', 'Bob', 'Stock', 'SO-1090', 'Quay Books', "O'Neil & Co"],
    statuses: { common: ['Open', 'Overdue'], unusual: ['Boxed', 'At sea'] },
    headings: { number: '#', status: 'Status', name: 'Customer', amount: 'Amount', note: 'Note' },
    act: 'Delete',
    edit: 'Edit',
    save: 'Save',
    yes: 'OK',
    question: 'Are you sure?',
    suffix: ' returns',
    done: ['Order', 'saved'],
    refused: ['Order', 'could not be saved: the month is closed'],
  },
  zh: {
    names: ['青松贸易', '王芳', '绿洲物流', '订单A-77', '华东仓', '李 明'],
    statuses: { common: ['待审核', '已逾期'], unusual: ['装箱', '海运'] },
    headings: { number: '序号', status: '状态', name: '客户', amount: '金额', note: '备注' },
    act: '删除',
    edit: '编辑',
    save: '保存',
    yes: '确定',
    question: '确定要删除吗？',
    suffix: '分公司',
    done: ['订单', '已保存'],
    refused: ['订单', '未保存：本月已结账'],
  },
};

const CHANGES = {
  sound: ['none', 'reorder', 'insert', 'insert a like name', 'remove another', 'new amounts'],
  unsound: ['remove', 'rename', 'twin', 'status 500', 'refusal', 'nothing sent'],
} as const;

export const replayModels = fc.record({
  language: fc.constantFrom('en', 'zh'),
  markup: fc.constantFrom('table', 'table without headings', 'cards', 'items'),
  task: fc.constantFrom('button', 'link', 'icon', 'checkbox', 'field', 'form', 'popup'),
  targetBy: fc.constantFrom('ref', 'selector', 'position'),
  question: fc.constantFrom('none', 'none', 'native', 'drawn'),
  message: fc.constantFrom('status', 'toast', 'plain', 'markup', 'none'),
  /** Whether the page draws its message only some time after the response. */
  isLate: fc.constantFrom(false, false, false, true),
  hasNumbers: fc.boolean(),
  status: fc.constantFrom('none', 'common', 'unusual'),
  /** Whether the example's commands have `--quiet`. */
  isQuiet: fc.boolean(),
  count: fc.integer({ min: 2, max: 5 }),
  firstName: fc.nat(5),
  target: fc.nat(4),
  change: fc.constantFrom(...CHANGES.sound, ...CHANGES.unsound),
});

export type ReplayModel = typeof replayModels extends fc.Arbitrary<infer Model> ? Model : never;

export interface Item {
  id: number;
  name: string;
  status: string;
  amount: string;
}

export function isSound({ change, status, markup, count }: ReplayModel) {
  // With no headings and few rows, an unusual status cannot be told from a name.
  const isAmbiguous = status === 'unusual' && markup !== 'table' && count < 5;
  // A single card is not recognised as a list.
  const leavesOneCard = change === 'remove another' && count === 2 && !markup.startsWith('table');
  return (
    change === 'none' ||
    (!isAmbiguous && !leavesOneCard && CHANGES.sound.some((each) => each === change))
  );
}

export const targetIndexOf = ({ target, count }: ReplayModel) => target % count;

/** Only the target is overdue, so that its status could pass for its name. */
export function itemsOf(model: ReplayModel): Item[] {
  const { names } = WORDS[model.language];
  const statuses =
    WORDS[model.language].statuses[model.status === 'unusual' ? 'unusual' : 'common'];
  return Array.from({ length: model.count }, (_, index) => ({
    id: 101 + index,
    name: names[(model.firstName + index) % names.length],
    status: statuses[Number(index === targetIndexOf(model))],
    amount: `${250 + 10 * index}.00`,
  }));
}

/** Whatever else changes, the target's status and amount pass to another record. */
export function changedItemsOf(model: ReplayModel): Item[] {
  const { names, suffix } = WORDS[model.language];
  const before = itemsOf(model);
  const at = targetIndexOf(model);
  if (model.change === 'none') return before;
  const items = before.map((item, index) => {
    const { status, amount } = before[(index + 1) % before.length];
    return { ...item, status, amount };
  });
  const target = items[at];
  const added = (name: string) => ({ ...target, id: 200, name });
  switch (model.change) {
    case 'reorder':
      return [...items.slice(1), items[0]];
    case 'insert':
      return [added(names[(model.firstName + 5) % names.length]), ...items];
    case 'insert a like name':
      return [added(target.name + suffix), ...items];
    case 'twin':
      return [added(target.name), ...items];
    case 'remove another':
      return items.toSpliced(at ? 0 : 1, 1);
    case 'remove':
      return items.toSpliced(at, 1);
    case 'rename':
      return items.with(at, { ...target, name: target.name + suffix });
    default:
      return items;
  }
}
