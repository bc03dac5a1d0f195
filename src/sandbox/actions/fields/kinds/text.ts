/** Inputs and text areas, with or without suggestions. */

import { AgentError } from '../../../../shared/text/errors';
import { own, text } from '../../../../shared/text/text';
import { named } from '../../../snapshot/naming';
import { idOf } from '../../targets/element';
import { obstacleError } from '../../targets/obstacles';
import { Editing, type Kind } from '../editing';
import { HELD, refused, type Report, shownValue, unread } from '../field';
import { writeText } from '../typing';
import { plainDigits } from '../values/digits';
import { momentsIn, splitRange } from '../values/moments';
import { likenessOf } from '../values/same-value';
import { addAsTags, CHOICE, choose, chooseOrGoOn, pickIfOffered } from './choice';
import { requireWholeTarget } from './editors';

/** Chromium takes seconds to insert more lines than this into a text area. */
const MAX_INSERTED_LINES = 100;
/** A number's input shows a value that it cannot hold as empty. */
const NUMBER_FORM = text`a number with no groups or unit, as in 1250.5`;

export function partValuesFor({ field, entry }: Editing): string[] {
  const value = field.type === 'number' ? plainDigits(entry.value).trim() : entry.value;
  if (field.parts.length < 2) return [value];
  return entry.choices ?? (value ? splitRange(value) : ['', '']);
}

/** With `confirms`, Enter follows each part. */
export async function typeParts(
  editing: Editing,
  values: string[],
  confirms = false,
): Promise<void> {
  const { field, entry } = editing;
  const mayShowPopup =
    field.heard.keys || field.heard.input || field.heard.leaving || field.isCombobox;
  if (mayShowPopup && !editing.hasShownPopup) await editing.ask('noteShown');
  for (const [index, value] of values.entries()) {
    await writeText(editing, value, {
      part: field.parts[index],
      byKeys: field.isCombobox && !momentsIn(value),
    });
    await editing.settle();
    if (mayShowPopup && !entry.isSecret)
      editing.hasSuggested = (await editing.popup()).options.length > 0;
    if (confirms) await editing.enter();
  }
}

async function type(editing: Editing): Promise<boolean | void> {
  const { field, entry } = editing;
  const values = partValuesFor(editing);
  requireWholeTarget(field);
  if (
    field.type === 'number' &&
    !(await editing.ask('accepts', { type: 'number', value: values[0] }))
  )
    throw new AgentError(text`${named(field)} takes ${NUMBER_FORM}. It was left as it was.`);
  if (entry.value.split('\n').length > MAX_INSERTED_LINES && field.type === 'textarea') {
    await editing.startWriting();
    return editing.ask('setValue', { ...idOf(field), value: entry.value });
  }
  await typeParts(editing, values);
  if (entry.manner === 'any' && editing.hasShownOptions && !field.isSearch)
    await pickIfOffered(editing);
}

/** Some inputs are read-only only until they have the focus. Any other is a drop-down, if it opens. */
async function pickUnlessWritable(editing: Editing): Promise<boolean | void> {
  await editing.ask('noteShown');
  await editing.ask('focus', idOf(editing.field));
  await editing.settle();
  await editing.reread();
  if (editing.field.takesText) return false;
  if (!editing.entry.isSecret && editing.entry.value) await choose(editing);
  if (!editing.hasShownPopup) throw obstacleError(editing.field, { kind: 'read-only' });
}

/** A field for tags may drop what was typed unless Enter follows. */
async function typeAndConfirm(editing: Editing): Promise<boolean | void> {
  const { field, entry } = editing;
  const wasDropped = entry.value !== '' && !field.values.some(Boolean);
  if (!wasDropped || field.root.id === field.id || editing.hasShownOptions || entry.isSecret)
    return false;
  return addAsTags(editing);
}

function judgePart(editing: Editing, value: string, held: string): Report {
  const { field, entry } = editing;
  const isHidden = entry.isSecret || field.type === 'password';
  const limit = field.maxLength ?? Infinity;
  const cause = value.length > limit ? text` It takes at most ${limit} characters.` : text``;
  const likeness = likenessOf(value, held);
  // A long text is set by script, which no limit stops.
  if (field.type === 'textarea' && held.length > limit)
    return refused(text`was given more than it allows.${cause}`);
  if (likeness === 'same') return HELD;
  // A card number may be a secret too, but a password has no other form.
  if (likeness === 'formatted' && field.type !== 'password')
    return isHidden ? HELD : { state: 'held', words: text`stores it as ${shownValue(held)}.` };
  if (isHidden) return refused(text`did not keep what was typed.${cause}`);
  return refused(text`kept ${shownValue(held)}, not ${shownValue(value)}.${cause}`);
}

async function judgeText(editing: Editing): Promise<Report> {
  const { field, entry, miss } = editing;
  if (editing.picked.size) return CHOICE.judge(editing);
  const isSpread =
    field.spread.length > 1 && field.spread.map(({ value }) => value).join('') === entry.value;
  if (entry.isSecret && field.values[0] !== entry.value)
    for (const holder of isSpread ? field.spread : [field])
      await editing.ask('hideValue', idOf(holder));
  if (isSpread) return HELD;
  const reports = partValuesFor(editing).map((value, index) =>
    judgePart(editing, value, field.values[index] ?? ''),
  );
  const report =
    reports.find(({ state }) => state === 'refused') ?? reports.find(({ words }) => words) ?? HELD;
  if (!miss) return report;
  return report.state === 'refused'
    ? refused(miss)
    : { state: 'held', words: text`holds the typed text, and ${miss}` };
}

/**
 * A plain `fill` in a field with suggestions is also a search, so they are shown again after the
 * field has been left. Undefined for any other.
 */
export async function keepSearching(editing: Editing, held?: Report): Promise<Report | undefined> {
  const { field, entry, picked } = editing;
  const isSearch =
    entry.manner === 'text' &&
    !entry.isSubmitted &&
    entry.value &&
    field.takesText &&
    editing.hasSuggested &&
    !picked.size;
  if (
    !isSearch ||
    editing.hasReloaded ||
    momentsIn(entry.value) ||
    (held && field.kind === 'choice')
  )
    return undefined;
  if (!field.isFleeting) {
    await writeText(editing, '');
    await writeText(editing, entry.value, { byKeys: true });
    await editing.settle();
  }
  if (held)
    return held.words
      ? held
      : { state: 'held', words: text`shows suggestions, of which none is picked.` };
  return unread(
    text`has only searched for it, and nothing is chosen yet. Run: playwright-cli select ${own(field.ref)} '<option>'`,
  );
}

export const TEXT: Kind = {
  isLeft: true,
  // What is still being typed, or may only be a search, has not been taken yet.
  isRight: ({ field, entry }) =>
    field.values.length === 1 &&
    field.values[0] === entry.value &&
    !field.isActive &&
    !field.isCombobox &&
    !field.isDisabled,
  ways({ field, entry, hasShownPopup }) {
    if (!field.takesText && !field.isDisabled) return [pickUnlessWritable];
    const picksFirst = field.isCombobox && entry.manner === 'any' && entry.value !== '';
    const picksLast = hasShownPopup && !entry.isSecret && entry.value !== '';
    return [
      ...(picksFirst ? [chooseOrGoOn] : []),
      type,
      ...(picksLast && !picksFirst ? [choose] : []),
      typeAndConfirm,
    ];
  },
  judge: judgeText,
  entryFor: ({ values }) => ({
    value: values.filter(Boolean).join(' ~ '),
    choices: values.length > 1 ? values : undefined,
  }),
};
