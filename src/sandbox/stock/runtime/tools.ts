import type { Locator, Page } from 'playwright-core';
import { AgentError, Failure, messageOf } from '../../../shared/text/errors';
import { block, lines, text, word } from '../../../shared/text/text';
import { CODE_TITLE, done, type Outcome, type Section } from '../../command/outcome';
import type { Format, StockFlagValue } from '../../command/request';
import type { CodeName } from '../../in-page/protocol/reading';
import { factsInPage } from '../../in-page/snippets';
import { makeWritesAtomic } from './automatic-files';
import type { Stock } from './boot';
import { errorText } from './errors';
import type { FileKind } from './file-kinds';
import { headerFrom, quickFacts } from './page-facts';
import { toSection } from './sections';
import type {
  SnapshotRequest,
  StockResponse,
  StockSection,
  StockTab,
  StockTarget,
  Tool,
} from './shapes';
import {
  asStockTarget,
  locatorForRef,
  NO_OP_ACTIONS,
  editFilesOf,
  parseTarget,
  type StockLocator,
} from './stand-ins';
import { contextView, raceAgainstModal, tabView } from './views';
import { isRef, stockWords } from './wording';

/** An outcome, with the snapshot that stock's command wants in its result. */
export interface StockOutcome extends Outcome {
  wantedSnapshot?: SnapshotRequest;
}

export interface StockCommandLine {
  verb: string;
  args: string[];
  stockFlags?: Record<string, StockFlagValue>;
}

export interface RunOptions {
  /** The command's file will be loaded again as data, so masking would corrupt it. */
  writesExactFile?: boolean;
  /** The snapshot text for a command that searches the page. */
  snapshot?: string;
  editResult?: (result: string) => string;
  /** The command's resolved target, and stubs to call instead of its locator's methods. */
  standIn?: { located: StockLocator; methods: object };
  /** Transforms each file before it is saved. */
  editFile?: (picture: Buffer) => Promise<Buffer>;
  /** Raises the action's timeout to at least this. */
  minTimeoutMs?: number;
}

/** Resolves to the snapshot's YAML text, or to its tree for the format `json`. */
export type TakeSnapshot = (wanted: {
  root?: Locator;
  depth?: number;
  boxes?: boolean;
  format: 'text' | 'json';
}) => Promise<unknown>;

/**
 * The locator that code should use for a ref. Undefined when only stock can tell, as inside a
 * frame.
 */
export type NameRef = (ref: string) => Promise<CodeName | undefined>;

interface ToolEnvironment {
  page: Page | undefined;
  cwd: string;
  format: Format;
  signal: AbortSignal;
  nameRef?: NameRef;
  /** The page's title and WebMCP support, if they were just read. */
  knownFacts?(): ReturnType<typeof factsInPage> | undefined;
}

/** What stock's own actions ask for: a snapshot in a file. */
export const AUTOMATIC_SNAPSHOT: SnapshotRequest = { _includeSnapshot: 'full' };

function problemsIn(error: unknown): string[] {
  const { issues } = error as { issues?: { path: string[]; message: string }[] };
  if (!issues) return [messageOf(error)];
  return issues.map(({ path, message }) => `error: ${path.join('.')}: ${message}`);
}

function snapshotRequestOf(response: StockResponse): SnapshotRequest {
  const fields = Object.entries(response).filter(([name]) => name.startsWith('_includeSnapshot'));
  return Object.fromEntries(fields) as SnapshotRequest;
}

function timeoutOfAtLeast(minTimeoutMs: number, tab: StockTab): { timeout?: number } {
  const { timeout } = tab.actionTimeoutOptions;
  // To Playwright, a timeout of 0 is no limit.
  return { timeout: timeout && Math.max(minTimeoutMs, timeout) };
}

/** Runs stock's tools on behalf of one of our commands, on at most one page. */
export class StockTools {
  private readonly tab: StockTab | undefined;

  constructor(
    private readonly stock: Stock,
    private readonly environment: ToolEnvironment,
  ) {
    this.tab = environment.page && stock.tabOf(environment.page);
  }

