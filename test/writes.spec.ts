import { writeFileSync } from 'node:fs';
import { text as readBody } from 'node:stream/consumers';
import { NO, startTurn, YES } from './support/graph';
import { useAgent } from './support/platform';
import { eventually, sleep } from './support/processes';
import { useSite } from './support/site';

const received: string[] = [];
const routes = {
  '/worker.js'(_, response) {
    response.setHeader('content-type', 'text/javascript');
    return `const send = () => fetch('/save', { method: 'POST', body: 'from a worker' });
      onmessage = send; onconnect = send; oninstall = (event) => event.waitUntil(send());`;
  },
  async '*'(request) {
    if (request.method !== 'GET')
      received.push(`${request.method} ${request.url} ${await readBody(request)}`);
    return '<h1>Saved</h1>';
  },
};
const [erp, crm] = [useSite(routes), useSite(routes)];
const t = useAgent(() => ({
  confirmWrites: `${erp.host}, !${erp.host}/search, !${erp.host}/live`,
  blockedWrites: crm.host,
  secrets: [{ name: 'card', value: '4111-secret-1111', origins: erp.host }],
}));
const events: any[] = [];
const show = (html: string, site = erp) =>
  t.agent.ok(`goto ${site.page(`<title>订单</title>${html}`)}`);
const onClick = (script: string, site = erp) =>
  show(
    `<button>Go</button><p id=out></p><script>document.querySelector('button').onclick = async () => { ${script} }</script>`,
    site,
  );
const post = (body: string, path = '/save') =>
  `fetch('${path}', { method: 'POST', body: ${body} })`;

async function ask() {
  const { questions, resume } = await startTurn(t.agent, t.sandbox, 'playwright-cli confirm');
  return {
    card: questions[0].actionRequests[0].description,
    answer: async (answer: object) => (await resume(answer))[0],
  };
}

beforeAll(async () => {
  for (const name of ['person', 'command'])
    t.host.events.on(`playwright-cli.${name}`, (event) => events.push(event));
  await t.agent.ok('open');
});
beforeEach(() => [received, events].forEach((list) => (list.length = 0)));

