/** Tables, lists and code as rows, of which a page may draw only some. */

import type { CellPlace, ElementFacts, ElementId, FlatNode } from './reading';

/** A table with all the elements that it is drawn with, a list of like items, or an editor's lines. */
export interface RowSetFacts extends ElementFacts {
  kind: 'table' | 'list' | 'code';
  /** The same on each page of a paged list. */
  likeness: string;
  /** The start of its text. */
  preview: string;
  /** Larger for what is more likely to be the page's subject. */
  weight: number;
  lacksRows: boolean;
  lacksColumns: boolean;
  /** How many rows the page says that there are, its headings included. */
  declaredRows?: number;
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
  index?: number;
  cells: DrawnCell[];
  /** For an item of a list. */
  nodes?: FlatNode[];
}

/** Where the pane of a set of rows stands. */
export interface Position {
  top: number;
  start: number;
}

export interface DrawnRows {
  rows: DrawnRow[];
  hasUnseenText: boolean;
  position: Position;
  view: { width: number; height: number };
}

export interface RowActing {
  /** Those in an element or in the document, and the one that the element is a part of. */
  rowSets(request: { within?: ElementId; likeness?: string }): RowSetFacts[];
  /** With `isNearView`, only those from the top of its pane on. With `withPlaces`, each cell has its id and place. */
  drawnRows(
    request: ElementId & { isNearView?: boolean; withPlaces?: boolean },
  ): DrawnRows | undefined;
  /** Resolves to where the pane then stands. */
  scrollRows(request: ElementId & { to: Position }): Promise<Position | undefined>;
  /** By its state, its class or the pointer that it shows. */
  isSwitchedOff(control: ElementId): boolean | undefined;
  /** The addresses of the PDFs that are embedded. */
  embeddedPdfs(): string[];
  download(address: string): void;
}
