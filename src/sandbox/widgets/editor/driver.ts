/**
 * Sets rich-text and code editors. Code and multi-line text go in as a simulated paste, which
 * avoids auto-indent and completion, and leaves the clipboard alone.
 */

import { AgentError } from '../../../shared/text/errors';
import { own, text } from '../../../shared/text/text';
import { fold } from '../../in-page/protocol/words';
import { until } from '../../system/waiting';
import { Editing } from '../../actions/fields/editing';
import {
  type Entry,
  type Field,
  ACCEPTED,
  refused,
  type Report,
  shownValue,
  unread,
} from '../../actions/fields/field';
import { type Driver, TYPING } from '../driver';

/** Some editors apply a paste asynchronously. */
const PASTE_TIMEOUT_MS = 1_500;

interface EditorText {
  value: string;
  isPartial?: boolean;
}

export function withoutWhitespace(words: string): string {
  return words.replace(/[\s\u200b\ufeff]/g, '');
}

function normalised(words: string): string {
  return words
    .replace(/\r\n?/g, '\n')
    .replace(/\u00a0/g, ' ')
    .replace(/\n+$/, '');
}

/** The editor's whole text, or as much of it as can be read. */
export async function textOf(editing: Editing, expected?: string): Promise<EditorText> {
  const { field, call } = editing;
  const drawn = { value: field.values[0], isPartial: field.isPartial };
  if (!drawn.isPartial && (drawn.value === expected || !field.isCode)) return drawn;

  // The editor renders only some lines, or changes tabs and long lines, so read it by copying.
  await editing.startWriting();
  await call.tab.page.keyboard.press('ControlOrMeta+a');
  const copied = await editing.ask('copy');
  await call.tab.page.keyboard.press('ArrowRight');
  editing.isSettled = false;
  return copied === undefined ? drawn : { value: copied };
}

function compare({ value, isSecret }: Entry, actual: EditorText): Report {
  const [wanted, found] = [value, actual.value].map(normalised);
  if (wanted === found) return ACCEPTED;
  if (
    actual.isPartial &&
    withoutWhitespace(found) &&
    withoutWhitespace(wanted).includes(withoutWhitespace(found))
  )
    return unread(text`draws only some of its lines, so only those were read back.`);
  if (isSecret) return refused(text`did not keep what was typed.`);

  const [wantedLines, foundLines] = [wanted, found].map((words) => words.split('\n'));
  const differing = wantedLines.findIndex((line, index) => line !== foundLines[index]);
  const index = differing < 0 ? wantedLines.length : differing;
  const where = wantedLines.length + foundLines.length > 2 ? text` in line ${index + 1}` : text``;
  return refused(
    text`kept ${shownValue(foundLines[index] ?? '')}${where}, not ${shownValue(wantedLines[index] ?? '')}.`,
  );
}

async function selectAll(editing: Editing): Promise<{ isEmpty: boolean }> {
  const { field, call } = editing;
  requireWholeTarget(field);
  const started = await editing.startWriting();
  // Only the editor's own select-all covers unrendered lines. In a rich-text editor it may select
  // too much.
  if (field.isCode) await call.tab.page.keyboard.press('ControlOrMeta+a');
  return started;
}

/** Types over the selection. */
export async function write(
  editing: Editing,
  { value = editing.entry.value, pastes = false } = {},
): Promise<void> {
  const { keyboard } = editing.call.tab.page;
  if (!value) await keyboard.press('Backspace');
  // A rich editor might turn a pasted line into a link or an attachment.
  else if (!pastes && !editing.field.isCode && !value.includes('\n'))
    await keyboard.insertText(value);
  else await editing.ask('paste', value.replace(/\r\n?/g, '\n'));
}

async function replaceAll(editing: Editing): Promise<void> {
  const { isEmpty } = await selectAll(editing);
  if (editing.entry.value || editing.field.isCode || !isEmpty) await write(editing);
}

/** For an editor that auto-completes typed text. */
async function pasteOneLine(editing: Editing): Promise<boolean | void> {
  if (editing.field.isCode || !/^[^\n]+$/.test(editing.entry.value)) return false;
  await selectAll(editing);
  await write(editing, { pastes: true });
}

/** For an editor that trims pasted text. Never presses Enter, which sends the message in a chat. */
async function insertAsText(editing: Editing): Promise<boolean | void> {
  const { entry, field, call } = editing;
  if (!entry.value.includes('\n') && !field.isCode) return false;
  await selectAll(editing);
  await call.tab.page.keyboard.insertText(entry.value.replace(/\r\n?/g, '\n'));
}

export const editorDriver: Driver = {
  takes: TYPING,
  takesSecrets: true,
  hidesContent: true,
  isSentAsTyped: () => true,
  isRight: ({ field, entry }) =>
    !field.isPartial && !field.isCode && field.values[0] === entry.value && entry.value !== '',
  strategies: () => [replaceAll, pasteOneLine, insertAsText],
  async judge(editing) {
    const { entry, call } = editing;
    let report = compare(entry, await textOf(editing, entry.value));
    const isTaken = async (): Promise<boolean> => {
      if (await editing.reread()) report = compare(entry, await textOf(editing, entry.value));
      return report.state !== 'refused';
    };
    if (report.state === 'refused')
      await until(isTaken, { timeoutMs: PASTE_TIMEOUT_MS, intervalMs: 200, signal: call.signal });
    return report;
  },
};

export function partRefusal(editorRef: string): AgentError {
  return new AgentError(
    text`That is only a part of an editor's text, which cannot be filled alone. Nothing was changed.`,
    text`Give the whole new text: playwright-cli fill ${own(editorRef)} '<text>'`,
  );
}

/**
 * Throws if the target's words match just one line of many, so that the rest is not overwritten.
 */
export function requireWholeTarget({ words, values: [shown = ''], editor, ref }: Field): void {
  const lineCount = shown.split('\n').filter((line) => line.trim()).length;
  if (words !== undefined && lineCount > 1 && fold(shown).length > words.length)
    throw partRefusal(editor?.ref ?? ref);
}
