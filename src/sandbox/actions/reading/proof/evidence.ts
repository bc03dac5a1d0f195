/**
 * Compares what the page states about its list (totals, page numbers, errors) with the rows read.
 */

import { own, quoted, text, type Wording } from '../../../../shared/text/text';
import type { DrawnRow, Surroundings } from '../../../in-page/protocol/rows';
import { Incomplete, listChanged, START_AGAIN } from './incomplete';
import { Repeats } from './repeats';
import { isRecord, mayReportFailure, saysLoadFailed, saysLoading } from './row-kinds';
import { type StatedCounts, statedCountsIn } from './stated-counts';

export function showsLoading({ isBusy, nearby }: Surroundings): boolean {
  return isBusy || nearby.flat().some(saysLoading);
}

export class Evidence {
  readonly repeats = new Repeats();
  rowCount = 0;
  stated: StatedCounts = { isTotalCertain: false };
  private recordCount = 0;
  /**
   * How many records the list showed at first. A count of only the rows shown starts at this value.
   */
  private firstRecordCount?: number;
  private latest?: Surroundings;
  private linesAtStart?: Set<string>;
  /**
   * The total has exceeded the rows read at some point, so it is not just a count of the rows
   * shown.
   */
  private isTotalTrusted = false;
  private isTotalRunning = false;
  private lastPageNumber?: number;
  private pageCount = 0;
  private failureMessage?: string;
  private readonly doubts: Incomplete[] = [];

  constructor(private readonly title: string) {}

  addRows(rows: DrawnRow[], mayStartLoad: (place: number) => boolean): void {
    const records = rows.filter(isRecord);
    this.rowCount += rows.length;
    this.recordCount += records.length;
    this.firstRecordCount ??= records.length;
    this.repeats.add(records, mayStartLoad);
  }

  /**
   * Records what the page states now. It may be called before all the rows shown have been read.
   */
  observe(surroundings: Surroundings): void {
    const before = this.stated;
    const isFirst = !this.latest;
    this.latest = surroundings;
    this.stated = statedCountsIn(surroundings, this.title);
    this.linesAtStart ??= new Set(surroundings.anywhere);
    this.failureMessage = this.failureIn(surroundings);
    const { total, page = 1, firstRow = 1, isTotalCertain } = this.stated;
    if (isFirst && (page > 1 || firstRow > 1))
      this.doubts.push(
        new Incomplete(
          text`The read did not begin on the list's first page.`,
          text`Go to its first page, and run the same \`playwright-cli read\` again.`,
        ),
      );
    // A page may show a total of 0 until its first rows arrive.
    if (!before.total || !total || total === before.total) return;
    this.isTotalRunning ||=
      !isTotalCertain && !this.isTotalTrusted && before.total === this.firstRecordCount;
    if (!this.isTotalRunning)
      this.doubts.push(listChanged(text`its total went from ${before.total} to ${total}`));
  }

  private failureIn({ anywhere, nearby }: Surroundings): string | undefined {
    const isNew = (line: string): boolean => !this.linesAtStart?.has(line);
    return nearby.flat().find(saysLoadFailed) ?? anywhere.filter(isNew).find(mayReportFailure);
  }

  /** Call this when all the rows that the page shows have been read. */
  reachEnd(isNewPage: boolean): void {
    const { total = 0, page } = this.stated;
    this.isTotalTrusted ||= total > this.recordCount;
    if (!isNewPage) return;
    this.pageCount += 1;
    const last = this.lastPageNumber;
    if (last !== undefined && page !== undefined && page !== last + 1)
      this.doubts.push(new Incomplete(text`Page ${page} came after page ${last}.`, START_AGAIN));
    this.lastPageNumber = page;
  }

  private get total(): number | undefined {
    return this.isTotalRunning ? undefined : this.stated.total;
  }

  get agreesWithTotal(): boolean {
    return this.total === this.recordCount;
  }

  /** The page's own numbers show that there are no more rows. */
  get statesEnd(): boolean {
    const { page, pages, isTotalCertain } = this.stated;
    const isLastPage = page !== undefined && page === pages;
    return isLastPage || (this.agreesWithTotal && (isTotalCertain || this.isTotalTrusted));
  }

  get statesMore(): boolean {
    const { page = 0, pages = 0 } = this.stated;
    return page < pages || (this.total ?? 0) > this.recordCount;
  }

  get mayHavePager(): boolean {
    return this.latest?.mayHavePager ?? true;
  }

  get offersPager(): boolean {
    const { nextRef, highestPage } = this.latest ?? {};
    return (nextRef ?? highestPage ?? this.stated.page) !== undefined;
  }

  get message(): Wording | undefined {
    const { failureMessage } = this;
    return failureMessage
      ? text`the page says ${quoted(failureMessage, { maxChars: 130 })}`
      : undefined;
  }

  /**
   * At the end of the list, a reason why rows may be missing. `otherRows` counts the header, filter
   * and total rows. `command` is the read to suggest `--next` for, if the agent did not give that.
   */
  doubtAtEnd(otherRows: number, command?: Wording): Incomplete | undefined {
    const twice = this.repeats.suspect(this.agreesWithTotal);
    if (this.doubts.length) return this.doubts[0];
    if (twice)
      return listChanged(
        text`row ${twice} repeats an earlier one, as when rows are added or sorted`,
      );

    const { nextRef, declaredRows = 0, highestPage = 0 } = this.latest ?? {};
    const { page = 0, pages = 0, isTotalCertain } = this.stated;
    const { total } = this;
    const next = own(nextRef ?? '<the control that leads on>');
    const advice = command
      ? text`If it has other pages, run: ${command} --next=${next}`
      : START_AGAIN;
    if (
      total !== undefined &&
      !this.agreesWithTotal &&
      (isTotalCertain || total > this.recordCount)
    )
      return new Incomplete(text`The page says that the list has ${total} rows.`, advice);
    if (page < pages) return new Incomplete(text`This is page ${page} of ${pages}.`, advice);
    if (highestPage > Math.max(page, this.pageCount) && !this.statesEnd)
      return new Incomplete(text`The list's pager goes up to page ${highestPage}.`, advice);
    if (declaredRows > this.rowCount + otherRows)
      return new Incomplete(text`The list is marked as having ${declaredRows} rows.`, advice);
    if (command && nextRef && !this.statesEnd)
      return new Incomplete(text`The list has a control that leads to more rows.`, advice);
    return undefined;
  }
}
