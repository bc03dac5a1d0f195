import { utimesSync } from 'node:fs';
import { join } from 'node:path';
import { runWithRequestContext } from '@xpert-ai/plugin-sdk';
import { chromium } from 'playwright-core';
import { programsOnPath } from '../../src/sandbox/system/files';
import { useCases } from '../support/cases';
import { bootHost, probedSandbox } from '../support/platform';
import { useSite } from '../support/site';
import { filesContaining, hibernate, pathsBelow, savedLoginIn, stateDirOf } from '../support/state';
import { REMEMBERING, rememberingHost } from '../support/remembering';

const other = useSite();
const { site, t } = useCases();

describe('remembered logins', () => {
  test("carry over to the same user's later conversations, sealed, and to nobody else", async () => {
    const { sandbox, host, events, whoIs, signIn } = await rememberingHost(site);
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
        filesContaining(folder, '"adalovelace"', key, REMEMBERING.loginKey).filter(
          (file) => !file.includes('/logs/'),
        ),
      ).toEqual([]);
    expect(JSON.stringify(first.sent)).not.toContain(key);
    expect(await first.ok(`goto ${localhost}/whoami`)).toContain('I am elsewhere');
    await first.ok('close');

    const later = (await bootHost(REMEMBERING)).agent(sandbox);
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

  test.each(['', '?idb'])('include session storage and IndexedDB (%s)', async (query) => {
    const { sandbox, host } = await rememberingHost(site);
    const page = `'${site.url}/session-login${query}'`;
    await host
      .agent(sandbox)
      .ok(`open ${page} && playwright-cli click button && playwright-cli close`);
    expect(await host.agent(sandbox).ok(`open ${page} && playwright-cli close`)).toContain(
      'heading "Signed in"',
    );
  });

  test('end with the key, the policy or 30 days', async () => {
    const { sandbox, whoIs, signIn } = await rememberingHost(site);
    await (await signIn('ada')).ok('close');
    const rekeyed = (await bootHost({ ...REMEMBERING, loginKey: 'ten harbour lanterns' })).agent(
      sandbox,
    );
    expect(await rekeyed.ok('open && playwright-cli close')).toContain('sign in again');
    const barred = (await bootHost({ ...REMEMBERING, blockedOrigins: '127.0.0.1' })).agent(sandbox);
    expect(
      await barred.ok('open && playwright-cli cookie-list && playwright-cli close'),
    ).not.toContain('ada');
    expect(await whoIs()).toBe('ada');
    const longAgo = new Date(Date.now() - 31 * 24 * 3_600_000);
    for (const file of pathsBelow(join(stateDirOf(sandbox), 'logins')))
      utimesSync(file, longAgo, longAgo);
    expect(await whoIs()).toBe('nobody');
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
