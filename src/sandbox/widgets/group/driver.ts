/** Sets a group of radio buttons, checkboxes or segmented buttons. */

import { AgentError } from '../../../shared/text/errors';
import { own, text } from '../../../shared/text/text';
import { Editing } from '../../actions/fields/editing';
import { type Field, ACCEPTED, refused, shownValue } from '../../actions/fields/field';
import { chooseOption, noOption, splitChoices } from '../../actions/fields/values/choose-option';
import { clickOn } from '../../actions/pointer/click';
import { reach } from '../../actions/pointer/reach';
import { elementIn, type PageElement } from '../../actions/targets/element';
import type { FieldPart } from '../../in-page/protocol/fields';
import { framePathOf } from '../../stock/runtime/wording';
import { CHOOSING, type Driver } from '../driver';
import { SELECTS_ALL } from './protocol';

/** A rating's `4 stars`, `Rating 4 of 5` or `评分 4 / 5` can be chosen as `4`. */
const SCORE = /^\D*?([\d.]+) ?(?:(?:stars?|颗?星)$|(?:of|out of|\/) ?(?:5|10)(?!\d))/i;

function membersOf({ parts, isMultiple }: Field): FieldPart[] {
  return parts.filter(({ label }) => !isMultiple || !SELECTS_ALL.test(label));
}

/** The indexes of the members that should end up checked. */
function membersWanted({ field, before, entry }: Editing): number[] {
  const members = membersOf(field).map(({ label, lines }, index) => ({
    label,
    lines: SCORE.exec(label)?.slice(1, 2) ?? lines,
    value: `${index}`,
    isDisabled: false,
    isSelected: false,
  }));
  const labels = members.map(({ label }) => label);
  const names =
    entry.choices ??
    (field.isMultiple || field.mayTakeSeveral ? splitChoices(entry.value, labels) : [entry.value]);
  const hasBoxForAll = members.length < field.parts.length;
  const named = names.flatMap((name) => {
    if (hasBoxForAll && SELECTS_ALL.test(name)) return [...members.keys()];
    const member = chooseOption(members, name, 'label');
    if (!member) throw new AgentError(noOption(name, members));
    return Number(member.value);
  });
  const keepsOthers = field.isMultiple && entry.mode !== 'any';
  const earlier = membersOf(before);
  return [...members.keys()].filter(
    (index) => named.includes(index) || (keepsOthers && earlier[index]?.isChecked),
  );
}

function membersToPress(editing: Editing): FieldPart[] {
  const { field } = editing;
  const wanted = membersWanted(editing);
  const isCleared = field.mayTakeSeveral === true && !wanted.length;
  return membersOf(field).filter(({ isChecked }, index) =>
    wanted.includes(index) ? !isChecked : isChecked && (field.isMultiple || isCleared),
  );
}

/** A rating may commit the score that it previews, which it draws only after the pointer has come. */
async function hoverOver(editing: Editing, element: PageElement): Promise<void> {
  const { point } = await reach(editing.call, element, {});
  await editing.call.tab.page.mouse.move(point.x, point.y);
  await editing.settle();
}

/**
 * One member may change another, so the group is read again after each click. No member is clicked
 * twice.
 */
async function pressMembers(editing: Editing): Promise<void> {
  const { call, field } = editing;
  const toggleRole = field.isMultiple ? 'checkbox' : 'radio';
  const role = field.mayTakeSeveral ? 'button' : toggleRole;
  const pressed = new Set<string>();
  do {
    const member = membersToPress(editing).find(({ label }) => !pressed.has(label));
    if (!member) return;
    pressed.add(member.label);
    editing.hasPicked = true;
    const element = elementIn(field.frame, { ...member, role, name: member.label });
    if (/^[\d.]+$/.test(member.label) || SCORE.test(member.label))
      await hoverOver(editing, element);
    await clickOn(call, element);
    await editing.settle();
    const name = JSON.stringify(member.label);
    const press = field.mayTakeSeveral
      ? `getByText(${name}, { exact: true }).click()`
      : `getByRole('${role}', { name: ${name}, exact: true }).setChecked(${!member.isChecked})`;
    editing.code.push(`await page.${framePathOf(field.code)}${press};`);
  } while ((field.isMultiple || field.mayTakeSeveral) && (await editing.reread()));
}

export const groupDriver: Driver = {
  takes: CHOOSING,
  asksForApproval: true,
  advice: ({ ref }) => text`is a group. Run: playwright-cli select ${own(ref)} '<option>'`,
  isRight: (editing) => !membersToPress(editing).length,
  strategies: () => [pressMembers],
  judge: (editing) =>
    membersToPress(editing).length
      ? refused(
          text`kept ${shownValue(editing.field.values)}, not ${shownValue(editing.entry.value)}.`,
        )
      : ACCEPTED,
  entryFor(earlier) {
    const choices = membersOf(earlier)
      .filter(({ isChecked }) => isChecked)
      .map(({ label }) => label);
    return { value: choices.join(', '), choices };
  },
};
