/** The rows that a job is given, from a file or from the command line, and how each is recognised again. */
import { sortBy } from 'es-toolkit';
import { digest } from '../../shared/secrets/digest';
import { AgentError } from '../../shared/text/errors';
import { joined, quoted, text, type Wording } from '../../shared/text/text';
import type { Call } from '../actions/call';
import { plainDigits } from '../actions/fields/values/digits';
import { isoOf, momentsIn } from '../actions/fields/values/moments';
import { type FileRows, rowsOfFile } from '../actions/files/file-rows';
import { type Job, parametersOf, type Values } from '../session/jobs';

const MAX_ROWS = 10_000;
const ASSIGNMENT = /^([^=＝]+)[=＝](.*)$/s;
const NUMBER = /^(-?(?:0|[1-9]\d*|[1-9]\d{0,2}(?:,\d{3})+))(?:\.(\d+))?$/;

export interface InputRow {
  line: number;
  /** All of its cells, for the report. */
  cells: string[];
  values: Values;
  /** The same for rows with equal values. */
  key: string;
}

export interface Input {
  /** Absent for a row from the command line. */
  file?: string;
  headings: string[];
  rows: InputRow[];
  notes: Wording[];
}

function folded(words: string): string {
  return plainDigits(words)
    .replace(/\p{Cf}/gu, '')
    .replace(/\s+/g, ' ')
    .trim();
}

/** The same for two spellings of one heading. */
export function headingKey(heading: string): string {
  return folded(heading).toLowerCase();
}

export function currencyOf(value: string): string {
  return /\p{Sc}/u.exec(folded(value))?.[0] ?? '';
}

/** The digits of a plain number, before and after its point. */
export function digitsOf(value: string): [whole: string, fraction: string] | undefined {
  const [, whole, fraction = ''] = NUMBER.exec(folded(value).replace(/^\p{Sc} ?/u, '')) ?? [];
  return whole === undefined ? undefined : [whole.replaceAll(',', ''), fraction];
}

/** A spreadsheet program rewrites numbers, dates and booleans when it saves, and the row is still the same. */
function canonical(value: string): string {
  const digits = digitsOf(value);
  if (digits) return `${currencyOf(value)}${digits[0]}.${digits[1].replace(/0+$/, '')}`;
  const words = folded(value);
  if (/^(true|false)$/i.test(words)) return words.toLowerCase();
  const moments = /^\d{4}\D/.test(words) ? momentsIn(words) : undefined;
  return moments ? moments.map(isoOf).join('~') : words;
}

export function keyOf(values: Values): string {
  const cells = [...values].map(([parameter, value]) => [headingKey(parameter), canonical(value)]);
  return digest(JSON.stringify(sortBy(cells, [([heading]) => heading])), 24);
}

export function quotedList(words: string[]): Wording {
  return joined(
    words.map((each) => quoted(each, { maxChars: 60 })),
    ', ',
  );
}

/** Reads arguments of the form `column=value`. */
export function assignmentsIn(args: string[]): Values {
  const values: Values = new Map();
  for (const arg of args) {
    const [, name, value] = ASSIGNMENT.exec(arg) ?? [];
    if (!name?.trim())
      throw new AgentError(
        text`${quoted(arg)} is not of the form <column>=<value>. Quote a value that has spaces, as in 'Customer=Harbour Cafe'.`,
      );
    if ([...values.keys()].some((other) => headingKey(other) === headingKey(name)))
      throw new AgentError(text`The column ${quoted(name)} is given twice.`);
    values.set(name.trim(), value.trim());
  }
  return values;
}

/** For each parameter, the index of its heading. */
function columnsFor(job: Job, headings: string[]): number[] {
  const parameters = parametersOf(job);
  const matches = parameters.map((parameter) =>
    headings.flatMap((heading, index) =>
      headingKey(heading) === headingKey(parameter) ? index : [],
    ),
  );
  const missing = parameters.filter((_, index) => !matches[index].length);
  if (missing.length)
    throw new AgentError(
      text`Nothing ran: the job needs ${quotedList(missing)}, and was given ${quotedList(headings)}.`,
      text`Rename the headings, or add the missing ones. A column may be empty.`,
    );
  const repeated = parameters.filter((_, index) => matches[index].length > 1);
  if (repeated.length)
    throw new AgentError(text`Nothing ran: two headings mean ${quotedList(repeated)}. Remove one.`);
  return matches.flat();
}

function inputFrom(job: Job, { headings, rows, notes }: FileRows, file?: string): Input {
  if (rows.length > MAX_ROWS)
    throw new AgentError(
      text`Nothing ran: the file has ${rows.length} rows, and a run takes ${MAX_ROWS}. Split it.`,
    );
  const parameters = parametersOf(job);
  const columns = columnsFor(job, headings);
  const unused = headings.filter((_, index) => !columns.includes(index));
  if (unused.length && !file)
    throw new AgentError(
      text`Nothing ran: the job has no column ${quotedList(unused)}. Its columns: ${quotedList(parameters)}.`,
    );
  const unusedNote = text`The job does not enter these columns: ${quotedList(unused)}.`;
  return {
    file,
    headings,
    notes: unused.length ? [...notes, unusedNote] : notes,
    rows: rows.map(({ line, cells }) => {
      const values = new Map(parameters.map((name, index) => [name, cells[columns[index]].trim()]));
      return { line, cells, values, key: keyOf(values) };
    }),
  };
}

/** `args` are one file, or one row as `column=value`. */
export async function inputOf(
  call: Call,
  job: Job,
  args: string[],
  sheet?: string,
): Promise<Input> {
  const known = new Set(parametersOf(job).map(headingKey));
  const isKnownHeading = (heading: string): boolean => known.has(headingKey(heading));
  const [, column] = ASSIGNMENT.exec(args[0]) ?? [];
  // A file's name may have an equals sign too.
  const looksLikeFile = !column || (!isKnownHeading(column) && /\.(csv|tsv|xlsx?)$/i.test(args[0]));
  if (args.length === 1 && looksLikeFile)
    return inputFrom(job, await rowsOfFile(call, args[0], { sheet, isKnownHeading }), args[0]);
  const values = assignmentsIn(args);
  const row = { line: 1, cells: [...values.values()] };
  return inputFrom(job, { headings: [...values.keys()], rows: [row], notes: [] });
}