  /** Runs one of stock's commands, without its fixed delays and without taking a snapshot. */
  async run(commandLine: StockCommandLine, options: RunOptions = {}): Promise<StockOutcome> {
    const { stock, tab } = this;
    const { tool, params } = await this.toolCallFor(commandLine);
    await tab?.waitForInitialized();
    const { snapshot, standIn, editFile, minTimeoutMs } = options;
    const targetOf = async (target: string): Promise<StockTarget> =>
      standIn ? asStockTarget(standIn.located, standIn.methods) : this.targetOf(target);
    const overrides: Partial<StockTab> = {
      targetLocator: ({ target }) => targetOf(target),
      targetLocators: (all) => Promise.all(all.map(({ target }) => targetOf(target))),
    };
    if (snapshot !== undefined) overrides.page = { ariaSnapshot: async () => snapshot } as Page;
    if (tab && minTimeoutMs) overrides.actionTimeoutOptions = timeoutOfAtLeast(minTimeoutMs, tab);
    const response = this.newResponse(tab && tabView(tab, overrides), options.writesExactFile);
    if (editFile) editFilesOf(response, editFile);
    await tool.handle(response._context, params, response, this.environment.signal);
    if (options.editResult) response._results = response._results.map(options.editResult);
    stock.backend._sessionLog?.logResponse(tool.schema.name, params, {
      content: [{ type: 'text', text: this.sessionLogText(response) }],
    });

    const wantedSnapshot = snapshotRequestOf(response);
    const errors = response._errors.map((error) => errorText(stock.filterText(error)));
    return {
      ...done(...(await this.resultsIn(response))),
      error: errors.length ? new AgentError(lines(errors)) : undefined,
      wantedSnapshot,
    };
  }

  /** Stock's report on the page after a command: its URL, dialogs, snapshot and events. */
  async describe(wanted?: SnapshotRequest, takeSnapshot?: TakeSnapshot): Promise<Section[]> {
    const { tab } = this;
    const pendingFacts = tab && quickFacts(tab, this.environment.knownFacts?.());
    const headerSnapshot = async (): Promise<unknown> => {
      const facts = await pendingFacts;
      return facts ? headerFrom(tab as StockTab, facts) : tab?.headerSnapshot();
    };
    const captureSnapshot: StockTab['captureSnapshot'] = async (...args) => {
      const [root, depth, boxes, relativeTo, format, updateWebMcp] = args;
      let snapshot: unknown = '';
      if (format !== 'none' && takeSnapshot) {
        await this.unlessModal(async () => {
          snapshot = await takeSnapshot({ root, depth, boxes, format });
        });
      }
      const rest = await (tab as StockTab).captureSnapshot(
        undefined,
        undefined,
        undefined,
        relativeTo,
        'none',
        updateWebMcp && (await pendingFacts)?.mayOfferTools !== false,
      );
      return typeof snapshot === 'string'
        ? { ...rest, ariaSnapshot: snapshot }
        : { ...rest, ariaSnapshotJSON: snapshot };
    };
    const response = this.newResponse(tab && tabView(tab, { captureSnapshot, headerSnapshot }));
    if (tab) Object.assign(response, wanted);

    const sections = this.toSections(await response._build());
    await response._enforceOutputBudget();
    return sections;
  }

  /** Like `describe`, but does not write the automatic snapshot file. */
  async describeWithoutFile(wanted?: SnapshotRequest): Promise<Section[]> {
    if (wanted?._includeSnapshot !== 'full') return this.describe(wanted);
    // With no snapshot requested, stock would also omit the page's URL and tools.
    const sections = await this.describe({ _includeSnapshot: 'explicit' });
    return sections.filter(({ title }) => title !== 'Snapshot');
  }

  /** Saves text, under the agent's file name if it gave one. Resolves to the result that links to it. */
  async saveResult(kind: FileKind, content: string, filename?: string): Promise<Section[]> {
    const response = this.newResponse(undefined, kind.isExact);
    const template = { ...kind, suggestedFilename: filename };
    await response.addFileResult(
      await response.resolveClientOutputFile(template, kind.title),
      content,
    );
    return this.resultsIn(response);
  }

