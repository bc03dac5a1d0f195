import { createRequire } from 'node:module';
import type { BrowserContext, Page } from 'playwright-core';
import type { Mask } from '../../../shared/secrets/mask';
import { readJson } from '../../system/files';
import { addFlagsToNextBrowser } from '../launch/browser-flags';
import { coreFile } from '../launch/cli-files';
import { divertAutomaticFiles } from './automatic-files';
import type { Backend, CoreTools, ResponseClass, StockConfig, StockTab, Tool } from './shapes';
import { makeStoppable, type Stoppable } from './stoppable';
import { requireMembers, unsupported } from './support';
import { echoToolCall, type Translate, translator } from './translate';
import { SNAPSHOT_SYNTAX } from './wording';

/**
 * Stock's daemon, running in this process. Other folders use only `context`, `stoppable` and
 * `isCodegenSet`.
 */
export interface Stock {
  context: BrowserContext;
  stoppable: Stoppable;
  backend: Backend;
  Response: ResponseClass;
  translate: Translate;
  tabOf(page: Page): StockTab | undefined;
  /** Masks the `secrets` of stock's own config, and restores network errors that our proxy hid. */
  filterText(text: string): string;
  /** The folders whose paths may appear in stock's results. */
  folders: string[];
  /** Whether code output was turned on explicitly, rather than by stock's default. */
  isCodegenSet: boolean;
}

function isCodegenSet({ codegen, configFile }: StockConfig): boolean {
  if (codegen !== 'typescript') return codegen !== 'none';
  const inFile = configFile && readJson<StockConfig>(configFile)?.codegen;
  return Boolean(inFile || process.env.PLAYWRIGHT_MCP_CODEGEN);
}

interface BootOptions {
  cliDir: string;
  sessionId: string;
  flags: string[];
  /** The proxy for all of the browser's traffic. */
  proxyUrl?: string;
  /** If set, WebSockets use this proxy instead. */
  socketProxyUrl?: string;
  /** Masks secrets in the files that stock writes, such as snapshots and console logs. */
  mask: Mask;
  /** Restores the network errors that Chromium would have reported without our proxy. */
  correct?: (text: string) => string;
  /** Automatic files go to `logsDir` instead of `outputDir`. */
  logs: { outputDir: string; logsDir: string };
}

const DAEMON_ENTRY = './lib/entry/cliDaemon.js';

function loadTools(load: NodeJS.Require): CoreTools {
  let tools: CoreTools;
  try {
    tools = (load('./lib/coreBundle.js') as { tools: CoreTools }).tools;
    load.resolve(DAEMON_ENTRY);
  } catch {
    throw unsupported('its daemon is not where we look for it');
  }
  requireMembers('tools', tools, 'BrowserBackend Tab');
  requireMembers('BrowserBackend', tools.BrowserBackend.prototype, 'initialize callTool');
  requireMembers(
    'Tab',
    tools.Tab.prototype,
    'once off waitForCompletion waitForInitialized modalStates clearModalState ' +
      'targetLocator consoleMessageCount consoleMessages captureSnapshot _resetLogs _addLogEntry ' +
      '_downloadStarted _dialogShown headerSnapshot isCurrentTab requests',
  );
  return tools;
}

function nextBackend({ BrowserBackend: { prototype } }: CoreTools): Promise<Backend> {
  const { initialize } = prototype;
  return new Promise((resolve) => {
    prototype.initialize = function (this: Backend, ...args) {
      resolve(this);
      return initialize.apply(this, args);
    };
  });
}

/** Stock prints the path of its socket once it listens. */
function nextSocketPath(): Promise<string> {
  const { log } = console;
  return new Promise((resolve) => {
    console.log = (...parts: unknown[]) => {
      const path = /Daemon listening on (.*)/.exec(String(parts[0]))?.[1];
      if (!path) return log(...parts);
      console.log = log;
      resolve(path);
    };
  });
}

/**
 * Stock does not export `Response`, so run a dummy tool and capture the instance that it receives.
 */
