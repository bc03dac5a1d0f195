import { countBy, maxBy } from 'es-toolkit';
import Papa from 'papaparse';
import { AgentError } from '../../../shared/text/errors';
import { text } from '../../../shared/text/text';
import type { Sheet, SheetRow } from '../../session/reader-protocol';
import { assertWithinLimits } from './limits';
import { sheetOf, withoutTextFormula } from './sheet';

/** The first wins a tie, since values contain commas more often than tabs or semicolons. */
const SEPARATORS = ['\t', ';', ',', '|'];
const SAMPLE_ROWS = 200;
/** A row may span several lines. */
const SAMPLE_LINES = 10 * SAMPLE_ROWS;
/** Excel's optional first line, which names the separator. */
const SEPARATOR_LINE = /^"?sep=(.)"?(?=\n)/i;
/** A Markdown code fence around a CSV that was pasted from a chat. */
const FENCE = /^```\w*(\n[^]*\n)```\s*$/;
/** Detects `a, "b, c"`, where the space before the quote makes the parser split the value. */
const SPLIT_QUOTES = /^ +"[^"]*$/;
/** The comma in a number that is a whole value between semicolons or tabs: `Rent;-1.200,50`. */
const DECIMAL_COMMA = /(?<=[;\t][-+]?[\d.]{1,20}),(?=\d+-?([;\t]|$))/g;

/** Scores a separator by how many rows have the same cell count, and then by that count. */
function scoreOf(content: string, delimiter: string): number {
  const { data } = Papa.parse<string[]>(content, {
    delimiter,
    newline: '\n',
    preview: SAMPLE_ROWS,
    skipEmptyLines: 'greedy',
  });
  // Exports pad long numbers with a tab. Such a tab is not a separator.
  const split = data.filter((cells) => cells.filter((cell) => cell.trim()).length > 1);
  if (!split.length) return 0;
  // Do not split a single column of numbers such as 1,50 under a heading.
  const splitsNumbers = split[0] !== data[0] && /^[-+]?\d[\d,.]*$/.test(split[0].join(delimiter));
  if (splitsNumbers) return 0;
  const counts = Object.entries(countBy(split, (cells) => cells.length));
  return Math.max(...counts.map(([width, count]) => count + 1 - 1 / Number(width)));
}

/** Papa Parse's own detection is misled by title lines and decimal commas. */
function separatorOf(content: string): string {
  // Hide decimal commas, unless the line has other commas, in which case they may be separators.
  const sample = content
    .split('\n', SAMPLE_LINES)
    .map((line) =>
      line.replace(DECIMAL_COMMA, '').includes(',') ? line : line.replaceAll(',', '.'),
    )
    .join('\n');
  const scored = SEPARATORS.map((separator) => ({ separator, score: scoreOf(sample, separator) }));
  const best = maxBy(scored, ({ score }) => score);
  return best?.score ? best.separator : '\t';
}

export function csvSheet(decoded: string): Sheet {
  const whole = decoded.replace(/\r\n?/g, '\n');
  const content = whole.replace(SEPARATOR_LINE, '').replace(FENCE, '$1');
  const rows: SheetRow[] = [];
  let line = 1;
  let start = 0;
  Papa.parse<string[]>(content, {
    delimiter: SEPARATOR_LINE.exec(whole)?.[1] ?? separatorOf(content),
    newline: '\n',
    step({ data, errors, meta }) {
      if (errors.length || data.some((cell) => SPLIT_QUOTES.test(cell)))
        throw new AgentError(
          text`Line ${line} has a misplaced quote ("). Put quotes around the whole value, with no space before them, and double each quote inside it.`,
        );
      const cells = data.map(withoutTextFormula);
      if (cells.some(Boolean)) rows.push({ line, cells });
      assertWithinLimits(rows.length, 1);
      line += content.slice(start, meta.cursor).split('\n').length - 1;
      start = meta.cursor;
    },
  });
  return sheetOf(rows);
}
