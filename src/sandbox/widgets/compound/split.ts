/** Splits a value among the fields of a row. */

import {
  isoOf,
  type Moment,
  momentsIn,
  padded,
  splitRange,
  type Unit,
  UNITS,
} from '../../actions/fields/values/moments';
import type { Share } from './protocol';

/** What one part is given: a text, a unit's number, or the half of the day. */
export type Piece = { words: string } | { number: number; unit: Unit } | { isAfternoon: boolean };

type Shares = (Share | null)[];

export function isRange(value: string): boolean {
  const ends = splitRange(value);
  const areNumbers = ends.every((end) => /^-?[\d.,]+$/.test(end));
  return ends.length === 2 && (areNumbers || momentsIn(value) !== undefined);
}

function isUnit(share: Share | null): share is Unit {
  return UNITS.some((unit) => unit === share);
}

function pieceOf(moment: Moment, share: Share | null, shares: Shares): Piece | undefined {
  const { year, month, day, hour, minute, second } = moment;
  if (share === null) return day ? { words: isoOf({ year, month, day }) } : undefined;
  if (share === 'other') return undefined;
  if (share === 'period') return hour === undefined ? undefined : { isAfternoon: hour >= 12 };
  if (share === 'time')
    return hour === undefined ? undefined : { words: isoOf({ hour, minute, second }) };
  const number = share === 'second' && hour !== undefined ? (second ?? 0) : moment[share];
  if (number === undefined) return undefined;
  const isOnTwelve = share === 'hour' && shares.includes('period');
  return { unit: share, number: isOnTwelve ? number % 12 || 12 : number };
}

/** Whether each unit of the moment has a part to go to, and no two parts take the same. */
function fits(moment: Moment, shares: Shares): boolean {
  const hasPlace = (unit: Unit, at: number): boolean =>
    !moment[unit] || shares.includes(unit) || shares.includes(at < 3 ? null : 'time');
  return new Set(shares).size === shares.length && UNITS.every(hasPlace);
}

/** One piece for each part. Undefined if the value does not divide among them. */
export function piecesOf(value: string, shares: Shares): Piece[] | undefined {
  if (!value) return shares.map(() => ({ words: '' }));
  if (isRange(value)) {
    const areEnds = shares.length === 2 && shares[0] === shares[1] && !isUnit(shares[0]);
    return areEnds ? splitRange(value).map((words) => ({ words })) : undefined;
  }
  const [moment] = momentsIn(value) ?? [];
  if (!moment || !fits(moment, shares)) return undefined;
  const pieces = shares.flatMap((share) => pieceOf(moment, share, shares) ?? []);
  return pieces.length === shares.length ? pieces : undefined;
}

/** The ways in which a part may write a piece, the likeliest first. `known` are its value and options. */
export function spellingsOf(piece: Piece, known: string[]): string[] {
  if ('words' in piece) return [piece.words];
  if ('isAfternoon' in piece) {
    const [morning, afternoon] = known.some((words) => words.includes('午'))
      ? ['上午', '下午']
      : ['AM', 'PM'];
    return [piece.isAfternoon ? afternoon : morning];
  }
  const { number, unit } = piece;
  const monthNames = (['long', 'short'] as const).map((month) =>
    new Date(2000, number - 1).toLocaleString('en', { month }),
  );
  const isIt = (words: string): boolean =>
    parseInt(words) === number || (unit === 'month' && monthNames.includes(words));
  const listed = known.find(isIt);
  return listed ? [listed] : [...new Set([padded(number), String(number)])];
}
