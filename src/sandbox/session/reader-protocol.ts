/** The request and response types of the file reader, which the launcher and the daemon run. */
import type { Wording } from '../../shared/text/text';

/** The environment variable for the request. Arguments would be visible to other users. */
export const READER_REQUEST = 'AGENTXIN_PW_READER_REQUEST';

export interface ReaderRequest {
  path: string;
  /** A sheet's name, or its 1-based number. */
  sheet?: string;
  password?: string;
}

export interface SheetRow {
  /** The 1-based row number in a workbook, or the line on which the row starts in a CSV. */
  line: number;
  cells: string[];
}

/** Both ends are included. Lines count from 1, and columns from 0. */
export interface CellRange {
  firstLine: number;
  lastLine: number;
  firstColumn: number;
  lastColumn: number;
}

export interface Sheet {
  /** Absent for a CSV. */
  name?: string;
  otherSheets: { name: string; isHidden: boolean }[];
  isHidden?: boolean;
  /** Empty rows are left out. All rows have the same number of cells. */
  rows: SheetRow[];
  hiddenLines: number[];
  hiddenColumns: number[];
  /** A range's value is in its first cell. */
  merged: CellRange[];
  /** Cells that show a formula, because the file stores no result for it. */
  uncalculated: CellRange[];
}

/** A table in a PDF, or the part of it on one page. */
export interface PdfTable {
  /** The first row is the headings if `hasHeadings` is set. */
  rows: string[][];
  hasHeadings: boolean;
  firstPage: number;
  lastPage: number;
  /** The table has numbers or ruled lines, so it is not just text placed side by side. */
  isMajor: boolean;
  /** Why the rows may be wrong. */
  doubt?: string;
  /** Indexes of rows that may really be part of a neighbouring row. */
  looseRows: number[];
  /** Later lines with amounts that fit neither this table's columns nor another table. */
  linesLeftOut: string[];
}

export interface PdfPage {
  /** In reading order. A table is given as its rows, with the headings first. */
  blocks: (string | string[][])[];
  comments: string[];
  /** Some text uses a font that has no mapping from glyphs to characters. */
  hasUnreadableText: boolean;
}

export interface Pdf {
  pages: PdfPage[];
  /** A table that continues over several pages is joined into one. */
  tables: PdfTable[];
}

export type FileContent = { kind: 'sheet'; sheet: Sheet } | { kind: 'pdf'; pdf: Pdf };

export type ReaderAnswer = FileContent | { kind: 'error'; message: Wording['parts'] };
