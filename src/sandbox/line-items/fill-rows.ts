/** Enters a file's lines one by one, and stops at the first that fails. */

import { AgentError, Failure } from '../../shared/text/errors';
import { text, type Wording } from '../../shared/text/text';
import { changedSinceApproval, isAboutApproval, needsApprovals } from '../actions/approval';
import type { TabCall } from '../actions/call';
import { watchForHeldWrite } from '../actions/new-held-writes';
import { rowsOfFile } from '../actions/files/file-rows';
import { elementOf } from '../actions/targets/element';
import { resolveTarget } from '../actions/targets/resolve';
import type { Row } from '../actions/targets/rows/row';
import { done, type Outcome, resultSection } from '../command/outcome';
import { briefErrorText } from '../stock/runtime/errors';
import { deadlineMs } from '../system/deadlines';
import { isOwnFault } from '../system/faults';
import { blankRows, signatureOf } from './compare';
import { enterLine } from './enter-line';
import { refusedWriteOf } from './failed-write';
import { mayHaveOtherPages } from './paging';
import { type Line, linesOf, matchKeys } from './plan';
import { type Progress, progressByTab, type Unfinished } from './progress';
import { type Table, tableFor, tablesAt } from './table';
import { commandFrom, lineRange, stopReport } from './wording';

/** Time reserved for finishing the current cell and printing the result. */
const DEADLINE_MARGIN_MS = 15_000;
const OUT_OF_TIME = text`Time ran out.`;

export interface RowOptions {
  add?: string;
  key?: string;
  sheet?: string;
  fromLine?: number;
}

/** An earlier command's progress on this file, if the table still shows its rows. */
function earlierProgress(
  { tab, request }: TabCall,
  lines: Line[],
  rows: Row[],
): Progress | undefined {
  const progress = progressByTab.get(tab);
  if (progress?.file !== request.args[1]) return undefined;
  const shown = new Set(rows.map((row) => signatureOf(row, lines[0].cells)));
  return progress.entered.every(({ signature }) => shown.has(signature)) ? progress : undefined;
}

function linesLeft(call: TabCall, lines: Line[], options: RowOptions, earlier?: Progress): Line[] {
  const { fromLine, key } = options;
  const lastEntered = earlier?.entered.at(-1)?.number ?? 0;
  const notEntered = lines.filter(({ number }) => number > lastEntered);
  // After approval, the held command runs again with its original arguments.
  if (call.approval) {
    const left = notEntered.filter(({ number }) => number >= (fromLine ?? 0));
    if (!left.length) throw changedSinceApproval();
    return left;
  }
  if (fromLine !== undefined) {
    if (lines.some(({ number }) => number === fromLine))
      return lines.filter(({ number }) => number >= fromLine);
    throw new AgentError(
      text`No row of the file starts on line ${fromLine}. Its rows are on ${lineRange(lines)}.`,
    );
  }
  if (!earlier?.entered.length || key !== undefined || !notEntered.length) return lines;
  throw new AgentError(
    text`An earlier command has entered ${lineRange(earlier.entered)} of this file, so nothing was changed.`,
    text`To go on, run: ${commandFrom(call.typedRequest, notEntered[0].number)}\nTo enter them a second time, give --from-line=${lines[0].number}.`,
  );
}

/** Attaches the remaining lines to the call, so that an approval covers exactly these values. */
function withLinesShown(call: TabCall, left: Line[]): TabCall {
  if (!needsApprovals(call)) return call;
  const entering = left.map(({ number, cells }): [string, string] => [
    `${call.request.args[1]}:${number}`,
    cells.map(({ heading, value }) => `${heading}=${value}`).join(' | '),
  ]);
  return { ...call, entering };
}

class Run {
  private readonly stopsAt: number;
  private readonly hasNewHeldWrite: () => boolean;
  private slowestLineMs = 0;
  isOver = false;

  constructor(
    private readonly call: TabCall,
    private readonly table: Table,
    private readonly progress: Progress,
    /** The lines that have not been entered yet. */
    readonly left: Line[],
    startedAt: number,
  ) {
    const allowedMs = Math.min(call.endsAt - startedAt, deadlineMs('COMMAND'));
    this.stopsAt = startedAt + allowedMs - Math.min(DEADLINE_MARGIN_MS, allowedMs / 3);
    this.hasNewHeldWrite = watchForHeldWrite(call);
  }

  private checkPage(): void {
    const { tab, signal } = this.call;
    signal.throwIfAborted();
    if (this.isOver || tab.hasModal) throw new AgentError(text`The page has opened a dialog.`);
    if (this.hasNewHeldWrite()) throw new AgentError(text`A write waits for the user's yes.`);
  }

