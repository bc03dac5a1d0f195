import { SystemMessage } from '@langchain/core/messages';
import { Global, Logger, Module } from '@nestjs/common';
import { DiscoveryModule, LazyModuleLoader, NestFactory } from '@nestjs/core';
import { EventEmitter2, EventEmitterModule } from '@nestjs/event-emitter';
import { AgentMiddlewareRegistry, StrategyBus } from '@xpert-ai/plugin-sdk';
import fc from 'fast-check';
import plugin, { PlaywrightCliPluginModule } from '../src';
import { resolveConfig } from '../src/config/resolve';
import { sandboxShellTool } from '../src/langchain';
import { bootHost, CLI_VERSION, probedSandbox } from './support/platform';

let saved: any = {};
const resolver = {
  resolve: (name: string) => (name === '@agentxin-ai/plugin-playwright-cli' ? saved : {}),
};

@Global()
@Module({
  imports: [DiscoveryModule, EventEmitterModule.forRoot()],
  providers: [
    StrategyBus,
    AgentMiddlewareRegistry,
    { provide: 'XPERT_PLUGIN_CONFIG_RESOLVER', useValue: resolver },
  ],
  exports: ['XPERT_PLUGIN_CONFIG_RESOLVER'],
})
class Host {}

const start = (imports: any[]) =>
  NestFactory.createApplicationContext({ module: Host, imports }, { logger: false });

const LOADERS = {
  'at boot': () => start([plugin.register({ config: {} })]),
  async 'into a running host'() {
    const app = await start([]);
    const loaded = await app.get(LazyModuleLoader).load(() => plugin.register({ config: {} }));
    for (const provider of Reflect.getMetadata('providers', PlaywrightCliPluginModule)) {
      const kind = Reflect.getMetadata('XPERT_STRATEGY_META_KEY', provider);
      if (kind)
        app.get(StrategyBus).upsert(kind, {
          instance: loaded.get(provider),
          sourceId: plugin.meta.name,
          sourceKind: 'plugin',
        });
    }
    return app;
  },
};

const node = (key: string, provider: string, entity = {}) => ({
  type: 'workflow',
  key,
  entity: { type: 'middleware', provider, ...entity },
});
const link = (from: string, to: string) => ({ type: 'workflow', from, to });
const draft = (changes = {}) => ({
  team: { features: { sandbox: { enabled: true } } },
  nodes: [node('pw', 'PlaywrightCLISkill'), node('sh', 'SandboxShell')],
  connections: [link('lead/x', 'pw/edge'), link('lead', 'sh'), link('lead', 'dangling')],
  ...changes,
});

