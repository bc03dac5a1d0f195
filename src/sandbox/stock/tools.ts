import type { Locator, Page } from 'playwright-core';
import { AgentError, messageOf } from '../../contract/errors';
import { block, lines, text, word } from '../../contract/text';
import { done, type Outcome, type Section } from '../command/outcome';
import type { Format, StockFlagValue } from '../command/request';
import type { Stock } from './boot';
import { errorText } from './errors';
import { toSection } from './sections';
import type { SnapshotRequest, StockResponse, StockSection, StockTab, Tool } from './shapes';
import { contextView, tabView } from './views';
import { stockWords } from './wording';

export interface Located {
  locator: Locator;
  /** Playwright code for it, without the leading `page.`. */
  code: string;
}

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
  /** Passed on to Playwright's action, as `force` is. */
  action?: object;
  /** Its file is data to load again, which masking would corrupt. */
  writesExactFile?: boolean;
  editResult?: (result: string) => string;
}

export interface Description {
  sections: Section[];
  /** The snapshot of the whole page, if one was taken for the result. */
  wholeSnapshot?: string;
}

interface Surroundings {
  page: Page | undefined;
  cwd: string;
  format: Format;
  signal: AbortSignal;
}

interface FileKind {
  title: string;
  prefix: string;
  ext: string;
  /** It is not masked. */
  isExact?: boolean;
}

export const SNAPSHOT_FILE: FileKind = { title: 'Snapshot', prefix: 'page', ext: 'yml' };
export const STORAGE_STATE_FILE: FileKind = {
  title: 'Storage state',
  prefix: 'storage-state',
  ext: 'json',
  isExact: true,
};
export const SNAPSHOT_TO_FILE: StockCommandLine = {
  verb: 'snapshot',
  args: [],
  stockFlags: { filename: '<auto>' },
};

const SKIPPED_SNAPSHOT = '# The page is too large for an automatic snapshot.';

function problemsIn(error: unknown): string[] {
  const { issues } = error as { issues?: { path: string[]; message: string }[] };
  if (!issues) return [messageOf(error)];
  return issues.map(({ path, message }) => `error: ${path.join('.')}: ${message}`);
}

function snapshotRequestOf(response: StockResponse): SnapshotRequest {
  const fields = Object.entries(response).filter(([name]) => name.startsWith('_includeSnapshot'));
  return Object.fromEntries(fields) as SnapshotRequest;
}

/** Stock's commands, for one command of ours and at most one page. */
export class StockTools {
  private readonly tab: StockTab | undefined;

  constructor(
    private readonly stock: Stock,
    private readonly surroundings: Surroundings,
  ) {
    this.tab = surroundings.page && stock.tabOf(surroundings.page);
  }

  /** Runs one of stock's commands, without its sleeps and without looking at the page. */
  async run(commandLine: StockCommandLine, options: RunOptions = {}): Promise<StockOutcome> {
    const { stock, tab } = this;
    const { tool, params } = await this.toolCallFor(commandLine);
    await tab?.waitForInitialized();
    const actionTimeoutOptions = { ...tab?.actionTimeoutOptions, ...options.action };
    const response = this.newResponse(
      tab && tabView(tab, { actionTimeoutOptions }),
      options.writesExactFile,
    );
    await tool.handle(response._context, params, response, this.surroundings.signal);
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

  /** What stock says about the page after a command: its address, dialogs, snapshot and events. */
  async describe(wanted?: SnapshotRequest, { skipSnapshot = false } = {}): Promise<Description> {
    const { tab } = this;
    let wholeSnapshot: string | undefined;
    const captureSnapshot: StockTab['captureSnapshot'] = async (...args) => {
      const [root, depth, boxes, relativeTo, wantedFormat, updateWebMcp] = args;
      const format = skipSnapshot ? 'none' : wantedFormat;
      const realTab = tab as StockTab;
      const captured = await realTab.captureSnapshot(
        root,
        depth,
        boxes,
        relativeTo,
        format,
        updateWebMcp,
      );
      const isWhole = format === 'text' && !root && !depth && !boxes;
      if (isWhole && !captured.modalStates.length) wholeSnapshot = captured.ariaSnapshot;
      return skipSnapshot ? { ...captured, ariaSnapshot: SKIPPED_SNAPSHOT } : captured;
    };
    const response = this.newResponse(tab && tabView(tab, { captureSnapshot }));
    if (tab) Object.assign(response, wanted);
    const sections = this.toSections(await response._build());
    await response._enforceOutputBudget();
    return { sections, wholeSnapshot };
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

  /** The section that shows the Playwright code which a verb of ours has run. */
  codeSections(codeLines: string[]): Section[] {
    if (!codeLines.length || this.stock.backend._context.config.codegen === 'none') return [];
    return this.toSections([{ title: 'Ran Playwright code', codeframe: 'js', content: codeLines }]);
  }

  async locate(target: string): Promise<Located> {
    const { locator, resolved } = await (this.tab as StockTab).targetLocator({ target });
    return { locator, code: resolved };
  }

  /** Resolves when `work` does, or as soon as a dialog or a file chooser opens. */
  async unlessModal(work: () => Promise<unknown>): Promise<void> {
    await (this.tab ? this.tab._raceAgainstModalStates(work) : work());
  }

  /** Returns the function that stops listening. */
  onUnhandledRejection(listener: (reason: unknown) => void): () => void {
    return this.stock.backend._context.onUnhandledRejection(listener);
  }

  private async toolCallFor(line: StockCommandLine): Promise<{ tool: Tool; params: unknown }> {
    const { verb, args, stockFlags } = line;
    try {
      const { name, params } = await this.stock.translate({ _: [verb, ...args], ...stockFlags });
      const tool = this.stock.backend._tools.find(({ schema }) => schema.name === name);
      if (tool) return { tool, params: tool.schema.inputSchema.parse(params) };
    } catch (error) {
      throw new AgentError(
        lines(problemsIn(error).map((problem) => block(problem))),
        text`Run \`playwright-cli ${word(verb)} --help\` for its usage.`,
      );
    }
    throw new AgentError(text`\`${verb}\` cannot run in this sandbox.`);
  }

  private newResponse(tab: StockTab | undefined, writesExactFiles = false): StockResponse {
    const { cwd, format } = this.surroundings;
    const context = contextView(this.stock.backend._context, tab, writesExactFiles);
    return new this.stock.Response(context, '', {}, { relativeTo: cwd, json: format === 'json' });
  }

  /** Given no tab, stock builds only what the tool itself has said. */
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
    const { cwd } = this.surroundings;
    const spare = stockWords([...folders, cwd]);
    return built.map((section) => toSection(section, { spare, filterText }));
  }
}
