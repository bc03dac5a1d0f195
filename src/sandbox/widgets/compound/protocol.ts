import type { ElementRef } from '../../in-page/protocol/fields';

/** What a part's own markup, or the sign after it, says that it takes. `other` is no part of the value. */
export type Share =
  'year' | 'month' | 'day' | 'hour' | 'minute' | 'second' | 'period' | 'time' | 'other';

export interface Compound {
  root: ElementRef;
  shares: (Share | null)[];
}

export interface CompoundQueries {
  /** The row of fields that this element is, or that this field starts. */
  compound(): Compound | undefined;
}