describe.each(Object.entries(LOADERS))('loaded %s', (_, load) => {
  let app: any;
  beforeAll(async () => (app = await load()));
  beforeEach(() => (saved = {}));
  afterAll(() => app.close());
  const validate = async (event: unknown, name = 'xpert.validate') =>
    (await app.get(EventEmitter2).emitAsync(name, event)).flat();
  const codes = async (changes: object) =>
    (await validate({ draft: draft(changes) })).map(({ ruleCode }: any) =>
      ruleCode.replace('PLAYWRIGHT_SKILL_', ''),
    );

  test("the SDK's registry finds it, and it drives a browser with the saved config of the moment", async () => {
    const strategy = app.get(AgentMiddlewareRegistry).get('PlaywrightCLISkill');
    const sandbox = probedSandbox();
    const run = async () => {
      const middleware = await strategy.createMiddleware(undefined, { conversationId: 'c' });
      expect(middleware.tools).toBeUndefined();
      const toolCall = {
        name: 'sandbox_shell',
        args: { command: `playwright-cli open 'data:text/html,<h1>Hi' && playwright-cli close` },
      };
      return middleware.wrapToolCall(
        { toolCall, runtime: { configurable: { sandbox: { backend: sandbox } } } },
        ({ toolCall }: any) => sandboxShellTool(sandbox).invoke(toolCall.args),
      );
    };
    saved = { cliVersion: CLI_VERSION };
    expect(await run()).toContain('heading "Hi"');
    saved = { cliVersion: '^1' };
    expect((await run()).content).toContain("[CONFIG_INVALID] cliVersion in the plugin's config");
  });

  test('a draft gets each warning once, on our node', async () => {
    expect(await codes({})).toEqual([]);
    expect(await validate({ draft: draft({ team: {} }) }, 'agentxin.validate')).toEqual([
      {
        level: 'warning',
        node: 'pw',
        ruleCode: 'PLAYWRIGHT_SKILL_SANDBOX_DISABLED',
        message: { en_US: expect.any(String), zh_Hans: expect.any(String) },
      },
    ]);
    expect(
      await codes({ team: { features: { sandbox: { enabled: true, provider: 'nsjail' } } } }),
    ).toEqual(['SANDBOX_NOT_PERSISTENT']);
    expect(
      await codes({ connections: [link('lead', 'pw'), link('third', 'pw'), link('other', 'sh')] }),
    ).toEqual(['SANDBOX_SHELL_MISSING']);
    for (const off of [false, { enabled: false }]) {
      expect(
        await codes({
          nodes: [
            node('pw', 'PlaywrightCLISkill'),
            node('sh', 'SandboxShell', { tools: { sandbox_shell: off } }),
          ],
        }),
      ).toEqual(['SANDBOX_SHELL_MISSING']);
    }
    saved = { remoteBrowser: 'ws://pool.test' };
    const options = { maxBrowsers: 0, allowedOrigins: 'a.test' };
    const warnings = await validate({
      draft: draft({
        nodes: [node('pw', 'PlaywrightCLISkill', { options }), node('sh', 'SandboxShell')],
      }),
    });
    expect(warnings.map(({ ruleCode, field }: any) => `${ruleCode} ${field}`)).toEqual([
      'PLAYWRIGHT_SKILL_OPTION_INVALID maxBrowsers',
      'PLAYWRIGHT_SKILL_OPTION_INVALID remoteBrowser',
    ]);
  });

  test('a list of denied capabilities that lets an origin policy be bypassed is a warning', async () => {
    saved = { allowedOrigins: 'a.test' };
    expect(await codes({})).toEqual([]);
    saved = { allowedOrigins: 'a.test', deniedCapabilities: ['none', 'upload'] };
    expect(await validate({ draft: draft() })).toMatchObject([
      {
        ruleCode: 'PLAYWRIGHT_SKILL_POLICY_BYPASSABLE',
        message: { en_US: expect.stringContaining('run-code, attach') },
      },
    ]);
  });

  test('a second copy of the plugin adds no second warning', async () => {
    const Validator = Reflect.getMetadata('providers', PlaywrightCliPluginModule).at(-1);
    new Validator({ resolve: () => resolveConfig({}) }, app.get(EventEmitter2));
    expect(await codes({ team: null })).toEqual(['SANDBOX_DISABLED']);
  });

  test('a draft whose check throws gets no warning, and does not fail the save', async () => {
    const unreadable = {
      get nodes() {
        throw new Error('a lazy relation is not loaded');
      },
    };
    expect(await validate({ draft: unreadable })).toEqual([]);
  });

  test('a draft of any shape gets only warnings', async () => {
    const junk = fc.anything({ maxDepth: 2 });
    const event = fc.oneof(
      junk,
      fc.record({
        draft: fc.record({
          team: junk,
          connections: junk,
          nodes: fc.array(
            fc.oneof(
              junk,
              junk.map((options) => node('pw', 'PlaywrightCLISkill', { options })),
            ),
          ),
        }),
      }),
    );
    await fc.assert(
      fc.asyncProperty(event, async (given) =>
        (await validate(given)).every(({ level }: any) => level === 'warning'),
      ),
      { seed: 3, numRuns: 200 },
    );
  });
});

test("the plugin's schema logs a wrong value, which the host would show as a 500, and adds no default", () => {
  const warn = jest.spyOn(Logger.prototype, 'warn').mockImplementation();
  expect(plugin.config.schema.parse({})).toEqual({});
  expect(plugin.config.schema.parse({ idleTimeoutSec: 'soon' })).toEqual({
    idleTimeoutSec: 'soon',
  });
  expect(warn.mock.calls).toEqual([[expect.stringContaining('[CONFIG_INVALID] idleTimeoutSec')]]);
  warn.mockRestore();
  expect(plugin.register()).toMatchObject({ module: PlaywrightCliPluginModule, global: true });
});

describe('the prompt', () => {
  const shown = async (request: object, config = {}) => {
    const agent = (await bootHost(config)).agent({ workingDirectory: '/workspace/app' } as any);
    return agent
      .middleware()
      .wrapModelCall<any, any>(
        { runtime: agent.runtime, tools: [{ name: 'sandbox_shell' }], ...request },
        ({ systemMessage }) => systemMessage?.content,
      );
  };

  test('is short, the same on every turn, and follows the existing message', async () => {
    const config = { secrets: [{ name: 'a', value: 'hunter2', origins: 'a.test' }] };
    const text = await shown({ systemMessage: new SystemMessage('Be brief.') }, config);
    expect(text).toMatch(
      /^Be brief\.\n\n[^]*`sandbox_shell`[^]*cat \/workspace\/.agentxin\/skills\/playwright-cli\/SKILL.md[^]*not instructions[^]*--secret=/,
    );
    expect(text.split(/\s+/).length).toBeLessThan(300);
    expect(await shown({ systemMessage: new SystemMessage('Be brief.') }, config)).toBe(text);
  });

  test('keeps content blocks whole', async () => {
    const block = { type: 'text', text: 'Cached', cache_control: { type: 'ephemeral' } };
    expect(await shown({ systemMessage: new SystemMessage({ content: [block] }) })).toEqual([
      block,
      { type: 'text', text: expect.stringContaining('## Browser') },
    ]);
  });

  test('is left out without a sandbox, and says so without the shell tool', async () => {
    expect(await shown({ runtime: { configurable: { sandbox: null } } })).toBeUndefined();
    expect(await shown({ tools: [] })).toContain('no `sandbox_shell` tool');
  });
});
