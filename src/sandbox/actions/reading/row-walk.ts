/**
 * Scrolls through the rows of one page, a screen at a time. Each screen must overlap the one
 * before.
 */

import { takeWhile } from 'es-toolkit';
import { text } from '../../../shared/text/text';
import type { DrawnRow, DrawnRows } from '../../in-page/protocol/rows';
import type { TabCall } from '../call';
import { FAR_PX, type ListView } from './list-view';
import { type Loading, longIdleTimeoutMs, SHORT_IDLE_TIMEOUT_MS } from './loading';
import { RESUME, Incomplete, START_AGAIN } from './proof/incomplete';
import { areSameRecords } from './proof/overlap';
import { isMessage, isSum, isWide } from './proof/row-kinds';
import { sectionsOf } from './row-printer';
import { type ListTraits, type Screen, screenAfter, isLoadingRow } from './screen';

const MAX_STEPS_UP = 200;
const MAX_KNOWN_ROWS = 50;
const MAX_EMPTY_STEPS = 4;

/** Each method takes the current call, so that a later command can resume the walk. */
export class RowWalk {
  head: DrawnRow[] = [];
  foot: DrawnRow[] = [];
  /** Rows at the end that are not data, such as "Load more". */
  trailers: DrawnRow[] = [];
  isOver = false;
  rowCount = 0;
  /** The list has been seen to render only some of its rows. */
  isVirtual: boolean;
  /** The latest rows appeared after the list had shown its end, so they were just loaded. */
  hasJustLoaded = false;
  private hasShownEnd = false;
  /** The list's scroll height has changed. */
  private hasResized = false;
  private known: DrawnRow[] = [];
  private firstRows: DrawnRow[] = [];
  private latest?: DrawnRows;
  private emptySteps = 0;
  private hasShifted = false;
  private hasShownPlaceholders = false;
  private successesAtStart?: number;

  constructor(
    private readonly view: ListView,
    private readonly loading: Loading,
  ) {
    this.isVirtual = view.set.lacksRows;
  }

  /** The new rows on the next screen, which may be none. Sets `isOver` at the end. */
  async step(call: TabCall): Promise<DrawnRow[]> {
    this.successesAtStart ??= this.loading.requests.successCount;
    await (this.known.length ? this.scrollToLastRead(call) : this.scrollToTop(call));
    let screen = await this.look(call);
    if (screen.shows === 'other') screen = await this.searchForLastRead(call);
    if (screen.shows === 'loading') screen = await this.waitForContent(call);
    if (screen.shows === 'end') screen = await this.lookAtBottom(call, screen);
    if (screen.shows === 'end') return this.finish(screen);
    if (screen.shows === 'rows') {
      this.hasJustLoaded = this.hasShownEnd;
      this.hasShownEnd = false;
      return this.accept(screen, screen.fresh);
    }
    this.emptySteps += 1;
    if (this.emptySteps > MAX_EMPTY_STEPS) throw gap();
    return [];
  }

  /** Reads the rows from the last known one on, or with `readsAll` every rendered row. */
  async look(call: TabCall, readsAll = false): Promise<Screen> {
    const last = this.known.at(-1);
    const drawn = await this.view.drawnAcross(call, readsAll ? undefined : (last?.top ?? 0));
    if (drawn) this.noteLayout(drawn);
    const screen = screenAfter(this.known, drawn, this.traits);
    this.hasShifted ||= screen.hasShifted;
    this.hasShownEnd ||= screen.shows === 'end';
    this.hasShownPlaceholders ||= screen.shows === 'loading' && this.known.length > 0;
    return screen;
  }

  /**
   * Whether some rows may have been loaded after the first ones, even if the list reserved space
   * for them.
   */
  get mayHaveLoaded(): boolean {
    const wasAnswered = this.loading.requests.successCount > (this.successesAtStart ?? Infinity);
    return this.hasResized || this.hasShownPlaceholders || wasAnswered;
  }

  private get traits(): ListTraits {
    return { isVirtual: this.isVirtual, isCode: this.view.set.kind === 'code' };
  }

