/** Checkboxes, switches and radio buttons, alone and in groups. */

import { AgentError } from '../../../../shared/text/errors';
import { own, text } from '../../../../shared/text/text';
import type { FieldPart } from '../../../in-page/protocol/fields';
import { named } from '../../../snapshot/naming';
import { framePathOf } from '../../../stock/runtime/wording';
import { clickOn } from '../../pointer/click';
import { elementIn } from '../../targets/element';
import { Editing, type Kind } from '../editing';
import { HELD, refused, shownValue } from '../field';
import { chooseOption, noOption, splitChoices } from '../values/choose-option';

function asBoolean(value: string): boolean {
  const word = value.normalize('NFKC').trim();
  if (/^(true|yes|on|1|checked|是|开|开启|启用|选中)$/i.test(word)) return true;
  if (/^(false|no|off|0|unchecked|否|关|关闭|停用|不选)$/i.test(word)) return false;
  throw new AgentError(text`It is a checkbox, a radio button or a switch: give true or false.`);
}

async function toggle(editing: Editing): Promise<void> {
  const { call, field, entry } = editing;
  const wanted = asBoolean(entry.value);
  if (!wanted && /radio/.test(field.type))
    throw new AgentError(text`${named(field)} is a radio button. Check another one of its group.`);
  await clickOn(call, { ...field, position: undefined });
  editing.code.push(`await page.${field.code}.setChecked(${wanted});`);
}

function isAsAsked({ field, entry }: Editing): boolean {
  return field.isChecked === asBoolean(entry.value);
}

export const TOGGLE: Kind = {
  isRight: isAsAsked,
  ways: () => [toggle],
  judge: (editing) =>
    isAsAsked(editing)
      ? HELD
      : refused(
          text`was clicked, and is still ${own(editing.field.isChecked ? 'checked' : 'unchecked')}.`,
        ),
};

/** The places of the members that should be checked afterwards. */
function membersWanted({ field, before, entry }: Editing): number[] {
  const members = field.parts.map(({ label }, index) => ({
    label,
    value: `${index}`,
    isDisabled: false,
    isSelected: false,
  }));
  const names =
    entry.choices ??
    (field.isMultiple
      ? splitChoices(
          entry.value,
          members.map(({ label }) => label),
        )
      : [entry.value]);
  const named = names.map((name) => {
    const member = chooseOption(members, name, 'label');
    if (!member) throw new AgentError(noOption(name, members));
    return Number(member.value);
  });
  const keepsOthers = field.isMultiple && entry.manner !== 'any';
  return members
    .map((_, index) => index)
    .filter((index) => named.includes(index) || (keepsOthers && before.parts[index]?.isChecked));
}

function membersToPress(editing: Editing): FieldPart[] {
  const { parts, isMultiple } = editing.field;
  const wanted = membersWanted(editing);
  return parts.filter(({ isChecked }, index) =>
    wanted.includes(index) ? !isChecked : isChecked && isMultiple,
  );
}

async function pressMembers(editing: Editing): Promise<void> {
  const { call, field } = editing;
  for (const member of membersToPress(editing)) {
    const role = field.isMultiple ? 'checkbox' : 'radio';
    await clickOn(call, elementIn(field.frame, { ...member, role, name: member.label }));
    await editing.settle();
    const name = JSON.stringify(member.label);
    editing.code.push(
      `await page.${framePathOf(field.code)}getByRole('${role}', { name: ${name}, exact: true }).setChecked(${!member.isChecked});`,
    );
  }
}

export const GROUP: Kind = {
  isRight: (editing) => !membersToPress(editing).length,
  ways: () => [pressMembers],
  judge: (editing) =>
    membersToPress(editing).length
      ? refused(
          text`kept ${shownValue(editing.field.values)}, not ${shownValue(editing.entry.value)}.`,
        )
      : HELD,
  entryFor: ({ values }) => ({ value: values.join(', '), choices: values }),
};
