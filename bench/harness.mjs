// What the benchmark and the soak test share: a loopback site, the plugin in real Nest, and process accounting.
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { processesWith, readProc } from '../test/support/proc.cjs';

const require = createRequire(import.meta.url);
const { NestFactory } = require('@nestjs/core');
const { register, PlaywrightCliPluginModule } = require('../dist/index.js');
export const {
  localSandbox,
  playwrightCliMiddleware,
  sandboxShellTool,
} = require('../dist/langchain.js');

export const PREBAKED = resolve('.cache/prebaked');
export const CLI_VERSION = require('../package.json').devDependencies['@playwright/cli'];

export const scratch = () => mkdtempSync(join(tmpdir(), 'pw-bench-'));

/** Every sandbox of a run keeps its state directory below this. */
export const STATE_HOME = scratch();
process.env.XDG_STATE_HOME = STATE_HOME;
process.once('exit', () => rmSync(STATE_HOME, { recursive: true, force: true }));

export const median = (values) => [...values].sort((a, b) => a - b)[Math.floor(values.length / 2)];

export async function timed(work) {
  const started = performance.now();
  const value = await work();
  return { ms: performance.now() - started, value };
}

export async function serve(handler) {
  const server = createServer(async (request, response) => {
    const body = await handler(new URL(request.url, 'http://site'), request, response);
    // A doctype counts only at the very start. The icon spares the browser a request.
    const page = String(body).replace(/^(<!doctype html>)?/, '$1<link rel=icon href="data:,">');
    response.setHeader('content-type', 'text/html').end(page);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    close: () => server.close().closeAllConnections(),
  };
}

/** The host's stored users: every id is a person's, and every agent has its own account. */
const USERS = {
  read: async ({ thirdPartyId }) => ({ type: thirdPartyId ? 'communication' : 'user' }),
};

/** Boots the plugin. `shell(conversation, command)` resolves to the text that the model would see. */
export async function startHost(sandbox, config = {}, userId = undefined) {
  const app = await NestFactory.createApplicationContext(
    {
      module: class Host {},
      imports: [register({ config: { cliVersion: CLI_VERSION, ...config } })],
      providers: [{ provide: 'XPERT_PLUGIN_USER_PERMISSION_SERVICE', useValue: USERS }],
    },
    {
      logger: false,
    },
  );
  const Strategy = Reflect.getMetadata('providers', PlaywrightCliPluginModule).find((type) =>
    Reflect.hasMetadata('AGENT_MIDDLEWARE_STRATEGY', type),
  );
  const middleware = app.get(Strategy).createMiddleware({}, { userId });
  const tool = sandboxShellTool(sandbox);
  return {
    async shell(conversation, command, identity = {}, graphRuntime = {}) {
      const toolCall = { type: 'tool_call', id: 'call', name: tool.name, args: { command } };
      const runtime = {
        ...graphRuntime,
        configurable: {
          ...graphRuntime.configurable,
          thread_id: conversation,
          sandbox: { backend: sandbox },
          ...identity,
        },
      };
      return (
        await middleware.wrapToolCall({ toolCall, runtime }, (request) =>
          tool.invoke(request.toolCall),
        )
      ).content;
    },
    stop: () => app.close(),
  };
}

/** The live processes that inherited `mark` in their environment, and their descendants. */
export const processesMarked = (mark) => processesWith(`BENCH_MARK=${mark}\0`);

/** Proportional set size, which shares common pages fairly among Chromium's processes. */
export const megabytes = (processes) =>
  processes.reduce(
    (sum, { pid }) =>
      sum + Number(/^Pss:\s+(\d+)/m.exec(readProc(`${pid}/smaps_rollup`))?.[1] ?? 0),
    0,
  ) / 1024;
