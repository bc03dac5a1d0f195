import type { Job } from '../session/jobs';
import { expectedWritesOf, isExpected } from './expected-writes';

const write = (body: object, url = 'http://erp.test/rpc') => ({
  method: 'POST',
  url,
  fields: Object.entries(body),
});

/** Whether a yes covers `actual`, for a job that types one value. */
function covers([example, sent]: [string, object], [value, actual]: [string, object]) {
  const exampleWrite = write(sent);
  const args = [
    { role: 'target', parts: ['name=值'] },
    { role: 'value', parts: [{ parameter: '值', escaping: 'none' }] },
  ];
  const job = {
    example: [['值', example]],
    steps: [{ verb: 'fill', args, flags: {}, effect: { writes: [exampleWrite] } }],
  } as Job;
  const [expected] = expectedWritesOf(job, [exampleWrite]);
  const values = { example: new Map(job.example), row: new Map([['值', value]]) };
  return isExpected(expected, write(actual), values);
}

test.each([
  ['cents', ['2.50', { sum: '250' }], ['40', { sum: '4000' }]],
  [
    'a date in parts',
    ['2031-03-04', { y: '2031', m: '3', d: '4' }],
    ['2032-05-06', { y: '2032', m: '5', d: '6' }],
  ],
  ['markup', ['春茶', { html: '<p>春茶</p>' }], ['秋茶', { html: '<p>秋茶</p>' }]],
  ['a new id', ['春茶', { name: '春茶', id: '7' }], ['秋茶', { name: '秋茶', id: '8' }]],
  ['a page number equal by chance', ['1', { n: '1', page: '1' }], ['40', { n: '40', page: '1' }]],
  [
    "a chosen record's address",
    ['甲公司', { id: '7', city: '杭州' }],
    ['乙公司', { id: '8', city: '宁波' }],
  ],
  ['a box that is not ticked', ['true', { id: '7', urgent: 'on' }], ['false', { id: '8' }]],
  ['a box that is sent as true', ['true', { urgent: 'true' }], ['false', {}]],
  ['an empty cell', ['春茶', { note: '春茶', id: '7' }], ['', { id: '8' }]],
])('covers %s', (_, example: any, actual: any) => expect(covers(example, actual)).toBe(true));

test.each([
  ['another scale', ['250', { sum: '250' }], ['40', { sum: '4000' }]],
  ['a stale value', ['250', { a: '250', b: '250' }], ['40', { a: '40', b: '250' }]],
  ['a longer number in nested JSON', ['250', { data: '{"n":250}' }], ['40', { data: '{"n":400}' }]],
  ['more text', ['春茶', { name: '春茶' }], ['秋茶', { name: '秋茶 and more' }]],
  ['another date', ['2031-03-04', { at: '04.03.2031' }], ['2031-05-06', { at: '07.05.2031' }]],
  [
    'another operation',
    ['甲公司', { id: '7', method: 'v2.save' }],
    ['乙公司', { id: '8', method: 'v2.delete' }],
  ],
  [
    'another query',
    ['甲公司', { query: 'mutation { pay1 }' }],
    ['乙公司', { query: 'mutation { drop1 }' }],
  ],
  ['a ticked box that is left out', ['true', { urgent: 'on' }], ['true', {}]],
  ['two fields left out for one box', ['true', { a: 'on', b: 'on' }], ['false', {}]],
  ['a field that the card did not list', ['false', { id: '7' }], ['true', { id: '8', paid: 'on' }]],
  ['a field twice', ['春茶', { 'n[0]': '春茶' }], ['秋茶', { 'n[0]': '秋茶', 'n[1]': '秋茶' }]],
])('does not cover %s', (_, example: any, actual: any) =>
  expect(covers(example, actual)).toBe(false),
);
