import { countBy, maxBy } from 'es-toolkit';
import Papa from 'papaparse';
import { AgentError } from '../../../shared/text/errors';
import { text } from '../../../shared/text/text';
import type { Sheet, SheetRow } from '../../session/reader-protocol';
import { assertWithinLimits } from './limits';
import { sheetOf, withoutTextFormula } from './sheet';

/** In a tie the first wins, since values hold commas more often than tabs or semicolons. */
const SEPARATORS = ['\t', ';', ',', '|'];
const SAMPLE_ROWS = 200;
/** A row may have several. */
const SAMPLE_LINES = 10 * SAMPLE_ROWS;
/** Excel's way to name the separator, on the first line. */
const SEPARATOR_LINE = /^"?sep=(.)"?(?=\n)/i;
/** Around a CSV that was pasted from a chat. */
const FENCE = /^```\w*(\n[^]*\n)```\s*$/;
/** A space after the separator would make the quotes of `a, "b, c"` part of the value. */
const SPLIT_QUOTES = /^ +"[^"]*$/;
/** As in `Rent;-1.200,50`: a whole value between semicolons or tabs. */
const DECIMAL_COMMA = /(?<=[;\t][-+]?[\d.]{1,20}),(?=\d+-?([;\t]|$))/g;

/** How well a separator fits: by how many rows have the same number of cells, and then by that number. */
function scoreOf(content: string, delimiter: string): number {
  const { data } = Papa.parse<string[]>(content, {
    delimiter,
    newline: '\n',
    preview: SAMPLE_ROWS,
    skipEmptyLines: 'greedy',
  });
  // A tab that only pads a value, as exports do with long numbers, separates nothing.
  const split = data.filter((cells) => cells.filter((cell) => cell.trim()).length > 1);
  if (!split.length) return 0;
  // One column of numbers such as 1,50 under its heading.
  const splitsNumbers = split[0] !== data[0] && /^[-+]?\d[\d,.]*$/.test(split[0].join(delimiter));
  if (splitsNumbers) return 0;
  const counts = Object.entries(countBy(split, (cells) => cells.length));
  return Math.max(...counts.map(([width, count]) => count + 1 - 1 / Number(width)));
}

/** Papa Parse's own guess is misled by a title, and by decimal commas. */
function separatorOf(content: string): string {
  // In a line with other commas, these may separate values too.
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
