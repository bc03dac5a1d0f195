import { writeFileSync } from 'node:fs';
import { NO, startTurn, YES } from '../support/graph';
import { probedSandbox, refIn, useAgent } from '../support/platform';
import { editedRelease } from '../support/edited-release';
import { useSite } from '../support/site';

const CHECKOUT = `<h1>Checkout</h1><p>Total <b id=total>$40.00</b> at <span id=clock></span></p>
  <form onsubmit="event.preventDefault(); fetch('/paid?' + amount.value)">
  <label>Amount <input id=amount value=40></label><label>Card <input id=card></label><label>PIN <input id=pin type=password></label>
  <button id=pay style="position:fixed;left:300px;top:300px;width:200px;height:60px"><span>PAY now</span></button></form>
  <button id=help onclick="this.textContent = 'Helped'">Display help</button>
  <i id=bin class=icon-delete style="display:inline-block;width:20px;height:20px" onclick="fetch('/paid')"></i>
  <select id=bulk onchange="fetch('/paid')"><option>Keep<option>Delete all</select>
  <script>setInterval(() => (clock.textContent = new Date().toISOString().slice(11, 19)), 200)</script>`;
const bank = useSite({ '/checkout': CHECKOUT, '/paid': 'ok' });
const site = useSite({ '/checkout': CHECKOUT, '/paid': 'ok' });
const t = useAgent(() => ({
  confirmControls: 'pay, delete',
  confirmOrigins: bank.host,
  secrets: [{ name: 'card', value: '4111-secret-1111', origins: site.host }],
}));
const events: any[] = [];
const payments = () =>
  [...site.requests, ...bank.requests].filter((request) => request.includes('/paid'));
const turn = (...commands: string[]) => startTurn(t.agent, t.sandbox, ...commands);
const confirm = async (answer: object) =>
  (await (await turn('playwright-cli confirm')).resume(answer))[0];
const HELD = /\[APPROVAL_NEEDED\][^]*playwright-cli confirm/;

beforeAll(() => t.host.events.on('playwright-cli.person', (event) => events.push(event)));
beforeEach(async () => {
  await t.agent.ok(`open ${site.url}/checkout`);
  for (const list of [site.requests, bank.requests, events]) list.length = 0;
});

test.each([
  `click 'role=button name~=pay'`,
  `click '#pay span' --force`,
  'click 400,330',
  `dblclick '#pay'`,
  `drag '#pay' --by=2,0`,
  `fill '#amount' 5 --submit`,
  `fill-form '#amount' 5 --submit`,
  `click '#amount' && playwright-cli press Enter`,
  `click '#amount' && playwright-cli keydown NumpadEnter`,
  `click '#amount' && playwright-cli type $'5\\n'`,
  `click '#pin' && playwright-cli press Tab && playwright-cli press Space`,
  'mousemove 400 330 && playwright-cli mousedown && playwright-cli mouseup',
  `click '#bin'`,
  `select '#bulk' 'Delete all'`,
])('`%s` is held', async (words) => {
  expect(await t.agent.fails(words)).toMatch(HELD);
  expect(payments()).toEqual([]);
});

test('a combination of keys cannot move the focus and press in one go', async () => {
  expect(await t.agent.fails(`click '#pin' && playwright-cli press Tab+Space`)).toContain(
    'one at a time',
  );
  expect(payments()).toEqual([]);
});

test('a control in a frame is held too, and other controls are not', async () => {
  expect(await t.agent.ok(`click '#help'`)).toContain('Helped');
  await t.agent.ok(`click '#pay' --trial`);
  const page = await t.agent.ok(
    `goto ${site.page('<iframe src=/checkout width=900 height=600></iframe>')}`,
  );
  expect(await t.agent.fails(`click ${refIn(page, 'PAY now')}`)).toMatch(HELD);
  expect(
    await t.agent.fails(`click ${refIn(page, 'textbox "Amount"')} && playwright-cli press Enter`),
  ).toMatch(HELD);
  await confirm(YES);
  expect(payments()).toEqual(['GET /paid?40']);
});

