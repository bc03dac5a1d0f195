/**
 * Sets a field of any kind: reads it, writes as a person would, leaves it, reads it again and
 * compares. `fill`, `select`, `check`, `uncheck` and `fill-form` all come here.
 */

import { isEqual } from 'es-toolkit';
import { AgentError, Failure } from '../../../shared/text/errors';
import { quoted, text, Wording } from '../../../shared/text/text';
import type { FieldKind } from '../../in-page/protocol/fields';
import { keyOf } from '../../snapshot/tree';
import type { StockOutcome } from '../../stock/runtime/tools';
import { holdChangeOf, isAboutApproval } from '../approval';
import type { ActionOutcome, TabCall } from '../call';
import { Editing, type Way } from './editing';
import {
  type Entry,
  type Field,
  HELD,
  refused,
  type Report,
  shownValue,
  unread,
  withReport,
} from './field';
import { kindOf, partMeant } from './kind-of';
import { clearSearch } from './kinds/choice';
import { wholeAround } from './kinds/editors';
import { asDropZone } from './kinds/file';
import { keepSearching, TEXT } from './kinds/text';

const TYPED_KINDS: FieldKind[] = ['text', 'picker', 'segments', 'editor'];
const GONE = unread(text`left the page as it was set, so it could not be read back.`);

/** A field that has been set, or has refused. */
export interface Attempt {
  editing: Editing;
  report: Report;
}

/** Each way is tried once, until the field holds the value. What it shows then may tell more of its kind. */
async function write(editing: Editing): Promise<Report> {
  const tried = new Set<Way>();
  let report: Report | undefined;
  for (;;) {
    const kind = kindOf(editing);
    const way = kind.ways(editing).find((each) => !tried.has(each));
    if (!way) return report ?? refused(editing.miss ?? text`did not take the value.`);
    tried.add(way);
    editing.hasWritten = true;
    if ((await way(editing)) === false) continue;
    if (!editing.isSettled) await editing.settle();
    if (kind.isLeft && !editing.call.tab.network.navigatingTo) await editing.leave();
    report = await readBack(editing);
    if (report.state !== 'refused' || editing.hasReloaded) return report;
    editing.isSettled = false;
  }
}

/** Reads the field afresh, and compares. */
export async function readBack(editing: Editing): Promise<Report> {
  if (!(await editing.reread())) return GONE;
  const { field, before } = editing;
  const report = await kindOf(editing).judge(editing);
  if (editing.hasReloaded && report.state === 'refused') {
    // A page that answers a search or a message starts with an empty field again.
    return field.takesText && !field.values.some(Boolean)
      ? GONE
      : refused(text`${report.words} The page was loaded again meanwhile.`);
  }
  if (!field.problem || (field.problem === before.problem && report.state !== 'refused'))
    return report;
  const complaint = text`The page says: ${quoted(field.problem, { maxChars: 200 })}`;
  return {
    state: report.state,
    words: text`${report.words ?? text`holds the value.`} ${complaint}`,
  };
}

function isAsBefore({ field, before }: Editing): boolean {
  return isEqual(field.values.filter(Boolean), before.values.filter(Boolean));
}

/** Resolves to a sentence on what the field holds after a failure. */
async function putBack(editing: Editing): Promise<Wording> {
  const { call, before, entry } = editing;
  const kind = kindOf(editing);
  if (kind.isLeft) await editing.leave();
  if (!(await editing.reread()) || editing.hasReloaded) return text``;
  if (editing.field.typed) await clearSearch(editing);
  if (isAsBefore(editing)) return text` It is as it was.`;

  const earlier = kind.entryFor?.(before);
  if (earlier) {
    const manner = kind === TEXT ? 'text' : 'any';
    const undoing = new Editing(call, editing.field, {
      ...earlier,
      manner,
      isLabel: true,
      isSubmitted: true,
      isSecret: entry.isSecret,
    });
    await write(undoing).catch(ifRefusal(() => undoing.leave()));
    await editing.reread();
  }
  if (isAsBefore(editing)) return text` It was put back as it was.`;
  const isHidden = entry.isSecret || before.type === 'password' || before.kind.startsWith('editor');
  return isHidden
    ? text` It was not put back.`
    : text` It now holds ${shownValue(editing.field.values)}.`;
}

/** Handles what the page or the value is to blame for, and lets any other error pass. */
function ifRefusal<T>(handle: (error: AgentError) => Promise<T>): (error: unknown) => Promise<T> {
  return (error) =>
    error instanceof AgentError && !(error instanceof Failure)
      ? handle(error)
      : Promise.reject(error);
}

async function fail(editing: Editing, words: Wording): Promise<Report> {
  editing.isSettled = false;
  return refused(text`${words}${await putBack(editing)}`);
}

/** So that the next write can be checked for its value. */
function noteSetField({ call, field, before, entry, picked }: Editing): void {
  if (field.isSearch || /^search(box)?$/.test(field.type)) return;
  call.tab.sent.noteField({
    key: keyOf(field),
    frame: field.frame,
    label: field.label,
    name: field.nameInForm,
    group: keyOf({ document: field.document, id: field.formId }),
    value: entry.value,
    before: before.values,
    after: field.values,
    isTyped: TYPED_KINDS.includes(field.kind) && !field.isCombobox && !picked.size,
    isSecret: entry.isSecret === true || call.browser.typed.isPassword(entry.value),
    setAt: Date.now(),
  });
}

export async function setField(call: TabCall, given: Field, entry: Entry): Promise<Attempt> {
  if (given.editor && !given.editor.takesParts)
    return setField(call, ...(await wholeAround(call, given, entry)));

  const field = await partMeant(call, asDropZone(call, given, entry), entry);
  if (field.type === 'password') call.browser.typed.notePassword(entry.value);
  const touched = call.touched.findLast(({ id }) => id === given.namedId);
  const facts = {
    id: field.id,
    value: entry.value,
    isPassword: field.type === 'password',
    isSecret: entry.isSecret === true,
  };
  if (touched) Object.assign(touched, { name: field.label || touched.name, field: facts });
  const editing = new Editing(call, field, entry);
  if (kindOf(editing).isRight(editing)) {
    await editing.returnFocus();
    noteSetField(editing);
    return { editing, report: HELD };
  }
  // These ask once they know what they will press.
  if (field.kind !== 'select' && field.kind !== 'toggle' && field.kind !== 'group')
    await holdChangeOf(call, field);
  let report: Report;
  try {
    report = await write(editing);
  } catch (error) {
    if (call.tab.hasModal || !(error instanceof AgentError)) throw error;
    if (isAboutApproval(error)) await putBack(editing);
    if (error instanceof Failure || !editing.hasShownPopup) throw error;
    throw new AgentError(text`${error.text}${await putBack(editing)}`);
  }
  if (report.state === 'refused')
    report = (await keepSearching(editing)) ?? (await fail(editing, report.words));
  else if (report !== GONE) report = (await keepSearching(editing, report)) ?? report;
  if (report !== GONE && !editing.hasReloaded) await editing.returnFocus();
  if (report.state === 'held') noteSetField(editing);
  return { editing, report };
}

/** The outcome of a verb that sets one field. There is no attempt when a dialog has cut it short. */
export function outcomeOf(narrated: StockOutcome, attempt: Attempt | undefined): ActionOutcome {
  if (!attempt) return narrated;
  const { editing, report } = attempt;
  return { ...withReport(narrated, editing.before, report), isSettled: editing.isSettled };
}
