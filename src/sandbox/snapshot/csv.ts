import Papa from 'papaparse';

/** What a spreadsheet would run. A number with a sign, a currency or a percent sign is none. */
const FORMULA =
  /^(?![-+]\p{Sc}?(\d[\d,. ]*|\.\d+)(e[-+]?\d+)? ?[%\p{Sc}]?$|-$)\s*[-=+@\t\r＝＋－＠]/iu;

/** Such a cell gets a leading apostrophe. */
export function readsAsFormula(cell: string): boolean {
  return FORMULA.test(cell);
}

export function csvOf(rows: string[][]): string {
  return Papa.unparse(rows, { escapeFormulae: FORMULA, newline: '\n' });
}
