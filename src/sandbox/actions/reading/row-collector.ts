/**
 * Collects a list's rows across all its screens and pages. It finishes only with proof of the end,
 * and otherwise throws `Incomplete`.
 */

import { inline, own, text, word, type Wording } from '../../../shared/text/text';
import type { DrawnRow } from '../../in-page/protocol/rows';
import type { TabCall } from '../call';
import type { PageElement } from '../targets/element';
import { ListView } from './list-view';
import { Loading, longIdleTimeoutMs, SHORT_IDLE_TIMEOUT_MS } from './loading';
import { enabledControl, type NextTarget } from './next-page';
import { PageTurn } from './page-turn';
import { Evidence, showsLoading } from './proof/evidence';
import { RESUME, Incomplete, listChanged, LOOK_AT_PAGE, START_AGAIN } from './proof/incomplete';
import { isBlank, isRecord, offersMore, reportsFailure } from './proof/row-kinds';
import type { FoundRows } from './row-sets';
import { RowWalk } from './row-walk';

export class RowCollector {
  readonly view: ListView;
  readonly loading: Loading;
  walk: RowWalk;
  /** The header rows of the first page. */
  head: DrawnRow[] = [];
  hasPressed = false;
  isOver = false;
  private readonly evidence: Evidence;
  private isAtPageStart = true;
  private isPageNew = true;
  /** What the pager said before the latest press. It may advance even if the rows do not. */
  private statedBeforePress?: 'end' | 'more';
  /** A press of the next control whose rows have not arrived yet. */
  private turn?: PageTurn;

  constructor(
    { tab }: TabCall,
    set: FoundRows,
    private readonly isCsv: boolean,
    private readonly next?: NextTarget,
  ) {
    this.loading = new Loading(tab);
    this.view = new ListView(set, this.loading);
    this.walk = new RowWalk(this.view, this.loading);
    this.evidence = new Evidence(set.title);
  }

  async start(call: TabCall): Promise<void> {
    await this.loading.requests.open();
    // Only for tables: another list may be a menu that closes when the pointer leaves.
    if (this.view.set.kind === 'table') await this.view.movePointerAway(call);
    await this.observe(call);
  }

  /** For `--more`. Retries a press that failed, but not one whose response may still arrive. */
  async resume(call: TabCall): Promise<void> {
    if (this.hasPressed) await this.view.movePointerAway(call);
    const isUnchanged = this.turn !== undefined || (await this.walk.isUnchanged(call));
    if (!isUnchanged)
      throw new Incomplete(text`The list has changed since the read stopped.`, START_AGAIN);
    const hasFailed = this.loading.requests.failure() ?? this.evidence.message;
    if (hasFailed && (await this.turn?.canBeRepeated(call))) this.turn = undefined;
  }

  /** The next rows, which may be none. After the last ones, it sets `isOver`. */
  async nextBatch(call: TabCall): Promise<DrawnRow[]> {
    this.loading.assertTimeLeft();
    if (this.walk.isOver) await this.goPastEnd(call);
    if (this.walk.isOver) return [];

    const rows = await this.walk.step(call);
    if (!this.head.length) this.head = this.walk.head;
    const startsPage = this.isAtPageStart && rows.length > 0;
    if (startsPage && this.hasPressed && this.evidence.repeats.hasAll(rows.filter(isRecord))) {
      await this.finishAtKnownPage(call);
      return [];
    }
    if (rows.length) this.note(rows, startsPage);
    return rows;
  }

  private note(rows: DrawnRow[], startsPage: boolean): void {
    const { isVirtual, mayHaveLoaded } = this.walk;
    // Once a list has grown, any row may be the first of a loaded batch.
    const hasGrown = isVirtual ? mayHaveLoaded : !startsPage;
    const mayStartLoad = (place: number): boolean => hasGrown || (startsPage && place === 0);
    this.evidence.addRows(rows, mayStartLoad);
    if (this.walk.hasJustLoaded || (startsPage && this.hasPressed))
      this.loading.requests.noteLoadedRows();
    this.isAtPageStart = false;
  }

  private async observe(call: TabCall): Promise<boolean> {
    const surroundings = await this.view.surroundings(call);
    this.evidence.observe(surroundings);
    return showsLoading(surroundings);
  }

  private async enabledNext(call: TabCall): Promise<PageElement | undefined> {
    if (!this.next) return undefined;
    const control = await enabledControl(call, this.next);
    this.next.role ??= control?.role;
    return control;
  }

  /** Called when the page shows no further rows. Loads more, or proves that there are none. */
  private async goPastEnd(call: TabCall): Promise<void> {
    if (this.turn) return this.awaitTurn(call, this.turn);
    await this.observe(call);
    this.evidence.reachEnd(this.isPageNew);
    this.isPageNew = false;
    const control = await this.enabledNext(call);
    if (!control || !this.next) return this.awaitLateRows(call);

    const turn = new PageTurn(this.walk, this.view, this.loading, this.evidence);
    const { statesEnd, statesMore } = this.evidence;
    this.statedBeforePress = statesEnd ? 'end' : statesMore ? 'more' : undefined;
    await turn.press(call, control, this.next.target);
    this.hasPressed = true;
    this.turn = turn;
    return this.awaitTurn(call, turn);
  }

  private async awaitTurn(call: TabCall, turn: PageTurn): Promise<void> {
    const arrival = await turn.arrival(call);
    if (!arrival) return this.finishAfterIdlePress(call, turn);
    this.turn = undefined;
    this.walk.isOver = false;
    if (arrival === 'more rows') return;
    this.walk = new RowWalk(this.view, this.loading);
    this.isAtPageStart = true;
    this.isPageNew = true;
  }

