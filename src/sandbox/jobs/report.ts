/** What a run says at its end, and the file that has each row's outcome. */
import { join } from 'node:path';
import { inline, joined, own, quoted, text, word, type Wording } from '../../shared/text/text';
import type { Call } from '../actions/call';
import { privateFolderOf } from '../session/bare-names';
import type { Job } from '../session/jobs';
import { BYTE_ORDER_MARK } from '../session/wire';
import { csvOf } from '../snapshot/csv';
import { writeAtomic } from '../system/files';
import { canBeRetried, digestOfRows, type LoggedRow, type RowResult } from './row-log';
import type { Input } from './rows';

const MAX_LISTED = 10;

const ENGLISH = {
  headings: ['Line', 'Outcome', "Page's answer", 'Address', 'Reason', 'Time (UTC)'],
  outcomes: { done: 'done', refused: 'refused', unknown: 'check by hand', 'not run': 'not run' },
  example: 'done (the example)',
};

const CHINESE: typeof ENGLISH = {
  headings: ['行号', '结果', '页面答复', '地址', '原因', '时间（UTC）'],
  outcomes: { done: '已完成', refused: '被拒绝', unknown: '请人工核对', 'not run': '未执行' },
  example: '已完成（示例）',
};

function outcomeOf({ attempt }: LoggedRow): RowResult['outcome'] {
  return attempt?.outcome ?? 'not run';
}

function timeOf(at: number): string {
  return new Date(at).toISOString().slice(0, 19).replace('T', ' ');
}

/** Its own words are in the language of the sheet's headings. Returns its path. */
export function writeReport(call: Call, job: Job, input: Input, rows: LoggedRow[]): string {
  const words = /\p{Script=Han}/u.test(input.headings.join()) ? CHINESE : ENGLISH;
  const [lineHeading, ...resultHeadings] = words.headings;
  const lines = rows.map((row) => {
    const { answer = '', address = '', reason = '', at, exampleAt } = row.attempt ?? {};
    const outcome = exampleAt ? words.example : words.outcomes[outcomeOf(row)];
    const cells = row.cells.map((cell) => call.browser.mask(cell));
    return [String(row.line), ...cells, outcome, answer, address, reason, at ? timeOf(at) : ''];
  });
  const table = [[lineHeading, ...input.headings, ...resultHeadings], ...lines];
  const path = join(
    privateFolderOf(call),
    `${job.name}-report-${digestOfRows(rows).slice(0, 6)}.csv`,
  );
  writeAtomic(path, `${BYTE_ORDER_MARK}${csvOf(table)}\n`, 0o600);
  return path;
}

export function rowName({ line, values }: LoggedRow, input: Input): Wording {
  const cells = inline([...values.values()].join(' | '), { maxChars: 80 });
  return input.file ? text`line ${line} (${cells})` : cells;
}

function listed(heading: Wording, rows: LoggedRow[], input: Input): Wording[] {
  if (!rows.length) return [];
  const lines = rows.slice(0, MAX_LISTED).map((row) => {
    const { reason = '', answer } = row.attempt ?? {};
    const saying =
      answer && !reason.includes(answer) ? text` The page says: ${quoted(answer)}` : text``;
    return text`- ${rowName(row, input)}: ${reason}${saying}`;
  });
  const more = rows.length - MAX_LISTED;
  return [heading, ...lines, ...(more > 0 ? [text`- and ${more} more, in the report`] : [])];
}

function counts(rows: LoggedRow[], startedAt: number): Wording {
  const having = (outcome: RowResult['outcome']): LoggedRow[] =>
    rows.filter((row) => outcomeOf(row) === outcome);
  const earlier = having('done').filter(({ attempt }) => (attempt?.at ?? 0) < startedAt).length;
  const others: [RowResult['outcome'], string][] = [
    ['refused', 'refused'],
    ['unknown', 'to check'],
    ['not run', 'not run'],
  ];
  const parts = [
    text`${having('done').length - earlier} done now`,
    ...(earlier ? [text`${earlier} done earlier and not sent again`] : []),
    ...others
      .filter(([outcome]) => having(outcome).length)
      .map(([outcome, label]) => text`${having(outcome).length} ${own(label)}`),
  ];
  return joined(parts, ', ');
}

/** For a run of one row, which the agent should not have to read a file for. */
function answerLines([row, ...others]: LoggedRow[], startedAt: number): Wording[] {
  if (others.length || row.attempt?.outcome !== 'done') return [];
  const { answer, address, at } = row.attempt;
  return [
    ...(at < startedAt
      ? [text`It was done at ${timeOf(at)} UTC. To send it a second time on purpose, add --again.`]
      : []),
    ...(answer ? [text`The page said: ${quoted(answer)}`] : []),
    ...(address ? [text`It led to: ${address}`] : []),
  ];
}

export function summaryOf(
  job: Job,
  input: Input,
  rows: LoggedRow[],
  run: { startedAt: number; report: string },
): Wording[] {
  const total = rows.length === 1 ? text`1 row` : text`${rows.length} rows`;
  const refused = rows.filter((row) => outcomeOf(row) === 'refused');
  return [
    text`${job.name}, ${total}: ${counts(rows, run.startedAt)}.`,
    ...answerLines(rows, run.startedAt),
    ...listed(text`Refused, with nothing saved:`, refused.filter(canBeRetried), input),
    ...listed(
      text`Refused by the page's message after they were sent, and so sent again only if they are changed:`,
      refused.filter((row) => !canBeRetried(row)),
      input,
    ),
    ...listed(
      text`May or may not be saved, and are not sent again. Ask the user to check each:`,
      rows.filter((row) => outcomeOf(row) === 'unknown'),
      input,
    ),
    text`To give the user the report, run: playwright-cli share ${word(run.report)}`,
  ];
}
