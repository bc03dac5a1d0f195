/** Finds what was typed among the fields of a request's body. */
import type { BodyField } from '../../browser/network/body-fields';
import type { SetField } from '../../browser/network/changed-fields';
import { plainDigits } from '../fields/values/digits';
import { type Moment, readingsOf, splitRange } from '../fields/values/moments';
import { likenessOf } from '../fields/values/same-value';

/** A shorter value may be in a body by chance. */
const MIN_DISTINCTIVE_CHARS = 2;
/** Limits the cost of matching, which compares every set field with every body field. */
export const MAX_MATCHED_FIELDS = 2_000;
const MAX_COMPARED_CHARS = 200;
const HOUR_MS = 3_600_000;
/** A day may be sent as its first or its last moment, in any time zone. */
const [EARLIEST_MS, LATEST_MS] = [-14 * HOUR_MS, 36 * HOUR_MS];

type Value = Pick<SetField, 'name' | 'value' | 'after'>;

/** Strips markup, escapes, spaces and punctuation, which an editor or an input mask may change. */
function lettersOf(value: string): string {
  const plain = plainDigits(value).replace(/<[^<>]*>|&#?\w+;|\\[nrt]/g, '');
  return plain.replace(/[^\p{L}\p{N}]/gu, '').toLowerCase();
}

/** Parses a Unix timestamp, or an ISO date with a time. Anything else gives NaN. */
function instantOf(sent: string): number {
  if (/^-?\d{9,10}$/.test(sent)) return Number(sent) * 1000;
  if (/^-?\d{12,13}$/.test(sent)) return Number(sent);
  return /\d:\d\d/.test(sent) ? Date.parse(sent) : NaN;
}

function isSameDay({ year, month, day = 1 }: Moment, sent: string): boolean {
  if (!year || !month) return false;
  const offsetMs = instantOf(sent) - Date.UTC(year, month - 1, day);
  const isThatDay = (other: Moment): boolean =>
    other.year === year && other.month === month && (other.day ?? 1) === day;
  const compact = String(year * 10_000 + month * 100 + day);
  return (
    (offsetMs >= EARLIEST_MS && offsetMs <= LATEST_MS) ||
    sent.startsWith(compact) ||
    readingsOf(sent).some(isThatDay)
  );
}

/** Money is often sent in cents, and a percentage as a fraction. */
function isScaled(typed: string, sent: string): boolean {
  const number = Number(sent);
  if (!number) return false;
  const scaled = [number / 100, number * 100].map((each) => String(Number(each.toFixed(6))));
  return scaled.some((each) => likenessOf(each, typed) !== 'changed');
}

function isSameValue(typed: string, sent: string): boolean {
  if (typed.trim() === sent.trim()) return true;
  if (sent.length <= MAX_COMPARED_CHARS) {
    if (likenessOf(sent, typed) !== 'changed' || likenessOf(typed, sent) !== 'changed') return true;
    if (isScaled(typed, sent)) return true;
    if (readingsOf(typed).some((moment) => isSameDay(moment, sent))) return true;
  }
  // A short number occurs inside too many other values by chance.
  const letters = lettersOf(typed);
  if (/^\d{1,5}$/.test(letters)) return /^\s*[[{<]/.test(sent) && sent.includes(typed);
  return letters !== '' && lettersOf(sent).includes(letters);
}

/** Finds a date that is sent as `{ year: 2031, month: 3, day: 4 }`. */
function dateInParts(typed: string, body: BodyField[]): BodyField | undefined {
  const fieldWith = (part?: number): BodyField | undefined =>
    body.find(([, sent]) => sent !== '' && Number(sent) === part);
  const date = readingsOf(typed).find(({ month, day }) => fieldWith(month) && fieldWith(day));
  return date && fieldWith(date.year);
}

function fieldsNamed(name: string | undefined, body: BodyField[]): BodyField[] {
  return name ? body.filter(([path]) => path === name || path.endsWith(`.${name}`)) : [];
}

/** Finds the body field that carries this value. Fields with the input's name are tried first. */
export function carrierOf({ name, value, after }: Value, body: BodyField[]): BodyField | undefined {
  const named = fieldsNamed(name, body);
  const isShort = value.trim().length < MIN_DISTINCTIVE_CHARS;
  const candidates = named.length && isShort ? named : [...named, ...body];
  const find = (typed: string): BodyField | undefined =>
    candidates.find(([, sent]) => isSameValue(typed, sent)) ?? dateInParts(typed, candidates);
  const whole = [value, ...after].filter(Boolean).map(find).find(Boolean);
  if (whole) return whole;
  const ends = splitRange(value).map(find);
  return ends.every(Boolean) ? ends[0] : undefined;
}

/** Whether finding this value in a body shows that the body came from its form. */
export function isDistinctive({ name, value }: Value, body: BodyField[]): boolean {
  return value.trim().length >= MIN_DISTINCTIVE_CHARS || fieldsNamed(name, body).length > 0;
}

/** Text in a legacy encoding, or escaped a second time, cannot be compared. */
export function mayBeEncoded({ value }: Value, body: BodyField[]): boolean {
  const isEncoded = ([, sent]: BodyField): boolean =>
    /\ufffd|%[\da-f]{2}|[%\\]u[\da-f]{4}|&#\d+;/i.test(sent);
  return /[^\w.-]/.test(value) && body.some(isEncoded);
}
