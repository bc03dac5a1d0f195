/** The types and helpers that all kinds of field share. */

import { AgentError } from '../../../shared/text/errors';
import { quoted, text, Wording } from '../../../shared/text/text';
import type { FieldFacts } from '../../in-page/protocol/fields';
import type { ElementId } from '../../in-page/protocol/reading';
import { named } from '../../snapshot/naming';
import type { StockOutcome } from '../../stock/runtime/tools';
import type { TabCall, Target } from '../call';
import { elementOf, idOf, type PageElement } from '../targets/element';
import { obstacleError } from '../targets/obstacles';

/**
 * A field on the page. `id` is its control's id, while `ref` and `selector` refer to the agent's
 * target.
 */
export interface Field extends PageElement, FieldFacts {
  /** The id of the agent's target, which may be a label, a wrapper or a part. */
  namedId: number;
  controlRef: string;
  /** The field is one part of a larger field, and is set on its own. */
  isAlone?: boolean;
  /** The field appeared with its popup already open, as a cell's editor may. */
  cameWithPopup?: boolean;
}

/**
 * The command that gave the value: `fill` (text), `select` (option), `check` (toggle) or
 * `fill-form` (any).
 */
export type EntryMode = 'text' | 'option' | 'toggle' | 'any';

/** A value for a field. */
export interface Entry {
  value: string;
  mode: EntryMode;
  /** The value is compared exactly, and never shown. */
  isSecret?: boolean;
  /** For a drop-down: match only the options' labels, not their values. */
  isLabel?: boolean;
  /** Enter will be pressed next, so do not pick a suggestion. */
  isSubmitted?: boolean;
  /** The value is the field's old one, which is being restored after a failure. */
  isRestored?: boolean;
  /** The items of `value`, if it is a list that has already been split. */
  choices?: string[];
  /** In an editor: the words that `value` replaces. */
  replaces?: string;
  /** The field is set as part of another one, such as a cell's editor or a look-up's search box. */
  isInner?: boolean;
}

/** The result of setting a field. `words` continue a sentence that starts with the field's name. */
export type Report =
  | { state: 'accepted'; words?: Wording }
  | { state: 'unread'; words: Wording }
  /** With `isInvalid`, the field shows the value but the page marks it invalid. */
  | { state: 'refused'; words: Wording; isInvalid?: boolean };

export const ACCEPTED: Report = { state: 'accepted' };

export function refused(words: Wording): Report {
  return { state: 'refused', words };
}

export function unread(words: Wording): Report {
  return { state: 'unread', words };
}

export function hasListener({ listensTo }: Field): boolean {
  return Object.values(listensTo).includes(true);
}

export function fieldFrom(element: PageElement, facts: FieldFacts): Field {
  return {
    ...element,
    ...facts,
    name: facts.label || element.name,
    ref: element.ref,
    controlRef: facts.ref,
    namedId: element.id,
  };
}

export async function fieldOf(
  { tab }: TabCall,
  element: PageElement,
  isAlone = false,
): Promise<Field> {
  const facts = await tab.looks.inspector.call(element.frame, 'factsOfField', {
    ...idOf(element),
    alone: isAlone,
  });
  if (!facts) throw obstacleError(element, { kind: 'gone' });
  return { ...fieldFrom(element, facts), isAlone };
}

export async function fieldAt(call: TabCall, target: Target): Promise<Field> {
  return fieldOf(call, await elementOf(call, target));
}

/**
 * Finds a re-rendered checkbox through the cell or wrapper that was targeted. Its label may change
 * with its state, and the old label and selector would then match a neighbour.
 */
async function toggledInPlace(call: TabCall, field: Field): Promise<FieldFacts | undefined> {
  if (field.kind !== 'toggle') return undefined;
  const box = { document: field.document, id: field.namedId };
  const facts = await call.tab.looks.inspector.call(field.frame, 'factsOfField', box);
  return facts?.kind === 'toggle' && facts.isChecked !== field.isChecked ? facts : undefined;
}

async function findAfterRedraw(call: TabCall, field: Field): Promise<FieldFacts | undefined> {
  const { inspector } = call.tab.looks;
  const toggled = await toggledInPlace(call, field);
  if (toggled) return toggled;
  const inRecord = await field.findAgain?.(call);
  if (inRecord === 'gone') return undefined;
  if (inRecord) return inspector.call(field.frame, 'factsOfField', idOf(inRecord));
  const [match, ...others] = await inspector.identify(call.tab.page.locator(field.selector));
  const isOnlyMatch = match?.document === field.document && !others.length;
  const facts = isOnlyMatch
    ? await inspector.call(field.frame, 'factsOfField', idOf(match))
    : undefined;
  if (facts && facts.kind !== 'none' && facts.label === field.label) return facts;
  return field.label ? inspector.call(field.frame, 'fieldLabelled', field.label) : undefined;
}

/** Reads the field again, even if the page has re-rendered or reloaded. Undefined if it is gone. */
export async function currentField(call: TabCall, field: Field): Promise<Field | undefined> {
  const { tab } = call;
  if (field.frame.isDetached() || tab.closed || tab.network.navigatingTo) return undefined;
  const factsAt = (element: ElementId): Promise<FieldFacts | undefined> =>
    tab.looks.inspector.call(field.frame, 'factsOfField', {
      ...idOf(element),
      alone: field.isAlone,
    });
  const own = (await factsAt(field)) ?? (await factsAt(field.root));
  const mayBeReplaced = own?.hasTextValue && own.isHidden && field.label;
  const replacement = mayBeReplaced
    ? await tab.looks.inspector.call(field.frame, 'fieldLabelled', field.label)
    : undefined;
  const isInSamePlace = replacement?.formId === field.formId && replacement?.hasTextValue;
  const facts = isInSamePlace ? replacement : (own ?? (await findAfterRedraw(call, field)));
  if (!facts) return undefined;
  if (facts.kind === 'none') return field.outlivesControl ? field : undefined;
  return {
    ...field,
    // JSON drops undefined properties, so `facts` alone would not clear an old problem.
    problem: undefined,
    ...facts,
    controlRef: facts.ref,
    ref: facts.id === field.id ? field.ref : facts.ref,
  };
}

export function shownValue(value: string | string[]): Wording {
  const words = typeof value === 'string' ? value : value.filter(Boolean).join(', ');
  return words ? quoted(words, { maxChars: 200 }) : text`nothing`;
}

/** Adds a field's report to an outcome. */
export function withReport(
  outcome: StockOutcome,
  field: Field,
  { state, words }: Report,
): StockOutcome {
  if (!words) return outcome;
  const sentence = text`${named(field)} ${words}`;
  return state === 'refused'
    ? { ...outcome, error: new AgentError(sentence) }
    : { ...outcome, notes: [...outcome.notes, sentence] };
}
