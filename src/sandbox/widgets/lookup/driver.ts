/** A field whose value is a record that is picked in a dialog. */

import { AgentError, Failure } from '../../../shared/text/errors';
import { joined, quoted, text, type Wording } from '../../../shared/text/text';
import type { Editing } from '../../actions/fields/editing';
import { ACCEPTED, refused, type Report, shownValue } from '../../actions/fields/field';
import { areSameWords, withoutCode } from '../../actions/fields/values/choose-option';
import { clickOn } from '../../actions/pointer/click';
import { elementOf } from '../../actions/targets/element';
import { ancestorsOf, flatten, type PageNode } from '../../snapshot/tree';
import { CHOOSING, type Driver, type SetInner, statePerAttempt } from '../driver';
import { askPage, buttonAmong, type Dialog, inDialog, type Opened, watchForDialog } from './dialog';
import { watchOf } from './hand-over';
import { cellNamed, isMadeOfCells, isNamedBy, type Offer, offersAmong, PICKS } from './offers';
import { RecordSearch } from './search';

const OPENING_MS = 1_500;
const MAX_LISTED = 10;
const CONFIRMS =
  /^(ok|confirm|select|choose|apply|done|(确定|确认|確定|確認)(选择)?|选择|選擇|选定|完成)$/i;

const resultOf = statePerAttempt<{ picked?: Offer; others: Offer[]; miss?: Wording }>(() => ({
  others: [],
}));

function listed(offers: Offer[]): Wording {
  const shown = offers.slice(0, MAX_LISTED).map(({ label }) => quoted(label, { maxChars: 100 }));
  if (offers.length > MAX_LISTED) shown.push(text`…`);
  return shown.length ? joined(shown, ', ') : text`none`;
}

async function openByButton(editing: Editing): Promise<Opened | undefined> {
  const { call, field } = editing;
  const opener = await askPage(call, field, 'opener');
  if (!opener || field.isDisabled) return undefined;
  const openedSince = await watchForDialog(call, field.frame);
  const button = await elementOf(call, { selector: opener.ref });
  await clickOn(call, button);
  await editing.settle();
  const opened = await openedSince(OPENING_MS);
  if (opened) editing.code.push(`await page.${button.code}.click();`);
  return opened;
}

function wordsToPress(offer: Offer, wanted: string): PageNode {
  const { node } = cellNamed(offer, wanted) ?? offer.cells[0];
  const link = flatten([node]).find(({ role }) => role === 'link');
  return link ?? [node, ...ancestorsOf(node)].find(({ ref }) => ref) ?? offer.parts[0];
}

function toggleOf({ parts }: Offer): PageNode | undefined {
  return flatten(parts).findLast(({ role, ref }) => ref && /^(radio|checkbox)$/.test(role));
}

function confirmOutsideRecords(nodes: PageNode[], offers: Offer[]): PageNode | undefined {
  const inRecords = new Set(flatten(offers.flatMap(({ parts }) => parts)).map(({ ref }) => ref));
  const outside = nodes.filter(({ ref }) => !inRecords.has(ref));
  return buttonAmong(outside, CONFIRMS);
}

/** Selects the record as a person would, and confirms. */
async function pick(dialog: Dialog, offer: Offer, wanted: string): Promise<void> {
  const toggle = toggleOf(offer);
  const button = buttonAmong(flatten(offer.parts), PICKS);
  if (button || !toggle?.checked)
    await dialog.press(button ?? toggle ?? wordsToPress(offer, wanted));
  if (!(await dialog.isOpen())) return;

  const nodes = await dialog.nodes().catch((): PageNode[] => []);
  const offers = offersAmong(nodes);
  // If each record has its own button, those must not be mistaken for the confirm button.
  const confirm = button ? confirmOutsideRecords(nodes, offers) : buttonAmong(nodes, CONFIRMS);
  const again = offers.find((each) => isNamedBy(each, wanted));
  if (!confirm) {
    if (again && !(await dialog.closesWithin())) await dialog.press(wordsToPress(again, wanted), 2);
    return;
  }
  // A multi-select dialog opens with the field's earlier records ticked.
  for (const other of offers.filter((each) => each !== again).map(toggleOf))
    if (other?.role === 'checkbox' && other.checked) await dialog.press(other);
  await dialog.press(confirm).catch(async (error: unknown) => {
    // The first press may have been enough, and the dialog was only fading.
    if (error instanceof Failure || !(await dialog.closesWithin())) throw error;
  });
}

