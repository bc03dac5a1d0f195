/**
 * `read --all`, `--next` and `--more`: prints a list's rows as they load, and fails if they may be
 * incomplete.
 */

import { AgentError, Failure } from '../../../shared/text/errors';
import { withoutLookalikes } from '../../../shared/text/print';
import { inline, own, text, type Wording } from '../../../shared/text/text';
import type { Tab } from '../../browser/tabs/tab';
import { done, type Outcome, resultSection, type Section } from '../../command/outcome';
import type { DrawnRow } from '../../in-page/protocol/rows';
import { BYTE_ORDER_MARK } from '../../session/wire';
import { pageIdOf } from '../approval';
import type { TabCall } from '../call';
import { UNSEEN_LEFT_OUT } from './content';
import { RowCollector } from './row-collector';
import { nextTargetOf } from './next-page';
import { RESUME, Incomplete, LOOK_AT_PAGE } from './proof/incomplete';
import { textsOf } from './proof/row-kinds';
import { RowPrinter } from './row-printer';
import { foldedNote, type FoundRows } from './row-sets';
import { SavedText } from './saved-text';

const DEFAULT_LIMIT = 10_000;

interface CommandOptions {
  limit?: number;
  save?: string;
}

interface ReadOptions extends CommandOptions {
  isCsv: boolean;
  showsLinks?: boolean;
  next?: string;
}

/** For each tab, the read that `--more` resumes, and where it stopped. */
const unfinished = new WeakMap<Tab, { read: ListRead; pageId: string; loadingUrl?: string }>();

/** Writes one list to stdout or to a file, over one command or several. */
class ListRead {
  private readonly printer: RowPrinter;
  private file?: SavedText;
  /** Output that is buffered until the command ends, for `--json` and `--quiet`. */
  private bufferedOutput: string[] = [];
  /** Rows that have been read but not printed. */
  private waiting: DrawnRow[] = [];
  private hasPrinted = false;
  private count = 0;
  /**
   * True until the list proves longer than its first screen. Until then a plain `read` would do.
   */
  mayBePlainPage: boolean;

  constructor(
    readonly collector: RowCollector,
    private readonly options: ReadOptions,
    { browser }: TabCall,
  ) {
    const { kind, lacksRows, lacksColumns } = collector.view.set;
    this.printer = new RowPrinter(kind, options, browser.mask);
    this.mayBePlainPage = !(
      options.isCsv ||
      options.next ||
      options.limit ||
      lacksRows ||
      lacksColumns
    );
  }

  saveTo(call: TabCall, name: string | undefined): void {
    if (name === undefined) return;
    if (this.file && !this.file.isNamed(call, name))
      throw new AgentError(
        text`This read goes on in the file that it began. Run: playwright-cli read --more`,
      );
    this.file ??= new SavedText(call, name, this.options.isCsv ? 'csv' : 'md');
  }

  /** Resolves to false if it stopped at `--limit`. */
  async run(call: TabCall, limit: number | undefined): Promise<boolean> {
    const stopsAtRow = this.count + (limit ?? DEFAULT_LIMIT);
    while (!this.collector.isOver || (this.waiting.length && !this.mayBePlainPage)) {
      if (!this.mayBePlainPage) {
        this.print(call, this.waiting.splice(0, stopsAtRow - this.count));
        if (this.waiting.length && limit) return false;
        if (this.waiting.length)
          throw new Incomplete(text`That is the default limit, and there are more.`, RESUME);
      }
      if (!this.collector.isOver) await this.readOn(call);
    }
    if (!this.mayBePlainPage) this.printEnd(call);
    return true;
  }

  private async readOn(call: TabCall): Promise<void> {
    const rows = await this.collector.nextBatch(call);
    // The walk may deliver the first screen's last rows in a final batch of their own.
    if (rows.length && this.waiting.length && !this.collector.walk.isOver)
      this.mayBePlainPage = false;
    this.waiting = this.waiting.concat(rows);
  }

  /** After a failure, prints the rows that were buffered while `mayBePlainPage` was true. */
  printBuffered(call: TabCall): void {
    if (this.mayBePlainPage) this.print(call, this.waiting.splice(0));
    this.mayBePlainPage = false;
  }

  private printEnd(call: TabCall): void {
    const foot = this.options.next ? [] : this.collector.walk.foot;
    if (foot.length || !this.hasPrinted) this.output(call, foot);
  }

  private print(call: TabCall, rows: DrawnRow[]): void {
    this.count += rows.length;
    if (rows.length) this.output(call, rows);
  }

