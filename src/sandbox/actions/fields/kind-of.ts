/** Which kind sets a field, given the value and how the agent has asked. */

import { AgentError } from '../../../shared/text/errors';
import { own, text } from '../../../shared/text/text';
import type { FieldKind } from '../../in-page/protocol/fields';
import { named } from '../../snapshot/naming';
import type { TabCall } from '../call';
import { Editing, type Kind } from './editing';
import { type Entry, type Field, fieldOf, type Manner } from './field';
import { CHOICE } from './kinds/choice';
import { CODE_BOXES } from './kinds/code-boxes';
import { DATE } from './kinds/date';
import { EDITOR, EDITOR_PART } from './kinds/editors';
import { FILE } from './kinds/file';
import { NATIVE_PICKER } from './kinds/native-picker';
import { SELECT } from './kinds/select';
import { STEPPER } from './kinds/steppers';
import { TEXT } from './kinds/text';
import { GROUP, TOGGLE } from './kinds/toggles';
import { momentsIn, splitRange } from './values/moments';

const TEXT_OR_ANY: Manner[] = ['text', 'any'];
const CHOOSING: Manner[] = ['option', 'text', 'any'];

const KINDS: Record<Exclude<FieldKind, 'none'>, [kind: Kind, takes: Manner[]]> = {
  text: [TEXT, CHOOSING],
  picker: [NATIVE_PICKER, TEXT_OR_ANY],
  choice: [CHOICE, CHOOSING],
  select: [SELECT, CHOOSING],
  segments: [DATE, CHOOSING],
  boxes: [CODE_BOXES, TEXT_OR_ANY],
  editor: [EDITOR, TEXT_OR_ANY],
  'editor part': [EDITOR_PART, TEXT_OR_ANY],
  stepper: [STEPPER, TEXT_OR_ANY],
  toggle: [TOGGLE, ['toggle', 'any', 'text']],
  group: [GROUP, CHOOSING],
  file: [FILE, TEXT_OR_ANY],
};

function wrongManner(field: Field, { manner }: Entry): AgentError {
  const ref = own(field.ref);
  if (field.kind === 'group')
    return new AgentError(
      text`${named(field)} is a group. Run: playwright-cli select ${ref} '<option>'`,
    );
  if (manner === 'toggle')
    return new AgentError(
      text`${named(field)} is no checkbox, radio button or switch. Run: playwright-cli click ${ref}`,
    );
  if (manner === 'option')
    return new AgentError(
      text`That element is not a select with options. Click it, then click the option that appears.`,
    );
  return new AgentError(
    text`${named(field)} takes no text. To list the fields, run: playwright-cli snapshot --interactive-only`,
    text`If it is a slider, click it and \`press ArrowRight\`, or run: playwright-cli drag ${ref} --by=<dx>,<dy>`,
  );
}

export function kindOf({ field, entry, before }: Editing): Kind {
  if (before.kind === 'editor part' && TEXT_OR_ANY.includes(entry.manner)) return EDITOR_PART;
  const [kind, takes] = field.kind === 'none' ? [undefined, []] : KINDS[field.kind];
  // A secret is only ever typed, since any other way would tell it in its messages.
  const takesSecrets = [TEXT, NATIVE_PICKER, CODE_BOXES, EDITOR, EDITOR_PART].includes(
    kind as Kind,
  );
  if (entry.isSecret && kind === CHOICE && field.takesText) return TEXT;
  if (!kind || !takes.includes(entry.manner) || (entry.isSecret && !takesSecrets))
    throw wrongManner(field, entry);
  if (kind !== TEXT || entry.isSecret || field.type === 'textarea') return kind;
  if (momentsIn(entry.value) && /^(text|search|tel)$/.test(field.type)) return DATE;
  const isPickedFrom = entry.manner === 'option' || (!field.takesText && field.isCombobox);
  return isPickedFrom && entry.value ? CHOICE : TEXT;
}

/** One end of a range, one unit of a date or one box of a code, where the value is for that alone. */
export async function partMeant(
  call: TabCall,
  field: Field,
  { value, isSecret }: Entry,
): Promise<Field> {
  const { kind, parts, namedId } = field;
  const isForOnePart =
    (kind === 'text' && parts.length > 1 && value !== '' && splitRange(value).length < 2) ||
    (kind === 'segments' && /^\d+$/.test(value)) ||
    (kind === 'boxes' && value.length === 1 && !isSecret);
  if (!isForOnePart) return field;
  if (parts.some(({ id }) => id === namedId)) return fieldOf(call, { ...field, id: namedId }, true);
  const refs = own(parts.map(({ ref }) => ref).join(', '));
  const whole =
    kind === 'text' ? text`both ends, as in '2031-03-04 ~ 2031-04-10'` : text`its whole value`;
  throw new AgentError(
    text`${named(field)} has ${parts.length} parts. Give ${whole}, or name one part: ${refs}`,
  );
}
