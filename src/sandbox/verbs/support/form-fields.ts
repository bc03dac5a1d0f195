/** Sets one field of any kind, for `fill-form`. */
import { resolve } from 'node:path';
import { AgentError } from '../../../contract/errors';
import { text } from '../../../contract/text';
import { requireCapability } from '../../command/admit';
import { noOption } from '../../model/choose-option';
import type { TabCall } from '../define';
import { holdChangeOf } from './approval';
import { controlAt, controlOf, type Control, type ReadsBack } from './fields';
import { fillControl } from './filling';
import { ACTION_TIMEOUT } from './obstacles';
import { pickDrawn, pickNative, type Picked } from './options';
import { resolveTarget } from './targets';
import { readsBackText } from './text-fields';
import { setToggle } from './toggles';

export interface SetField extends Picked {
  control: Control;
}

function asBoolean(value: string): boolean {
  if (/^(true|yes|on|1|checked)$/i.test(value.trim())) return true;
  if (/^(false|no|off|0|unchecked)$/i.test(value.trim())) return false;
  throw new AgentError(text`It is a checkbox or a radio button: give true or false.`);
}

async function setRadio(call: TabCall, { subject }: Control, name: string): Promise<ReadsBack> {
  const radios = subject.located.locator.getByRole('radio');
  const found = await call.tab.sight.identify(
    radios.and(subject.frame.getByRole('radio', { name, exact: true })),
  );
  if (found) return setToggle(call, await controlOf(call, { ...subject, ...found }), true);
  const all = await call.tab.sight.reader.identify(radios);
  throw new AgentError(
    noOption(
      name,
      all.map((radio) => ({ label: radio.name })),
    ),
  );
}

async function setTypeahead(call: TabCall, control: Control, value: string): Promise<Picked> {
  const { code, miss, readBack } = await pickDrawn(call, control, value, 'value or label');
  if (!miss) return { code, readBack };
  const readText = readsBackText(call, control, { value });
  return {
    code,
    async readBack() {
      const { problem } = await readText();
      return problem
        ? { problem: text`${problem} ${miss}` }
        : { remark: text`was typed, but nothing was picked. ${miss}` };
    },
  };
}

async function setControl(
  call: TabCall,
  control: Control,
  value: string,
  takesOnlyText: boolean,
): Promise<Picked> {
  const { locator, code } = control.subject.located;
  const ran = (method: string, readBack: ReadsBack): Picked => ({
    code: [`await page.${code}.${method};`],
    readBack,
  });
  const literal = JSON.stringify(value);
  switch (control.kind) {
    case 'toggle':
      return ran(
        `setChecked(${asBoolean(value)})`,
        await setToggle(call, control, asBoolean(value)),
      );
    case 'select':
      return pickNative(
        call,
        control,
        control.isMultiple ? value.split(',').map((part) => part.trim()) : [value],
        'value or label',
      );
    case 'file':
      requireCapability(call.settings, 'upload', 'A file input');
      await holdChangeOf(call, control);
      await locator.setInputFiles(resolve(call.cwd, value), ACTION_TIMEOUT);
      return ran(`setInputFiles(${literal})`, async () => ({}));
    case 'group':
      return ran(
        `getByRole('radio', { name: ${literal}, exact: true }).check()`,
        await setRadio(call, control, value),
      );
    case 'popup': {
      const picked = await pickDrawn(call, control, value, 'value or label');
      if (picked.miss) throw new AgentError(picked.miss);
      return picked;
    }
    case 'typeahead':
      if (!takesOnlyText) return setTypeahead(call, control, value);
  }
  return ran(`fill(${literal})`, await fillControl(call, control, { value }));
}

export async function setField(call: TabCall, target: string, value: string): Promise<SetField> {
  const { args, flags } = call.request;
  const control = await controlAt(call, await resolveTarget(call, target));
  // An empty value clears a type-ahead, and a lone one that is submitted is a search box.
  const takesOnlyText = !value || (flags.submit === true && args.length === 2);
  return { control, ...(await setControl(call, control, value, takesOnlyText)) };
}