  /** The section that shows the Playwright code for one of our verbs. */
  codeSections(codeLines: string[]): Section[] {
    if (!codeLines.length || this.stock.backend._context.config.codegen === 'none') return [];
    return this.toSections([{ title: CODE_TITLE, codeframe: 'js', content: codeLines }]);
  }

  async locate(target: string): Promise<StockLocator> {
    const { locator, resolved, selector } = await this.targetOf(target);
    return { locator, code: resolved, selector };
  }

  /** Like `locate`, but does not check that a selector matches anything. */
  locateUnchecked(target: string): Promise<StockLocator> {
    return isRef(target) ? this.locate(target) : parseTarget(this.tab as StockTab, target);
  }

  /** Stock's output for an action that the caller performs itself. Also validates the arguments. */
  narrate(commandLine: StockCommandLine, located: StockLocator): Promise<StockOutcome> {
    return this.run(commandLine, { standIn: { located, methods: NO_OP_ACTIONS } });
  }

  /** The value of a secret in stock's own config, if `typed` is its name. */
  configSecret(typed: string): string | undefined {
    const { isSecret, value } = this.stock.backend._context.lookupSecret(typed);
    return isSecret ? value : undefined;
  }

  /** Resolves when `work` does, or as soon as a dialog or a file chooser opens. */
  async unlessModal(work: () => Promise<unknown>): Promise<void> {
    await (this.tab ? raceAgainstModal(this.tab, work) : work());
  }

  /** Returns the function that stops listening. */
  onUnhandledRejection(listener: (reason: unknown) => void): () => void {
    return this.stock.backend._context.onUnhandledRejection(listener);
  }

  /**
   * Resolves a ref with `nameRef` if possible: stock injects its script into the page's own world
   * to do that, which takes seconds on a large page.
   */
  private async targetOf(target: string): Promise<StockTarget> {
    const tab = this.tab as StockTab;
    const name = isRef(target) ? await this.environment.nameRef?.(target) : undefined;
    if (!name) return tab.targetLocator({ target });
    const { locator, code, selector } = locatorForRef(tab.page, target, name);
    return { locator, resolved: code, selector };
  }

  private async toolCallFor(line: StockCommandLine): Promise<{ tool: Tool; params: unknown }> {
    const { verb, args, stockFlags } = line;
    try {
      const { name, params } = await this.stock.translate({ _: [verb, ...args], ...stockFlags });
      const tool = this.stock.backend._tools.find(({ schema }) => schema.name === name);
      if (tool) return { tool, params: tool.schema.inputSchema.parse(params) };
    } catch (error) {
      if (error instanceof Failure) throw error;
      throw new AgentError(
        lines(problemsIn(error).map((problem) => block(problem))),
        text`Run \`playwright-cli ${word(verb)} --help\` for its usage.`,
      );
    }
    throw new AgentError(text`\`${verb}\` cannot run in this sandbox.`);
  }

  private newResponse(tab: StockTab | undefined, writesExactFiles = false): StockResponse {
    const { cwd, format } = this.environment;
    const context = contextView(this.stock.backend._context, tab, writesExactFiles);
    const response = new this.stock.Response(
      context,
      '',
      {},
      { relativeTo: cwd, json: format === 'json' },
    );
    makeWritesAtomic(response);
    return response;
  }

  /** With no tab in its context, stock builds only the tool's own results. */
  private async resultsIn(response: StockResponse): Promise<Section[]> {
    response._context = contextView(this.stock.backend._context, undefined);
    response._includeSnapshot = 'none';
    const built = await response._build();
    return this.toSections(built.filter(({ title }) => title !== 'Error' && title !== 'Paused'));
  }

  private sessionLogText({ _results }: StockResponse): string {
    return this.stock.backend._context.redactSecrets(['### Result', ..._results].join('\n'));
  }

  private toSections(built: StockSection[]): Section[] {
    const { folders, filterText } = this.stock;
    const { cwd } = this.environment;
    const exempt = stockWords([...folders, cwd]);
    return built.map((section) => toSection(section, { exempt, filterText }));
  }
}
