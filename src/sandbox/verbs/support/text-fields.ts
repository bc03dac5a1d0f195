/** Inputs and text areas. */
import { AgentError } from '../../../contract/errors';
import { own, text } from '../../../contract/text';
import type { Held } from '../../model/acting';
import { named } from '../../model/naming';
import { likenessOf } from '../../model/same-value';
import { insertText } from '../../stock/input';
import type { TabCall } from '../define';
import {
  currentControl,
  NOT_READ_BACK,
  shownValue,
  type Control,
  type ReadBack,
  type ReadsBack,
} from './fields';
import { ACTION_TIMEOUT, whenUsable } from './obstacles';
import { idOf, isRecorded } from './subject';

export interface Entry {
  value: string;
  /** It is compared exactly, and never shown. */
  isSecret?: boolean;
}

const FORMS: Record<string, string> = {
  date: 'YYYY-MM-DD, as in 2031-03-24',
  time: 'HH:MM on a 24-hour clock, as in 17:30',
  'datetime-local': 'YYYY-MM-DDTHH:MM, as in 2031-03-24T17:30',
  month: 'YYYY-MM, as in 2031-03',
  week: 'YYYY-Www, as in 2031-W13',
  color: '#rrggbb, as in #0066cc',
  number: 'a number with no groups or unit, as in 1250.5',
  range: 'a number, as in 40',
};
const MAX_TYPED_CHARS = 200;
/** Chromium takes seconds to insert more lines than this into a text area. */
const MAX_INSERTED_LINES = 100;

/** Focuses the control and selects its text, as soon as it can take any. */
export function startWriting(
  call: TabCall,
  control: Control,
): Promise<{ isEmpty: boolean; rest?: [string, string] }> {
  const { reader } = call.tab.sight;
  return whenUsable(call, control, () => reader.call(control.frame, 'startWriting', idOf(control)));
}

async function requireForm({ tab }: TabCall, control: Control, { value }: Entry): Promise<void> {
  const { type, frame } = control;
  if (!FORMS[type] || (await tab.sight.reader.call(frame, 'accepts', { type, value }))) return;
  throw new AgentError(text`${named(control)} takes ${own(FORMS[type])}. It was left as it was.`);
}

export async function writeText(
  call: TabCall,
  control: Control,
  { value, isSecret }: Entry,
): Promise<void> {
  const { keyboard } = call.tab.page;
  const { isEmpty } = await startWriting(call, control);
  const lineCount = value.split('\n').length;
  const typesKeys = control.wantsKeys && lineCount === 1 && value.length <= MAX_TYPED_CHARS;

  if (control.kind === 'picker' || lineCount > MAX_INSERTED_LINES) {
    await call.tab.sight.reader.call(control.frame, 'setValue', { ...idOf(control), value });
  } else if (!value) {
    await keyboard.press('Delete');
  } else if (typesKeys) {
    if (!isEmpty) await keyboard.press('Backspace');
    await keyboard.type(value);
  } else if (isSecret || !isRecorded(call)) {
    await insertText(call.tab.page, value);
  } else if (control.id === control.subject.id) {
    await control.frame.locator(`aria-ref=${control.ref}`).fill(value, ACTION_TIMEOUT);
  } else {
    await keyboard.insertText(value);
  }
}

function verdictOn(control: Control, { value, isSecret }: Entry, held: Held): ReadBack {
  const isHidden = isSecret || control.type === 'password';
  const isCut = held.maxLength !== undefined && value.length > held.maxLength;
  const cause = isCut ? text` It takes at most ${held.maxLength ?? 0} characters.` : text``;
  const likeness = likenessOf(value, held.value);
  // A long text is set by script, which no limit stops.
  if (control.type === 'textarea' && held.value.length > (held.maxLength ?? Infinity))
    return { problem: text`holds more than it allows.${cause}` };
  if (likeness === 'same' || (value && held.spread === value)) return {};
  // A card number may be a secret too, but a password has no other form.
  if (likeness === 'formatted' && control.type !== 'password')
    return isHidden ? {} : { remark: text`stores it as ${shownValue(held.value)}.` };

  if (isHidden) return { problem: text`does not hold what was typed.${cause}` };
  return { problem: text`holds ${shownValue(held.value)}, not ${shownValue(value)}.${cause}` };
}

export async function setText(call: TabCall, control: Control, given: Entry): Promise<ReadsBack> {
  const entry = FORMS[control.type] ? { ...given, value: given.value.trim() } : given;
  await requireForm(call, control, entry);
  await writeText(call, control, entry);
  return readsBackText(call, control, entry);
}

export function readsBackText(call: TabCall, control: Control, entry: Entry): ReadsBack {
  const { reader } = call.tab.sight;
  return async () => {
    const heldBy = async (field: Control | undefined): Promise<Held | undefined> =>
      field && !field.frame.isDetached()
        ? reader.call(field.frame, 'held', idOf(field))
        : undefined;
    const heldBySame = await heldBy(control);
    const now = heldBySame ? control : await currentControl(call, control);
    const held = heldBySame ?? (await heldBy(now));
    if (entry.isSecret && held?.value !== entry.value && now)
      await reader.call(now.frame, 'hideValue', {
        ...idOf(now),
        isSpread: held?.spread === entry.value,
      });
    if (held) return verdictOn(control, entry, held);
    return NOT_READ_BACK;
  };
}
