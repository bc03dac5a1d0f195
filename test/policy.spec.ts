import { mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Server as ProxyServer } from 'proxy-chain';
import { catalogFor } from '../src/sandbox/verbs';
import {
  bootHost,
  CLI_DIR,
  endAllProcesses,
  probedSandbox,
  refIn,
  useAgent,
} from './support/platform';
import { useSite } from './support/site';
import { pathsBelow, stateDirOf } from './support/state';

const javascript = (code: () => string) => (_: any, response: any) =>
  void response.writeHead(200, { 'content-type': 'text/javascript' }).end(code());
const forbidden = useSite();
const cdn = useSite({ '/lib.js': javascript(() => `document.title = 'from the cdn'`) });
const site = useSite({
  '/worker.js': javascript(
    () =>
      `new WebSocket('ws://${forbidden.host}'); fetch('${forbidden.url}').finally(() => postMessage(1))`,
  ),
  '/service.js': javascript(
    () => `oninstall = (event) => event.waitUntil(fetch('${forbidden.url}'))`,
  ),
});

describe('an origin policy', () => {
  const t = useAgent(() => ({
    allowedOrigins: site.url,
    allowedResourceOrigins: cdn.host,
    deniedCapabilities: ['none'],
  }));
  const told = () =>
    `[ORIGIN_BLOCKED] A request to ${forbidden.host} was stopped by allowedOrigins.`;
  beforeEach(() => t.agent.ok(`open ${site.url}`));
  afterEach(() => expect(forbidden.connections).toBe(0));

  test('refuses a navigation, and keeps the page', async () => {
    expect(await t.agent.fails(`goto ${forbidden.url}`)).toContain(
      `[ORIGIN_BLOCKED] ${forbidden.host} is blocked by allowedOrigins.`,
    );
    expect(await t.agent.fails(`tab-new ${forbidden.url}`)).toContain('[ORIGIN_BLOCKED]');
    for (const url of ['file:///etc/hostname', 'chrome://version', `view-source:${forbidden.url}`])
      expect(await t.agent.fails(`goto ${url}`)).toContain('only http and https');
    expect(await t.agent.ok('tab-list')).toMatch(/^### Result\n.*\[Home\].*\n$/);
  });

  test('stops a redirect', async () => {
    expect(await t.agent.fails(`goto '${site.url}/redirect?to=${forbidden.url}'`)).toContain(
      told(),
    );
  });

  test.each([
    ['a fetch', `fetch(URL)`],
    ['a redirected fetch', `fetch('/redirect?to=' + URL)`],
    ['a TLS request', `fetch(URL.replace('http', 'https'))`],
    ['a beacon', `navigator.sendBeacon(URL); setTimeout(() => {}, 400)`],
    ['an image', `new Image().src = URL`],
    ['a popup', `open(URL)`],
    ['a frame', `document.body.appendChild(document.createElement('iframe')).src = URL`],
    ['a worker', `new Worker('/worker.js')`],
    [
      'a service worker',
      `navigator.serviceWorker.register('/service.js'); setTimeout(() => {}, 900)`,
    ],
    ['a WebSocket', `new WebSocket(URL.replace('http', 'ws'))`],
    [
      'a download',
      `Object.assign(document.createElement('a'), { href: '/redirect?to=' + URL + '/download', download: 'x' }).click()`,
    ],
  ])('stops %s', async (_, code) => {
    await t.agent.ok(
      `goto ${site.page(`<button id=go>Go</button><script>go.onclick = () => { const URL = '${forbidden.url}'; ${code} }</script>`)}`,
    );
    expect(
      await t.agent.sh('playwright-cli click role=button && playwright-cli wait network-idle'),
    ).toContain(told());
  });

  test("holds against the agent's route and its Playwright code", async () => {
    await t.agent.ok(`route '**' --header='X-Mine: 1'`);
    expect(await t.agent.ok(`eval "fetch('${forbidden.url}').catch(() => 0)"`)).toContain(told());
    await t.agent.ok('unroute');
    expect(
      await t.agent.sh(
        `playwright-cli run-code "page => page.request.get('${forbidden.url}').then((r) => r.status())"`,
      ),
    ).toContain(told());
    expect(await t.agent.fails(`run-code "page => page.goto('file:///etc/hostname')"`)).toContain(
      'ERR_BLOCKED_BY_CLIENT',
    );
  });

  test('lets a page load from a resource origin that cannot be visited', async () => {
    expect(
      await t.agent.ok(`goto ${site.page(`<script src="${cdn.url}/lib.js"></script>`)}`),
    ).toContain('from the cdn');
    expect(await t.agent.fails(`goto ${cdn.url}`)).toContain('allowedResourceOrigins');
    expect(await t.agent.fails(`goto '${site.url}/redirect?to=${cdn.url}/'`)).toContain(
      'may not be visited',
    );
    expect(cdn.requests).toEqual(['GET /lib.js']);
  });

  test('cannot be dropped by a flag, a config file or a variable', async () => {
    const open = JSON.stringify({
      browser: {
        launchOptions: { proxy: { server: 'direct://', bypass: '*' }, args: ['--no-proxy-server'] },
      },
    });
    const home = t.sandbox.path('home');
    for (const directory of [t.sandbox.workingDirectory, home]) {
      mkdirSync(join(directory, '.playwright'), { recursive: true });
      writeFileSync(join(directory, '.playwright/cli.config.json'), open);
    }
    writeFileSync(t.sandbox.path('.agentxin/playwright-cli/cli.config.json'), open);
    for (const flag of ['--config=.playwright/cli.config.json', '--browser=firefox'])
      expect(await t.agent.fails(`open ${flag}`)).toContain('[POLICY_DENIED]');
    const variables = `HOME=${home} PLAYWRIGHT_MCP_PROXY_BYPASS=127.0.0.1 PLAYWRIGHT_MCP_CONFIG=.playwright/cli.config.json PLAYWRIGHT_DISABLE_FORCED_CHROMIUM_PROXIED_LOOPBACK=1`;
    expect(
      await t.agent.sh(
        `${variables} playwright-cli -s=fresh open --persistent ${site.page(`<img src="${forbidden.url}">`)}`,
      ),
    ).toContain(told());
    await t.agent.ok('-s=fresh close');
  });

  test("a middleware's options narrow it and never widen it, in a browser of their own", async () => {
    await t.agent.ok(`goto '${site.url}/login?user=ada'`);
    const other = t.agent.colleague({ allowedOrigins: [site.host, forbidden.host] });
    expect(await other.ok(`open ${site.url}/whoami`)).toContain('I am nobody');
    expect(await other.fails(`goto ${forbidden.url}`)).toContain('[ORIGIN_BLOCKED]');
    await other.ok('close');
    expect(
      await t.agent.colleague({ blockedOrigins: '127.0.0.1' }).fails(`open ${site.url}`),
    ).toContain('blockedOrigins (127.0.0.1)');
    expect(
      await t.agent.colleague({ blockedOrigins: 'not a host!' }).fails(`open ${site.url}`),
    ).toContain('[CONFIG_INVALID]');
  });

  test('blockPrivateNetworks stops a navigation and a fetch to localhost', async () => {
    const agent = (await bootHost({ blockPrivateNetworks: 'true' })).agent(t.sandbox);
    expect(await agent.fails(`open http://localhost:${forbidden.port}`)).toContain(
      'blockPrivateNetworks (127.0.0.1)',
    );
    await agent.ok(`goto 'data:text/html,<p>x'`);
    await agent.ok(`eval "fetch('http://localhost:${forbidden.port}').catch(() => 0)"`);
    expect(await agent.fails(`run-code 'page => 1'`)).toContain('[POLICY_DENIED]');
  });
});

describe('capabilities', () => {
  afterAll(endAllProcesses);

  test('every command of the CLI has a definition', () => {
    const catalog = catalogFor(CLI_DIR);
    expect(catalog.names.length).toBeGreaterThan(100);
    expect(catalog.names.filter((name) => catalog.verb(name).isUnknown)).toEqual([]);
  });

  test('each denied capability is refused, by every way to it', async () => {
    const agent = (
      await bootHost({
        deniedCapabilities: 'run-code, eval, storage, upload, network-mock, attach',
      })
    ).agent(probedSandbox());
    await agent.ok(`open ${site.page('<input type=file id=f>')}`);
    const commands = [
      `run-code 'page => 1'`,
      'eval 1',
      `goto 'javascript:alert(1)'`,
      'cookie-list',
      'state-save',
      'open --profile=p',
      'upload a',
      `drop '#f' --path=a`,
      `fill-form '#f' a`,
      'route x',
      'attach x',
    ];
    for (const command of commands) expect(await agent.fails(command)).toContain('[POLICY_DENIED]');
    expect(await agent.ok('status')).toContain('Denied: run-code, eval');
  });
});

test("the browser goes through the admin's proxy, with or without a policy", async () => {
  const logins: string[] = [];
  const proxy = new ProxyServer({
    host: '127.0.0.1',
    port: 0,
    prepareRequestFunction: ({ hostname, username, password }) => {
      if (hostname === 'shop.test' && username) logins.push(`${username}:${password}`);
      return username
        ? { customResponseFunction: () => ({ body: '<h1>Via the proxy</h1>' }) }
        : { requestAuthentication: true };
    },
  });
  await proxy.listen();
  try {
    const agent = (
      await bootHost({ proxy: `http://ada:p%40ssword@127.0.0.1:${proxy.port}` })
    ).agent(probedSandbox());
    for (const each of [agent, agent.with({ allowedOrigins: 'shop.test' })]) {
      expect(await each.ok('open http://shop.test/')).toContain('Via the proxy');
      expect(await each.ok('config-print')).not.toMatch(/p(@|%40)ssword/);
      await each.ok('close');
    }
    expect(new Set(logins)).toEqual(new Set(['ada:p@ssword']));
  } finally {
    await proxy.close(true);
  }
});

describe('secrets and the audit', () => {
  const value = `hunter "2" & it's \\ é/+?`;
  const t = useAgent(() => ({
    secrets: [{ name: 'shop', value, origins: site.url }],
    blockedOrigins: forbidden.host,
  }));
  const events: any[] = [];
  beforeAll(() => {
    t.host.events.on('playwright-cli.command', () => {
      throw new Error('listener broke');
    });
    t.host.events.on('playwright-cli.command', (event) => events.push(event));
  });

  test("a secret is typed on its own origins only, judged by the field's frame", async () => {
    const page = await t.agent.ok(
      `open ${site.page(`<input aria-label=Mine id=mine><iframe src="${cdn.url}/page?html=<input aria-label=Theirs>"></iframe>`)}`,
    );
    expect(await t.agent.fails(`fill ${refIn(page, 'Theirs')} --secret=shop`)).toContain(
      `[SECRET_REFUSED] The secret "shop" may be typed on ${site.host} only, and this field is on ${cdn.host}.`,
    );
    expect(await t.agent.fails('fill name=Mine --secret=other')).toContain('Secrets: shop');
    expect(await t.agent.ok('fill name=Mine --secret=shop')).toContain('<secret>shop</secret>');
    expect(await t.agent.value(`[...mine.value].reverse().join('')`)).toBe(
      [...value].reverse().join(''),
    );
    expect(await t.agent.ok('status')).toContain(`Secret shop: for ${site.host}`);
  });

  test('its value appears in no command, result, file, log or event, in any form', async () => {
    await t.agent.ok(
      `open ${site.page(`<form action=/whoami><input name=p id=p oninput="console.log(value); out.textContent = btoa('user:' + unescape(encodeURIComponent(value)))"></form><p id=out></p>`)}`,
    );
    const commands = [
      `fill '#p' --secret=shop`,
      'snapshot',
      '--json snapshot',
      'snapshot --filename=s.yml',
      'find hunter',
      '--json eval p.value',
      `eval 'JSON.stringify([p.value])'`,
      `eval 'encodeURIComponent(p.value)'`,
      'console',
      'config-print',
      `fill '#p' --secret=shop --submit`,
      'requests --static',
      'tab-list',
    ];
    const results = await t.agent.sh(
      commands.map((command) => `playwright-cli ${command} | tee -a piped.txt`).join('\n'),
    );
    const files = [t.sandbox.workingDirectory, stateDirOf(t.sandbox)]
      .flatMap(pathsBelow)
      .filter((path) => /\.(yml|log|txt|sh)$/.test(path));
    const everything = JSON.stringify([
      results.replace(/find.*hunter|match.*"hunter"/g, ''),
      files.map((path) => readFileSync(path, 'utf8').replace(/match.*"hunter"/, '')),
      t.agent.sent.map(({ command }) => command.replace('find hunter', '')),
      t.host.logs,
      events,
    ]);
    expect(everything).toContain('?p=<secret>shop</secret>');
    expect(everything).not.toContain('hunter');
    expect(everything).not.toContain(Buffer.from(`user:${value}`).toString('base64').slice(8, 24));
    const [settings] = pathsBelow(`${stateDirOf(t.sandbox)}/settings`);
    expect(statSync(settings).mode & 0o077).toBe(0);
  });

  test('password fields are masked in snapshots', async () => {
    await t.agent.ok(
      `open ${site.page('<table><tr><td>Key <input type=password id=a placeholder=Key><td><input type=password id=b aria-label=Again></table>')}`,
    );
    const text = await t.agent.sh(
      `playwright-cli fill-form '#a' 'open: sesame' '#b' 'open: sesame' >/dev/null; for flags in '' --json --interactive-only table; do playwright-cli snapshot $flags; done; cat ${stateDirOf(t.sandbox)}/logs/*/*.yml`,
    );
    expect(text).toContain('********');
    expect(text).not.toContain('sesame');
  });

  test('each call is one event, with no typed text or query, and no extra round trip', async () => {
    t.sandbox.trips = 0;
    const text = await t.agent.sh(
      `playwright-cli goto ${site.page(`<input id=a><img src="${forbidden.url}/?private">`)} >/dev/null; for verb in fill; do playwright-cli $verb '#a' typed-words | wc -l >/dev/null; done; printf end`,
    );
    expect([text, t.sandbox.trips]).toEqual(['end', 1]);
    expect(events.at(-1)).toEqual({
      type: 'playwright-cli.command',
      tenantId: 'tenant-1',
      userId: 'user-1',
      conversationId: t.agent.runtime.configurable.thread_id,
      agentKey: 'lead',
      verbs: ['goto', 'fill'],
      origins: [site.url],
      outcome: 'ok',
      refused: [],
      blocked: [{ origin: forbidden.host, rule: `blockedOrigins (${forbidden.host})` }],
      durationMs: expect.any(Number),
    });
    expect(t.host.logs.at(-1)).toContain('listener broke');
  });

  test.each([
    [
      `playwright-cli run-code 'page => 1'`,
      { outcome: 'refused', refused: [{ verb: 'run-code', code: 'POLICY_DENIED' }] },
    ],
    ['playwright-cli show', { outcome: 'refused', code: 'COMMAND_REFUSED' }],
    ['playwright-cli click e999 || true', { outcome: 'failed', verbs: ['click'] }],
    ['playwright-cli typed-words', { outcome: 'failed', verbs: [] }],
    [`trap 'echo mine' EXIT; playwright-cli status`, { outcome: 'ok', verbs: ['status'] }],
  ])('%s is audited', async (command, expected) => {
    expect(await t.agent.sh(command)).not.toContain('audit');
    expect(events.at(-1)).toMatchObject(expected);
  });
});