  private async finishAfterIdlePress(call: TabCall, turn: PageTurn): Promise<void> {
    const failure = this.loading.requests.failure();
    if (!turn.hasList) {
      const cause = failure ? text`, and ${failure}` : text`, as when the login has expired`;
      throw new Incomplete(text`The next page has no such list${cause}.`, LOOK_AT_PAGE);
    }
    const isBusy = await this.observe(call);
    const problem = failure ?? this.evidence.message;
    if (problem && this.statedBeforePress !== 'end') {
      const advice = (await turn.canBeRepeated(call)) ? RESUME : START_AGAIN;
      throw new Incomplete(text`The next page did not come: ${problem}.`, advice);
    }
    if (this.statedBeforePress === 'more')
      throw new Incomplete(
        text`The page says that there are more rows, but the --next control brought none.`,
        RESUME,
      );
    // A list without a total may disable its next control only after an empty response.
    const isExhausted = turn.wasAnswered && !isBusy && !(await this.enabledNext(call));
    if (this.statedBeforePress === 'end' || isExhausted) return this.finish(call);
    throw new Incomplete(
      text`The --next control brought no new rows, and nothing shows that this is the last page.`,
      text`If it is the last, the rows are all there. If the page is only slow, run: playwright-cli read --more`,
      true,
    );
  }

  private async finishAtKnownPage(call: TabCall): Promise<void> {
    if (this.statedBeforePress !== 'end')
      throw new Incomplete(
        text`The --next control led to rows that had been read already.`,
        START_AGAIN,
      );
    await this.finish(call);
  }

  /**
   * Waits in case a feed is still loading, or the next control is disabled only while a page loads.
   */
  private async awaitLateRows(call: TabCall): Promise<void> {
    const { evidence, loading, walk } = this;
    let isBusy = false;
    /** A loading indicator may disappear just before the rows arrive. */
    let wasBusy = false;
    const findMore = async (): Promise<true | undefined> => {
      wasBusy = isBusy;
      // Check the rows last, since a load may finish between the checks.
      isBusy = await this.observe(call);
      if (await this.enabledNext(call)) return true;
      const { shows, drawn } = await walk.look(call);
      return (shows !== 'end' && !walk.isBelowRows(drawn)) || undefined;
    };
    const idleTimeoutMs = (): number => {
      if (evidence.statesEnd || this.view.set.kind === 'code') return 0;
      const isPromised =
        isBusy || walk.trailers.some(isBlank) || (evidence.statesMore && !evidence.offersPager);
      if (isPromised || (!this.next && loading.requests.pendingFromBefore))
        return longIdleTimeoutMs();
      if (wasBusy) return Infinity;
      return this.hasPressed ? 0 : SHORT_IDLE_TIMEOUT_MS;
    };
    const awaitsTimers = !evidence.statesEnd;
    if (await loading.waitFor(call, findMore, { idleTimeoutMs, awaitsTimers })) {
      walk.isOver = false;
      return;
    }
    if (isBusy && !evidence.statesEnd)
      throw new Incomplete(text`The list still shows that it is loading.`, RESUME);
    const { pendingFromBefore } = loading.requests;
    if (pendingFromBefore && !this.next && !evidence.statesEnd)
      throw new Incomplete(
        text`${inline(pendingFromBefore, { maxChars: 130 })} has been pending since before the read.`,
        text`If it only waits for notifications, the rows are all there. If it may bring rows, run: playwright-cli read --more`,
        true,
      );
    await this.finish(call);
  }

  private async finish(call: TabCall): Promise<void> {
    const doubt = this.doubtAtEnd();
    if (doubt) throw doubt;
    const isOnOnePage = this.evidence.rowCount === this.walk.rowCount;
    if (isOnOnePage && !(await this.walk.hasSameStart(call)))
      throw listChanged(text`it now starts with other rows`);
    this.walk.isOver = true;
    this.isOver = true;
  }

  private doubtAtEnd(): Incomplete | undefined {
    const { evidence, walk, next } = this;
    const isCounted = evidence.statesEnd && evidence.agreesWithTotal;
    const problem = isCounted ? undefined : this.problem();
    if (problem) return new Incomplete(text`Rows may be missing: ${problem}.`, START_AGAIN);
    const command = own(`playwright-cli read ${this.view.set.ref}${this.isCsv ? ' --csv' : ''}`);
    // A --next target that never matched may be mistyped, unless the page has nothing like a pager.
    if (next && !next.role && !evidence.statesEnd && evidence.mayHavePager)
      return new Incomplete(
        text`Nothing matches --next=${word(next.target)}, so only this page was read.`,
        text`Find the control with \`playwright-cli snapshot\`. If there is no other page, run: ${command} --all`,
      );
    if (!next && !isCounted && walk.trailers.some(offersMore))
      return new Incomplete(
        text`The list's last row offers more.`,
        text`Run: ${command} --next=<that row's control>`,
      );
    return evidence.doubtAtEnd(walk.otherRowCount, next ? undefined : command);
  }

  /** Describes a failed request, or an error that the page shows. */
  problem(): Wording | undefined {
    const row = this.walk.trailers.find(reportsFailure);
    const failure = this.loading.requests.failure({ includesEarlier: !this.hasPressed });
    return (
      failure ?? this.evidence.message ?? (row && text`the last row says ${row.cells[0].text}`)
    );
  }
}
