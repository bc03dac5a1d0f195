import { utimesSync } from 'node:fs';
import { join } from 'node:path';
import { runWithRequestContext } from '@xpert-ai/plugin-sdk';
import { TOTP } from 'otpauth';
import { chromium } from 'playwright-core';
import { programsOnPath } from '../src/sandbox/system/files';
import { useCases } from './support/cases';
import { bootHost, probedSandbox } from './support/platform';
import { useSite } from './support/site';
import { filesHolding, hibernate, pathsBelow, savedLoginIn, stateDirOf } from './support/state';

const SEED = 'NBQXEYTPOVZGQYLSMJXXK4TIMFZGE33V';
const other = useSite();
const { site, ok, value, show, t } = useCases(
  {
    '/logout': (_, response) => (
      response.setHeader('set-cookie', 'user=; Path=/; Max-Age=0'),
      'Bye'
    ),
    '/vault': (_, response) =>
      void response.writeHead(401, { 'www-authenticate': 'Basic realm="Finance"' }).end(),
    '/no-robots': (_, response) => void response.writeHead(403).end('No'),
  },
  () => ({
    secrets: [
      { name: 'otp', value: `otpauth://totp/demo?secret=${SEED}&period=4`, origins: '127.0.0.1' },
    ],
  }),
);

describe('remembered logins', () => {
  const config = { rememberLogins: '127.0.0.1', loginKey: 'nine harbour lanterns' };
  async function setUp(overrides = {}) {
    const sandbox = probedSandbox();
    const host = await bootHost({ ...config, ...overrides });
    const events: any[] = [];
    host.events.on('playwright-cli.login', (event) => events.push(event));
    const whoIs = async (agent = host.agent(sandbox), url = site.url) => {
      const result = await agent.ok(`open ${url}/whoami`);
      await agent.ok('close');
      return /I am (\w+)/.exec(result)![1];
    };
    const signIn = async (user: string, agent = host.agent(sandbox)) => (
      await agent.ok(`open '${site.url}/login?user=${user}'`),
      agent
    );
    return { sandbox, host, events, whoIs, signIn };
  }

  test("carry over to the same user's later conversations, sealed, and to nobody else", async () => {
    const { sandbox, host, events, whoIs, signIn } = await setUp();
    const first = await signIn('adalovelace');
    const localhost = `http://localhost:${other.port}`;
    await first.ok(`goto '${localhost}/login?user=elsewhere' && playwright-cli goto about:blank`);
    const [key] = /(?<=:)\w{64}/.exec(
      await first
        .sh('playwright-cli --version; echo "$AGENTXIN_PW_LOGIN" | rev')
        .then((text) => [...text].reverse().join('')),
    )!;
    await hibernate(first, sandbox);
    for (const folder of [stateDirOf(sandbox), sandbox.workingDirectory])
      expect(
        filesHolding(folder, '"adalovelace"', key, config.loginKey).filter(
          (file) => !file.includes('/logs/'),
        ),
      ).toEqual([]);
    expect(JSON.stringify(first.sent)).not.toContain(key);
    expect(await first.ok(`goto ${localhost}/whoami`)).toContain('I am elsewhere');
    await first.ok('close');

    const later = (await bootHost(config)).agent(sandbox);
    expect(await later.ok(`open ${site.url}/whoami`)).toMatch(
      /I am adalovelace[^]*Started signed in/,
    );
    expect(await later.ok('status')).toContain('Remembered logins: 127.0.0.1');
    expect(await whoIs(later, localhost)).toBe('nobody');
    for (const stranger of [
      { userId: 'user-2' },
      { userId: null },
      { configurable: { xpertId: 'other team' } },
      { configurable: { tenantId: 'tenant-2' } },
    ])
      expect(await whoIs(host.agent(sandbox, stranger))).toBe('nobody');
    const visitor = { id: 'user-1', thirdPartyId: '9b2f6c1e-3a4d-4f5b-8c7d-0e1f2a3b4c5d' };
    expect(
      await new Promise((resolve) =>
        runWithRequestContext({ headers: {}, user: visitor } as any, {}, () => resolve(whoIs())),
      ),
    ).toBe('nobody');

    expect(await host.agent(sandbox).ok('delete-data')).toContain('Forgot');
    expect(await whoIs()).toBe('nobody');
    expect([...new Set(events.map(({ step }) => step))]).toEqual(['remember', 'restore', 'forget']);
  });

  test('a renewal and a signing out are kept, and an unchanged copy undoes neither', async () => {
    const { sandbox, host, whoIs, signIn } = await setUp();
    await (await signIn('old')).ok('close');
    const stale = host.agent(sandbox);
    await stale.ok(`open ${site.url}/whoami`);
    const renewing = await signIn('renewed');
    await stale.value(`document.cookie = 'theme=dark'`);
    await stale.ok('close');
    expect(await whoIs()).toBe('renewed');
    await renewing.ok('goto /logout && playwright-cli close');
    expect(await whoIs()).toBe('nobody');
  });

  test.each(['', '?idb'])('include session storage and IndexedDB (%s)', async (query) => {
    const { sandbox, host } = await setUp();
    const page = `'${site.url}/session-login${query}'`;
    await host
      .agent(sandbox)
      .ok(`open ${page} && playwright-cli click button && playwright-cli close`);
    expect(await host.agent(sandbox).ok(`open ${page} && playwright-cli close`)).toContain(
      'heading "Signed in"',
    );
  });

  test('end with the key, the policy or 30 days', async () => {
    const { sandbox, whoIs, signIn } = await setUp();
    await (await signIn('ada')).ok('close');
    const rekeyed = (await bootHost({ ...config, loginKey: 'ten harbour lanterns' })).agent(
      sandbox,
    );
    expect(await rekeyed.ok('open && playwright-cli close')).toContain('sign in again');
    const barred = (await bootHost({ ...config, blockedOrigins: '127.0.0.1' })).agent(sandbox);
    expect(
      await barred.ok('open && playwright-cli cookie-list && playwright-cli close'),
    ).not.toContain('ada');
    expect(await whoIs()).toBe('ada');
    const longAgo = new Date(Date.now() - 31 * 24 * 3_600_000);
    for (const file of pathsBelow(join(stateDirOf(sandbox), 'logins')))
      utimesSync(file, longAgo, longAgo);
    expect(await whoIs()).toBe('nobody');
  });

  test('need a key', async () => {
    const { sandbox, host } = await setUp({ loginKey: '' });
    expect(await host.agent(sandbox).fails('open')).toContain('rememberLogins needs loginKey');
  });
});

