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

export type FileContent = { kind: 'sheet'; sheet: Sheet } | { kind: 'pdf'; pages: string[] };

export type ReaderAnswer = FileContent | { kind: 'error'; message: Wording['parts'] };
