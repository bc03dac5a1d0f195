/**
 * Detects rows that are read twice, as happens when a list shifts or is sorted between two loads.
 */

import { digest } from '../../../../shared/secrets/digest';
import type { DrawnRow } from '../../../in-page/protocol/rows';
import { areAlike, keyOf, unmerged } from './overlap';

/**
 * If a larger share of rows than this are duplicates within one load, a repeat is not suspicious.
 */
const MAX_SHARE_ALIKE = 0.25;
const NEAR_ROWS = 2;

function shortKeyOf(row: DrawnRow): string {
  return digest(keyOf(unmerged(row)), 16);
}

export class Repeats {
  /** The number of the first row that repeated together with its neighbour. */
  private firstOfRun?: number;
  /** The number of the first row that repeated across the boundary between two loads. */
  private firstAtBoundary?: number;
  /**
   * The number of the first row that repeated one from further up in an earlier load, as with an
   * unstable sort.
   */
  private firstDistant?: number;
  /** For each key, the number of the first row that had it. */
  private readonly numbers = new Map<string, number>();
  /**
   * For each full row text, including the amounts that a key omits, the number of the latest row
   * that had it.
   */
  private readonly numbersByText = new Map<string, number>();
  private latestLoadStart = 0;
  private count = 0;
  private alikeCount = 0;
  private previous?: { key: string; original?: number };

  /** `mayStartLoad` says whether the row at an index may be the first of a new response. */
  add(rows: DrawnRow[], mayStartLoad: (place: number) => boolean): void {
    const countBefore = this.count;
    for (const [place, row] of rows.entries()) {
      const key = shortKeyOf(row);
      const original = this.numbers.get(key);
      this.count += 1;
      if (mayStartLoad(place)) this.latestLoadStart = this.count;
      const isCopy = this.isCopyFromEarlierLoad(unmerged(row));
      if (original === undefined) this.numbers.set(key, this.count);
      else this.noteRepeat(key, original, original <= countBefore, mayStartLoad(place) || isCopy);
      this.previous = { key, original };
    }
  }

  private isCopyFromEarlierLoad({ cells }: DrawnRow): boolean {
    const key = digest(cells.map(({ text }) => text).join('\0'), 16);
    const latest = this.numbersByText.get(key) ?? Infinity;
    this.numbersByText.set(key, this.count);
    return latest < this.latestLoadStart;
  }

  private noteRepeat(
    key: string,
    original: number,
    isFromEarlier: boolean,
    isInNewLoad: boolean,
  ): void {
    const { previous } = this;
    const isRun =
      previous?.original !== undefined &&
      previous.key !== key &&
      Math.abs(previous.original - original) <= NEAR_ROWS;
    const isDistant = isFromEarlier && this.count - original > NEAR_ROWS;
    if (isRun && (isFromEarlier || isInNewLoad)) this.firstOfRun ??= this.count - 1;
    else if (isInNewLoad && isDistant) this.firstDistant ??= this.count;
    else if (isInNewLoad) this.firstAtBoundary ??= this.count;
    else this.alikeCount += 1;
  }

  /** Whether these rows are a page that has already been read. */
  hasAll(rows: DrawnRow[]): boolean {
    const isKnown = (row: DrawnRow): boolean => this.numbers.has(shortKeyOf(row));
    return this.isDistinct && !areAlike(rows) && rows.every(isKnown);
  }

  private get isDistinct(): boolean {
    return this.alikeCount <= MAX_SHARE_ALIKE * this.count;
  }

  /**
   * The number of the first row that seems to have been read twice. Adjacent equal rows are
   * accepted if the stated total agrees.
   */
  suspect(agreesWithTotal: boolean): number | undefined {
    if (this.firstOfRun && this.isDistinct) return this.firstOfRun;
    if (this.alikeCount) return undefined;
    return this.firstDistant ?? (agreesWithTotal ? undefined : this.firstAtBoundary);
  }
}
