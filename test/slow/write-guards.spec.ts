import { readFileSync } from 'node:fs';
import { text as readBody } from 'node:stream/consumers';
import { NO, startTurn, YES } from '../support/graph';
import { type Agent, bootHost, useAgent } from '../support/platform';
import { eventually } from '../support/processes';
import { closedPort, useSite } from '../support/site';
import { linkIn, post as tellView } from '../support/viewer';

const received: string[] = [];
const fixture = (name: string) => readFileSync(`test/fixtures/cases/guards/${name}.html`, 'utf8');
const routes = {
  '/crm': fixture('exceptions'),
  '/letters': fixture('held-write-called-frozen'),
  '/desk': fixture('poll-and-get-write'),
  '/app/worker.js'(_, response) {
    response.setHeader('content-type', 'text/javascript');
    return `onactivate = (event) => event.waitUntil(clients.claim());
      onfetch = (event) => event.respondWith(fetch(event.request));`;
  },
  '/app/': `<title>付款</title><form method=post action=/pay><input name=payee aria-label=收款人><button>Pay</button></form>
    <button onclick="fetch('/pay', { method: 'POST', body: document.title })">Send</button>
    <script>navigator.serviceWorker.register('worker.js')</script>`,
  async '*'(request) {
    received.push(`${request.method} ${request.url} ${await readBody(request)}`);
    return '<h1>Saved</h1>';
  },
};
const [erp, crm] = [useSite(routes), useSite(routes)];
const t = useAgent(() => ({ confirmWrites: erp.host, blockedWrites: crm.host }));
const post = (body: string) => `fetch('/pay', { method: 'POST', body: ${body} })`;
const payPage = (title: string, script = post('document.title')) =>
  erp.page(`<title>${title}</title><button onclick="${script}">Pay</button>`);

const agentUnder = async (config: object) => (await bootHost(config)).agent(t.sandbox);

async function ask(agent: Agent = t.agent) {
  const { questions, resume } = await startTurn(agent, t.sandbox, 'playwright-cli confirm');
  return {
    card: questions[0].actionRequests[0].description,
    answer: async (answer: object) => (await resume(answer))[0],
  };
}

async function expectNoCard(agent: Agent = t.agent) {
  const { questions, results } = await startTurn(agent, t.sandbox, 'playwright-cli confirm');
  expect(questions).toEqual([]);
  expect(results[0]).toContain('No action is waiting');
}

/** A write that comes late is told by a later command. */
async function holds(agent: Agent, command: string) {
  let told = await agent.sh(`playwright-cli ${command}`);
  await eventually(async () =>
    (told += await agent.sh('playwright-cli snapshot')).includes('APPROVAL_NEEDED'),
  );
}

beforeAll(() => t.agent.ok('open'));
beforeEach(() => [received, erp.requests, crm.requests].forEach((list) => (list.length = 0)));

describe('exceptions', () => {
  test('the suggested one lets the search pass, and not the delete', async () => {
    await t.agent.ok(`goto ${crm.url}/crm`);
    const [exception] = /!\S+/.exec(await t.agent.fails('click name=Search'))!;
    expect(exception).toBe(`!${crm.host}/?action=search`);

    const agent = await agentUnder({ blockedWrites: `${crm.host}, ${exception}` });
    await agent.ok(`open ${crm.url}/crm`);
    expect(await agent.fails('click name=Delete')).toContain('WRITE_BLOCKED');
    await agent.ok('click name=Search');
    expect(crm.requests.filter((line) => line.startsWith('POST'))).toEqual([
      'POST /?action=search',
    ]);
    await agent.ok('close');
  });

  test('none is suggested for a write to the front page', async () => {
    await t.agent.ok(`goto ${crm.page('<form method=post action=/><button>Go</button></form>')}`);
    expect(await t.agent.fails('click button')).toMatch(/WRITE_BLOCKED.*No exception is suggested/);
  });

  test.each([
    ['/#/login', 'give the path of the request itself'],
    ['', 'add the path or query'],
  ])('a saved one for the site and "%s" gives no browser, and names the fix', async (rest, fix) => {
    const agent = await agentUnder({ blockedWrites: `${crm.host}, !${crm.url}${rest}` });
    expect(await agent.fails(`open ${crm.url}/crm`)).toMatch(
      new RegExp(`CONFIG_INVALID.*blockedWrites.*number 2.*${fix}`),
    );
    expect(crm.requests).toEqual([]);
  });
});

test('a list of denied capabilities leaves `run-code` denied', async () => {
  const agent = await agentUnder({ blockedWrites: crm.host, deniedCapabilities: 'upload' });
  await agent.ok('open');
  expect(await agent.fails(`run-code "(page) => page.request.post('${crm.url}/pay')"`)).toContain(
    'POLICY_DENIED',
  );
  expect(received).toEqual([]);
  await agent.ok('close');
});