/** Resolves to the reason if nothing was picked. */
async function searchAndPick(
  editing: Editing,
  dialog: Dialog,
  setInner: SetInner,
): Promise<Wording | undefined> {
  const { value } = editing.entry;
  const search = new RecordSearch(dialog, value.trim(), setInner);
  const matches = await search.find();
  // Some dialogs pick a single result automatically.
  if (!(await dialog.isOpen())) return undefined;
  if (!matches.length)
    return text`has no record ${quoted(value)}. Its dialog offered: ${listed(search.offered)}.`;
  if (matches.length > 1)
    return text`has ${matches.length} records that match ${quoted(value)}: ${listed(matches)}. Give a value that only one has, such as its code.`;
  const [picked] = matches;
  const others = search.offered.filter(({ label }) => label !== picked.label);
  Object.assign(resultOf(editing), { picked, others });
  await pick(dialog, picked, value.trim());
  if (await dialog.closesWithin()) return undefined;
  return text`was not set, since its dialog stayed open after ${quoted(picked.label)} was picked.`;
}

async function lookUp(editing: Editing, setInner: SetInner): Promise<boolean> {
  const { call } = editing;
  if (watchOf(editing).opened) editing.code.push(`await page.${editing.field.code}.click();`);
  const opened = watchOf(editing).opened ?? (await openByButton(editing));
  if (!opened) {
    editing.kind = 'text';
    return false;
  }
  watchOf(editing).opened = opened;
  resultOf(editing).miss = await inDialog(call, opened, async (dialog) => {
    const miss = await searchAndPick(editing, dialog, setInner).catch(async (error: unknown) => {
      if (!(error instanceof AgentError) || dialog.call.tab.hasModal) throw error;
      if (!(error instanceof Failure)) return text`was not given a record. ${error.text}`;
      await dialog.cancel();
      throw error;
    });
    editing.code.push(...dialog.code);
    if (!miss || (await dialog.cancel())) return miss;
    return text`${miss} The dialog could not be closed, and is still open.`;
  });
  if ('popup' in opened) await call.tab.page.bringToFront();
  editing.isSettled = false;
  return true;
}

function showsValue({ field, entry }: Editing): boolean {
  const [shown = ''] = field.values;
  const isSame = [shown, withoutCode(shown)].some((words) => areSameWords(words, entry.value));
  return isSame && field.values.length === 1;
}

function judge(editing: Editing): Report {
  const { field, entry } = editing;
  const { picked, others, miss } = resultOf(editing);
  const asText = text` If it takes plain text too, use \`fill\`.`;
  if (miss) return refused(text`${miss}${field.takesText && !picked ? asText : text``}`);
  if (showsValue(editing)) return ACCEPTED;
  const shown = field.values.join(', ');
  // The field may show another column of the record, such as the name for a code.
  const isOwnCell = picked && cellNamed(picked, shown);
  const isUnique = !others.some((other) => cellNamed(other, shown));
  const hasChanged = shown !== editing.before.values.join(', ');
  if (picked && ((isOwnCell && (isUnique || hasChanged)) || isMadeOfCells(shown, picked)))
    return { state: 'accepted', words: text`shows it as ${shownValue(shown)}.` };
  return refused(text`shows ${shownValue(shown)} after its dialog, not ${quoted(entry.value)}.`);
}

export const lookupDriver: Driver = {
  takes: CHOOSING,
  handOver(editing) {
    const { field, entry } = editing;
    if (watchOf(editing).opened) return undefined;
    const isTyped = entry.mode === 'text' && field.takesText;
    return isTyped || entry.isSecret || !entry.value.trim() ? 'text' : undefined;
  },
  // Text in an input may have been typed and never picked.
  isRight: (editing) => !editing.field.takesText && showsValue(editing),
  strategies: () => [lookUp],
  judge,
  entryFor: ({ values }) => ({ value: values.join(', ') }),
};
