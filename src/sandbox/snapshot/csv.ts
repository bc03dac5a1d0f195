import Papa from 'papaparse';

/**
 * Matches a cell that a spreadsheet would run as a formula. Signed numbers, amounts and percentages
 * do not match.
 */
const FORMULA =
  /^(?![-+]\p{Sc}?(\d[\d,. ]*|\.\d+)(e[-+]?\d+)? ?[%\p{Sc}]?$|-$)\s*[-=+@\t\r＝＋－＠]/iu;

/** `csvOf` puts an apostrophe in front of such a cell. */
export function readsAsFormula(cell: string): boolean {
  return FORMULA.test(cell);
}

export function csvOf(rows: string[][]): string {
  return Papa.unparse(rows, { escapeFormulae: FORMULA, newline: '\n' });
}
