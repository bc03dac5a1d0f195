/** What the launcher and the daemon ask of the program that reads files, and what it answers. */
import type { Wording } from '../../shared/text/text';

/** The request is in this environment variable, since any user can list a process's arguments. */
export const READER_REQUEST = 'AGENTXIN_PW_READER_REQUEST';

export interface ReaderRequest {
  path: string;
  /** A sheet's name, or its number from 1. */
  sheet?: string;
  password?: string;
}

export interface SheetRow {
  /** The row's number in a workbook, or the line on which it starts in a CSV. The first is 1. */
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
  /** A CSV has none. */
  name?: string;
  otherSheets: { name: string; isHidden: boolean }[];
  isHidden?: boolean;
  /** Without the empty ones. All have the same length. */
  rows: SheetRow[];
  hiddenLines: number[];
  hiddenColumns: number[];
  /** A range's value is in its first cell. */
  merged: CellRange[];
  /** The cells that hold a formula in place of its result, since the file stores none. */
  uncalculated: CellRange[];
}

/** A table of a PDF, or the part of it that is on one page. */
export interface PdfTable {
  /** The first is the headings, if it has any. */
  rows: string[][];
  hasHeadings: boolean;
  firstPage: number;
  lastPage: number;
  /** It has figures or ruled lines, so it is more than texts that stand side by side. */
  isMajor: boolean;
  /** Why its rows may be wrong. */
  doubt?: string;
  /** The indexes of the rows that may be the rest of a neighbouring row. */
  looseRows: number[];
  /** Later lines that have sums, and that fit neither its columns nor another table. */
  linesLeftOut: string[];
}

export interface PdfPage {
  /** In reading order. A table is given as its rows, with the headings first. */
  blocks: (string | string[][])[];
  comments: string[];
  /** Some or all of its text is in a font that does not say which characters it draws. */
  hasUnreadableText: boolean;
}

export interface Pdf {
  pages: PdfPage[];
  /** Joined over pages. */
  tables: PdfTable[];
}

export type FileContent = { kind: 'sheet'; sheet: Sheet } | { kind: 'pdf'; pdf: Pdf };

export type ReaderAnswer = FileContent | { kind: 'error'; message: Wording['parts'] };
