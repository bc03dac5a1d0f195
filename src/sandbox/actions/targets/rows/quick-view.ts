/**
 * A `ListView` that does not settle after each scroll. Most grids render within a frame, so it
 * reads at once, and waits only if the screen is less complete than the first one.
 */

import type { DrawnRow, DrawnRows } from '../../../in-page/protocol/rows';
import type { TabCall } from '../../call';
import { ListView } from '../../reading/list-view';
import { isWide } from '../../reading/proof/row-kinds';
import { sectionsOf } from '../../reading/row-printer';

const QUICK_MS = 20;

function dataRowsOf({ rows }: DrawnRows): DrawnRow[] {
  return sectionsOf(rows).body.filter((row) => !isWide(row));
}

export class QuickView extends ListView {
  /** For each column: whether it had text in every row of the first screen. */
  private filled?: boolean[];

  private isComplete(drawn: DrawnRows | undefined): boolean {
    const rows = drawn ? dataRowsOf(drawn) : [];
    const last = rows.at(-1);
    if (!drawn || !last || !this.filled) return false;
    const { filled } = this;
    const bottom = Math.min(drawn.position.top + drawn.view.height, drawn.extent);
    const hasAllCells = ({ cells }: DrawnRow): boolean =>
      cells.length === filled.length && cells.every(({ text }, at) => text || !filled[at]);
    return last.top + 3 * last.height >= bottom && rows.every(hasAllCells);
  }

  override async drawnAcross(call: TabCall, from?: number): Promise<DrawnRows | undefined> {
    const quick = this.filled && (await super.drawnAcross(call, from));
    if (this.isComplete(quick)) return quick;

    this.scrollWaitMs = undefined;
    if (this.filled) await this.settleAfter(call, () => Promise.resolve());
    const drawn = await super.drawnAcross(call, from);
    const rows = drawn ? dataRowsOf(drawn) : [];
    this.filled ??= rows[0]?.cells.map((_, at) => rows.every(({ cells }) => cells[at]?.text));
    this.scrollWaitMs = QUICK_MS;
    return drawn;
  }
}
