import type { ElementRef } from '../../in-page/protocol/fields';
import type { Point } from '../../in-page/protocol/reading';

/** The cell that is being edited, as it is now. */
export interface CellState {
  /** Absent if the page has drawn something else in its place. */
  cell?: ElementRef;
  /** Where a press meets none of its controls, if that is not just anywhere. Absent if there is no such place. */
  spot?: { position?: Point };
  /** Its own control for editing, such as a pencil. */
  editControl?: ElementRef;
  editor?: ElementRef;
  /** The editor's own OK button. */
  confirm?: ElementRef;
  /** Other cells of its row show editors too. */
  isRowOpen: boolean;
  /** A grid's cells answer to keys. */
  isInGrid: boolean;
  /** It has the focus itself, and has no control that Enter might press. */
  isFocusOnCell: boolean;
  /** A modal lies over it. */
  isCovered: boolean;
  /** The focus is in a box that is drawn over it, such as a drop-down that is no field. */
  isUnderFocus: boolean;
  /** The focus is in an editor that has opened since, in any cell. */
  isInNewEditor: boolean;
}

export interface CellQueries {
  /** The fields that a cell shows. */
  fields(): (ElementRef & { isToggle: boolean })[];
  /** Notes the cell and the page's fields. It gives an element to ask `state` of, which outlasts a redraw. */
  begin(): ElementRef;
  state(): CellState;
}
