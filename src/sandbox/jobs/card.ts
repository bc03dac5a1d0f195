/** What the person is shown before a job runs. */
import { takeWhile, uniq } from 'es-toolkit';
import type { JobCard, JobCardWrite } from '../../shared/protocol/questions';
import type { Browser } from '../browser/browser';
import { shownText, shownValue } from '../browser/network/shown-request';
import { withoutQuery } from '../command/urls';
import { type Job, type JobStep, parametersOf } from '../session/jobs';
import { flagsOf } from './describe';
import { type ExpectedField, type ExpectedWrite, isPathSegment } from './expected-writes';
import { wordsOfTarget } from './pieces';
import { currencyOf, digitsOf, type InputRow } from './rows';
import { templateText } from './template';

/** The host reads a card from a command's output, which a backend may cut at 100,000 characters. */
const MAX_ROWS_CHARS = 30_000;
const MAX_VALUE_CHARS = 300;
const MAX_FIELDS = 40;
/** A longer number is a telephone number or an account. */
const MAX_SUMMED_DIGITS = 10;

/** Exact, as money needs. Undefined unless each value is a number or is empty. */
export function sumOf(values: string[]): string | undefined {
  const numbers = values.filter(Boolean).map(digitsOf);
  if (!numbers.length || !numbers.every((each) => each !== undefined)) return undefined;
  if (numbers.some(([whole]) => whole.length > MAX_SUMMED_DIGITS)) return undefined;
  const currencies = uniq(values.map(currencyOf).filter(Boolean));
  if (currencies.length > 1) return undefined;
  const places = Math.max(...numbers.map(([, fraction]) => fraction.length));
  let total = 0n;
  for (const [whole, fraction] of numbers) total += BigInt(whole + fraction.padEnd(places, '0'));
  const digits = String(total < 0n ? -total : total).padStart(places + 1, '0');
  const point = digits.length - places;
  const fraction = places ? `.${digits.slice(point)}` : '';
  return `${currencies.join()}${total < 0n ? '-' : ''}${digits.slice(0, point)}${fraction}`;
}

/** Undefined for a field that the page fills in, and that the yes therefore does not fix. */
function promisedValueOf({ carries, isFixed, example }: ExpectedField): string | undefined {
  if (carries.length) return uniq(carries.map(({ entered }) => templateText(entered))).join(', ');
  return isFixed ? example : undefined;
}

function cardWriteOf(browser: Browser, { example, fields }: ExpectedWrite): JobCardWrite {
  const safe = (words: string): string => shownText(browser, words, MAX_VALUE_CHARS);
  const path = fields
    .filter(({ name }) => isPathSegment(name))
    .map((field) => {
      const promised = promisedValueOf(field);
      return promised === undefined ? field.example.replace(/.*\d.*/, '*') : promised;
    });
  const body = fields.filter(({ name }) => !isPathSegment(name));
  const promised = body.flatMap((field): [string, string][] => {
    const value = promisedValueOf(field);
    return value === undefined ? [] : [[safe(field.name), safe(value)]];
  });
  const byPage = body.filter((field) => promisedValueOf(field) === undefined);
  return {
    method: example.method,
    url: safe(new URL(withoutQuery(example.url)).origin + path.join('/')),
    fields: promised.slice(0, MAX_FIELDS),
    moreFields: Math.max(promised.length - MAX_FIELDS, 0),
    setByPage: safe(uniq(byPage.map(({ name }) => name)).join(', ')),
  };
}

function cardStepOf(browser: Browser, step: JobStep): JobCard['steps'][number] {
  const safe = (words: string): string => shownText(browser, words, MAX_VALUE_CHARS);
  const args = step.args.map((argument) => {
    const template = templateText(argument);
    return safe(argument.role === 'target' ? wordsOfTarget(template) : template);
  });
  return { verb: step.verb, args, flags: flagsOf(step).map(safe) };
}

export function jobCardOf(
  browser: Browser,
  job: Job,
  rows: InputRow[],
  facts: Pick<JobCard, 'file' | 'isAgain' | 'limitsWrites'> & { writes: ExpectedWrite[] },
): JobCard {
  const columns = parametersOf(job);
  const cellsOf = ({ values }: InputRow): string[] =>
    [...values].map((cell) => shownValue(browser, cell, MAX_VALUE_CHARS));
  let chars = 0;
  const shown = takeWhile(
    rows,
    (row) => (chars += cellsOf(row).join(' | ').length + 20) <= MAX_ROWS_CHARS,
  );
  return {
    ...facts,
    name: job.name,
    steps: job.steps.map((step) => cardStepOf(browser, step)),
    writes: facts.writes.map((write) => cardWriteOf(browser, write)),
    columns,
    rowCount: rows.length,
    rows: shown.map((row) => ({ line: row.line, cells: cellsOf(row) })),
    sums: columns.flatMap((column): [string, string][] => {
      const sum = sumOf(rows.map(({ values }) => values.get(column) ?? ''));
      return sum === undefined || rows.length < 2 ? [] : [[column, sum]];
    }),
  };
}
