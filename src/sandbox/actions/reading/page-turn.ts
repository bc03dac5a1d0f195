/** One press of the next control, and the check of which rows it loaded. */

import type { Surroundings } from '../../in-page/protocol/rows';
import type { TabCall } from '../call';
import { clickOn } from '../pointer/click';
import type { PageElement } from '../targets/element';
import type { ListView } from './list-view';
import { type Loading, longIdleTimeoutMs, SHORT_IDLE_TIMEOUT_MS } from './loading';
import { type Evidence, showsLoading } from './proof/evidence';
import { areAlike } from './proof/overlap';
import { isRecord } from './proof/row-kinds';
import { statedCountsIn } from './proof/stated-counts';
import type { RowWalk } from './row-walk';

const UNTIL_LOADED = {
  timeoutMs: 10_000,
  loadTimeoutMs: 15_000,
  expectsEffect: false,
  skipsEndlessWork: true,
};

export type Arrival = 'more rows' | 'new page';

export class PageTurn {
  /** Whether the list was on the page at the last check. */
  hasList = true;
  private readonly statedBefore: Evidence['stated'];
  private readonly successesBefore: number;
  private readonly wordsBefore: string;
  private mayBeIdenticalPage = false;

  constructor(
    private readonly walk: RowWalk,
    private readonly view: ListView,
    private readonly loading: Loading,
    private readonly evidence: Evidence,
  ) {
    this.statedBefore = evidence.stated;
    this.successesBefore = loading.requests.successCount;
    this.wordsBefore = wordsOf(walk.lastRows);
  }

  /** Whether any request has succeeded since the press. */
  get wasAnswered(): boolean {
    return this.loading.requests.successCount > this.successesBefore;
  }

  async press(call: TabCall, control: PageElement, target: string): Promise<void> {
    await this.view.noteRank(call);
    await this.loading.act(call, UNTIL_LOADED, () => clickOn(call, control));
    call.recorder?.notePageTurn(target, `await page.${control.code}.click();`);
    await this.view.movePointerAway(call);
  }

  /**
   * Whether it is safe to press again. If the pager advanced without its rows, a second press would
   * skip them.
   */
  async canBeRepeated(call: TabCall): Promise<boolean> {
    if ((await this.walk.lookAgain(call)).shows !== 'end') return false;
    return !this.hasPagerMoved(await this.view.surroundings(call));
  }

  /** Undefined if no new rows arrived. */
  async arrival(call: TabCall): Promise<Arrival | undefined> {
    const { statesEnd } = this.evidence;
    const idleTimeoutMs = (): number => {
      const isLikelyOver = statesEnd || (this.mayBeIdenticalPage && this.wasAnswered);
      return isLikelyOver ? SHORT_IDLE_TIMEOUT_MS : longIdleTimeoutMs();
    };
    const arrival = await this.loading.waitFor(call, () => this.look(call), { idleTimeoutMs });
    // Identical rows may still be the old ones, so accept them as a new page only if nothing
    // failed.
    const isProved =
      this.mayBeIdenticalPage && !this.loading.requests.failure() && !this.evidence.message;
    return arrival ?? (isProved && !statesEnd ? 'new page' : undefined);
  }

  private async look(call: TabCall): Promise<Arrival | undefined> {
    this.mayBeIdenticalPage = false;
    this.hasList = await this.view.findAgain(call);
    if (!this.hasList) return undefined;
    const { shows, hasShifted, known } = await this.walk.lookAgain(call);
    if (shows === 'loading') return undefined;
    if (shows === 'other' || hasShifted) return 'new page';
    if (shows === 'rows') return 'more rows';

    const surroundings = await this.view.surroundings(call);
    this.evidence.observe(surroundings);
    // The rows may differ only in their amounts, which may also be live values that update.
    const mayBeNew = areAlike(known.filter(isRecord)) && !showsLoading(surroundings);
    const hasOtherAmounts = this.wasAnswered && wordsOf(known) !== this.wordsBefore;
    this.mayBeIdenticalPage = mayBeNew && (this.hasPagerMoved(surroundings) ?? hasOtherAmounts);
    return undefined;
  }

  /** Undefined for a pager that shows no numbers. */
  private hasPagerMoved(surroundings: Surroundings): boolean | undefined {
    const now = statedCountsIn(surroundings, '');
    const place = now.page ?? now.firstRow;
    const placeBefore = this.statedBefore.page ?? this.statedBefore.firstRow;
    return place === undefined || placeBefore === undefined ? undefined : place > placeBefore;
  }
}

function wordsOf(rows: RowWalk['lastRows']): string {
  return JSON.stringify(rows.at(-1)?.cells.map(({ text }) => text));
}
