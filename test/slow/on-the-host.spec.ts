import { readFileSync, writeFileSync } from 'node:fs';
import { inspect } from 'node:util';
import { runWithRequestContext } from '@xpert-ai/plugin-sdk';
import { Subject } from 'rxjs';
import plugin from '../../src';
import { makeAuthority, serveTls } from '../support/authority';
import { fileServices } from '../support/chat';
import { bootHost, endAllProcesses, makeSandbox, probedSandbox } from '../support/platform';
import { eventually } from '../support/processes';
import { closedPort, useSite } from '../support/site';

const site = useSite();
afterEach(endAllProcesses);

describe("the plugin's config", () => {
  test('is declared at level tenant, in both places where the host looks', () => {
    const declared = { level: 'tenant', artifactNamespace: 'playwright_cli' };
    expect(plugin.meta).toMatchObject(declared);
    expect(JSON.parse(readFileSync('package.json', 'utf8')).xpert.plugin).toEqual(declared);
  });

  test('is not in the module that the host prints at boot', () => {
    const module = plugin.register({ config: { loginKey: 'nine harbour lanterns' } });
    expect(JSON.stringify(module) + inspect(module, { depth: null })).not.toContain('harbour');
  });

  test('has a form that hides the keys in contextOptions', () => {
    expect(plugin.config.formSchema).toMatchObject({
      properties: { contextOptions: { 'x-ui': { component: 'secretInput' } } },
    });
  });

  test("is where a draft sends a password that is in a middleware's options", async () => {
    const { events } = await bootHost({ proxy: 'http://ada:hunter2@proxy.test' });
    const warningsFor = async (options: object) => {
      const entity = { type: 'middleware', provider: 'PlaywrightCLISkill', options };
      const team = { features: { sandbox: { enabled: true } } };
      const draft = { team, nodes: [{ type: 'workflow', key: 'pw', entity }] };
      return (await events.emitAsync('xpert.validate', { draft })).flat();
    };
    expect(await warningsFor({ npmRegistry: 'https://npm.test/@scope/' })).toEqual([]);
    const warnings = await warningsFor({
      proxy: ' http://ada:密码123@proxy.test:3128 ',
      npmRegistry: 'https://token@npm.test',
    });
    expect(warnings.map(({ ruleCode, field }) => `${ruleCode} ${field}`)).toEqual([
      'PLAYWRIGHT_SKILL_PASSWORD_IN_OPTIONS npmRegistry',
      'PLAYWRIGHT_SKILL_PASSWORD_IN_OPTIONS proxy',
    ]);
    expect(JSON.stringify(warnings)).not.toContain('123');
  });
});

