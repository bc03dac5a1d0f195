import type { ElementRef } from '../../in-page/protocol/fields';

/** A box that has appeared over the page. */
export interface Layer extends ElementRef {
  /** It blocks the page behind it. */
  isModal: boolean;
  /** Most of its texts are small numbers, as in a calendar or a clock. */
  isNumeric: boolean;
  holds: Record<'frame' | 'table' | 'listbox' | 'button' | 'field', boolean>;
}

export interface LookupQueries {
  /** The button at a field that opens its dialog. */
  opener(): ElementRef | undefined;
  /** Call it before something may open. */
  noteLayers(): void;
  /** The largest that has appeared since. */
  newLayer(): Layer | undefined;
  isShown(): boolean;
  /** Scrolls a row to one edge of its pane, so that a virtual list draws further rows. False if it was there. */
  scrollRow(edge: 'start' | 'end'): boolean;
}
