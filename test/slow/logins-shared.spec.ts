import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { loginKeyFor } from '../../src/middleware/login-key';
import { digest } from '../../src/shared/secrets/digest';
import { seal, unseal } from '../../src/shared/secrets/sealed';
import { type Agent, bootHost, endAllProcesses, probedSandbox } from '../support/platform';
import { useSite } from '../support/site';
import { stateDirOf } from '../support/state';

const SEED = 'NBQXEYTPOVZGQYLSMJXXK4TIMFZGE33V';
const CONFIG = { rememberLogins: '127.0.0.1', loginKey: 'nine harbour lanterns' };
let renewals = 0;
const site = useSite({
  '/renew': (request, response) => {
    const user = /user=([a-z]+)/.exec(request.headers.cookie ?? '')?.[1];
    if (user) response.setHeader('set-cookie', `user=${user}.${(renewals += 1)}; Path=/; HttpOnly`);
    return 'Renewed';
  },
  ...Object.fromEntries(
    ['/logout', '/refuse'].map((path) => [
      path,
      (_: unknown, response: any) => {
        response.setHeader('set-cookie', 'user=; Path=/; Max-Age=0');
        return 'Bye';
      },
    ]),
  ),
  '/cookies': (request) => `<h1>${request.headers.cookie?.split('; ').sort().join(' ')}</h1>`,
  // It never finishes loading, so a command that opens it ends only once the tab is on another site.
  '/callback': `<img src=/never><script>
    const opening = indexedDB.open('auth');
    opening.onupgradeneeded = () => opening.result.createObjectStore('tokens').put('张三', 'name');
    opening.onsuccess = () => {
      localStorage.colleague = '李四';
      location = 'http://localhost:' + location.port;
    };</script>`,
  '/stored': `<h1 id=who></h1><script>
    const show = (name) => (who.textContent = 'Stored: ' + name + ', ' + localStorage.colleague);
    indexedDB.open('auth').onsuccess = ({ target: { result: database } }) => {
      if (!database.objectStoreNames.length) return show('nothing');
      const reading = database.transaction('tokens').objectStore('tokens').get('name');
      reading.onsuccess = () => show(reading.result);
    };</script>`,
  '/code': (_, __, url) =>
    url.search ? '<h1>Sent</h1>' : '<form><input id=code name=code></form>',
});
afterEach(endAllProcesses);

async function setUp(config: object = CONFIG) {
  const sandbox = probedSandbox();
  const host = await bootHost(config);
  const agent = (options = {}) => host.agent(sandbox, options);
  const nameIn = (result: string) => /I am (\w+)/.exec(result)![1];
  const visit = async (visitor: Agent) => nameIn(await visitor.ok(`open ${site.url}/whoami`));
  return {
    sandbox,
    agent,
    visit,
    /** Who a new conversation starts as. */
    async remembered(visitor = agent()) {
      return nameIn(await visitor.ok(`open ${site.url}/whoami && playwright-cli close`));
    },
    async signIn(user: string, visitor = agent()) {
      await visitor.ok(`open '${site.url}/login?user=${user}'`);
      return visitor;
    },
  };
}

describe('two users in one conversation', () => {
  test('each has a browser and a remembered login of their own', async () => {
    const { agent, visit, remembered, signIn } = await setUp();
    const [ada, bob, nobody] = ['ada', '用户-bob', null].map((userId) =>
      agent({ conversation: 'group', userId }),
    );
    await signIn('ada', ada);
    for (const other of [bob, nobody]) expect(await other.fails('snapshot')).toContain('not open');
    expect(await visit(bob)).toBe('nobody');
    await signIn('bob', bob);
    expect(await bob.ok('goto /whoami && playwright-cli close-all')).toContain('I am bob');
    expect(await ada.ok('goto /whoami && playwright-cli close')).toContain('I am ada');
    expect(await remembered(agent({ userId: 'ada' }))).toBe('ada');
    expect(await remembered(agent({ userId: '用户-bob' }))).toBe('bob');
  });

  test('share no login or saved state where nothing is remembered either', async () => {
    const { agent, visit, signIn } = await setUp({});
    const [ada, bob] = ['ada', 'bob'].map((userId) => agent({ conversation: 'group', userId }));
    await signIn('ada', ada);
    await ada.ok('state-save login.json');
    expect(await visit(bob)).toBe('nobody');
    expect(await bob.fails('state-load login.json')).toContain('does not exist');
    expect(await visit(ada)).toBe('ada');
  });
});

