/**
 * Reads an action's context, for the approval card of any write that it triggers. This happens before
 * the action, since a page cannot be read while its form is held, and may remove the row as it sends.
 */
import { isEqual } from 'es-toolkit';
import type { Frame } from 'playwright-core';
import type { Cause, FieldChange, WatchedField } from '../../browser/network/changed-fields';
import type { Tab } from '../../browser/tabs/tab';
import type { FieldFacts } from '../../in-page/protocol/fields';
import type { ElementId } from '../../in-page/protocol/reading';
import { type ActionScene, NO_SCENE } from '../../in-page/protocol/write-scene';
import { keyOf } from '../../snapshot/tree';
import { deadlineMs } from '../../system/deadlines';
import { valueOr } from '../../system/waiting';
import type { TabCall } from '../call';
import { focusedField, idOf } from '../targets/element';

type Located = ElementId & { frame: Frame };

/** What an action is aimed at, and whether it may change a field without `setField`. */
export interface Aim {
  at: 'target' | 'focus' | 'nothing';
  mayChangeField: boolean;
}

/** The reverse of `keyOf`. */
function elementWithKey(key: string): ElementId {
  const colon = key.lastIndexOf(':');
  return { document: key.slice(0, colon), id: Number(key.slice(colon + 1)) };
}

function canBeRead(tab: Tab): boolean {
  return !tab.closed && !tab.hasModal && !tab.network.navigatingTo;
}

async function factsAt(
  tab: Tab,
  frame: Frame,
  element: ElementId,
): Promise<FieldFacts | undefined> {
  const facts = await tab.looks.inspector.call(frame, 'factsOfField', idOf(element));
  return facts?.kind === 'none' ? undefined : facts;
}

async function noteIfChanged(tab: Tab, watched: WatchedField): Promise<void> {
  const { frame, element, before, isPicking } = watched;
  const facts = await factsAt(tab, frame, element);
  if (!facts || (isEqual(facts.values, before) && !isPicking)) return;
  watched.actionsLeft = 0;
  watched.before = facts.values;
  watched.isPicking = false;
  tab.sent.changes.note({
    key: keyOf(facts),
    frame,
    label: facts.label,
    name: facts.nameInForm,
    group: keyOf({ document: facts.document, id: facts.formId }),
    value: facts.values.join(', '),
    before,
    after: facts.values,
    isTyped: facts.takesText && !facts.isCombobox && !isPicking,
    isSecret: facts.type === 'password',
    setAt: Date.now(),
  });
}

async function addScene(tab: Tab, change: FieldChange): Promise<void> {
  const { frame, key, after } = change;
  change.hasScene = true;
  const facts = await factsAt(tab, frame, elementWithKey(key));
  if (!facts) return;
  const field = { control: idOf(facts), root: idOf(facts.root), shown: after };
  const { row, formValues } = await tab.looks.inspector.call(frame, 'sceneOfField', field);
  change.row = row;
  change.isToggle = facts.kind === 'toggle';
  // If the field has changed since, these values belong to another choice than the agent's.
  if (isEqual(facts.values, after)) change.formValues = formValues;
}

/** Reads the changed fields again. Gives up silently on a page that does not respond. */
export async function readChanges(tab: Tab, timeoutMs: number): Promise<void> {
  if (!canBeRead(tab)) return;
  const { changes } = tab.sent;
  const read = async (): Promise<void> => {
    // Go in order, since a later entry for the same field replaces an earlier one.
    for (const watched of changes.watched) await noteIfChanged(tab, watched).catch(() => undefined);
    const unread = changes.all.filter(({ hasScene }) => !hasScene);
    await Promise.allSettled(unread.map((change) => addScene(tab, change)));
  };
  await valueOr(undefined, timeoutMs, read());
}

async function locate({ tab, stock, targets }: TabCall, { at }: Aim): Promise<Located | undefined> {
  if (at !== 'target') return at === 'focus' ? focusedField(tab) : undefined;
  const { locator } = await stock.locateUnchecked(targets[0].selector);
  return tab.looks.identify(locator);
}

async function fieldToWatch(
  tab: Tab,
  { frame, ...element }: Located,
): Promise<WatchedField | undefined> {
  const facts = await factsAt(tab, frame, element);
  if (!facts || facts.isSearch || /^search(box)?$/.test(facts.type)) return undefined;
  // A button may be inside a container that only looks like a field, such as a toolbar.
  const isOwnField = facts.id === element.id || facts.label || facts.kind === 'toggle';
  if (!isOwnField) return undefined;
  const opensList = facts.isCombobox || /^(choice|date)$/.test(facts.kind);
  return { frame, element: idOf(facts), before: facts.values, actionsLeft: opensList ? 2 : 1 };
}

async function readScene(call: TabCall, aim: Aim): Promise<ActionScene> {
  const { tab } = call;
  const { changes } = tab.sent;
  // The action itself reports a bad target.
  const control = await locate(call, aim).catch(() => undefined);
  const frame = control?.frame ?? tab.page.mainFrame();
  const scene = await tab.looks.inspector.call(frame, 'sceneOfAction', control && idOf(control));
  if (!control || !aim.mayChangeField) return scene;
  // A suggestion fills in the field that has the focus.
  const isPicking = scene.isInList && aim.at === 'target';
  const field = isPicking ? await focusedField(tab) : control;
  const watched = field && (await fieldToWatch(tab, field));
  if (watched) changes.watched.push({ ...watched, isPicking });
  return scene;
}

function openerOf(previous: Cause | undefined): Cause | undefined {
  return previous?.earlier ?? previous;
}

/** Call it just before an action. */
export async function noteCause(call: TabCall, aim: Aim): Promise<void> {
  const { tab } = call;
  const { changes } = tab.sent;
  const timeoutMs = deadlineMs('LOOK');
  await readChanges(tab, timeoutMs);
  for (const watched of changes.watched) watched.actionsLeft -= 1;
  changes.watched = aim.mayChangeField
    ? changes.watched.filter(({ actionsLeft }) => actionsLeft > 0)
    : [];

  const previous = changes.latestCause;
  const question = tab.state.modals.map(({ description }) => description).join(' ');
  const scene = canBeRead(tab)
    ? await valueOr(NO_SCENE, timeoutMs, readScene(call, aim))
    : { ...NO_SCENE, formCharsets: previous?.formCharsets ?? [], beside: question };
  const hasOpener = scene.isInPopup || tab.hasModal;
  changes.latestCause = {
    ...scene,
    action: tab.lastAction,
    earlier: hasOpener ? openerOf(previous) : undefined,
  };
}
