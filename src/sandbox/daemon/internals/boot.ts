import { AsyncLocalStorage } from 'node:async_hooks';
import { createRequire } from 'node:module';
import { connect } from 'node:net';
import { createInterface } from 'node:readline';
import type { BrowserContext, Page } from 'playwright-core';
import { UNSUPPORTED_MARK } from '../../launcher/launch-failure';
import { coreFile } from '../../session/cli-files';
import type { Backend, Connection, CoreTools, StockTab } from './shapes';

/** A request with this working directory is translated to a tool call, and not run. */
const TRANSLATE = '\0translate';

export interface Stock {
  context: BrowserContext;
  backend: Backend;
  callTool: Backend['callTool'];
  tabOf(page: Page): StockTab | undefined;
  /** The tool call for a command line. The table behind it is reachable only through the stock socket. */
  translate(args: object): Promise<{ name: string; params: object }>;
  /** Every Playwright call made below `work` stops when `signal` aborts. */
  stoppable<T>(signal: AbortSignal | undefined, work: () => T): T;
}

function need(what: string, owner: object | undefined, ...members: string[]): void {
  const missing = members.find((member) => !owner || !(member in owner));
  if (missing) throw new Error(`${UNSUPPORTED_MARK} it has no ${what}.${missing}`);
}

function translator(socketPath: string): Stock['translate'] {
  const waiting = new Map<number, (reply: { result?: { text: string }; error?: string }) => void>();
  const socket = connect(socketPath).on('error', () => undefined);
  createInterface({ input: socket })
    .on('error', () => undefined)
    .on('line', (line) => {
      const reply = JSON.parse(line) as { id: number };
      waiting.get(reply.id)?.(reply as object);
      waiting.delete(reply.id);
    });
  let id = 0;
  return (args) =>
    new Promise((resolve, reject) => {
      waiting.set((id += 1), ({ result, error }) =>
        result ? resolve(JSON.parse(result.text)) : reject(new SyntaxError(error)),
      );
      socket.write(`${JSON.stringify({ id, method: 'run', params: { args, cwd: TRANSLATE } })}\n`);
    });
}

function makeStoppable(context: BrowserContext): Stock['stoppable'] {
  const connection = (context as unknown as { _connection: Connection })._connection;
  need('Connection', connection, 'sendMessageToServer');
  const send = connection.sendMessageToServer;
  if (!String(send).includes('signal'))
    throw new Error(`${UNSUPPORTED_MARK} its calls cannot be aborted`);
  const scope = new AsyncLocalStorage<AbortSignal | undefined>();
  connection.sendMessageToServer = (object, method, params, options) =>
    send.call(connection, object, method, params, {
      ...options,
      signal: options.signal ?? scope.getStore(),
    });
  return (signal, work) => scope.run(signal, work);
}

/** Runs the stock daemon in this process. When it cannot launch, it prints why and exits by itself. */
export async function bootStock(cliDir: string, args: string[]): Promise<Stock> {
  const load = createRequire(coreFile(cliDir, 'package.json'));
  let tools: CoreTools;
  try {
    tools = (load('./lib/coreBundle.js') as { tools: CoreTools }).tools;
    load.resolve('./lib/entry/cliDaemon.js');
  } catch {
    throw new Error(`${UNSUPPORTED_MARK} its daemon is not where we look for it`);
  }
  need('tools', tools, 'BrowserBackend', 'Tab');
  need('BrowserBackend', tools.BrowserBackend.prototype, 'initialize', 'callTool');
  need(
    'Tab',
    tools.Tab.prototype,
    '_raceAgainstModalStates',
    'waitForCompletion',
    'waitForInitialized',
    'modalStates',
    'clearModalState',
    'targetLocator',
    'consoleMessageCount',
  );

  const prototype = tools.BrowserBackend.prototype;
  const { initialize, callTool } = prototype;
  const created = new Promise<Backend>((resolve) => {
    prototype.initialize = function (this: Backend, ...given) {
      resolve(this);
      return initialize.apply(this, given);
    };
  });
  // The stock socket takes no token, so it runs nothing.
  prototype.callTool = async (name, { _meta, ...params }) => ({
    content: [
      {
        type: 'text',
        text:
          _meta?.cwd === TRANSLATE
            ? JSON.stringify({ name, params })
            : 'This browser takes commands from its own playwright-cli only.',
      },
    ],
    isError: _meta?.cwd !== TRANSLATE,
  });
  const { log } = console;
  const listening = new Promise<string>((resolve) => {
    console.log = (...parts: unknown[]) => {
      const path = /Daemon listening on (.*)/.exec(String(parts[0]))?.[1];
      return path ? resolve(path) : log(...parts);
    };
  });
  process.argv.splice(1, Infinity, load.resolve('./lib/entry/cliDaemon.js'), ...args);
  load('./lib/entry/cliDaemon.js');

  const [backend, socketPath] = await Promise.all([created, listening]);
  console.log = log;
  need('BrowserBackend', backend, '_context', '_tools');
  need(
    'Context',
    backend._context,
    'config',
    'ensureBrowserContext',
    'ensureTab',
    'currentTab',
    'currentTabOrDie',
    'tabs',
    'outputFile',
    'redactSecrets',
    'onUnhandledRejection',
    'checkUrlAllowed',
  );
  const context = await backend._context.ensureBrowserContext();
  return {
    context,
    backend,
    callTool,
    tabOf: (page) => tools.Tab.forPage(page),
    translate: translator(socketPath),
    stoppable: makeStoppable(context),
  };
}
