import { resolve } from 'node:path';
import { AgentError } from '../../../shared/text/errors';
import { own, type Wording, text } from '../../../shared/text/text';
import { requireCapability } from '../../command/admit';
import type { FieldKind } from '../../in-page/protocol/acting';
import { named } from '../../snapshot/naming';
import { fold } from '../../in-page/protocol/words';
import { holdChangeOf } from '../approval';
import type { TabCall } from '../call';
import { partRefusal, setEditor, setEditorPart } from './editors';
import { type Field, type Entry, type ReadsBack, type Written, written } from './field';
import { ACTION_TIMEOUT } from '../targets/obstacles';
import { pickDrawn, pickNative } from './options';
import { setStepper } from './steppers';
import { readsBackText, setText } from './text';
import { asBoolean, setRadioGroup, setToggle } from './toggles';

/** Sets a field of any kind. `fill`, `select`, `check`, `uncheck` and `fill-form` all come here. */

/** How the agent has asked: as `fill` does, as `select` does, as `check` does, or in any way. */
export type Way = 'text' | 'option' | 'toggle' | 'any';

type Setter = (call: TabCall, field: Field, entry: Entry) => Promise<Written>;

/** Words that are one line of many must not stand for all of them. */
function requireWholeTarget({ words, shownText = '', editor, ref }: Field): void {
  const lineCount = shownText.split('\n').filter((line) => line.trim()).length;
  if (words !== undefined && lineCount > 1 && fold(shownText).length > words.length)
    throw partRefusal(editor?.ref ?? ref);
}

function typing(write: (...args: Parameters<Setter>) => Promise<ReadsBack>): Setter {
  return async (call, field, entry) => {
    requireWholeTarget(field);
    await holdChangeOf(call, field);
    return written(field, `fill(${JSON.stringify(entry.value)})`, await write(call, field, entry));
  };
}

const pickOrFail: Setter = async (call, field, entry) => {
  const picked = await pickDrawn(call, field, entry);
  if (picked.miss) throw new AgentError(picked.miss);
  return picked;
};

/** A type-ahead may take free text. */
const pickOrType: Setter = async (call, field, entry) => {
  const { code, miss, readBack } = await pickDrawn(call, field, entry);
  if (!miss) return { code, readBack };
  return {
    code,
    async readBack() {
      const { problem } = await readsBackText(call, field, entry)();
      return problem
        ? { problem: text`${problem} ${miss}` }
        : { remark: text`was typed, but nothing was picked. ${miss}` };
    },
  };
};

const pickSeveral: Setter = (call, field, entry) => {
  const wanted = field.isMultiple
    ? entry.value.split(',').map((part) => part.trim())
    : [entry.value];
  return pickNative(call, field, wanted, entry);
};

const toggle: Setter = async (call, field, { value }) =>
  written(field, `setChecked(${asBoolean(value)})`, await setToggle(call, field, asBoolean(value)));

const attachFile: Setter = async (call, field, { value }) => {
  requireCapability(call.settings, 'upload', 'A file input');
  await holdChangeOf(call, field);
  await field.locator.setInputFiles(resolve(call.cwd, value), ACTION_TIMEOUT);
  return written(field, `setInputFiles(${JSON.stringify(value)})`, async () => ({}));
};

/** For each kind of field, the ways that it takes. `any` is the first, unless it is given. */
const SETTERS: Record<FieldKind, Partial<Record<Way, Setter>>> = {
  text: { text: typing(setText) },
  picker: { text: typing(setText) },
  editor: { text: typing(setEditor) },
  'editor part': { text: typing(setEditorPart) },
  stepper: { text: typing((call, field, { value }) => setStepper(call, field, value)) },
  typeahead: { any: pickOrType, text: typing(setText), option: pickOrFail },
  popup: { option: pickOrFail },
  select: {
    any: pickSeveral,
    option: (call, field, entry) => pickNative(call, field, [entry.value], entry),
  },
  toggle: { toggle },
  group: { any: (call, field, { value }) => setRadioGroup(call, field, value) },
  file: { any: attachFile },
  none: {},
};

function commandFor({ kind, ref }: Field): Wording {
  const { option, toggle, any } = SETTERS[kind];
  if (option) return text`playwright-cli select ${own(ref)} '<option>'`;
  if (toggle) return text`playwright-cli check ${own(ref)}`;
  return any
    ? text`playwright-cli fill-form ${own(ref)} '<value>'`
    : text`playwright-cli query role=textbox`;
}

function wrongWay(field: Field, way: Way): AgentError {
  if (way === 'option')
    return new AgentError(
      text`That element is not a select with options. Click it, then click the option that appears.`,
    );
  if (way === 'toggle')
    return new AgentError(
      text`${named(field)} is no checkbox, radio button or switch. Run: playwright-cli click ${own(field.ref)}`,
    );
  return new AgentError(text`${named(field)} takes no text. Run: ${commandFor(field)}`);
}

export function setField(call: TabCall, field: Field, entry: Entry, way: Way): Promise<Written> {
  const setters = SETTERS[field.kind];
  const setter = setters[way] ?? (way === 'any' ? Object.values(setters)[0] : undefined);
  // A slider's errors would tell the value.
  if (!setter || (entry.isSecret && field.kind === 'stepper')) throw wrongWay(field, way);
  return setter(call, field, entry);
}
