import type { ElementRef } from '../../in-page/protocol/fields';

/** A positioned element that has appeared over the page. */
export interface Layer extends ElementRef {
  /** It blocks the page behind it. */
  isModal: boolean;
  /** Most of its texts are small numbers, as in a calendar or a clock. */
  isNumeric: boolean;
  contains: Record<'frame' | 'table' | 'listbox' | 'button' | 'field', boolean>;
}

export interface LookupQueries {
  /** The button at a field that opens its dialog. */
  opener(): ElementRef | undefined;
  /** Call this before an action that may open a layer. */
  noteLayers(): void;
  /** The largest layer that has appeared since `noteLayers`. */
  newLayer(): Layer | undefined;
  isShown(): boolean;
  /**
   * Scrolls a row to one edge of its pane, so that a virtual list renders more rows. False if it
   * did not move.
   */
  scrollRow(edge: 'start' | 'end'): boolean;
}