  private output({ request, printEarly }: TabCall, rows: DrawnRow[]): void {
    // Always write the BOM, since a later row may have non-ASCII text.
    const mark = this.options.isCsv && !this.hasPrinted ? BYTE_ORDER_MARK : '';
    const lines = withoutLookalikes(this.printer.textOf(this.collector.head, rows));
    this.hasPrinted = true;
    if (this.file) this.file.append(mark + lines);
    else if (request.format === 'json' || request.flags.quiet) this.bufferedOutput.push(lines);
    else printEarly(mark + lines);
  }

  takeSections(): Section[] {
    if (this.file) return [this.file.describe(this.count)];
    return this.bufferedOutput.length
      ? [resultSection(own(this.bufferedOutput.splice(0).join('\n')))]
      : [];
  }

  takeNotes(): Wording[] {
    const { view, walk, isOver } = this.collector;
    const notes = this.printer.takeNotes();
    if (view.hasUnseenText) notes.push(UNSEEN_LEFT_OUT);
    if (view.hasFoldedRows) notes.push(foldedNote(view.set));
    if (isOver && this.options.next && walk.foot.length) {
      const totals = inline(walk.foot.flatMap(textsOf).join(' '), { maxChars: 130 });
      notes.push(text`Each page's totals were left out. The last page has: ${totals}`);
    }
    return notes;
  }

  limitNote(limit: number): Wording {
    return text`Stopped at the limit of ${limit} rows, after row ${this.count}. There are more. ${RESUME}`;
  }

  failureFor({ reason, advice }: Incomplete): Failure {
    const rows = own(this.count === 1 ? 'row was' : 'rows were');
    return new Failure(
      'INCOMPLETE',
      text`${this.count} ${rows} read, which may not be all. ${reason}`,
      advice,
    );
  }
}

/**
 * Converts an obstacle, such as a dialog over the control, to `Incomplete`. Errors with their own
 * code are not converted.
 */
function asIncomplete(error: unknown): Incomplete | undefined {
  if (error instanceof Incomplete) return error;
  const isObstacle = error instanceof AgentError && !(error instanceof Failure);
  return isObstacle ? new Incomplete(error.text, LOOK_AT_PAGE) : undefined;
}

/** Runs one command's part of a read, and scrolls back unless the next control was pressed. */
async function runCommand(
  call: TabCall,
  read: ListRead,
  limit: number | undefined,
  prepare: () => Promise<void>,
): Promise<Outcome> {
  const { tab } = call;
  const { collector } = read;
  let stop: Incomplete | undefined;
  let isAtLimit = false;
  collector.loading.startCommand(call);
  try {
    const position = await collector.view.position(call);
    try {
      await prepare();
      isAtLimit = !(await read.run(call, limit));
    } catch (error) {
      stop = asIncomplete(error);
      if (!stop) throw error;
      read.printBuffered(call);
    }
    const canScroll = !collector.hasPressed && !tab.hasModal && !tab.network.navigatingTo;
    if (position && canScroll) await collector.view.scrollBackTo(call, position);
  } finally {
    if (isAtLimit || stop?.isResumable)
      unfinished.set(tab, { read, pageId: pageIdOf(tab), loadingUrl: tab.network.navigatingTo });
    else collector.loading.requests.close();
  }
  return {
    ...done(...read.takeSections()),
    // A page that is navigating away does not respond, so skip the usual checks after a command.
    ran: !(stop && tab.network.navigatingTo),
    notes: [...read.takeNotes(), ...(isAtLimit && limit ? [read.limitNote(limit)] : [])],
    error: stop && read.failureFor(stop),
  };
}

/**
 * Undefined if the whole list was there from the start. The caller then prints the page as usual.
 */
export async function readAll(
  call: TabCall,
  set: FoundRows,
  options: ReadOptions,
): Promise<Outcome | undefined> {
  const next = options.next === undefined ? undefined : await nextTargetOf(call, options.next);
  const collector = new RowCollector(call, set, options.isCsv, next);
  const read = new ListRead(collector, options, call);
  read.saveTo(call, options.save);
  unfinished.get(call.tab)?.read.collector.loading.requests.close();
  unfinished.delete(call.tab);
  const outcome = await runCommand(call, read, options.limit, () => collector.start(call));
  return read.mayBePlainPage ? undefined : outcome;
}

export async function readMore(call: TabCall, { limit, save }: CommandOptions): Promise<Outcome> {
  const { tab } = call;
  const stopped = unfinished.get(tab);
  if (!stopped || (stopped.pageId !== pageIdOf(tab) && stopped.loadingUrl !== tab.url))
    throw new AgentError(
      text`No \`read --all\` can go on from this page. Run: playwright-cli read --all`,
    );
  const { read } = stopped;
  read.saveTo(call, save);
  unfinished.delete(tab);
  return runCommand(call, read, limit, () => read.collector.resume(call));
}