describe('confirmWrites', () => {
  test.each([
    ['fetch', post('1')],
    ['a beacon', `navigator.sendBeacon('/save', '1')`],
    ['a timer', `setTimeout(() => ${post('1')}, 200)`],
    ['a frame', `out.innerHTML = '<iframe></iframe>'; frames[0].${post('1')}`],
    ['a worker', `new Worker('/worker.js').postMessage(1)`],
    ['a shared worker', `new SharedWorker('/worker.js'); await fetch('/delay?ms=600')`],
    [
      'a service worker',
      `await navigator.serviceWorker.register('/worker.js'); await fetch('/delay?ms=600')`,
    ],
    [
      'a blocking request',
      `const request = new XMLHttpRequest(); request.open('DELETE', '/save', false); request.send()`,
    ],
    [
      'a form',
      `out.innerHTML = '<form method=post action=/save><input name=a value=1></form>'; out.firstChild.submit()`,
    ],
  ])('holds the write of %s, and a yes sends it once', async (_, script) => {
    await onClick(script);
    expect(await t.agent.fails('click button')).toMatch(/APPROVAL_NEEDED.*\/save/);
    const { answer } = await ask();
    expect(received).toEqual([]);
    const result = await answer(YES);
    expect(result).toMatch(/^(### Result\n)?Sent/);
    expect(result.match(/Sent:? [A-Z]+ /g)).toHaveLength(1);
    await eventually(() => received.length === 1);
    expect(await t.agent.fails('confirm')).toContain('No action is waiting');
  });

  test('holds a write that `eval` waits for, and a no fails it', async () => {
    await show('<p id=out>');
    expect(
      await t.agent.fails(`eval "${post('1')}.catch(() => (out.textContent = '失败'))"`),
    ).toContain('APPROVAL_NEEDED');
    expect(await (await ask()).answer(NO)).toContain('NOT_APPROVED');
    await t.agent.ok('wait text:失败');
    expect(received).toEqual([]);
    expect(events.flatMap(({ step, outcome }) => (step ? `${step} ${outcome}` : []))).toEqual([
      'hold refused',
      'confirm refused',
    ]);
  });

  test('the card has the request, with secrets and passwords masked', async () => {
    writeFileSync(t.sandbox.path('收据.txt'), '418.20');
    await show(
      `<form method=post action=/save?单=7 enctype=multipart/form-data><input name=收款人><input name=card><input name=p type=password><input name=附件 type=file><textarea name=long>${'长'.repeat(400)}</textarea><button>Go</button></form>`,
    );
    await t.agent.ok(
      `fill-form '[name=收款人]' 青松物流 '[name=p]' hunter-77 '[type=file]' 收据.txt && playwright-cli fill '[name=card]' --secret=card`,
    );
    await t.agent.fails('click button');
    const { card, answer } = await ask();
    for (const words of [
      'Page: 订单',
      'Action: click button Go',
      `Request: POST ${erp.url}/save?`,
      '收款人: 青松物流',
      'card: <secret>card</secret>',
      'p: ********',
      '附件: 收据.txt (6 B)',
      '长长…',
    ])
      expect(card).toContain(words);
    expect(await answer(YES)).toContain('heading "Saved"');
    expect(received).toEqual([expect.stringMatching(/青松物流[^]*hunter-77[^]*418\.20/)]);
    expect(JSON.stringify(events)).not.toContain('青松');
  });

  test("a yes holds after the page's own timeouts, and shows large numbers exactly", async () => {
    await onClick(`const body = '{"id":12345678901234567890}';
      const controller = new AbortController();
      setTimeout(() => controller.abort(), 2000);
      const say = (words) => () => out.append(words);
      for (const signal of [controller.signal, AbortSignal.timeout(2000)]) fetch('/save', { method: 'PUT', body, signal }).then(say('成'), say('败'));
      const request = Object.assign(new XMLHttpRequest(), { timeout: 2000, onload: say('成'), ontimeout: say('败') });
      request.open('PUT', '/save');
      request.send(body);`);
    await t.agent.fails('click button');
    const { card, answer } = await ask();
    expect(card.match(/id: 12345678901234567890/g)).toHaveLength(3);
    await sleep(2_500);
    expect(await answer(YES)).toContain('成成成');
  });

  test('a later write needs its own yes', async () => {
    await onClick(`${post("'first'")}.then(() => ${post("'second'")})`);
    await t.agent.fails('click button');
    expect(await (await ask()).answer(YES)).toContain('APPROVAL_NEEDED');
    const { card, answer } = await ask();
    expect(card).toContain('second');
    await answer(NO);
    expect(received).toEqual(['POST /save first']);
  });

  test('a write that the page has given up is not sent', async () => {
    await onClick(post('1'));
    await t.agent.fails('click button');
    const { answer } = await ask();
    expect(await show('')).not.toContain('waits');
    expect(await answer(YES)).toContain('were not sent');
    expect(received).toEqual([]);
  });

  test('exceptions and GraphQL queries pass', async () => {
    await onClick(
      `await ${post('1', '/search')}; await fetch('/graphql', { method: 'POST', headers: { 'content-type': 'application/json' }, body: '{"query":"{ a }"}' })`,
    );
    await t.agent.ok('click button');
    expect(received).toHaveLength(2);
  });

  test("a middleware's exception does not loosen the plugin's list", async () => {
    const agent = t.agent.colleague({ confirmWrites: `${erp.host}, !${erp.host}/save` });
    await agent.ok(`open ${erp.url}/`);
    expect(await agent.fails(`eval "void ${post('1')}"`)).toContain('APPROVAL_NEEDED');
    await agent.ok('close');
  });
});

describe('blockedWrites', () => {
  test('names what it stopped, and the exception', async () => {
    await onClick(post('1'), crm);
    expect(await t.agent.fails('click button')).toMatch(
      new RegExp(`WRITE_BLOCKED.*POST ${crm.url}/save.*!${crm.host}/save`),
    );
    expect(received).toEqual([]);
    expect(events.at(-1)).toMatchObject({
      outcome: 'refused',
      blocked: [{ origin: crm.host, rule: 'blockedWrites' }],
    });
  });

  test('a WebSocket is refused unless it is excepted, from a worker too', async () => {
    const opens = (url: string) =>
      `new Promise((end) => Object.assign(new WebSocket('${url}'), { onopen: () => end(true), onclose: () => end(false) }))`;
    const inWorker = (url: string) =>
      `new Promise((end) => (new Worker(URL.createObjectURL(new Blob([${JSON.stringify(`${opens(url)}.then(postMessage)`)}]))).onmessage = ({ data }) => end(data)))`;
    await show('');
    expect(await t.agent.value(opens(`ws://${erp.host}/live`))).toBe(true);
    for (const script of [opens, inWorker])
      for (const host of [erp.host, crm.host])
        expect(await t.agent.value(script(`ws://${host}/other`))).toBe(false);
  });
});