describe('who has a remembered login', () => {
  const config = { rememberLogins: '127.0.0.1', loginKey: 'nine harbour lanterns' };
  const ADA = { id: 'ada', tenantId: 'tenant-1', type: 'user', thirdPartyId: 'sso-7' };
  const AGENT = {
    id: 'app',
    tenantId: 'tenant-1',
    type: 'communication',
    thirdPartyId: 'xpert:hr',
  };
  const stored = (...users: any[]) => ({
    read: async (criteria: object) =>
      users.find((user) => Object.entries(criteria).every(([key, value]) => user[key] === value)) ??
      null,
  });

  /** `request` is the user as the host's request context has it. A queued chat keeps only the id. */
  async function runAs(userId: string, users: unknown, request = {}) {
    const host = await bootHost(config, undefined, { XPERT_PLUGIN_USER_PERMISSION_SERVICE: users });
    const inRequest = <Result>(work: () => Promise<Result>) =>
      new Promise<Result>((resolve) =>
        runWithRequestContext({ headers: {}, user: { id: userId, ...request } } as any, {}, () =>
          resolve(work()),
        ),
      );
    const { capabilities, links } = fileServices();
    const agent = () => host.agent(sandbox, { userId, xpertId: 'hr', capabilities });
    return { host, links, ok: (words: string) => inRequest(() => agent().ok(words)) };
  }
  const signIn = (user: string) => `open '${site.url}/login?user=${user}' && playwright-cli close`;
  const whoami = () => `open ${site.url}/whoami && playwright-cli close`;

  let sandbox: ReturnType<typeof probedSandbox>;
  beforeAll(async () => {
    sandbox = probedSandbox();
    await (await runAs('ada', stored(ADA, AGENT))).ok(signIn('ada'));
  });

  test('a person has', async () => {
    expect(await (await runAs('ada', stored(ADA, AGENT))).ok(whoami())).toContain('I am ada');
  });

  test("a public app's visitors, who all run as the agent's account, have not", async () => {
    const visitor = await runAs('app', stored(ADA, AGENT));
    await visitor.ok(signIn('first'));
    expect(await visitor.ok(whoami())).toContain('I am nobody');
    expect(visitor.host.logs).toEqual([]);
  });

  test.each([
    ["a visitor under the creator's id", { thirdPartyId: 'any cookie' }],
    ["an API key under its maker's id", { principalType: 'api_key' }],
  ])('%s has not', async (_, request) => {
    const caller = await runAs('ada', stored(ADA, AGENT), request);
    expect(await caller.ok(whoami())).toContain('I am nobody');
  });

  test.each([
    ['Publish the agent', stored(ADA)],
    ['did not say that the user is a person', stored(AGENT)],
    ['lets no plugin look up', null],
    ['database is away', { read: () => Promise.reject(new Error('The database is away')) }],
  ])('in doubt nobody has, and the log says why: %s', async (reason, users) => {
    const caller = await runAs('ada', users);
    expect(await caller.ok(whoami())).toContain('I am nobody');
    expect(caller.host.logs).toEqual([expect.stringContaining(reason)]);
  });

  test('a visitor, who cannot sign in, gets a signed link to a shared file', async () => {
    writeFileSync(sandbox.path('a.txt'), 'a');
    const [person, visitor] = [
      await runAs('ada', stored(ADA, AGENT)),
      await runAs('app', stored(ADA, AGENT)),
    ];
    expect(await person.ok('share a.txt')).toContain('opens for them alone');
    expect(await visitor.ok('share a.txt')).toContain('for whoever has it, for 15 minutes');
    expect([...person.links, ...visitor.links].map(({ access }) => access)).toEqual([
      { mode: 'owner_only' },
      { mode: 'signed_preview', ttlSeconds: 900 },
    ]);
  });
});

test("a cancelled call's card ends at once, and shows the model's command", async () => {
  const subscriber = new Subject<any>();
  const messages: any[] = [];
  subscriber.subscribe(({ data }) => messages.push(data));
  const agent = (await bootHost()).agent(probedSandbox(), { configurable: { subscriber } });
  const cancelling = new AbortController();
  const command = `playwright-cli exec -- curl -s ${site.url}/stalled`;
  const running = agent.sh(
    command,
    {},
    { runtime: { ...agent.runtime, signal: cancelling.signal } },
  );
  await eventually(() => site.requests.includes('GET /stalled'));
  cancelling.abort();
  const card = { status: 'fail', input: { command }, data: { code: command } };
  expect(messages).toMatchObject([
    { type: 'message', data: { id: 'call-1', type: 'component', data: card } },
  ]);
  await running;
  site.release();
});

test.each([
  ['No managed connection handler registered for "playwright-cli.view"', 404],
  ['Managed connection owner api-1 is not listening for commands.', 404],
  ['Managed connection command 7 timed out after 30000ms', 503],
])('when the router says %j, a view link answers %i', async (message, status) => {
  const port = await closedPort();
  await bootHost({}, port, {
    XPERT_MANAGED_CONNECTION_REGISTRY: { getOwner: async () => 'api-1' },
    XPERT_CONNECTION_COMMAND_ROUTER: { invokeOwner: () => Promise.reject(new Error(message)) },
  });
  const response = await fetch(`http://127.0.0.1:${port}/api/playwright-cli/view/`, {
    method: 'POST',
    body: JSON.stringify({ token: 'a'.repeat(64) }),
  });
  expect(response.status).toBe(status);
});

test('the first set-up in a fresh sandbox works with both caCertificates and a client certificate', async () => {
  const ours = makeAuthority('Ours');
  const url = await serveTls({ ...ours.issue(), ca: ours.pem, requestCert: true }, (_, response) =>
    response.end('Hello'),
  );
  const host = await bootHost({
    caCertificates: ours.pem,
    contextOptions: { clientCertificates: [{ origin: url, ...ours.issue() }] },
  });
  expect(await host.agent(makeSandbox()).ok(`open ${url}`)).toContain('Hello');
});