async function findResponseClass(
  backend: Backend,
  callTool: Backend['callTool'],
): Promise<ResponseClass> {
  let sample: object | undefined;
  const tool: Tool = {
    schema: { name: 'sample', inputSchema: { parse: () => ({}) } },
    async handle(_context, _params, response) {
      sample = response;
      throw new Error('There is no result to build.');
    },
  };
  await callTool.call(Object.create(backend, { _tools: { value: [tool] } }), 'sample', {});
  requireMembers(
    'Response',
    sample,
    '_build _enforceOutputBudget _errors _results _writeFile _writtenFiles _includeSnapshot resolveClientOutputFile addFileResult',
  );
  return sample?.constructor as ResponseClass;
}

/** Runs stock's daemon in this process. If the launch fails, stock prints why and exits. */
export async function bootStock(options: BootOptions): Promise<Stock> {
  const {
    cliDir,
    sessionId,
    flags,
    socketProxyUrl,
    mask,
    correct = (text) => text,
    logs,
  } = options;
  const load = createRequire(coreFile(cliDir, 'package.json'));

  // Chromium sends WebSockets to its `socks=` proxy, which Playwright's `proxy` option cannot set
  // separately.
  const proxyFlags = [
    `--proxy-server=http=${options.proxyUrl};https=${options.proxyUrl};socks=${socketProxyUrl}`,
    '--proxy-bypass-list=<-loopback>',
  ];
  const wereFlagsApplied = addFlagsToNextBrowser(socketProxyUrl ? proxyFlags : []);
  const proxyUrl = socketProxyUrl ? undefined : options.proxyUrl;
  const tools = loadTools(load);
  const { callTool } = tools.BrowserBackend.prototype;
  tools.BrowserBackend.prototype.callTool = echoToolCall;

  const starting = Promise.all([nextBackend(tools), nextSocketPath()]);
  if (proxyUrl) process.env.PLAYWRIGHT_MCP_PROXY_SERVER = proxyUrl;
  // Stock's idle timer can fire in the middle of a command, so we keep one of our own.
  const argv = [load.resolve(DAEMON_ENTRY), sessionId, ...flags, '--idle-timeout=0'];
  process.argv.splice(1, Infinity, ...argv);
  load(DAEMON_ENTRY);
  const [backend, socketPath] = await starting;

  requireMembers('BrowserBackend', backend, '_context _tools');
  const stockContext = backend._context;
  requireMembers(
    'Context',
    stockContext,
    'config ensureBrowserContext ensureTab currentTab currentTabOrDie tabs outputFile ' +
      'redactSecrets lookupSecret onUnhandledRejection drainPendingUnhandledRejections checkUrlAllowed',
  );
  const { proxy } = stockContext.config.browser.launchOptions;
  const hasOtherProxy = socketProxyUrl
    ? proxy !== undefined || !wereFlagsApplied()
    : proxyUrl && (proxy?.server !== proxyUrl || proxy.bypass);
  if (hasOtherProxy) throw new Error("The browser did not take the policy's proxy.");

  const maskConfigSecrets = stockContext.redactSecrets.bind(stockContext);
  const filterText = (text: string): string => correct(maskConfigSecrets(text));
  stockContext.redactSecrets = (text) => mask(filterText(text), { exempt: SNAPSHOT_SYNTAX });
  const { outputDir = logs.outputDir } = stockContext.config;
  if (outputDir === logs.outputDir) divertAutomaticFiles(stockContext, logs.logsDir);
  const context = await stockContext.ensureBrowserContext();
  // Turn off stock's own saving: browser/downloads.ts saves downloads, with save-download.ts.
  tools.Tab.prototype._downloadStarted = async () => undefined;
  return {
    context,
    stoppable: makeStoppable(context),
    backend,
    Response: await findResponseClass(backend, callTool),
    translate: translator(socketPath),
    tabOf: (page) => tools.Tab.forPage(page),
    filterText,
    isCodegenSet: isCodegenSet(stockContext.config),
    folders: [outputDir, logs.logsDir],
  };
}
