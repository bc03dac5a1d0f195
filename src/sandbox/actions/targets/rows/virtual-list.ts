/** Goes through a list that draws only some of its rows or columns, and brings one row into view. */

import { minBy, takeWhile } from 'es-toolkit';
import { AgentError } from '../../../../shared/text/errors';
import { own, text, type Wording } from '../../../../shared/text/text';
import { laidOut } from '../../../in-page/protocol/grid';
import type { Heading } from '../../../in-page/protocol/records';
import type { DrawnRow, DrawnRows } from '../../../in-page/protocol/rows';
import { withoutClocks } from '../../../in-page/protocol/words';
import { named } from '../../../snapshot/naming';
import type { TabCall } from '../../call';
import { FAR_PX, ListView } from '../../reading/list-view';
import { Loading, longIdleTimeoutMs } from '../../reading/loading';
import { Incomplete } from '../../reading/proof/incomplete';
import { isPlaceholder, isWide } from '../../reading/proof/row-kinds';
import { sectionsOf } from '../../reading/row-printer';
import type { FoundRows } from '../../reading/row-sets';
import { RowWalk } from '../../reading/row-walk';
import { QuickView } from './quick-view';
import { type Row, type Rows, withPositions } from './row';
import { SAME_PLACE_PX } from '../../reading/proof/overlap';

const MAX_ROWS = 10_000;

function gridOf(rows: DrawnRow[]): string[][] {
  const cells = rows.map((row) => row.cells);
  const grid = laidOut(cells, (cell) => cell, { repeatsMerged: true });
  return grid.map((row) => row.map((cell) => cell?.text ?? ''));
}

function headingsOf(head: DrawnRow[]): Heading[] {
  const grid = gridOf(head);
  return (grid[0] ?? []).map((_, at) => [...new Set(grid.map((row) => row[at]))].filter(Boolean));
}

/** The rendered row may have fewer columns than `seen`. */
function isSameRecord(drawn: Row, seen: Row): boolean {
  const texts = new Set(seen.texts.map(withoutClocks));
  const isInPlace = !drawn.index || !seen.index || drawn.index === seen.index;
  return (
    isInPlace &&
    !drawn.isSkeleton &&
    drawn.texts.every((each) => !each || texts.has(withoutClocks(each))) &&
    (drawn.texts.some(Boolean) || Math.abs(drawn.top - seen.top) < SAME_PLACE_PX)
  );
}

/** Consecutive rows with all their columns. Positions count from the first of these rows. */
export interface GridScreen extends Rows {
  /** The scroll height of the whole list. */
  extent: number;
}

export class VirtualList {
  private readonly loading: Loading;
  private readonly view: ListView;

  /** `drawn` reads the rows that are rendered now. */
  constructor(
    private readonly call: TabCall,
    private readonly set: FoundRows,
    private readonly drawn: () => Promise<Rows>,
  ) {
    this.loading = new Loading(call.tab);
    this.loading.startCommand(call);
    this.view = new ListView(set, this.loading);
  }

  private notAllSeen(reason: Wording): AgentError {
    return new AgentError(
      text`${named(this.set)} draws only some of its rows, and not all could be seen, so no row was picked. ${reason}`,
      text`Narrow the list with the page's own search or filter, or use a ref from: playwright-cli snapshot --within=${own(this.set.ref)}`,
    );
  }

  /** Runs `work` with the request log open, and converts `Incomplete` to a target error. */
  private async withRequestLog<Result>(work: () => Promise<Result>): Promise<Result> {
    await this.loading.requests.open();
    try {
      return await work();
    } catch (error) {
      throw error instanceof Incomplete ? this.notAllSeen(error.reason) : error;
    } finally {
      this.loading.requests.close();
    }
  }

  /** Reads the current screen from its first column to its last. */
  private async layout(): Promise<DrawnRows> {
    const position = await this.view.position(this.call);
    if (position?.start) await this.view.scrollTo(this.call, { ...position, start: 0 });
    const drawn = await this.view.drawnAcross(this.call, position?.top);
    if (!drawn) throw this.notAllSeen(text`It has left the page.`);
    return drawn;
  }

  private async rowsOf(seen: DrawnRow[]): Promise<Row[]> {
    if (this.set.kind === 'table')
      return gridOf(seen).map((texts, at) => {
        const { top, index, section } = seen[at];
        return { texts, top, index, isData: section === 'body' && !isWide(seen[at]) };
      });
    const { rows } = await this.drawn();
    const isSeen = (row: Row): boolean =>
      seen.some(({ top }) => Math.abs(top - row.top) < SAME_PLACE_PX);
    return rows.filter(isSeen).map((row) => ({ ...row, id: undefined }));
  }

  private async headingsFrom(head: DrawnRow[]): Promise<Heading[]> {
    return this.set.lacksColumns ? headingsOf(head) : (await this.drawn()).headings;
  }

