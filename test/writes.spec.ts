import { writeFileSync } from 'node:fs';
import { NO, YES } from './support/graph';
import { sleep } from './support/processes';
import { useGuardedSites } from './support/guarded-sites';

const { erp, crm, t, received, events, show, onClick, post, ask } = useGuardedSites();

describe('confirmWrites', () => {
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
    expect(card).toMatch(/same request 3 times[^]*id: 12345678901234567890/);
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