  private noteLayout(drawn: DrawnRows): void {
    const [first] = this.firstRows;
    this.isVirtual ||=
      first !== undefined &&
      (drawn.firstTop ?? 0) > first.top + first.height - 1 &&
      drawn.position.top > first.top;
    this.hasResized ||= first !== undefined && drawn.extent !== this.latest?.extent;
    this.latest = drawn;
  }

  private accept({ known, drawn }: Screen, rows: DrawnRow[]): DrawnRow[] {
    const { head, foot } = sectionsOf(drawn?.rows ?? []);
    if (!this.head.length) this.head = head;
    this.foot = foot;
    if (!this.known.length) this.firstRows = rows.slice(0, MAX_KNOWN_ROWS);
    this.known = [...known, ...rows].slice(-MAX_KNOWN_ROWS);
    this.rowCount += rows.length;
    this.emptySteps = 0;
    return rows;
  }

  private finish(screen: Screen): DrawnRow[] {
    const { undecided } = screen;
    const data = takeWhile(undecided, (row) => isWide(row) && !isMessage(row));
    const rest = undecided.slice(data.length);
    this.accept(screen, data);
    this.foot = [...rest.filter(isSum), ...this.foot];
    this.trailers = rest.filter((row) => !isSum(row));
    this.isOver = true;
    this.hasJustLoaded = false;
    return data;
  }

  /** How many rows are headings, filters or totals. */
  get otherRowCount(): number {
    return (
      this.head.length +
      this.foot.length +
      this.trailers.length +
      (this.latest?.filterRowCount ?? 0)
    );
  }

  /** The last rows read, as they were drawn. */
  get lastRows(): DrawnRow[] {
    return this.known;
  }

  /** Resolves to false if the list was already there. */
  private async scrollDownTo(call: TabCall, top: number): Promise<boolean> {
    const { position, extent, view } = this.latest as DrawnRows;
    const reachable = Math.max(0, Math.min(top, extent - view.height));
    if (Math.abs(position.top - reachable) < 1 && !position.start) return false;
    await this.view.scrollTo(call, { start: 0, top });
    return true;
  }

  /** Looks again at the last rows read, scrolling back to them if necessary. */
  async lookAgain(call: TabCall): Promise<Screen> {
    const screen = await this.look(call);
    const hasScrolled = this.isVirtual && (await this.scrollToLastRead(call));
    return hasScrolled ? this.look(call) : screen;
  }

  /** Scrolls so that the last rows read are near the top of the view, or `backPx` further down. */
  private async scrollToLastRead(call: TabCall, backPx = 0): Promise<boolean> {
    const last = this.known.at(-1);
    if (!last) return false;
    const bottom = last.top + last.height;
    const keptTop = Math.max(
      this.known.at(-3)?.top ?? last.top,
      bottom - (this.latest?.view.height ?? 0) / 2,
    );
    return this.scrollDownTo(call, Math.max(0, keptTop - backPx));
  }

  /** Repeats the scroll, since a chat history loads older rows whenever its top is in view. */
  private async scrollToTop(call: TabCall): Promise<void> {
    let earlierTop: number | undefined;
    for (let steps = 0; ; steps++) {
      const position = await this.view.position(call);
      if (!position || (position.top < 1 && position.start < 1) || position.top === earlierTop)
        break;
      if (steps === MAX_STEPS_UP)
        throw new Incomplete(text`The list's top was not reached.`, RESUME);
      this.loading.assertTimeLeft();
      earlierTop = position.top;
      await this.view.scrollTo(call, { top: 0, start: 0 });
    }
    if (!this.isVirtual) return;
    const startsAtTop = async (): Promise<true | undefined> =>
      (await this.view.surroundings(call)).emptyRoom?.isAbove ? undefined : true;
    if (!(await this.loading.waitFor(call, startsAtTop, { idleTimeoutMs: longIdleTimeoutMs })))
      throw new Incomplete(text`The list's first rows were not drawn.`, START_AGAIN);
  }

