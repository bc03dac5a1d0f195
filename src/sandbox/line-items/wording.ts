/** The messages that report how far `fill-rows` got. */

import { joined, own, quoted, text, type Wording, word } from '../../shared/text/text';
import { type CommandRequest, flagWords, type StockFlagValue } from '../command/request';
import type { Line } from './plan';
import type { Unfinished } from './progress';

/** As in `lines 2 to 6`. The lines must be consecutive. */
export function lineRange(lines: Pick<Line, 'number'>[]): Wording {
  const [first, last] = [lines[0].number, lines[lines.length - 1].number];
  return first === last ? text`line ${first}` : text`lines ${first} to ${last}`;
}

export function commandFrom({ args, flags }: CommandRequest, line: number): Wording {
  const given = Object.entries({ ...flags, 'from-line': String(line) }).filter(
    ([, value]) => value !== undefined,
  );
  const flagTexts = flagWords(Object.fromEntries(given) as Record<string, StockFlagValue>);
  const words = [...args, ...flagTexts].map(word);
  return joined([own('playwright-cli fill-rows'), ...words], ' ');
}

/** Describes how much of an unfinished line is in the table. */
function stateOfLine({ number, row, set, dialog, isConfirmed }: Unfinished): Wording {
  if (isConfirmed && row)
    return text`Line ${number} is in row #${row.position ?? 0}: mend it there.`;
  if (isConfirmed) return text`Line ${number} may be in: look at the table.`;
  if (dialog) return text`Line ${number} is not in, and its dialog is still open.`;
  if (!set.length) return text`Line ${number} is not in.`;
  const headings = joined(
    [...new Set(set)].map((heading) => quoted(heading)),
    ', ',
  );
  const where = row ? text`row #${row.position ?? 0}` : text`its row`;
  return text`Line ${number} is partly in: ${where} has its ${headings}.`;
}

/** `left` starts with the line at which the command stopped. */
export function stopReport(
  request: CommandRequest,
  entered: Pick<Line, 'number'>[],
  left: Line[],
  unfinished: Unfinished | undefined,
): Wording[] {
  const untouched = unfinished ? left.slice(1) : left;
  const facts = [
    entered.length ? text`In: ${lineRange(entered)} of the file.` : text`No line is in.`,
  ];
  if (unfinished) facts.push(stateOfLine(unfinished));
  if (untouched.length) facts.push(text`Not touched: ${lineRange(untouched)}.`);

  // If the line's row cannot be found again, a retry would enter the line twice.
  const isLost = unfinished?.isConfirmed || (unfinished?.set.length && !unfinished.row);
  const next = isLost ? untouched[0] : left[0];
  const lead = isLost
    ? text`Once it is right, go on with`
    : text`To go on, with no line entered twice, run`;
  const advice = next ? [text`${lead}: ${commandFrom(request, next.number)}`] : [];
  return [joined(facts, ' '), ...advice];
}