  private checkpoint(state: Unfinished): void {
    this.checkPage();
    // Do not stop for time inside a dialog, which saves its line only as a whole.
    if (!state.dialog && state.set.length && Date.now() > this.stopsAt)
      throw new AgentError(OUT_OF_TIME);
  }

  /**
   * Throws at the first line that fails. `earlier` is a stopped command's progress on the first
   * line.
   */
  async enterAll(add: string | undefined, earlier: Unfinished | undefined): Promise<void> {
    const { table, progress, left } = this;
    while (left.length) {
      const [line] = left;
      const startedAt = Date.now();
      if (this.slowestLineMs && startedAt + this.slowestLineMs > this.stopsAt)
        throw new AgentError(OUT_OF_TIME);
      this.checkPage();
      const call = withLinesShown(this.call, left);
      const state: Unfinished = { number: line.number, before: await table.rows(call), set: [] };
      progress.unfinished = state;
      const entering = { call, table, line, state, checkpoint: () => this.checkpoint(state) };
      const resumed = earlier?.number === line.number ? earlier : undefined;
      const signature = await enterLine(entering, add, resumed);
      this.checkPage();
      const refusal = await refusedWriteOf(call, line, startedAt);
      if (refusal) {
        state.isConfirmed = true;
        throw refusal;
      }
      progress.entered.push({ number: line.number, signature });
      progress.unfinished = undefined;
      left.shift();
      this.slowestLineMs = Math.max(this.slowestLineMs, Date.now() - startedAt);
    }
  }
}

/** Many grids add a row when their last one is edited, and it may be saved with the others. */
async function emptyRowNotes(
  call: TabCall,
  table: Table,
  { cells }: Line,
  before: Row[],
): Promise<Wording[]> {
  const drawn = table.cachedRows ?? (await table.list.drawn(call)).rows;
  const now = drawn.filter(({ position }) => position);
  const isAdded = blankRows(now, cells).length > blankRows(before, cells).length;
  return isAdded ? [text`The page has also added an empty row, which is still there.`] : [];
}

function errorAt(line: Line, error: unknown): AgentError {
  if (error instanceof Failure) return error;
  return new AgentError(text`Stopped at line ${line.number}. ${briefErrorText(error)}`);
}

/** The call's arguments are the table's target and the file. */
export async function fillRows(call: TabCall, options: RowOptions): Promise<Outcome> {
  const { request, stock, tab } = call;
  const [target, name] = request.args;
  const { add, key, sheet } = options;
  const startedAt = Date.now();
  const tables = await tablesAt(call, target);
  const isKnownHeading = (heading: string): boolean => tables.some((each) => each.has(heading));
  const file = await rowsOfFile(call, name, { sheet, isKnownHeading });
  const table = tableFor(tables, file.headings);
  const lines = linesOf(file, table.headings, key);
  const rows = await table.rows(call);
  const earlier = earlierProgress(call, lines, rows);
  const isPaged = key !== undefined && (await mayHaveOtherPages(call, table, rows.length));
  const wanted = linesLeft(call, lines, options, earlier);
  const left = matchKeys(wanted, rows, { mayAdd: add !== undefined, isPaged });
  if (add !== undefined && !earlier?.unfinished?.dialog)
    await elementOf(call, await resolveTarget(call, add, { hovers: true }));

  const entered = earlier?.entered.filter(({ number }) => number < left[0].number) ?? [];
  const progress: Progress = { file: name, entered };
  progressByTab.set(tab, progress);
  const run = new Run(call, table, progress, [...left], startedAt);
  let failure: unknown = new AgentError(text`The page has opened a dialog.`);
  await stock.unlessModal(() =>
    run.enterAll(add, earlier?.unfinished).catch((error: unknown) => {
      if (call.signal.aborted || isOwnFault(error)) throw error;
      failure = error;
    }),
  );
  // The loop resumes when a native dialog is answered, and must not enter any more lines then.
  run.isOver = true;

  const code = stock.codeSections(table.code);
  if (!run.left.length) {
    progressByTab.delete(tab);
    const count = left.length === 1 ? text`1 row` : text`${left.length} rows`;
    const result = text`Entered ${count}, from ${lineRange(left)} of the file.`;
    const notes = [...file.notes, ...(await emptyRowNotes(call, table, left[0], rows))];
    return { ...done(resultSection(result), ...code), notes };
  }
  const [facts, ...advice] = stopReport(call.typedRequest, entered, run.left, progress.unfinished);
  // A held press is resumed with `confirm`, as its error says, so give no other advice.
  const notes = [...file.notes, facts, ...(isAboutApproval(failure) ? [] : advice)];
  return { ...done(...code), notes, isUnfinished: true, error: errorAt(run.left[0], failure) };
}
