/** The format in which a field writes a time of day, as a pattern or an example shows it. */

import { type Moment, padded } from '../../actions/fields/values/moments';

export interface ClockFormat {
  padsHour: boolean;
  hasSeconds: boolean;
  /** On a 12-hour clock: the words for morning and afternoon, with the space next to the time. */
  periods?: { am: string; pm: string; comeFirst: boolean };
}

/** `17:30`, `HH:mm:ss`, `h:mm a`, `05:30 PM` or `下午 5:30`. */
const CLOCK =
  /(?:[上下]午( ?))?(?<![a-z\d:])([01]?\d|2[0-3]|hh?):(?:[0-5]\d|mm)(:(?:[0-5]\d|ss))?(?:( ?)([ap]m|aa?|tt))?(?![a-z\d])/i;

export function isClockPattern(words: string): boolean {
  return /h:mm/i.test(words) && CLOCK.test(words);
}

function periodsIn(match: RegExpExecArray): ClockFormat['periods'] {
  const [, spaceAfter, , , spaceBefore, suffix] = match;
  if (spaceAfter !== undefined)
    return { am: `上午${spaceAfter}`, pm: `下午${spaceAfter}`, comeFirst: true };
  if (!suffix) return undefined;
  const [am, pm] = /^[ap]m$/.test(suffix) ? ['am', 'pm'] : ['AM', 'PM'];
  return { am: spaceBefore + am, pm: spaceBefore + pm, comeFirst: false };
}

/** Taken from the first text that shows a time. */
export function clockFormatOf(texts: string[]): ClockFormat | undefined {
  const match = texts.map((words) => CLOCK.exec(words)).find(Boolean);
  if (!match) return undefined;
  const [, , hour, seconds] = match;
  return { padsHour: hour.length > 1, hasSeconds: Boolean(seconds), periods: periodsIn(match) };
}

/** Without a format, it uses the 24-hour clock. Seconds other than 0 are never dropped. */
export function formatTime({ hour = 0, minute = 0, second }: Moment, format?: ClockFormat): string {
  const { padsHour = true, hasSeconds = second !== undefined, periods } = format ?? {};
  const shownHour = periods ? hour % 12 || 12 : hour;
  const parts = [padsHour ? padded(shownHour) : shownHour, padded(minute)];
  if (hasSeconds || second) parts.push(padded(second ?? 0));
  const time = parts.join(':');
  if (!periods) return time;
  const period = hour < 12 ? periods.am : periods.pm;
  return periods.comeFirst ? period + time : time + period;
}
