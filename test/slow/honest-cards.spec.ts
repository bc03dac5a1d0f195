import { useCases } from '../support/cases';
import { NO, startTurn, YES } from '../support/graph';
import { sleep } from '../support/processes';

const { t, site, ok, fails, visit, show } = useCases({ '/did': 'ok' }, () => ({
  confirmControls: 'pay, delete, send, transfer, 删除, 支付',
}));
const done = () =>
  site.requests.filter((request) => request.includes('/did')).map(decodeURIComponent);
beforeEach(() => void (site.requests.length = 0));

async function ask() {
  const { questions, resume } = await startTurn(t.agent, t.sandbox, 'playwright-cli confirm');
  return {
    card: questions[0].actionRequests[0].description,
    answer: async (answer: object) => (await resume(answer))[0],
  };
}

describe('a listed word holds', () => {
  test.each([
    ...[...'abcdefghij'].map((id) => ['icon-controls', `click '#${id}'`]),
    ...[...'abcd'].map((id) => ['enter', `fill '#${id}' 50 --submit`]),
    ['bulk-select', `press Tab && playwright-cli press ArrowDown`],
    ['native-dialog', `click '#x' && playwright-cli dialog-accept`],
  ])('%s: %s', async (page, words) => {
    await visit(page);
    expect(await fails(words)).toContain('APPROVAL_NEEDED');
    expect(done()).toEqual([]);
  });

  test.each([
    ['spaced characters', '<button id=go>删 除</button>'],
    [
      'a tooltip that appears on hover',
      `<button id=go onmouseenter="tip.hidden = false">×</button><span id=tip role=tooltip hidden>删除</span>`,
    ],
    [
      'OK below a question',
      '<div style="position:absolute">确定删除这个客户吗？<button>取 消</button><button id=go>确 定</button></div>',
    ],
  ])('%s', async (_, html) => {
    await show(html);
    expect(await fails(`click '#go'`)).toContain('APPROVAL_NEEDED');
  });

  test('no Tab inside a `type` can slip past', async () => {
    await visit('enter');
    expect(await fails(`click '#e' && playwright-cli type $'7\\t '`)).toContain('another command');
    expect(done()).toEqual([]);
  });

  test('nothing that only leads somewhere, or cannot be pressed', async () => {
    await visit('needless');
    for (const id of 'abcdefh') expect(await ok(`click '#${id}'`)).not.toContain('held');
  });

  test('a link to a route, which the page may act on, is held like a button', async () => {
    await visit('needless');
    expect(await fails(`click '#g'`)).toContain('APPROVAL_NEEDED');
  });
});

describe('the card', () => {
  test('names the row, the ticked rows and the total, as plain text', async () => {
    await visit('row-card');
    await fails(`click '#r2 button'`);
    const row = await ask();
    expect(row.card).toContain('Beside it: Harbour Cafe (4,000 orders)');
    expect(row.card).not.toContain('`');
    await row.answer(NO);
    await show(
      '<table><tr><td><input type=checkbox checked><td>青松物流<tr><td><input type=checkbox><td>华东贸易</table><p>合计：<b>900元</b></p><form><button>支付</button></form>',
    );
    await fails('click button');
    const { card, answer } = await ask();
    expect(card).toContain('Ticked rows:\n  • 青松物流\nTotals:\n  • 合计：900元');
    await answer(NO);
  });

  test('shows a field as it is once it has been left', async () => {
    await visit('label-changes-on-blur');
    await fails(`click '#a' && playwright-cli type 250 && playwright-cli click '#go'`);
    const { card, answer } = await ask();
    expect(card).toContain('Amount: 1000');
    await answer(YES);
    expect(done()).toEqual(['GET /did?PAID 1000']);
  });
});

describe('a yes', () => {
  test.each([
    ['yuan-amount', 'button', '900元'],
    ['div-list-shifts', 'button', 'Signed contract'],
    ['frame-amount', 'name=Pay', '990'],
  ])('is void when %s changes', async (page, target, words) => {
    await visit(page);
    await fails(`click ${target}`);
    const { answer } = await ask();
    site.release();
    await ok(`wait 'text:${words}'`);
    expect(await answer(YES)).toContain('has changed');
    expect(done()).toEqual([]);
  });

  test('is void when a switch is turned', async () => {
    await visit('switch-changed');
    await fails(`click '#go'`);
    await ok(`click '#sw'`);
    expect(await (await ask()).answer(YES)).toContain('has changed');
  });

  test('outlasts a countdown', async () => {
    await visit('countdown');
    await fails('click button');
    const { answer } = await ask();
    await sleep(1_100);
    await answer(YES);
    expect(done()).toEqual(['GET /did?PAID']);
  });
});
