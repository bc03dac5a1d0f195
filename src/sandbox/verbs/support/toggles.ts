import { AgentError } from '../../../contract/errors';
import { own, text } from '../../../contract/text';
import { named } from '../../model/naming';
import type { TabCall } from '../define';
import { currentControl, type Control, type ReadsBack } from './fields';
import { clickOn } from './pointer';

export async function setToggle(
  call: TabCall,
  control: Control,
  wanted: boolean,
): Promise<ReadsBack> {
  if (control.kind !== 'toggle')
    throw new AgentError(
      text`${named(control)} is no checkbox, radio button or switch. Run: playwright-cli click ${own(control.ref)}`,
    );
  if (control.isChecked && !wanted && /radio/.test(control.type))
    throw new AgentError(
      text`${named(control)} is a radio button. Check another one of its group.`,
    );

  if (control.isChecked !== wanted) await clickOn(call, { ...control, position: undefined });
  return async () => {
    const now = await currentControl(call, control);
    if (!now || now.isChecked === wanted) return {};
    return { problem: text`was clicked, and is still ${own(wanted ? 'unchecked' : 'checked')}.` };
  };
}
