/** Notices rows that come a second time, as they do when a list shifts or is sorted between two loads. */

import { digest } from '../../../../shared/secrets/digest';
import type { DrawnRow } from '../../../in-page/protocol/rows';
import { areAlike, keyOf, unmerged } from './overlap';

/** Where more rows than this share look like another of their own load, a repeat is nothing special. */
const MAX_SHARE_ALIKE = 0.25;
const NEAR_ROWS = 2;

function shortKeyOf(row: DrawnRow): string {
  return digest(keyOf(unmerged(row)), 16);
}

export class Repeats {
  /** The number of the first row that came again together with its neighbour. */
  private firstOfRun?: number;
  /** The same for one that started a load, and had ended the one before. */
  private firstAtBoundary?: number;
  /** The same for one that had stood further up in an earlier load, as when a server sorts ties by chance. */
  private firstFromAfar?: number;
  /** For each key, the number of the first row that had it. */
  private readonly numbers = new Map<string, number>();
  /** For each whole text, with the amounts that a key leaves out, the number of the latest row that had it. */
  private readonly numbersByText = new Map<string, number>();
  private latestLoadStart = 0;
  private count = 0;
  private alikeCount = 0;
  private previous?: { key: string; original?: number };

  /** `mayStartLoad` says whether the server may have sent that row apart from the one before it. */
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
    const isFromAfar = isFromEarlier && this.count - original > NEAR_ROWS;
    if (isRun && (isFromEarlier || isInNewLoad)) this.firstOfRun ??= this.count - 1;
    else if (isInNewLoad && isFromAfar) this.firstFromAfar ??= this.count;
    else if (isInNewLoad) this.firstAtBoundary ??= this.count;
    else this.alikeCount += 1;
  }

  /** Whether these are a page that has been read already. */
  hasAll(rows: DrawnRow[]): boolean {
    const isKnown = (row: DrawnRow): boolean => this.numbers.has(shortKeyOf(row));
    return this.isDistinct && !areAlike(rows) && rows.every(isKnown);
  }

  private get isDistinct(): boolean {
    return this.alikeCount <= MAX_SHARE_ALIKE * this.count;
  }

  /** The first row that seems to have been read twice. One beside its like may be a twin, if the total allows for it. */
  suspect(agreesWithTotal: boolean): number | undefined {
    if (this.firstOfRun && this.isDistinct) return this.firstOfRun;
    if (this.alikeCount) return undefined;
    return this.firstFromAfar ?? (agreesWithTotal ? undefined : this.firstAtBoundary);
  }
}
