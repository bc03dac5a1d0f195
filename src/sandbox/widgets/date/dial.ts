/** Picks a time on a clock face, which asks for the hour, then the minute, and maybe the second. */

import type { Editing } from '../../actions/fields/editing';
import type { Moment } from '../../actions/fields/values/moments';
import type { Point } from '../../in-page/protocol/reading';
import type { Dial } from './protocol';

type ReadDial = () => Promise<Dial | undefined>;

function showsMinutes({ marks }: Dial): boolean {
  return marks.some(({ number }) => number > 24);
}

/** Midnight may be marked as 0 or as 24, and a 12-hour face has 12 for both midnight and noon. */
function spotOfHour({ marks }: Dial, hour: number): Point | undefined {
  const hoursOnFace = marks.length > 12 ? 24 : 12;
  return marks.find(({ number }) => number % hoursOnFace === hour % hoursOnFace)?.spot;
}

/** Only every fifth minute has a number, so this goes by the angle. */
function spotOfMinute({ marks, middle }: Dial, minute: number): Point {
  const radius = Math.hypot(marks[0].spot.x - middle.x, marks[0].spot.y - middle.y);
  const angle = (minute / 60) * 2 * Math.PI;
  return { x: middle.x + radius * Math.sin(angle), y: middle.y - radius * Math.cos(angle) };
}

/** Returns false if the face does not offer the hour, or does not go on to the minutes. */
export async function pickOnDial(
  editing: Editing,
  { hour = 0, minute = 0, second }: Moment,
  read: ReadDial,
): Promise<boolean> {
  const period = (await read())?.[hour < 12 ? 'am' : 'pm'];
  if (period) await editing.press(period);
  const hours = await read();
  const spot = hours && !showsMinutes(hours) ? spotOfHour(hours, hour) : undefined;
  if (!hours || !spot) return false;
  await editing.press(hours.face, spot);
  for (const count of second === undefined ? [minute] : [minute, second]) {
    const dial = await read();
    if (!dial || !showsMinutes(dial)) return false;
    await editing.press(dial.face, spotOfMinute(dial, count));
  }
  return true;
}
