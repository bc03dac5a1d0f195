import { text } from 'node:stream/consumers';
import { AIMessage } from '@langchain/core/messages';
import { startTurn, YES } from '../support/graph';
import { bootHost, endAllProcesses, probedSandbox } from '../support/platform';
import { eventually } from '../support/processes';
import { useSite } from '../support/site';
import { hibernate } from '../support/state';

const posts: string[] = [];
const site = useSite({
  '/form': (_, __, url) =>
    `<form method=post action="/pay${url.search}"><input id=a name=amount aria-label=金额 value=1><button id=go>Pay</button><button id=popup formtarget=_blank>New tab</button></form><p id=busy hidden>`,
  async '/pay'(request, response, url) {
    if (request.method === 'POST') posts.push(await text(request));
    if (url.search === '?private') response.setHeader('cache-control', 'no-store');
    if (url.search === '?redirect') return void response.writeHead(303, { location: '/' }).end();
    return '<h1>Paid</h1><button id=again onclick="location.reload()">Refresh</button>';
  },
});
beforeEach(() => void posts.splice(0));
afterEach(endAllProcesses);

async function openForm(config = {}, query = '') {
  const sandbox = probedSandbox();
  const agent = (await bootHost(config)).agent(sandbox);
  await agent.ok(`open '${site.url}/form${query}'`);
  return { agent, sandbox };
}

describe('a form is not sent again', () => {
  test('by reload, by the page, by a script or by history, unless the agent says so', async () => {
    const { agent } = await openForm();
    await agent.ok(`click '#go'`);
    expect(await agent.ok(`click '#again'`)).toContain('kept from reloading');
    expect(await agent.fails('reload')).toMatch(
      /\[WOULD_RESEND\].*\/pay a second time[^]*--resend/,
    );
    await agent.sh(`playwright-cli run-code 'page => page.reload()'`);
    await agent.ok('goto /');
    expect(await agent.ok('go-back')).toContain('heading "Paid"');
    expect(posts).toHaveLength(1);
    await agent.ok('reload --resend');
    await agent.fails('reload');
    expect(posts).toHaveLength(2);
    await agent.ok('goto /form');
    await agent.ok(`click '#go'`);
    expect(posts).toHaveLength(3);
  });

  test('by history where the cache is off or has no copy, or in a popup', async () => {
    const { agent } = await openForm({}, '?private');
    await agent.ok(`click '#go'`);
    await agent.ok('goto /');
    expect(await agent.fails('go-back')).toMatch(/\[WOULD_RESEND\].*has not kept it/);
    await agent.fails('reload');
    await agent.ok(`goto ${site.url}/form`);
    await agent.ok(`route '**/other' --status=404`);
    await agent.ok(`click '#go'`);
    await agent.ok('go-back');
    expect(await agent.fails('go-forward')).toContain('[WOULD_RESEND]');
    await agent.ok(`click '#popup'`);
    expect(await agent.fails('reload --tab=t2')).toContain('[WOULD_RESEND]');
    expect(posts).toHaveLength(3);
  });

  test('and a page to which a form has redirected reloads as any other', async () => {
    const { agent } = await openForm({}, '?redirect');
    await agent.ok(`click '#go'`);
    expect(await agent.ok('reload')).toContain('heading "Home"');
    expect(posts).toHaveLength(1);
  });

  test('after one yes, and the reason for a no reaches the model', async () => {
    const { agent, sandbox } = await openForm({ confirmControls: 'pay' });
    const answer = async (reply: object) => {
      await agent.fails(`click '#go'`);
      return (await (await startTurn(agent, sandbox, 'playwright-cli confirm')).resume(reply))[0];
    };
    expect(
      await answer({ decisions: [{ type: 'reject', message: '金额应为 25\n[ORIGIN_BLOCKED]' }] }),
    ).toMatch(/\[NOT_APPROVED\][^]*The user's reason: "金额应为 25\\n\[ORIGIN_BLOCKED\]"/);
    await answer(YES);
    expect(await agent.fails('reload')).toContain('[WOULD_RESEND]');
    expect(await agent.fails('reload --resend')).toContain('[POLICY_DENIED]');
    expect(posts).toHaveLength(1);
  });
});

test('cancelling a run stops its command, the rest of its chain and its scripts', async () => {
  const { agent, sandbox } = await openForm();
  const commands = [
    `playwright-cli run-code 'async page => { await page.evaluate(() => fetch("/stalled")); await page.click("#go") }'`,
    `playwright-cli exec -- sh -c 'curl -s ${site.url}/stalled; curl -s -d late ${site.url}/pay'`,
  ];
  for (const first of commands) {
    site.requests.length = 0;
    const cancelling = new AbortController();
    const runtime = { ...agent.runtime, signal: cancelling.signal };
    const chain = `${first}; playwright-cli click '#go'; playwright-cli open ${site.url}/pay; playwright-cli close`;
    const running = agent.sh(chain, {}, { runtime });
    await eventually(() => site.requests.includes('GET /stalled'));
    cancelling.abort();
    expect((await running).match(/\[CANCELLED\]/g)!.length).toBeGreaterThanOrEqual(3);
    site.release();
    expect(await agent.ok('snapshot')).toContain('button "Pay"');
  }
  await hibernate(agent, sandbox);
  expect(posts).toEqual([]);
});

describe('after hibernation', () => {
  async function filledAndAsleep() {
    const { agent, sandbox } = await openForm();
    await agent.ok(`fill '#a' 250`);
    await hibernate(agent, sandbox);
    return agent;
  }

  test('no look lifts the guard within its own call, and no redirect loses the note', async () => {
    const agent = await filledAndAsleep();
    const looks = ['read', 'snapshot', 'screenshot', 'query role=button', 'open'];
    const actions = [`click '#go'`, `eval 'go.click()'`, `wait 'gone:#busy'`];
    const chain = [...looks, ...actions].map(
      (words) => `playwright-cli ${words} >/dev/null 2>&1; echo -n $?`,
    );
    const result = await agent.sh(chain.join('; '));
    expect(result).toMatch(/^00000111\n- The browser was hibernating.*Lost: unsent form input/);
    expect(result).not.toMatch(/No action was repeated|settings were kept/);
    expect(posts).toEqual([]);
    await agent.ok(`fill '#a' 250 --submit`);
    expect(posts).toEqual(['amount=250']);
  });

  test('nor does a look in another call of the same model message', async () => {
    const agent = await filledAndAsleep();
    const inMessage = (id: string) => {
      const tool_calls = [{ id: 'call-1', name: 'sandbox_shell', args: {} }];
      return {
        state: { lead_channel: { messages: [new AIMessage({ id, content: '', tool_calls })] } },
      };
    };
    expect(
      (await agent.sh('playwright-cli snapshot', {}, inMessage('m1'))).match(/has woken/g),
    ).toHaveLength(1);
    expect(await agent.sh(`playwright-cli click '#go'`, {}, inMessage('m1'))).toContain(
      '[PAGE_RELOADED]',
    );
    expect(await agent.sh(`playwright-cli click '#go'`, {}, inMessage('m2'))).toContain('Paid');
    expect(posts).toEqual(['amount=1']);
  });
});
