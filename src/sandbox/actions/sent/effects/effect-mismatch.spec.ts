import { print } from '../../../../shared/text/print';
import type { Effect, EffectWrite } from '../../../session/steps';
import { checksOf, effectIn } from './checks';
import { effectMismatch } from './effect-mismatch';
import type { ValuePair } from './patterns';

const SITE = 'https://erp.example.com';
const post = (path: string, body = '', status: number | null = 200): EffectWrite => ({
  method: 'POST',
  url: SITE + path,
  fields: [...new URLSearchParams(body)],
  status: status ?? undefined,
});
const rpc = (name: string) => post('/db/', `method=model.sale.${name}`);
const sent = (...writes: EffectWrite[]): Effect => ({ writes });
const said = (message?: string): Effect => ({ writes: [post('/save')], message });
const at = (path?: string): Effect => ({ writes: [post('/save')], url: path && SITE + path });
const VALUES: ValuePair[] = [
  ['青松贸易', '绿洲物流'],
  ['Blue Sky', 'Red Sea'],
  ['Al', 'Bo'],
  ['250', '40'],
];

function mismatch(example: Effect, actual: Effect) {
  const difference = effectMismatch(example, actual, VALUES);
  return difference && print(difference);
}

test.each<[string, Effect, Effect]>([
  ['other numbers', said('Order SO-1042 saved at 9:05'), said('Order SO-A7 saved at 10:00:07')],
  ['given values', said('已为青松贸易保存250.00元'), said('已为绿洲物流保存1,040.00元')],
  ['a value inside a word', said('Already saved for Al'), said('Already saved for Bo')],
  ['ids and slugs', sent(post('/o/12/blue-sky')), sent(post('/o/7f3a/red-sea?t=1'))],
  ['an encoded value', sent(post(encodeURI('/青松贸易'))), sent(post(encodeURI('/绿洲物流')))],
  ['fewer reads', sent(rpc('on_change_party'), rpc('create'), rpc('read')), sent(rpc('create'))],
  ['no analytics', sent({ ...post('/collect'), isThirdParty: true }), sent()],
  ['another record in the address', at('/orders/12'), at('/orders/13?new=1')],
])('a step matches its example with %s', (_, example, actual) =>
  expect(mismatch(example, actual)).toBeUndefined(),
);

test.each<[Effect, Effect, string]>([
  [said('Order 1042 saved'), said('Order could not be saved'), 'instead of'],
  [said('订单 7 已保存'), said('订单 8 已保存，但库存不足'), 'instead of'],
  [said('3 saved, 0 failed'), said('1 saved, 2 failed'), 'instead of'],
  [said('3 rows saved'), said('0 rows saved'), 'instead of'],
  [said('已删除青松贸易'), said('已删除青松贸易'), 'instead of'],
  [said('Saved'), said(), 'did not say'],
  [said(), said('本月已结账'), 'did not say in the example'],
  [sent(post('/save', '', null)), said('本月已结账'), 'did not say in the example'],
  [sent(rpc('create')), sent(rpc('validate'), rpc('read')), 'this step did not'],
  [sent(post('/price-list/create')), sent(), 'this step did not'],
  [sent(post('/delete/blue-sky')), sent(post('/delete/blue-sky')), 'this step did not'],
  [said(), sent(post('/save', '', 422)), 'answered with 422'],
  [said(), sent(post('/save', '', null)), 'got no answer'],
  [sent(post('/save', 'c=青松贸易')), sent(post('/save', 'c=')), 'not in what was sent'],
  [at('/orders/12'), at('/orders/new'), 'instead of an address'],
  [at(), at('/login'), 'stayed in the example'],
])('%j differs from %j', (example, actual, expected) =>
  expect(mismatch(example, actual)).toContain(expected),
);

test("a script's checks mean what the effect does, and have no query", () => {
  const effect = { ...at('/o/1?token=x'), writes: [rpc('create'), rpc('read')], message: '甲\n乙' };
  const checks = checksOf(effect);
  expect(checks).toEqual([
    `sent:POST ${SITE}/db/ model.sale.create`,
    'message:甲',
    'message:乙',
    `address:${SITE}/o/1`,
  ]);
  expect(mismatch(effectIn(checks), effect)).toBeUndefined();
  expect(mismatch(effectIn(checks), { ...effect, writes: [rpc('delete')] })).toBeDefined();
});