describe('a GET that writes', () => {
  test('is stopped on a read-only site, as a link, an address or an override', async () => {
    await t.agent.ok(`goto ${crm.url}/desk`);
    for (const command of [
      'click name=Revert',
      `goto '${crm.url}/desk?do=revert&csrf_token=abc'`,
      `eval "fetch('/pay?_method=DELETE').catch(() => 0)"`,
      `eval "fetch('/pay', { headers: { 'X-Method-Override': 'PUT' } }).catch(() => 0)"`,
    ])
      expect(await t.agent.fails(command)).toMatch(/\[WRITE_BLOCKED\] GET/);
    expect(crm.requests.filter((line) => /revert|pay/.test(line))).toEqual([]);
    expect(await t.agent.value('document.title')).toBe('Desk');
  });

  test.each(['click name=Revert', "goto '?do=revert&token=5f1c0de7a9b34e2c'"])(
    'waits for a yes after `%s`',
    async (command) => {
      const reverts = () => erp.requests.filter((line) => line.includes('revert'));
      await t.agent.ok(`goto ${erp.url}/desk`);
      expect(await t.agent.fails(command)).toMatch(/APPROVAL_NEEDED.*GET/);
      const { card, answer } = await ask();
      expect(card).toContain('do=revert');
      expect(reverts()).toEqual([]);
      expect(await answer(YES)).toMatch(/^(### Result\n)?Sent:? GET /);
      expect(reverts()).toHaveLength(1);
    },
  );
});

describe('a held write', () => {
  test('of a busy page is not called frozen, and a yes sends it', async () => {
    await t.agent.ok(`goto ${erp.url}/letters`);
    const result = await t.agent.fails('click name=Archive');
    expect(result).toContain('APPROVAL_NEEDED');
    expect(result).not.toMatch(/FROZEN|reload/);
    await (await ask()).answer(YES);
    await eventually(() => received.includes('POST /archive n=1'));
  });

  test.each([
    ['a request', post('1')],
    ['a beacon, which outlives its page', `navigator.sendBeacon('/pay', 1)`],
  ])('raises no card once its page is left: %s', async (_, script) => {
    await t.agent.ok(`goto ${payPage('Desk', script)}`);
    await t.agent.fails('click button');
    expect(await t.agent.ok(`goto ${erp.url}/`)).toMatch(/pay was not sent, since its page/);
    await expectNoCard();
    expect(received).toEqual([]);
  });

  test('raises no card when the page sends it as it is left', async () => {
    await t.agent.ok(
      `goto ${erp.page(`<script>onpagehide = () => navigator.sendBeacon('/pay', 1)</script>`)}`,
    );
    await t.agent.ok(`goto ${erp.url}/delay?ms=0`);
    await t.agent.ok('snapshot');
    await expectNoCard();
    expect(received).toEqual([]);
  });

  test('raises no card once its tab is closed', async () => {
    await t.agent.ok(`tab-new ${payPage('Desk')}`);
    await t.agent.fails('click button');
    expect(await t.agent.ok('tab-close')).toContain('was not sent');
    await expectNoCard();
  });

  test('still waits when only the fragment of its page has changed', async () => {
    await t.agent.ok(`goto ${payPage('Desk')}`);
    await t.agent.fails('click button');
    expect(await t.agent.ok("goto '#/orders'")).toContain('still waits');
    await (await ask()).answer(YES);
    expect(received).toEqual(['POST /pay Desk']);
  });

  test('is refused when the held bodies would pass their bound', async () => {
    const upload = `fetch('/upload', { method: 'POST', body: 'x'.repeat(33 * 2 ** 20) })`;
    await t.agent.ok(`goto ${payPage('Upload', upload)}`);
    await holds(t.agent, 'click button');
    let told = await t.agent.sh('playwright-cli click button');
    await eventually(async () => /64 MB/.test((told += await t.agent.sh('playwright-cli eval 1'))));
    const { card, answer } = await ask();
    expect(card.match(/Request: POST/g)).toHaveLength(1);
    await answer(NO);
    expect(received).toEqual([]);
  });
});

describe('two agents on one site', () => {
  const inFrame = (host: string) =>
    `const frame = document.createElement('iframe'); frame.src = 'http://${host}/page?html=' + encodeURIComponent(\`<script>fetch('${erp.url}/pay', { method: 'POST', mode: 'no-cors', body: '\${document.title}' })</script>\`); document.body.append(frame)`;

  test.each<[string, () => string]>([
    ['page', () => post('document.title')],
    ['frame of another site', () => inFrame(`localhost:${erp.port}`)],
    [
      'worker',
      () =>
        `new Worker(window.URL.createObjectURL(new Blob([\`fetch('${erp.url}/pay', { method: 'POST', body: '\${document.title}' })\`])))`,
    ],
    [
      'popup',
      () =>
        `const form = Object.assign(document.createElement('form'), { method: 'post', action: '/pay', target: '_blank', enctype: 'text/plain', innerHTML: '<input name=' + document.title + '>' }); document.body.append(form); form.submit()`,
    ],
  ])("are each asked about their own %s's write", async (name, script) => {
    const [first, second] = ['a', 'b'].map((id) => t.agent.sub(`${name}-${id}`));
    await first.ok(`goto ${payPage('甲方', script())}`);
    await second.ok(`goto ${payPage('乙方', script())}`);
    await holds(first, 'click button');
    expect(await second.ok('snapshot')).not.toContain('/pay');
    await expectNoCard(second);
    await holds(second, 'click button');
    await expectOwnCards(first, second);
  });

  test('are each asked about what a service worker forwards for their page', async () => {
    const [first, second] = ['a', 'b'].map((id) => t.agent.sub(`forwarded-${id}`));
    await openApp(first, erp);
    await first.ok(`eval "document.title = '甲方'"`);
    await openApp(second, erp);
    await second.ok(`eval "document.title = '乙方'"`);
    await Promise.all([first, second].map((agent) => holds(agent, 'click name=Send')));
    await expectOwnCards(first, second);
  });

  test("a sub-agent that looks at the main agent's tab is not asked about its write", async () => {
    await t.agent.ok(`goto ${payPage('甲方')}`);
    await t.agent.fails('click button');
    const guest = t.agent.sub('guest');
    await guest.ok('snapshot');
    await expectNoCard(guest);
    await (await ask()).answer(NO);
  });

  async function expectOwnCards(first: Agent, second: Agent) {
    for (const [agent, own, other, answer] of [
      [second, '乙方', '甲方', NO],
      [first, '甲方', '乙方', YES],
    ] as const) {
      const question = await ask(agent);
      expect(question.card).toContain(`Page: ${own}`);
      expect(question.card).not.toContain(other);
      await question.answer(answer);
    }
    await eventually(() => received.length > 0);
    expect(received).toEqual([expect.stringContaining('POST /pay 甲方')]);
    for (const agent of [first, second]) await agent.ok('close');
  }
});

async function openApp(agent: Agent, site: typeof erp) {
  await agent.ok(`goto ${site.url}/app/`);
  await eventually(() => agent.value('navigator.serviceWorker.controller !== null'));
}

describe('a form that a service worker forwards', () => {
  const submit = async (site: typeof erp) => {
    await openApp(t.agent, site);
    await t.agent.ok('fill name=收款人 青松物流');
    return t.agent.fails('click name=Pay');
  };
  const payee = () => t.agent.value('document.forms[0].payee.value');

  test('is still there after a no, and is sent after a yes', async () => {
    expect(await submit(erp)).toContain('APPROVAL_NEEDED');
    await (await ask()).answer(NO);
    expect(await payee()).toBe('青松物流');
    expect(received).toEqual([]);

    await t.agent.fails('click name=Pay');
    expect(await (await ask()).answer(YES)).toMatch(/Sent: POST \/pay \(200\)[^]*heading "Saved"/);
    expect(received).toHaveLength(1);
  });

  test('is still there on a read-only site', async () => {
    expect(await submit(crm)).toContain('WRITE_BLOCKED');
    expect(await payee()).toBe('青松物流');
    expect(received).toEqual([]);
  });
});

describe('a WebSocket that the person opened', () => {
  const sockets = useSite();
  const messages: string[] = [];
  beforeAll(() =>
    sockets.sockets.on('connection', (socket, { url }) =>
      socket.on('message', (data) => messages.push(`${url} ${data}`)),
    ),
  );
  const page = `<body style="margin:0"><button style="width:100vw;height:80vh" onclick="connect()">Connect</button>
    <button onclick="for (const socket of opened) if (socket.readyState === 1) socket.send('删除'); document.title = 'Pressed'">Delete</button>
    <script>const opened = []; function connect() { for (const path of ['/rpc', '/feed']) {
      const socket = new WebSocket('ws://' + location.host + path);
      socket.onopen = () => socket.send('你好'); opened.push(socket); } }</script>`;

  test.each([
    ['is closed to the agent', '', []],
    ['stays open only where it is excepted', '/feed', ['/feed 删除']],
  ])('%s', async (_, excepted, expected) => {
    messages.length = 0;
    const port = await closedPort();
    const confirmWrites = [sockets.host, ...(excepted ? [`!${sockets.host}${excepted}`] : [])];
    const host = await bootHost({ confirmWrites, liveViewUrl: `http://127.0.0.1:${port}` }, port);
    const agent = host.agent(t.sandbox);
    await agent.ok(`open ${sockets.page(page)}`);
    const link = linkIn(await agent.ok('view'));
    const press = ['down', 'up'].map((type) => ({
      type,
      x: 0.5,
      y: 0.3,
    }));
    await tellView(link, [{ type: 'take' }, ...press]);
    await eventually(() => messages.length === 2);
    await tellView(link, [{ type: 'release' }]);

    expect(await agent.sh('playwright-cli click name=Delete')).toContain(
      "was closed when the person's control ended",
    );
    expect(await agent.value('document.title')).toBe('Pressed');
    await eventually(() => sockets.sockets.clients.size === expected.length);
    await eventually(() => messages.length >= 2 + expected.length);
    expect(messages.slice(2)).toEqual(expected);
    await agent.ok('close');
    await eventually(() => sockets.sockets.clients.size === 0);
  });
});
