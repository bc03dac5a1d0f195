import { randomUUID } from 'node:crypto';
import { NO, startTurn, YES } from '../support/graph';
import { enterExample, useOrderDesk, writeSheet } from '../support/order-desk';
import { useAgent } from '../support/platform';
import { daemonsUnder, kill } from '../support/processes';

const { desk, site } = useOrderDesk();
const t = useAgent(() => ({ confirmWrites: site.host }));
const sheet = (...rows: string[]) => writeSheet(t.sandbox, ...rows);

async function ask(agent = t.agent) {
  const { questions, resume } = await startTurn(agent, t.sandbox, 'playwright-cli confirm');
  return {
    card: questions[0].actionRequests[0].description,
    answer: async (answer: object) => (await resume(answer))[0],
  };
}

async function savedJob(agent = t.agent) {
  const name = `order-${randomUUID().slice(0, 4)}`;
  await enterExample(agent, site.url);
  await agent.fails('click name=保存');
  await (await ask(agent)).answer(YES);
  await agent.ok(`job-save ${name} 客户=青松贸易 数量=250`);
  return `job-run ${name} orders.csv`;
}

test('one card has the steps, the writes and the sums, and its yes outlasts a crash', async () => {
  const run = await savedJob();
  sheet('青松贸易,250', '甲公司,0.10', '乙公司,"1,200.20"', '丙公司,3');
  expect(await t.agent.fails(run)).toMatch(/APPROVAL_NEEDED.*one yes.*3 rows/);
  expect(await (await ask()).answer(NO)).toContain('NOT_APPROVED');
  expect(desk.orders).toHaveLength(1);

  await t.agent.fails(run);
  const { card, answer } = await ask();
  expect(card).toMatch(
    /Set 客户 to \{客户\}; Set 数量 to \{数量\}; Set 币种 to 欧元\n {2}• Click 保存/,
  );
  expect(card).toMatch(
    /POST http:.*\/api\/orders\n.*customer: \{客户\}\n.*quantity: \{数量\}\n.*payee: harbour\n.*Set by the page: currency/,
  );
  expect(card).toMatch(/数量: 1203\.30\nRows: 3 .*\n {2}• line 3: 甲公司 \| 0\.10/);
  desk.onOrder = (customer) =>
    customer === '乙公司' && kill(daemonsUnder(t.sandbox.workingDirectory));
  expect(await answer(YES)).toContain('BROWSER_LOST');
  expect(await t.agent.fails(run)).toContain(
    '1 done now, 2 done earlier and not sent again, 1 to check',
  );
  expect(desk.orders).toHaveLength(4);

  sheet('丁公司,4');
  expect(await t.agent.fails(run)).toContain('APPROVAL_NEEDED');
  const stale = await ask();
  sheet('丁公司,4000');
  expect(await stale.answer(YES)).toContain('have changed since');
  expect(desk.orders).toHaveLength(4);
});

describe('the yes does not cover', () => {
  let run: string;
  beforeAll(async () => void (run = await savedJob()));

  test.each([
    ['another amount', 'order.quantity *= 100;', 0],
    ['another payee', `order.payee = 'mallory';`, 0],
    ['another field', 'order.isPaid = true;', 0],
    ['another address', `await send('/api/other');`, 0],
    ['a second write', 'await send();', 1],
  ])('%s', async (what, script, sent) => {
    sheet(`${what},40`, `after ${what},41`);
    desk.script = script;
    await t.agent.fails(run);
    expect(await (await ask()).answer(YES)).toMatch(/APPROVAL_NEEDED\] The page wants to send/);
    await (await ask()).answer(NO);
    expect(desk.orders).toHaveLength(sent);
  });
});

test('the yes covers the presses of listed controls too', async () => {
  await t.agent.ok('close');
  const agent = t.host.agent(t.sandbox, { options: { confirmControls: '保存' } });
  await enterExample(agent, site.url);
  await agent.fails('click name=保存');
  await (await ask(agent)).answer(YES);
  await (await ask(agent)).answer(YES);
  await agent.ok('job-save pressed 客户=青松贸易 数量=250');
  sheet('甲公司,1', '乙公司,2');
  await agent.fails('job-run pressed orders.csv');
  expect(await (await ask(agent)).answer(YES)).toContain('2 done now');
  expect(await agent.fails('click name=保存')).toContain('APPROVAL_NEEDED');
  expect(desk.orders).toHaveLength(3);
});
