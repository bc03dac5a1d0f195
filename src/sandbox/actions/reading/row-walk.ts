/** Goes through the rows of one page, scrolling down and across as a person would. */

import { AgentError } from '../../../shared/text/errors';
import { text } from '../../../shared/text/text';
import type { DrawnRow, DrawnRows, Position } from '../../in-page/protocol/rows';
import { rowsAfter, withAllColumns, wordsOfRow } from '../../snapshot/row-order';
import { deadlineMs } from '../../system/deadlines';
import { TIMED_OUT, until } from '../../system/waiting';
import type { TabCall } from '../call';
import { idOf } from '../targets/element';
import { sectionsOf } from './row-printer';
import { type FoundRows, likeliestAmong, rowSetsOf } from './row-sets';

const UNTIL_DRAWN = { boundMs: 5_000, loadBoundMs: 10_000, expectsEffect: false, isBrisk: true };
/** A feed may load by a way that settling does not see. */
const FEED_PATIENCE_MS = 1_200;
const FAR_PX = 1e8;
const MAX_STEPS_UP = 200;
const MAX_STEPS_ACROSS = 300;

/** It holds no command of its own, so a later one can go on with it. */
export class RowWalk {
  head: DrawnRow[] = [];
  hasUnseenText = false;
  isOver = false;
  /** What it still waits for, if it has ended for lack of an answer. */
  pending: string[] = [];
  private known: DrawnRow[] = [];
  private next?: Position;

  constructor(
    public set: FoundRows,
    /** More rows may come when its end is in view. */
    private readonly mayGrow: boolean,
  ) {}

  async position(call: TabCall): Promise<Position> {
    return (await this.read(call)).position;
  }

  async scrollTo(call: TabCall, to: Position): Promise<Position | undefined> {
    await watchAsAction(call);
    const position = await call.tab.looks.inspector.call(this.set.frame, 'scrollRows', {
      ...idOf(this.set),
      to,
    });
    const settlement = await call.lease.settle(UNTIL_DRAWN);
    this.pending = settlement.state === 'pending' ? settlement.work : [];
    return position;
  }

  /** The rows that the next screen brings, which may be none. */
  async step(call: TabCall): Promise<DrawnRow[]> {
    if (!this.mayGrow && !this.set.lacksRows && !this.set.lacksColumns)
      return this.finish(await this.read(call, false));
    const from = this.next;
    await (from ? this.scrollTo(call, from) : this.scrollToTop(call));
    const drawn = await this.readAcross(call);
    const { head, body } = sectionsOf(drawn.rows);
    if (!this.head.length) this.head = head;
    // The last row may only say that more are on their way.
    const fresh = rowsAfter(this.known, body).slice(0, -1);
    const isAtEnd = from !== undefined && drawn.position.top < from.top - 2;
    if (isAtEnd && !fresh.length)
      return (await this.hasGrown(call, body)) ? [] : this.finish(drawn);

    this.known = [...this.known, ...fresh].slice(-3);
    const lastKnown = fresh.at(-1)?.top ?? 0;
    const { top } = drawn.position;
    this.next = {
      start: 0,
      top: Math.max(lastKnown - (fresh.at(-1)?.height ?? 0), top + drawn.view.height / 2),
    };
    return fresh;
  }

  /** Whether scrolling to its end brings more. It scrolls back. */
  async isFeed(call: TabCall): Promise<boolean> {
    const { position } = await this.read(call);
    const { body } = sectionsOf((await this.read(call, false)).rows);
    await this.scrollTo(call, { start: position.start, top: FAR_PX });
    const hasGrown = await this.hasGrown(call, body);
    await this.scrollTo(call, position);
    return hasGrown;
  }

  private finish(drawn: DrawnRows): DrawnRow[] {
    const { head, body, foot } = sectionsOf(drawn.rows);
    if (!this.head.length) this.head = head;
    this.isOver = true;
    return [...rowsAfter(this.known, body), ...foot];
  }

  private async hasGrown(call: TabCall, body: DrawnRow[]): Promise<boolean> {
    const endOf = (rows: DrawnRow[]): string =>
      rows
        .slice(-1)
        .map((row) => `${row.top} ${this.set.lacksColumns || wordsOfRow(row)}`)
        .join();
    const differs = async (): Promise<boolean> =>
      endOf(sectionsOf((await this.read(call)).rows).body) !== endOf(body);
    const timeoutMs = this.mayGrow ? FEED_PATIENCE_MS : 0;
    return (
      (await until(differs, { timeoutMs, intervalMs: 150, signal: call.signal })) !== TIMED_OUT
    );
  }

  /** A history loads its older rows when its top is in view. */
  private async scrollToTop(call: TabCall): Promise<void> {
    for (let steps = 0; steps < MAX_STEPS_UP; steps++) {
      const { top, start } = await this.position(call);
      if (top < 1 && start < 1) return;
      await this.scrollTo(call, { top: 0, start: 0 });
      if ((await this.position(call)).top === top) return;
    }
  }

  private async read(call: TabCall, isNearView = true): Promise<DrawnRows> {
    const ask = (): Promise<DrawnRows | undefined> =>
      call.tab.looks.inspector.call(this.set.frame, 'drawnRows', {
        ...idOf(this.set),
        isNearView,
        withPlaces: this.set.lacksColumns,
      });
    let drawn = await ask();
    if (!drawn) {
      this.set = (await sameSetNow(call, this.set)) ?? this.set;
      drawn = await ask();
    }
    if (!drawn)
      throw new AgentError(
        text`The rows left the page while they were read. Run: playwright-cli snapshot`,
      );
    this.hasUnseenText ||= drawn.hasUnseenText;
    return drawn;
  }

  private async readAcross(call: TabCall): Promise<DrawnRows> {
    const views = [await this.read(call)];
    while (this.set.lacksColumns && views.length < MAX_STEPS_ACROSS) {
      const { position, view } = views[views.length - 1];
      const now = await this.scrollTo(call, {
        ...position,
        start: position.start + view.width / 2 + 1,
      });
      if (!now || now.start <= position.start) break;
      views.push(await this.read(call));
    }
    return views.length > 1 ? { ...views[0], rows: withAllColumns(views) } : views[0];
  }
}

/** The same table or list, after the page has drawn it anew or has been replaced. */
export async function sameSetNow(
  call: TabCall,
  earlier: FoundRows,
): Promise<FoundRows | undefined> {
  const sets = await rowSetsOf(call, undefined, earlier.likeness);
  const like = sets.filter(({ likeness }) => likeness === earlier.likeness);
  return (
    like.find(({ id, document }) => id === earlier.id && document === earlier.document) ??
    like.find(({ preview }) => preview && preview === earlier.preview) ??
    likeliestAmong(like)
  );
}

/** Scrolling and paging set work off, as an action does. */
export async function watchAsAction({ lease }: TabCall): Promise<void> {
  await lease.watchPage(deadlineMs('PAGE_BEFORE'));
  lease.watchNetwork();
}