  /** All its rows, or the first `count` rows of data and perhaps some more. */
  walk(count = Infinity): Promise<Rows> {
    return this.withRequestLog(async () => {
      const { call, view, loading } = this;
      const before = await view.position(call);
      const walk = new RowWalk(new QuickView(this.set, loading), loading);
      const rows: Row[] = [];
      let dataCount = 0;
      while (!walk.isOver && dataCount < count) {
        loading.assertTimeLeft();
        if (rows.length > MAX_ROWS) throw this.notAllSeen(text`It has more than ${MAX_ROWS}.`);
        const fresh = withPositions(await this.rowsOf(await walk.step(call)));
        dataCount += fresh.filter(({ position }) => position).length;
        rows.push(...fresh);
      }
      const failure = loading.requests.failure();
      if (failure) throw this.notAllSeen(text`Rows may be missing: ${failure}.`);
      const foot = await this.rowsOf(walk.foot);
      if (before) await view.scrollBackTo(call, before);
      return {
        headings: await this.headingsFrom(walk.head),
        rows: withPositions([...rows, ...foot]),
      };
    });
  }

  /** The screen around a row, or without one the current screen. It ends before any row that is loading. */
  async around(row?: Pick<Row, 'top'>): Promise<GridScreen> {
    if (row) await this.scrollDownTo(row.top);
    return this.screenOf(await this.layout());
  }

  /** The scroll height of the whole list. */
  async extent(): Promise<number> {
    return (await this.view.drawn(this.call, FAR_PX))?.extent ?? 0;
  }

  private async screenOf({ rows, extent }: DrawnRows): Promise<GridScreen> {
    const { head, body } = sectionsOf(rows);
    return {
      headings: await this.headingsFrom(head),
      rows: withPositions(await this.rowsOf(takeWhile(body, (row) => !isPlaceholder(row)))),
      extent,
    };
  }

  /** Scrolls a row into view. Resolves to the scroll offset and the view's width. */
  private async scrollDownTo(rowTop: number): Promise<{ top: number; width: number }> {
    const { call, view } = this;
    const drawn = await view.drawn(call, rowTop);
    if (!drawn) throw this.notAllSeen(text`It has left the page.`);
    const { position, view: size } = drawn;
    const isInView = rowTop > position.top && rowTop < position.top + 0.8 * size.height;
    const top = isInView ? position.top : Math.max(0, rowTop - size.height / 2);
    if (!isInView) await view.scrollTo(call, { top, start: position.start });
    return { top, width: size.width };
  }

  /** The rows at its end. Their positions are not known. */
  end(): Promise<Rows> {
    const { call, view, loading } = this;
    const findEnd = async (): Promise<Rows | undefined> => {
      await view.scrollTo(call, { top: FAR_PX, start: 0 });
      const drawn = await this.layout();
      const isAtBottom = drawn.position.top + drawn.view.height >= drawn.extent - SAME_PLACE_PX;
      const { emptyRoom, isBusy } = await view.surroundings(call);
      const last = sectionsOf(drawn.rows).body.at(-1);
      const isPending = isBusy || loading.requests.pending || !last || isPlaceholder(last);
      if (!isAtBottom || emptyRoom?.isBelow || isPending) return undefined;
      return this.screenOf(drawn);
    };
    return this.withRequestLog(async () => {
      const end = await loading.waitFor(call, findEnd, { idleTimeoutMs: longIdleTimeoutMs });
      if (!end) throw this.notAllSeen(text`Its last row was not drawn.`);
      return end;
    });
  }

  /** The row as it is rendered now, or undefined if it is not rendered. */
  async find(seen: Row): Promise<(Rows & { row: Row }) | undefined> {
    const drawn = await this.drawn();
    const same = drawn.rows.filter((row) => isSameRecord(row, seen));
    const row = minBy(same, ({ top }) => Math.abs(top - seen.top));
    return row && { ...drawn, row };
  }

  /** Scrolls to a row, and then across it, until `visit` has a result. */
  async across<Result>(
    seen: Row,
    visit: () => Promise<Result | undefined>,
  ): Promise<Result | undefined> {
    const { call, view, loading } = this;
    const { top, width } = await this.scrollDownTo(seen.top);
    const waiting = { idleTimeoutMs: longIdleTimeoutMs, awaitsTimers: false };
    await this.withRequestLog(() => loading.waitFor(call, () => this.find(seen), waiting));

    let result = await visit();
    for (let start = 0; !result && this.set.lacksColumns; start += width / 2 + 1) {
      const now = await view.scrollTo(call, { top, start });
      result = await visit();
      if (!now || now.start < start - 1) break;
    }
    return result;
  }

  /**
   * Scrolls an element into view, and resolves to true if it moved. The grid may then have reused
   * it for another row.
   */
  reveal(id: number): Promise<boolean> {
    const { call, set, view } = this;
    return view.settleAfter(call, () =>
      call.tab.looks.inspector.call(set.frame, 'reveal', { document: set.document, id }),
    );
  }
}
