import { type TiedChange, tiesOf } from './ties';

const typed = (label: string, value: string, name?: string): TiedChange => ({
  label,
  name,
  value,
  after: [value],
  isTyped: true,
  isSecret: false,
});
const chosen = (label: string, value: string, name?: string, id?: string): TiedChange => ({
  ...typed(label, value, name),
  isTyped: false,
  formValues: id ? { name: name ?? '', values: [id] } : undefined,
});
const ticked = (name: string, id: string): TiedChange => ({
  ...chosen('加急', 'true', name, id),
  isToggle: true,
});

function verdicts(changes: TiedChange[], body: string) {
  const ties = tiesOf(changes, [...new URLSearchParams(body)]);
  return changes.map((change) => {
    const tie = ties.get(change);
    return tie && `${tie.state} ${tie.fields.map(([name]) => name).join()}`;
  });
}

test.each<[string, TiedChange, string, string | undefined]>([
  ["an option's id", chosen('负责人', '王芳', 'who', '6'), 'page=6&who=6', 'sent who'],
  ['an id under a like name', chosen('Owner', 'Rosa', '', '6'), 'a=6&ownerId=6', 'sent ownerId'],
  ['an id under another name', chosen('负责人', '王芳', '', '6'), 'page=6', undefined],
  ["another option's id", chosen('负责人', '王芳', 'who', '6'), 'who=7&page=6', 'differs who'],
  [
    "a label that is another option's id",
    chosen('Size', '7', 'size', '6'),
    'size=7',
    'differs size',
  ],
  [
    'an id that the page does not show',
    chosen('客户', '青松', 'party'),
    'party=3',
    'unproved party',
  ],
  ['a choice that is sent as text', chosen('状态', '已发货'), 'state=已发货', 'sent state'],
  ['typed text', typed('备注', '请尽快'), 'a=1&note=请尽快', 'sent note'],
  [
    'typed words that are sent as an id',
    typed('客户', '青松', 'party'),
    'party=3',
    'unproved party',
  ],
  ['a part of other text', typed('备注', '尽快'), 'note=不必尽快', undefined],
  ['text in markup', typed('Note', 'Leave at the door'), 'n=<p>Leave at the door</p>', 'sent n'],
  ['a small number with no name', typed('数量', '5'), 'company=5', undefined],
  [
    'a small number under its label',
    typed('Unit price', '5'),
    'l[0].unit_price.n=5.00',
    'sent l[0].unit_price.n',
  ],
  ['a small number on two lines', typed('Qty', '5', 'qty'), 'l[0].qty=5&l[1].qty=5', undefined],
  ['an amount in another format', typed('金额', '1,250.50'), 'sum=1250.5', 'sent sum'],
  ['an amount a hundred times as large', typed('金额', '125.50'), 'sum=12550', undefined],
  [
    'another amount under its name',
    typed('金额', '125.5', 'sum'),
    'sum=900&old=125.5',
    'differs sum',
  ],
  [
    'a date in parts',
    typed('日期', '2031-03-04'),
    'd.year=2031&d.month=3&d.day=4',
    'sent d.year,d.month,d.day',
  ],
  [
    'the parts of another date',
    typed('日期', '2031-03-04'),
    'd.year=2031&d.month=4&d.day=3',
    undefined,
  ],
  ['the next day', typed('日期', '2031-03-04'), 'd=2031-03-05T01:00:00Z', undefined],
  ['an emptied field', typed('备注', '', 'note'), 'a=&note=', 'sent note'],
  ['an emptied field with no name', typed('备注', ''), 'a=', undefined],
  ['a ticked box', ticked('ids[]', '59'), 'ids[]=58&ids[]=59', 'sent ids[]'],
  ['a box that is sent as true', ticked('rush', 'on'), 'rush=true', 'sent rush'],
  ["another box's value", ticked('ids[]', '59'), 'ids[]=1', 'unproved ids[]'],
])('%s', (_, change, body, expected) => expect(verdicts([change], body)).toEqual([expected]));

test('one sent value proves only one of two equal changes, the one whose name it has', () => {
  const twice = (name?: string) => [typed('付款人', '青松物流', name), typed('收款人', '青松物流')];
  expect(verdicts(twice(), 'payer=青松物流')).toEqual([undefined, undefined]);
  expect(verdicts(twice('payer'), 'payer=青松物流')).toEqual(['sent payer', undefined]);
});