describe('another open browser that renews its cookie', () => {
  test.each(['goto /logout && playwright-cli close', 'delete-data'])(
    'does not undo `%s`, nor the next login',
    async (command) => {
      const { agent, visit, remembered, signIn } = await setUp();
      const first = await signIn('ada');
      const renewing = agent();
      expect(await visit(renewing)).toBe('ada');
      await first.ok(command);
      const renewal = await renewing.ok('goto /renew');
      expect(await visit(first)).toBe('nobody');
      expect(renewal).toContain('is not remembered');
      await signIn('bob', first);
      await first.ok('close');
      await renewing.ok('goto /renew && playwright-cli close');
      expect(await remembered()).toBe('bob');
    },
  );

  test('does not outlast a later sign-out, but outlasts the refusal of the old cookie', async () => {
    const { agent, visit, remembered, signIn } = await setUp();
    const renewing = await signIn('ada');
    for (const [path, expected] of [
      ['/refuse', 'ada'],
      ['/logout', 'nobody'],
    ]) {
      const other = agent();
      expect(await visit(other)).toBe('ada');
      await renewing.ok('goto /renew');
      await other.ok(`goto ${path} && playwright-cli close`);
      await renewing.ok('goto /renew');
      expect(await remembered()).toBe(expected);
    }
  });

  test('does not undo a new loginKey, and is signed out by its next command under that key', async () => {
    const { sandbox, agent, remembered, signIn } = await setUp();
    const old = await signIn('ada', agent({ conversation: 'old' }));
    const rekeyed = await bootHost({ ...CONFIG, loginKey: 'ten harbour lanterns' });
    await (await signIn('bob', rekeyed.agent(sandbox))).ok('close');
    await old.ok('goto /renew');
    expect(await remembered(rekeyed.agent(sandbox))).toBe('bob');
    const result = await rekeyed.agent(sandbox, { conversation: 'old' }).ok('goto /whoami');
    expect(result).toMatch(/I am bob[^]*sealed with another key/);
  });
});

test('what a site stored just before its tab left is remembered', async () => {
  const { agent } = await setUp();
  const first = agent();
  // It is the browser's first command, so no checkpoint can find a tab on the site.
  await first.ok(`open ${site.url}/callback && playwright-cli wait url-contains:localhost`);
  await first.ok('close');
  const later = agent();
  await later.ok(`open ${site.url}/stored && playwright-cli wait text:Stored`);
  expect(await later.value('who.textContent')).toBe('Stored: 张三, 李四');
});

describe('a partitioned cookie', () => {
  const setCookie = (agent: Agent, cookie: string) =>
    agent.value(`void (document.cookie = '${cookie}; Secure; Path=/')`);

  test('is remembered beside a plain one of the same name', async () => {
    const { agent, visit } = await setUp();
    const first = agent();
    await visit(first);
    await setCookie(first, 'id=plain');
    await setCookie(first, 'id=apart; Partitioned');
    await first.ok('close');
    expect(await agent().ok(`open ${site.url}/cookies`)).toContain('id=apart id=plain');
  });

  test('that release 0.3.0 has stored opens, is renewed and is signed out', async () => {
    const { sandbox, agent, visit } = await setUp();
    const first = agent();
    await visit(first);
    await setCookie(first, 'id=old; Partitioned');
    await first.ok('close');

    const identity = { owner: ['tenant-1', '', 'user-1'] };
    const [owner, key] = (await loginKeyFor({ values: CONFIG } as any, identity as any))!.split(
      ':',
    );
    const file = join(stateDirOf(sandbox), 'logins', owner);
    const { salt, sealed } = JSON.parse(readFileSync(file, 'utf8'));
    const fileKey = digest(key + salt, 64);
    const { items, usedAt } = unseal<any>(Buffer.from(sealed, 'base64'), fileKey);
    const old = { items: { '["cookie","127.0.0.1","/","id"]': Object.values(items)[0] }, usedAt };
    const resealed = seal(old, fileKey).sealed.toString('base64');
    writeFileSync(file, JSON.stringify({ formatVersion: 1, salt, sealed: resealed }));

    for (const [found, next] of [
      ['"id=old"', 'id=new'],
      ['"id=new"', 'id=; Max-Age=0'],
    ]) {
      expect(await first.ok(`open ${site.url}/cookies`)).toContain(found);
      await setCookie(first, `${next}; Partitioned`);
      await first.ok('close');
    }
    expect(await first.ok(`open ${site.url}/cookies`)).not.toContain('id=');
  });
});

test('callers at once get different one-time codes', async () => {
  const value = `otpauth://totp/?secret=${SEED}&period=6`;
  const { agent } = await setUp({ secrets: [{ name: 'otp', value, origins: '127.0.0.1' }] });
  const main = agent();
  await main.ok('open');
  const callers = ['a', 'b', 'c', 'd'].map((run) => main.sub(run));
  for (const caller of callers) await caller.ok(`open ${site.url}/code`);
  await Promise.all(callers.map((caller) => caller.ok(`fill '#code' --secret=otp --submit`)));
  const sent = site.requests.filter((request) => /^GET \/code\?code=\d{6}$/.test(request));
  expect(new Set(sent).size).toBe(callers.length);
});

test('a passkey prompt that names no credential is noted, and one that the page aborts is not', async () => {
  const agent = (await setUp({})).agent();
  const page = site.page(`<p id=out role=status></p><script>
    const ask = (signal) => navigator.credentials
      .get({ publicKey: { challenge: new Uint8Array(16) }, signal })
      .catch((error) => (out.textContent = error.name));
    </script><button id=go onclick="ask()">通行密钥</button><button id=quit onclick="ask(AbortSignal.abort())">取消</button>`);
  await agent.ok(`open ${page.replace('127.0.0.1', 'localhost')}`);
  expect(await agent.ok(`click '#quit'`)).not.toContain('asked for a passkey');
  expect(await agent.ok(`click '#go'`)).toContain('asked for a passkey');
});