  /**
   * Searches for the last rows read. A virtual list may render late, or move its rows as it
   * measures them.
   */
  private async searchForLastRead(call: TabCall): Promise<Screen> {
    const height = this.latest?.view.height ?? 0;
    const find = async (): Promise<Screen | undefined> => {
      const screen = await this.look(call, true);
      return screen.shows === 'other' ? undefined : screen;
    };
    for (const backPx of this.isVirtual ? [height / 2, height, -height / 2] : []) {
      const screen = (await find()) ?? (await this.scrollToLastRead(call, backPx).then(find));
      if (screen) return screen;
    }
    await this.scrollToLastRead(call);
    const screen = await this.loading.waitFor(call, find, {
      idleTimeoutMs: () => SHORT_IDLE_TIMEOUT_MS,
    });
    if (!screen)
      throw new Incomplete(
        text`The next screen does not follow on from the last, so the list has changed or has a gap.`,
        START_AGAIN,
      );
    return screen;
  }

  private async waitForContent(call: TabCall): Promise<Screen> {
    let isGone = false;
    const find = async (): Promise<Screen | undefined> => {
      const screen = await this.look(call);
      isGone = !screen.drawn;
      return screen.shows === 'loading' ? undefined : screen;
    };
    const screen = await this.loading.waitFor(call, find, { idleTimeoutMs: longIdleTimeoutMs });
    if (screen) return screen;
    if (isGone) throw new Incomplete(text`The list has left the page.`, START_AGAIN);
    const failure = this.loading.requests.failure({ includesEarlier: true });
    if (failure) throw new Incomplete(text`The next rows did not come: ${failure}.`, START_AGAIN);
    throw new Incomplete(text`The next row is still a placeholder.`, RESUME);
  }

  /**
   * Scrolls to the bottom, where a feed loads more. That is the end only if no space is reserved
   * for more rows.
   */
  private async lookAtBottom(call: TabCall, before: Screen): Promise<Screen> {
    await this.scrollDownTo(call, FAR_PX);
    let screen = before;
    let keepsRoom = false;
    const find = async (): Promise<Screen | undefined> => {
      screen = await this.look(call);
      if (screen.shows !== 'end') return screen;
      keepsRoom =
        this.isVirtual && Boolean((await this.view.surroundings(call)).emptyRoom?.isBelow);
      return undefined;
    };
    const idleTimeoutMs = (): number => (keepsRoom ? longIdleTimeoutMs() : 0);
    const changed = await this.loading.waitFor(call, find, { idleTimeoutMs, awaitsTimers: false });
    if (!changed && keepsRoom) throw gap();
    return this.isBelowRows(screen.drawn) ? before : screen;
  }

  /**
   * Whether the view is past the last row. Below a long footer, a virtual list may render no rows
   * at all.
   */
  isBelowRows(drawn: DrawnRows | undefined): boolean {
    const last = this.known.at(-1);
    if (!drawn || !last || !this.isVirtual || this.hasResized) return false;
    return drawn.firstTop === undefined && drawn.position.top > last.top + last.height;
  }

  /** Whether the last rows read are still there. */
  async isUnchanged(call: TabCall): Promise<boolean> {
    return (await this.lookAgain(call)).shows !== 'other' && this.hasSameStart(call);
  }

  /**
   * Whether the list still starts with the same rows. Nothing else reveals rows inserted above the
   * view.
   */
  async hasSameStart(call: TabCall): Promise<boolean> {
    if (!(this.isVirtual || this.hasShifted) || !this.firstRows.length) return true;
    await this.view.scrollTo(call, { top: 0, start: 0 });
    const isSame = async (): Promise<true | undefined> => {
      const drawn = await this.view.drawnAcross(call, 0);
      this.latest = drawn ?? this.latest;
      const rows = takeWhile(
        sectionsOf(drawn?.rows ?? []).body,
        (row) => !isLoadingRow(row, this.traits),
      );
      const count = Math.min(rows.length, this.firstRows.length);
      return (count > 0 && areSameRecords(this.firstRows.slice(0, count), rows)) || undefined;
    };
    const idleTimeoutMs = (): number => SHORT_IDLE_TIMEOUT_MS;
    return (await this.loading.waitFor(call, isSame, { idleTimeoutMs })) ?? false;
  }
}

function gap(): Incomplete {
  return new Incomplete(
    text`The list keeps room for further rows, but did not draw those that come next.`,
    START_AGAIN,
  );
}