describe('a whole login', () => {
  test.each(['', '?idb'])('is saved, loaded and hibernated (%s)', async (query) => {
    const sandbox = probedSandbox();
    const agent = t.host.agent(sandbox);
    const page = `'${site.url}/session-login${query}'`;
    const saved = await agent.ok(
      `open ${page} && playwright-cli click button && playwright-cli state-save l.json`,
    );
    await agent.ok('close && playwright-cli open && playwright-cli state-load l.json');
    expect(await agent.ok(`goto ${page}`)).toContain('heading "Signed in"');
    await hibernate(agent, sandbox);
    expect(await agent.ok('snapshot')).toContain('heading "Signed in"');
    await agent.value('sessionStorage.clear()');
    expect(await agent.ok('reload')).toContain(query ? 'Signed in' : 'Signed out');
    await agent.ok('close');

    const browser = await chromium.launch({
      executablePath: programsOnPath('chromium-headless-shell', 'chromium')[0],
    });
    await browser.newContext({ storageState: savedLoginIn(saved) }).finally(() => browser.close());
  });
});

describe('second factors', () => {
  test('a code is typed into a field or into boxes, is never used twice, and is masked', async () => {
    await show(
      `<input id=a oninput="out.append(value)"><p id=out></p><div id=boxes>${'<input maxlength=1 size=1>'.repeat(6)}</div><p>${SEED}`,
    );
    const authenticator = new TOTP({ secret: SEED, period: 4 });
    const digitsOf = async (expression: string) =>
      String.fromCharCode(
        ...(await value(`[...${expression}].map((digit) => digit.charCodeAt(0))`)),
      );
    expect(await ok(`fill '#a' --secret=otp`)).not.toMatch(/\b\d{6}\b/);
    const first = await digitsOf('a.value');
    expect(authenticator.validate({ token: first })).not.toBeNull();
    await ok(`fill '#boxes' --secret=otp`);
    const second = await digitsOf(`[...boxes.children].map(({ value }) => value).join('')`);
    expect([second === first, authenticator.validate({ token: second }) === null]).toEqual([
      false,
      false,
    ]);
    expect(await ok('read')).not.toMatch(new RegExp(`${first}|${SEED}`));
  });

  test('a passkey prompt is named and declined', async () => {
    await ok(`goto http://localhost:${site.port}/passkey`);
    expect(await ok(`click '#go'`)).toMatch(/Try another way[^]*asked for a passkey/);
  });

  test('an HTTP login and a 403 on a first page are named', async () => {
    expect(await t.agent.sh(`playwright-cli goto ${site.url}/vault`)).toMatch(
      /HTTP authentication \("Finance"\).*httpCredentials/,
    );
    expect(await ok(`tab-new ${site.url}/no-robots`)).toContain('may refuse automated browsers');
    expect(await ok('goto / && playwright-cli goto /no-robots')).not.toContain('may refuse');
  });
});
