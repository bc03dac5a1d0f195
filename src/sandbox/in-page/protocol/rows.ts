/** Tables, lists and code as rows, of which a page may draw only some. */

import type { CellPlace, ElementFacts, ElementId, FlatNode } from './reading';

/** A table with all the elements that it is drawn with, a list of like items, or an editor's lines. */
export interface RowSetFacts extends ElementFacts {
  kind: 'table' | 'list' | 'code';
  /** The same on each page of a paged list. */
  likeness: string;
  /** Its name, or the heading above it. */
  title: string;
  /** The start of its text. */
  preview: string;
  /** Larger for what is more likely to be the page's subject. */
  weight: number;
  lacksRows: boolean;
  lacksColumns: boolean;
  /** Whether `preview` is a row of headings. */
  hasHeadings: boolean;
  /** It serves to get around, as a sidebar or a pager that is laid out as a table does. */
  isNavigation: boolean;
  /** Some rows can be opened to show more. */
  hasFoldedRows: boolean;
  /** Some cells show only a picture. */
  hasPictureCells: boolean;
  /** For a table of several elements: their ids, and the ref of a box around them. */
  joined?: { ids: number[]; around: string };
}

export interface DrawnCell extends CellPlace {
  text: string;
  id?: number;
  /** How far it is from the side at which the page's lines start. */
  start?: number;
}

export interface DrawnRow {
  section: 'head' | 'body' | 'foot';
  /** From the top of all the rows, drawn or not. */
  top: number;
  height: number;
  /** As the page numbers it. */
  index?: number;
  /** How many rows of the body are drawn above it. */
  place: number;
  /** For an item of a list: it has one part, where others have several. */
  isUnlike?: boolean;
  /** Its markup says that its content is still to come. */
  isSkeleton?: boolean;
  cells: DrawnCell[];
  /** Its own cells, and those that reach into it from above. */
  cellsWithMerged?: DrawnCell[];
  /** For an item of a list. */
  nodes?: FlatNode[];
}

/** Where the pane of a set of rows stands. */
export interface Position {
  top: number;
  start: number;
  /** The same for the page around the pane. A scroll that leaves it out may move the page too. */
  pageTop?: number;
}

export interface DrawnRows {
  rows: DrawnRow[];
  hasUnseenText: boolean;
  position: Position;
  view: { width: number; height: number };
  /** The height of all that the pane scrolls through. */
  extent: number;
  /** The top of the body's first drawn row, whether or not that was asked for. */
  firstTop?: number;
  hasFoldedRows: boolean;
  filterRowCount: number;
}

export interface RowRequest extends ElementId {
  /** Only the rows from about this top on, and up to any gap among them. */
  from?: number;
  /** Each cell has its id and place. */
  withPlaces?: boolean;
}

export interface Surroundings {
  /** The lines of each box around the rows, nearest first. */
  nearby: string[][];
  /** The lines of the whole document, outside the rows. */
  anywhere: string[];
  /** It shows a spinner, or is marked as busy. */
  isBusy: boolean;
  /** An enabled control whose label promises more rows. */
  nextRef?: string;
  /** It has that control, or anything else below the rows that can be pressed. */
  mayHavePager?: boolean;
  currentPage?: number;
  /** The highest that a run of page numbers offers. There may be further pages. */
  highestPage?: number;
  /** How many rows the markup says that there are, perhaps with the headings. */
  declaredRows?: number;
  /** Where a virtual list keeps room for rows that it has not drawn. */
  emptyRoom?: { isAbove: boolean; isBelow: boolean };
}

export interface RowActing {
  /** Those in an element or in the document, and the one that the element is a part of. */
  rowSets(request: { within?: ElementId; likeness?: string }): RowSetFacts[];
  drawnRows(request: RowRequest): DrawnRows | undefined;
  surroundings(set: ElementId): Surroundings | undefined;
  /** Resolves to where the pane then stands. */
  scrollRows(request: ElementId & { to: Position }): Promise<Position | undefined>;
  /** By its state, its class or the pointer that it shows. */
  isSwitchedOff(control: ElementId): boolean | undefined;
  /** The addresses of the PDFs that are embedded. */
  embeddedPdfs(): string[];
  download(address: string): void;
}
