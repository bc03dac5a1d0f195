import { AgentError } from '../../../shared/text/errors';
import { own, text } from '../../../shared/text/text';
import { noOption } from './choose-option';
import { named } from '../../snapshot/naming';
import type { TabCall } from '../call';
import { type Field, fieldOf, currentField, type ReadsBack, type Written, written } from './field';
import { clickOn } from '../pointer/click';

export async function setToggle(call: TabCall, field: Field, wanted: boolean): Promise<ReadsBack> {
  if (field.isChecked && !wanted && /radio/.test(field.type))
    throw new AgentError(text`${named(field)} is a radio button. Check another one of its group.`);

  if (field.isChecked !== wanted) await clickOn(call, { ...field, position: undefined });
  return async () => {
    const now = await currentField(call, field);
    if (!now || now.isChecked === wanted) return {};
    return { problem: text`was clicked, and is still ${own(wanted ? 'unchecked' : 'checked')}.` };
  };
}

export async function setRadioGroup(call: TabCall, group: Field, name: string): Promise<Written> {
  const { looks } = call.tab;
  const radios = group.locator.getByRole('radio');
  const found = await looks.identify(
    radios.and(group.frame.getByRole('radio', { name, exact: true })),
  );
  if (!found) {
    const all = await looks.inspector.identify(radios);
    throw new AgentError(
      noOption(
        name,
        all.map((radio) => ({ label: radio.name })),
      ),
    );
  }
  const readBack = await setToggle(call, await fieldOf(call, { ...group, ...found }), true);
  return written(
    group,
    `getByRole('radio', { name: ${JSON.stringify(name)}, exact: true }).check()`,
    readBack,
  );
}

export function asBoolean(value: string): boolean {
  if (/^(true|yes|on|1|checked)$/i.test(value.trim())) return true;
  if (/^(false|no|off|0|unchecked)$/i.test(value.trim())) return false;
  throw new AgentError(text`It is a checkbox or a radio button: give true or false.`);
}
