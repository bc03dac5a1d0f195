/** What every kind of field shares. */

import { AgentError } from '../../../shared/text/errors';
import { quoted, text, Wording } from '../../../shared/text/text';
import type { FieldFacts } from '../../in-page/protocol/fields';
import type { ElementId } from '../../in-page/protocol/reading';
import { named } from '../../snapshot/naming';
import type { StockOutcome } from '../../stock/runtime/tools';
import type { TabCall, Target } from '../call';
import { elementOf, idOf, type PageElement } from '../targets/element';
import { obstacleError } from '../targets/obstacles';

/** A field that has been found. Its id is that of the control, and the rest names what the agent pointed at. */
export interface Field extends PageElement, FieldFacts {
  /** The element that was named, which may be a label, a wrapper or a part. */
  namedId: number;
  controlRef: string;
  /** It is one part of a larger field, which is set by itself. */
  isAlone?: boolean;
  /** Its popup has appeared together with it, as that of a cell's editor may. */
  cameWithPopup?: boolean;
}

/** How the agent has asked: as `fill` does, as `select` does, as `check` does, or as `fill-form` does. */
export type EntryMode = 'text' | 'option' | 'toggle' | 'any';

/** A value for a field. */
export interface Entry {
  value: string;
  mode: EntryMode;
  /** It is compared exactly, and never shown. */
  isSecret?: boolean;
  /** For a drop-down: an option's value does not count. */
  isLabel?: boolean;
  /** Enter follows, so suggestions are not wanted. */
  isSubmitted?: boolean;
  /** It is what the field showed before a failed attempt. */
  isRestored?: boolean;
  /** Where `value` is a list that is split already. */
  choices?: string[];
  /** In an editor: the words that `value` takes the place of. */
  replaces?: string;
  /** It is a step in setting another field, as a cell's editor or a look-up's search is. */
  isInner?: boolean;
}

/** What came of setting a field. Its words follow the field's name. */
export type Report =
  | { state: 'accepted'; words?: Wording }
  | { state: 'unread'; words: Wording }
  /** With `isInvalid`, the field has the value and the page objects to it. */
  | { state: 'refused'; words: Wording; isInvalid?: boolean };

export const ACCEPTED: Report = { state: 'accepted' };

export function refused(words: Wording): Report {
  return { state: 'refused', words };
}

export function unread(words: Wording): Report {
  return { state: 'unread', words };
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
 * The checkbox that is now in the cell or the box that was named. Its label may tell its state, and
 * then both that label and its selector lead to a neighbour.
 */
async function toggledInPlace(call: TabCall, field: Field): Promise<FieldFacts | undefined> {
  if (field.kind !== 'toggle') return undefined;
  const box = { document: field.document, id: field.namedId };
  const facts = await call.tab.looks.inspector.call(field.frame, 'factsOfField', box);
  return facts?.kind === 'toggle' && facts.isChecked !== field.isChecked ? facts : undefined;
}

async function redrawn(call: TabCall, field: Field): Promise<FieldFacts | undefined> {
  const { inspector } = call.tab.looks;
  const toggled = await toggledInPlace(call, field);
  if (toggled) return toggled;
  const inRecord = await field.findAgain?.(call);
  if (inRecord === 'gone') return undefined;
  if (inRecord) return inspector.call(field.frame, 'factsOfField', idOf(inRecord));
  const [twin, ...others] = await inspector.identify(call.tab.page.locator(field.selector));
  const isOnlyTwin = twin?.document === field.document && !others.length;
  const facts = isOnlyTwin
    ? await inspector.call(field.frame, 'factsOfField', idOf(twin))
    : undefined;
  if (facts && facts.kind !== 'none' && facts.label === field.label) return facts;
  return field.label ? inspector.call(field.frame, 'fieldLabelled', field.label) : undefined;
}

/** The field as it is now. A page may have drawn it anew, have been loaded again, or have left it out. */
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
  const facts = isInSamePlace ? replacement : (own ?? (await redrawn(call, field)));
  if (!facts) return undefined;
  if (facts.kind === 'none') return field.outlivesControl ? field : undefined;
  return {
    ...field,
    // A fact that is undefined does not survive the way from the page.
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
