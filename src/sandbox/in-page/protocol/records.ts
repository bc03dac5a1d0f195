/** Repeated records, which a `row=` target names: a table's rows, cards, or groups of fields. */

import type { ElementFacts, ElementId } from './reading';
import type { RowSetFacts } from './rows';

export interface ListFacts extends ElementFacts {
  /** Its name, or the heading above it. */
  title: string;
  isTable: boolean;
  /**
   * How sure it is that its rows are records.
   * - `data`: it has headings, or its rows repeat a control
   * - `plain`: its rows only look alike
   * - `single`: one box that has no neighbour like it
   * - `outer`: its rows hold other lists
   */
  kind: 'data' | 'plain' | 'single' | 'outer';
  /** It lies behind a modal. */
  isCovered: boolean;
  /** Present if it draws only some of its rows or columns. */
  virtual?: RowSetFacts;
}

export interface DrawnRecord {
  /** That of the first element that draws it. */
  id: number;
  /** One for each column, and then any other texts of a card. A field counts as its value. */
  texts: string[];
  /** False for a total, a group's name, a filter or a message. */
  isData: boolean;
  isSkeleton?: boolean;
  /** From the top of all the rows, drawn or not. */
  top: number;
  /** As the page numbers it. */
  index?: number;
}

/** The words above one column, from the top heading down. For a group of fields, one field's label. */
export type Heading = string[];

export interface DrawnRecords {
  headings: Heading[];
  rows: DrawnRecord[];
}

export interface RecordPlace {
  list: ElementId;
  rowId: number;
  /** An index into the headings. */
  column?: number;
}

export interface RecordParts {
  /** The cell, or without a column each element that draws the row. */
  elements: ElementFacts[];
  /** What is inside them and is not the row's: inner records, and covered copies of frozen cells. */
  excludedIds: number[];
}

export interface RecordActing {
  /** Those in an element or in the document. */
  recordLists(request: { within?: ElementId }): ListFacts[];
  drawnRecords(list: ElementId): DrawnRecords | undefined;
  partsOfRecord(place: RecordPlace): RecordParts | undefined;
  /** The innermost record that an element is in. */
  recordAround(element: ElementId): (RecordPlace & { list: ListFacts }) | undefined;
  /** Scrolls an element into view. True if it has moved. */
  reveal(element: ElementId): boolean;
}
