/** Reads tables, lists and code as rows, including virtual ones that render only some rows. */

import type { CellPlace, ElementFacts, ElementId, FlatNode } from './reading';

/**
 * A table (which may be built from several elements), a list of similar items, or an editor's
 * lines.
 */
export interface RowSetFacts extends ElementFacts {
  kind: 'table' | 'list' | 'code';
  /** A signature that is the same on every page of a paginated list. */
  likeness: string;
  /** The set's name, or the heading above it. */
  title: string;
  /** The start of the set's text. */
  preview: string;
  /** Higher for a set that is more likely to be the page's main content. */
  weight: number;
  lacksRows: boolean;
  lacksColumns: boolean;
  /** Whether `preview` is a row of headings. */
  hasHeadings: boolean;
  /** The set is navigation, such as a sidebar or a pager that is laid out as a table. */
  isNavigation: boolean;
  /** Some rows can be expanded. */
  hasFoldedRows: boolean;
  /** Some cells contain only an image. */
  hasPictureCells: boolean;
  /** For a table built from several elements: their ids, and the ref of a common container. */
  joined?: { ids: number[]; around: string };
}

export interface DrawnCell extends CellPlace {
  text: string;
  id?: number;
  /** The horizontal offset: from the left, or from the right in a right-to-left page. */
  start?: number;
}

export interface DrawnRow {
  section: 'head' | 'body' | 'foot';
  /** The offset from the top of the whole list, including rows that are not rendered. */
  top: number;
  height: number;
  /** The row index that the page declares. */
  index?: number;
  /** How many rendered body rows are above this one. */
  place: number;
  /** For a list item: it has one part, while other items have several. */
  isUnlike?: boolean;
  /** The markup marks the row as a loading placeholder. */
  isSkeleton?: boolean;
  cells: DrawnCell[];
  /** The row's own cells, plus those that span into it from above. */
  cellsWithMerged?: DrawnCell[];
  /** For a list item: its content. */
  nodes?: FlatNode[];
}

/** The scroll position of the pane that contains a set of rows. */
export interface Position {
  top: number;
  start: number;
  /**
   * The page's own vertical scroll position. If it is omitted, scrolling the pane may also scroll
   * the page.
   */
  pageTop?: number;
}

export interface DrawnRows {
  rows: DrawnRow[];
  hasUnseenText: boolean;
  position: Position;
  view: { width: number; height: number };
  /** The pane's total scrollable height. */
  extent: number;
  /** The top of the first rendered body row, even if that row was not requested. */
  firstTop?: number;
  hasFoldedRows: boolean;
  filterRowCount: number;
}

export interface RowRequest extends ElementId {
  /** Return only the rows from about this offset, up to the first gap between rows. */
  from?: number;
  /** Include each cell's id and position. */
  withPlaces?: boolean;
}

export interface Surroundings {
  /** The lines of text in each container of the rows, innermost first. */
  nearby: string[][];
  /** The lines of text in the whole document, outside the rows. */
  anywhere: string[];
  /** A spinner or a busy marker is showing. */
  isBusy: boolean;
  /** An enabled control whose label offers more rows, such as "Next" or "Load more". */
  nextRef?: string;
  /** There is such a control, or anything else clickable below the rows. */
  mayHavePager?: boolean;
  /** An enabled "previous" or "next" control is nearby, recognised by its label, arrow or class. */
  hasPagerControl?: boolean;
  currentPage?: number;
  /** The highest page number that the pager shows. There may be further pages. */
  highestPage?: number;
  /** The row count that the markup declares, which may include heading rows. */
  declaredRows?: number;
  /** Where a virtual list reserves space for rows that it has not rendered. */
  emptyRoom?: { isAbove: boolean; isBelow: boolean };
}

export interface RowActing {
  /** The row sets in an element or in the document, plus the set that the element is part of. */
  rowSets(request: { within?: ElementId; likeness?: string }): RowSetFacts[];
  drawnRows(request: RowRequest): DrawnRows | undefined;
  surroundings(set: ElementId): Surroundings | undefined;
  /** Resolves to the pane's new scroll position. */
  scrollRows(request: ElementId & { to: Position }): Promise<Position | undefined>;
  /** Whether a control looks disabled, judged by its state, class or cursor. */
  isSwitchedOff(control: ElementId): boolean | undefined;
  /** The URLs of embedded PDFs. */
  embeddedPdfs(): string[];
  download(address: string): void;
}
