import { TOTP } from 'otpauth';
import { useCases } from './support/cases';
import { rememberingHost } from './support/remembering';

const SEED = 'NBQXEYTPOVZGQYLSMJXXK4TIMFZGE33V';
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
  test('a renewal and a signing out are kept, and an unchanged copy undoes neither', async () => {
    const { sandbox, host, whoIs, signIn } = await rememberingHost(site);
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

  test('need a key', async () => {
    const { sandbox, host } = await rememberingHost(site, { loginKey: '' });
    expect(await host.agent(sandbox).fails('open')).toContain('rememberLogins needs loginKey');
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
