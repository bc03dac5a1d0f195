/** Inputs and text areas. */
import { AgentError } from '../../../shared/text/errors';
import { own, text } from '../../../shared/text/text';
import type { FieldContent } from '../../in-page/protocol/acting';
import { named } from '../../snapshot/naming';
import { likenessOf } from './same-value';
import { insertUntraced } from '../../stock/runtime/evaluate';
import type { TabCall } from '../call';
import { idOf, isRecorded } from '../targets/element';
import {
  type Field,
  currentField,
  type Entry,
  NOT_READ_BACK,
  type ReadBack,
  type ReadsBack,
  shownValue,
} from './field';
import { ACTION_TIMEOUT, whenUsable } from '../targets/obstacles';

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
  field: Field,
): Promise<{ isEmpty: boolean; rest?: [string, string] }> {
  const { inspector } = call.tab.looks;
  return whenUsable(call, field, () => inspector.call(field.frame, 'startWriting', idOf(field)));
}

async function requireForm({ tab }: TabCall, field: Field, { value }: Entry): Promise<void> {
  const { type, frame } = field;
  if (!FORMS[type] || (await tab.looks.inspector.call(frame, 'accepts', { type, value }))) return;
  throw new AgentError(text`${named(field)} takes ${own(FORMS[type])}. It was left as it was.`);
}

export async function writeText(
  call: TabCall,
  field: Field,
  { value, isSecret }: Entry,
): Promise<void> {
  const { keyboard } = call.tab.page;
  const { isEmpty } = await startWriting(call, field);
  const lineCount = value.split('\n').length;
  const typesKeys = field.wantsKeys && lineCount === 1 && value.length <= MAX_TYPED_CHARS;

  if (field.kind === 'picker' || lineCount > MAX_INSERTED_LINES) {
    await call.tab.looks.inspector.call(field.frame, 'setValue', { ...idOf(field), value });
  } else if (!value) {
    await keyboard.press('Delete');
  } else if (typesKeys) {
    if (!isEmpty) await keyboard.press('Backspace');
    await keyboard.type(value);
  } else if (isSecret) {
    await insertUntraced(call.tab.page, value);
  } else if (isRecorded(call) && field.id === field.namedId) {
    await field.frame.locator(`aria-ref=${field.ref}`).fill(value, ACTION_TIMEOUT);
  } else {
    await keyboard.insertText(value);
  }
}

function verdictOn(field: Field, { value, isSecret }: Entry, held: FieldContent): ReadBack {
  const isHidden = isSecret || field.type === 'password';
  const isCut = held.maxLength !== undefined && value.length > held.maxLength;
  const cause = isCut ? text` It takes at most ${held.maxLength ?? 0} characters.` : text``;
  const likeness = likenessOf(value, held.value);
  // A long text is set by script, which no limit stops.
  if (field.type === 'textarea' && held.value.length > (held.maxLength ?? Infinity))
    return { problem: text`holds more than it allows.${cause}` };
  if (likeness === 'same' || (value && held.spread === value)) return {};
  // A card number may be a secret too, but a password has no other form.
  if (likeness === 'formatted' && field.type !== 'password')
    return isHidden ? {} : { remark: text`stores it as ${shownValue(held.value)}.` };

  if (isHidden) return { problem: text`does not hold what was typed.${cause}` };
  return { problem: text`holds ${shownValue(held.value)}, not ${shownValue(value)}.${cause}` };
}

export async function setText(call: TabCall, field: Field, given: Entry): Promise<ReadsBack> {
  const entry = FORMS[field.type] ? { ...given, value: given.value.trim() } : given;
  await requireForm(call, field, entry);
  await writeText(call, field, entry);
  return readsBackText(call, field, entry);
}

export function readsBackText(call: TabCall, field: Field, entry: Entry): ReadsBack {
  const { inspector } = call.tab.looks;
  return async () => {
    const heldBy = async (field: Field | undefined): Promise<FieldContent | undefined> =>
      field && !field.frame.isDetached()
        ? inspector.call(field.frame, 'fieldContent', idOf(field))
        : undefined;
    const heldBySame = await heldBy(field);
    const now = heldBySame ? field : await currentField(call, field);
    const held = heldBySame ?? (await heldBy(now));
    if (entry.isSecret && held?.value !== entry.value && now)
      await inspector.call(now.frame, 'hideValue', {
        ...idOf(now),
        isSpread: held?.spread === entry.value,
      });
    if (held) return verdictOn(field, entry, held);
    return NOT_READ_BACK;
  };
}
