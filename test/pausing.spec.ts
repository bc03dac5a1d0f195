import { interrupt } from '@langchain/langgraph';
import { NO, startTurn, startTurnWith, YES } from './support/graph';
import { useAgent } from './support/platform';
import { useSite } from './support/site';

// The host shows a card to a user outside the agent's workspace only if no tool's task has paused.
const site = useSite({
  '/checkout': `<button onclick="fetch('/paid')">付款</button>`,
  '/paid': 'ok',
  '/playwright-cli/view/': 'the view',
});
const t = useAgent(() => ({ confirmControls: '付款', liveViewUrl: site.url }));
const CONFIRM = 'playwright-cli confirm';
const payments = () => site.requests.filter((request) => request.includes('/paid'));
const hold = () => t.agent.fails('click name=付款');
const namesOf = (tasks: any[]) => tasks.map(({ name }) => name);

beforeEach(async () => {
  await t.agent.ok(`open ${site.url}/checkout`);
  site.requests.length = 0;
});

test('an approval pauses after the model, before any call of that message has run', async () => {
  await hold();
  const turn = await startTurn(t.agent, t.sandbox, CONFIRM, 'echo sibling');
  expect(namesOf(await turn.pausedTasks())).toEqual(['0_after_model']);
  expect(turn.questions[0].actionRequests[0].description).toContain('付款');
  expect(turn.results).toEqual([]);
  expect(await turn.resume(YES)).toEqual([expect.not.stringContaining('Exit code'), 'sibling\n']);
  expect(payments()).toHaveLength(1);
});

test('a handover pauses there too, with a card that fills the side panel', async () => {
  const turn = await startTurn(t.agent, t.sandbox, `playwright-cli handover '请登录'`);
  expect(namesOf(await turn.pausedTasks())).toEqual(['0_after_model']);
  expect(turn.events.map(([, card]) => card)).toContainEqual(
    expect.objectContaining({
      type: 'iframe',
      data: expect.objectContaining({ filePath: 'Live browser' }),
    }),
  );
  expect((await turn.resume(YES))[0]).toContain('handed the browser back');
});

test("an answer and its reason outlast another middleware's pause", async () => {
  await hold();
  const turn = await startTurnWith(t.agent, t.sandbox, [CONFIRM], [() => interrupt('theirs')]);
  await turn.resume({ decisions: [{ type: 'reject', message: '金额不对' }] });
  expect(namesOf(await turn.pausedTasks())).toEqual(['1_after_model']);
  expect((await turn.resume(YES))[0]).toMatch(/NOT_APPROVED[^]*金额不对/);
  expect(payments()).toEqual([]);
});

test('an agent that has this middleware twice asks once', async () => {
  await hold();
  const second = t.agent.middleware().afterModel;
  const turn = await startTurnWith(t.agent, t.sandbox, [CONFIRM], [second]);
  await turn.resume(YES);
  expect(await turn.pausedTasks()).toEqual([]);
  expect(payments()).toHaveLength(1);
});

test('a call that the host has rejected itself is not asked about again', async () => {
  await hold();
  const turn = await startTurn(t.agent, t.sandbox, CONFIRM);
  expect(await turn.rejectAll()).toEqual(['Error: Reject by user']);
  expect(await turn.pausedTasks()).toEqual([]);
  expect(payments()).toEqual([]);
  await t.agent.middleware().wrapModelCall({ runtime: t.agent.runtime }, () => undefined);
  await (await startTurn(t.agent, t.sandbox, CONFIRM)).resume(NO);
});

test('an action that is held after the question was due neither pauses the tool nor runs', async () => {
  const turn = await startTurnWith(t.agent, t.sandbox, [CONFIRM], [hold]);
  expect(turn.questions).toEqual([]);
  expect(turn.results[0]).toContain('The user was not asked');
  expect(payments()).toEqual([]);
});

test.each([
  [{ type: 'approve' }, 1],
  [{ type: 'reject' }, 0],
  [{ type: 'edit' }, 0],
  [{ type: 'approve', decisions: [{ type: 'reject' }] }, 0],
])('the bare decision %j leads to %i payments', async (reply, count) => {
  await hold();
  await (await startTurn(t.agent, t.sandbox, CONFIRM)).resume(reply);
  expect(payments()).toHaveLength(count);
});