test("the card is the daemon's record, and a yes runs the action exactly once", async () => {
  await t.agent.ok(`fill '#card' --secret=card && playwright-cli fill '#pin' 9876`);
  await t.agent.fails(`fill '#amount' 55 --submit`);
  const { questions, resume } = await turn('playwright-cli confirm');
  expect(questions).toEqual([
    {
      actionRequests: [
        {
          name: 'playwright-cli confirm',
          args: {
            action: 'fill --submit',
            control: 'button PAY now',
            site: site.url,
            values: ['Amount: 55', 'Card: <secret>card</secret>', 'PIN: ********'],
          },
          description: expect.stringContaining('Control: button PAY now'),
        },
      ],
      reviewConfigs: [
        { actionName: 'playwright-cli confirm', allowedDecisions: ['approve', 'reject'] },
      ],
    },
  ]);
  expect(payments()).toEqual([]);

  expect((await resume(YES))[0]).toMatch(/^### Changes/);
  expect((await turn('playwright-cli confirm')).results[0]).toContain('No action is waiting');
  expect(await t.agent.fails(`click '#pay'`)).toMatch(HELD);
  expect(payments()).toEqual(['GET /paid?55']);
  expect(events.slice(0, 2)).toMatchObject([
    { step: 'hold', outcome: 'refused', verb: 'fill', origins: [site.url] },
    { step: 'confirm', outcome: 'ok', verb: 'fill', origins: [site.url] },
  ]);
});

test.each([NO, { decisions: [] }, { other: 1 }, { decisions: [{ type: 'edit' }] }])(
  'the answer %j is a no, and ends the hold',
  async (answer) => {
    await t.agent.fails(`click '#pay'`);
    expect(await confirm(answer)).toMatch(/NOT_APPROVED.*did not approve/);
    expect((await turn('playwright-cli confirm')).questions).toEqual([]);
    expect(payments()).toEqual([]);
    expect(events.at(-1)).toMatchObject({ step: 'confirm', outcome: 'refused' });
  },
);

test('a host that cannot interrupt means no', async () => {
  await t.agent.fails(`click '#pay'`);
  expect(await t.agent.fails('confirm')).toMatch(/NOT_APPROVED.*cannot ask/);
  expect(payments()).toEqual([]);
});

test.each([
  'true && playwright-cli confirm',
  'echo confirm | xargs playwright-cli',
  'playwright-cli exec -- playwright-cli confirm',
  'verb=confirm; playwright-cli $verb',
])('`%s` skips the question, and does nothing', async (command) => {
  await t.agent.fails(`click '#pay'`);
  const { results, questions } = await turn(command);
  expect([results[0], questions]).toEqual([expect.stringContaining('was not asked'), []]);
  expect(payments()).toEqual([]);
});

test.each([
  ['a value', `fill '#amount' 4000`],
  ['the page', 'reload'],
  ['the held action', `click '#bin'`],
])('a yes runs nothing once %s has changed', async (_, words) => {
  await t.agent.fails(`click '#pay'`);
  const { resume } = await turn('playwright-cli confirm');
  await t.agent.sh(`playwright-cli ${words}`);
  expect((await resume(YES))[0]).toContain('NOT_APPROVED');
  expect(payments()).toEqual([]);
});

test('a yes runs nothing once the page has changed a price by itself', async () => {
  await t.agent.ok(
    `goto ${site.page(`<p id=sum>$40</p><button onclick="fetch('/paid')">Pay</button><script>fetch('/stalled').then(() => (sum.textContent = '$90'))</script>`)}`,
  );
  await t.agent.fails('click button');
  const { resume } = await turn('playwright-cli confirm');
  site.release();
  await t.agent.ok(`wait 'text:$90'`);
  expect((await resume(YES))[0]).toContain('has changed');
});

test('one answer never approves two actions', async () => {
  await t.agent.fails(`click '#pay'`);
  await t.agent.fails(`-s=other open ${site.url}/checkout && playwright-cli -s=other click '#pay'`);
  const { questions, resume } = await turn(
    'playwright-cli confirm',
    'playwright-cli -s=other confirm',
  );
  expect(questions).toHaveLength(1);
  expect((await resume(YES)).join()).toContain('another question');
  expect(payments()).toHaveLength(1);
  await t.agent.ok('-s=other close');
});

test('on a listed site every change is held, and looking is not', async () => {
  await t.agent.ok(
    `goto ${bank.url}/checkout && playwright-cli hover '#pay' && playwright-cli read`,
  );
  for (const words of [
    `click '#help'`,
    `select '#bulk' 'Delete all'`,
    'press a',
    `fill-form '#amount' 7 '#card' 1 --submit`,
  ])
    expect(await t.agent.fails(words)).toMatch(HELD);
  expect(await t.agent.ok('snapshot')).toMatch(/"Amount".*"40"[^]*Display help/);
  await confirm(YES);
  expect(payments()).toEqual(['GET /paid?7']);
});

test("scripts are denied, and a middleware's options only add", async () => {
  const agent = t.agent.colleague({ confirmControls: ['help'], deniedCapabilities: ['none'] });
  await agent.ok(`open ${site.url}/checkout`);
  for (const words of ['eval 1', `run-code 'page => 1'`])
    expect(await agent.fails(words)).toContain('POLICY_DENIED');
  for (const target of ['#pay', '#help'])
    expect(await agent.fails(`click '${target}'`)).toMatch(HELD);
  await agent.ok('close');
});

test('a verb that forgets to ask is held all the same', async () => {
  const sandbox = probedSandbox();
  writeFileSync(sandbox.path('config.json'), JSON.stringify({ confirmControls: 'pay' }));
  const host = await editedRelease(sandbox, '/await holdPressAt(/d');
  const page = site.page(`<button onclick="fetch('/forgotten')">Pay</button>`);
  const steps = `playwright-cli open ${page}; playwright-cli click name=Pay; playwright-cli close`;
  const { output } = await sandbox.execute(`${host} --config=config.json run "${steps}"`);
  expect(output).toMatch(/APPROVAL_NEEDED[^]*cannot be judged/);
  expect(site.requests).not.toContain('GET /forgotten');
});
