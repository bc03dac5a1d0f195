import type { Locator, Page } from 'playwright-core';
import { AgentError, messageOf } from '../../../contract/errors';
import type { Redact } from '../../../contract/redact';
import type { FlagValue } from '../../command/command-line';
import type { Stock } from './boot';
import type { StockContext, StockResponse, StockTab, Tool } from './shapes';

/** One command's result under construction. Stock renders it, so `--raw` and `--json` hold for our verbs too. */
export interface Step {
  /** Runs a stock command into this result, without stock's sleeps. `options` go to Playwright's action. */
  stock(
    verb: string,
    args: string[],
    flags?: Record<string, FlagValue>,
    options?: object,
  ): Promise<void>;
  say(text: string): void;
  /** Prints the text, or saves it when there is a file name. */
  deliver(title: string, text: string, filename: string | undefined): Promise<void>;
  /** Edits what has been said so far. */
  rewrite(edit: (text: string) => string): void;
  /** Replaces the Playwright code shown so far. */
  code(...lines: string[]): void;
  fail(text: string): void;
  locate(target: string): Promise<{ locator: Locator; resolved: string }>;
  /** Resolves when `work` does, or as soon as a dialog or a file chooser opens. */
  unlessModal(work: () => Promise<unknown>): Promise<unknown>;
  onUnhandledRejection(listener: (reason: unknown) => void): () => void;
}

interface StepOptions {
  page: Page | undefined;
  cwd: string;
  raw: boolean;
  json: boolean;
  signal: AbortSignal;
}

/** Like `target`, but for `overrides`. Its other methods see the real object, so all state stays in one place. */
function view<T extends object>(target: T, overrides: Record<string, unknown>): T {
  return new Proxy(target, {
    get(_, key) {
      const value: unknown =
        typeof key === 'string' && Object.hasOwn(overrides, key)
          ? overrides[key]
          : Reflect.get(target, key);
      return typeof value === 'function' ? value.bind(target) : value;
    },
  });
}

let lastFileTime = 0;

/** A context with one tab. Stock would ask every tab for its title, and so wait for the slowest. */
function contextFor(
  context: StockContext,
  tab: StockTab | undefined,
  options: object = {},
): StockContext {
  const shown =
    tab &&
    view(tab, {
      actionTimeoutOptions: { ...tab.actionTimeoutOptions, ...options },
      waitForCompletion: (action: () => Promise<unknown>) => tab._raceAgainstModalStates(action),
    });
  const current = (): StockTab => {
    if (!shown) throw new AgentError('You have no tab. Run: playwright-cli tab-new <url>');
    return shown;
  };
  return view(context, {
    tabs: () => (shown ? [shown] : []),
    currentTab: () => shown,
    currentTabOrDie: current,
    ensureTab: async () => current(),
    // Files are named by the millisecond, and tabs run side by side.
    outputFile: (template: object, flags: unknown) =>
      context.outputFile(
        { date: new Date((lastFileTime = Math.max(Date.now(), lastFileTime + 1))), ...template },
        flags,
      ),
  });
}

function stepFor(
  stock: Stock,
  tab: StockTab | undefined,
  response: StockResponse,
  signal: AbortSignal,
): Step {
  const context = stock.backend._context;
  return {
    async stock(verb, args, flags = {}, options) {
      const invalid = (problem: string): AgentError =>
        new AgentError(`${problem}\nRun \`playwright-cli ${verb} --help\` for its usage.`);
      const { name, params } = await stock
        .translate({ _: [verb, ...args], ...flags })
        .catch((error: unknown) => Promise.reject(invalid(messageOf(error))));
      const tool = stock.backend._tools.find(({ schema }) => schema.name === name);
      if (!tool) throw new AgentError(`\`${verb}\` cannot run in this sandbox.`);
      let parsed: unknown;
      try {
        parsed = tool.schema.inputSchema.parse(params);
      } catch (error) {
        throw invalid(
          (error as { issues: { path: string[]; message: string }[] }).issues
            .map(({ path, message }) => `error: ${path.join('.')}: ${message}`)
            .join('\n'),
        );
      }
      await tool.handle(contextFor(context, tab, options), parsed, response, signal);
    },
    say: (text) => response.addTextResult(text),
    deliver: (title, text, suggestedFilename) =>
      response.addResult(title, text, { prefix: 'result', ext: 'txt', suggestedFilename }),
    rewrite: (edit) => void (response._results = response._results.map(edit)),
    code: (...lines) => void (response._code = lines),
    fail: (text) => response.addError(text),
    locate: (target) => (tab as StockTab).targetLocator({ target }),
    unlessModal: (work) => (tab ? tab._raceAgainstModalStates(work) : work()),
    onUnhandledRejection: (listener) => context.onUnhandledRejection(listener),
  };
}

/** Runs `body` as a stock tool on one page. */
export async function runStep(
  stock: Stock,
  { page, cwd, raw, json, signal }: StepOptions,
  body: (step: Step) => Promise<void>,
): Promise<{ text: string; isError: boolean }> {
  const tab = page && stock.tabOf(page);
  await tab?.waitForInitialized();
  const tool: Tool = {
    schema: { name: 'step', inputSchema: { parse: () => ({}) } },
    handle: (_context, _params, response) => body(stepFor(stock, tab, response, signal)),
  };
  const backend = Object.create(stock.backend, {
    _context: { value: contextFor(stock.backend._context, tab) },
    _tools: { value: [tool] },
  }) as Stock['backend'];
  const { content, isError = false } = await stock.callTool.call(
    backend,
    'step',
    { _meta: { cwd, raw: raw || json, json } },
    signal,
  );
  return { text: content[0].text, isError };
}

/** Stock passes every result, snapshot file and console log through this. */
export function redactEverywhere(stock: Stock, redact: Redact): void {
  const context = stock.backend._context;
  const own = context.redactSecrets.bind(context);
  context.redactSecrets = (text) => redact(own(text));
}
