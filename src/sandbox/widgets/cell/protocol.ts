import type { ElementRef } from '../../in-page/protocol/fields';
import type { Point } from '../../in-page/protocol/reading';

/** The current state of the cell that is being edited. */
export interface CellState {
  /** Absent if the page has replaced it with something else. */
  cell?: ElementRef;
  /**
   * Where to click to avoid its controls. Empty if anywhere will do, and absent if nowhere will.
   */
  spot?: { position?: Point };
  /** Its own control for editing, such as a pencil. */
  editControl?: ElementRef;
  editor?: ElementRef;
  /** The editor's own OK button. */
  confirm?: ElementRef;
  /** Other cells of its row show editors too. */
  isRowOpen: boolean;
  /** It is in an ARIA grid, whose cells respond to keys. */
  isInGrid: boolean;
  /** The cell itself has the focus, and has no control that Enter might activate. */
  isFocusOnCell: boolean;
  /** A modal covers it. */
  isCovered: boolean;
  /** The focus is in an element over the cell that is not a field, such as a custom drop-down. */
  isUnderFocus: boolean;
  /** The focus is in an editor that opened after `begin`, in this cell or one nearby. */
  isInNewEditor: boolean;
}

export interface CellQueries {
  /** The fields that a cell shows. */
  fields(): (ElementRef & { isToggle: boolean })[];
  /**
   * Records the cell and the page's visible fields. Returns the element to call `state` on, which
   * survives a re-render.
   */
  begin(): ElementRef;
  state(): CellState;
}
