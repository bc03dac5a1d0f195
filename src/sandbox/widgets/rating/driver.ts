/** Sets a row of stars by clicking one of them. */

import { AgentError } from '../../../shared/text/errors';
import { text } from '../../../shared/text/text';
import { Editing } from '../../actions/fields/editing';
import { ACCEPTED, refused, type Report, shownValue, unread } from '../../actions/fields/field';
import { plainDigits } from '../../actions/fields/values/digits';
import { reach } from '../../actions/pointer/reach';
import { elementIn } from '../../actions/targets/element';
import { obstacleError } from '../../actions/targets/obstacles';
import { named } from '../../snapshot/naming';
import { CHOOSING, type Driver, pageCaller } from '../driver';
import type { RatingQueries, Stars } from './protocol';

const askPage = pageCaller<RatingQueries>('rating');

function wantedScore({ entry }: Editing): number {
  return Number(plainDigits(entry.value).replace(/stars?|颗?星|分/i, ''));
}

function showsScore(editing: Editing): boolean {
  const { values, isGuessed } = editing.field;
  return !isGuessed && values[0] === String(wantedScore(editing));
}

/** Moves the pointer off the stars, which ends their preview. */
async function movePointerAway(editing: Editing, { height }: Stars): Promise<void> {
  const { call, field } = editing;
  const row = elementIn(field.frame, { ...field.root, role: field.role, name: field.name });
  const { point } = await reach(call, row, { ignoresCover: true });
  await call.tab.page.mouse.move(point.x, point.y + height + 4);
  await editing.settle();
}

async function clickStar(editing: Editing): Promise<void> {
  const { field } = editing;
  const row = await askPage(editing, 'stars', field);
  if (!row) throw obstacleError(field, { kind: 'gone' });
  const spot = row.spots[wantedScore(editing) - 1];
  if (!spot)
    throw new AgentError(
      text`${named(field)} takes a whole number from 1 to ${row.spots.length}. It was left as it was.`,
    );
  if (field.isGuessed) {
    await movePointerAway(editing, row);
    await editing.reread();
    // A click on the current score often clears it.
    if (showsScore(editing)) return;
  }
  await editing.press(row.box, spot);
  editing.hasPicked = true;
  editing.code.push(
    `await page.${field.code}.locator(':scope > :visible').nth(${row.spots.indexOf(spot)}).click();`,
  );
  if (!(await editing.dialog())) await movePointerAway(editing, row);
}

function judge(editing: Editing): Report {
  const { field, entry } = editing;
  if (showsScore(editing)) return ACCEPTED;
  if (field.isGuessed || !field.values[0])
    return unread(
      text`was clicked, and its score could not be read back. Look at it in a screenshot.`,
    );
  return refused(text`kept ${shownValue(field.values)}, not ${shownValue(entry.value)}.`);
}

export const ratingDriver: Driver = {
  takes: CHOOSING,
  isRight: showsScore,
  strategies: () => [clickStar],
  judge,
  entryFor: ({ values }) => ({ value: values[0] }),
};
