/** Sets a checkbox, a switch or a radio button. */

import { AgentError } from '../../../shared/text/errors';
import { own, text } from '../../../shared/text/text';
import { Editing } from '../../actions/fields/editing';
import { ACCEPTED, refused, type Report, unread } from '../../actions/fields/field';
import { clickOn } from '../../actions/pointer/click';
import { named } from '../../snapshot/naming';
import type { Driver } from '../driver';

export function asBoolean(value: string): boolean {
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
  if (isAsAsked(editing)) return;
  await clickOn(call, { ...field, position: undefined });
  editing.hasPicked = true;
  editing.code.push(`await page.${field.code}.setChecked(${wanted});`);
}

function isAsAsked({ field, entry }: Editing): boolean {
  return field.isChecked === asBoolean(entry.value);
}

/** Without markup for the state, a missing mark does not prove that the control is off. */
function isUnprovedOff({ field, before }: Editing): boolean {
  return field.isGuessed === true && !field.isChecked && !before.isChecked;
}

function judge(editing: Editing): Report {
  if (isUnprovedOff(editing)) {
    return asBoolean(editing.entry.value)
      ? refused(text`was clicked, and shows no sign of being checked. Look at it in a screenshot.`)
      : unread(
          text`shows no sign of being checked, so it was not clicked. It could not be read back.`,
        );
  }
  const state = editing.field.isChecked ? 'checked' : 'unchecked';
  return isAsAsked(editing) ? ACCEPTED : refused(text`was clicked, and is still ${own(state)}.`);
}

export const toggleDriver: Driver = {
  takes: ['toggle', 'any', 'text'],
  asksForApproval: true,
  isRight: (editing) => isAsAsked(editing) && !isUnprovedOff(editing),
  strategies: () => [toggle],
  judge,
};
