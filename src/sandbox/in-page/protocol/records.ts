/** Repeated records, which a `row=` target names: a table's rows, cards, or groups of fields. */

import type { ElementFacts, ElementId } from './reading';
import type { RowSetFacts } from './rows';

export interface ListFacts extends ElementFacts {
  /** The list's name, or the heading above it. */
  title: string;
  isTable: boolean;
  /**
   * How likely the rows are to be records.
   * - `data`: the list has headings, or its rows repeat a control
   * - `plain`: the rows only look alike
   * - `single`: one box with no similar neighbour
   * - `outer`: the rows contain other lists
   */
  kind: 'data' | 'plain' | 'single' | 'outer';
  /** The list is behind a modal. */
  isCovered: boolean;
  /** Present if only some of the rows or columns are rendered. */
  virtual?: RowSetFacts;
}

export interface DrawnRecord {
  /** The id of the record's first element. */
  id: number;
  /** One for each column, then any other texts of a card. A field contributes its value. */
  texts: string[];
  /** False for a total, a group heading, a filter or a message. */
  isData: boolean;
  isSkeleton?: boolean;
  /** The offset from the top of the whole list, including rows that are not rendered. */
  top: number;
  /** The row index that the page declares. */
  index?: number;
}

/** One column's headings, from the top down. For a group of fields, one field's label. */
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
  /** The cell or, if no column was given, each element that makes up the row. */
  elements: ElementFacts[];
  /**
   * Descendants that are not part of the row: nested records, and covered copies of frozen cells.
   */
  excludedIds: number[];
}

export interface RecordActing {
  /** The lists in an element, or in the whole document. */
  recordLists(request: { within?: ElementId }): ListFacts[];
  drawnRecords(list: ElementId): DrawnRecords | undefined;
  partsOfRecord(place: RecordPlace): RecordParts | undefined;
  /** The innermost record that contains an element. */
  recordAround(element: ElementId): (RecordPlace & { list: ListFacts }) | undefined;
  /** Scrolls an element into view. Returns true if it moved. */
  reveal(element: ElementId): boolean;
}
