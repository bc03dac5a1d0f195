/** Editors. They get text as a paste, which none of them indents or completes, but never through the clipboard. */
import { AgentError } from '../../../contract/errors';
import { own, text } from '../../../contract/text';
import type { Field, Held } from '../../model/acting';
import { until } from '../../system/waiting';
import type { TabCall } from '../define';
import {
  controlAt,
  currentControl,
  NOT_READ_BACK,
  shownValue,
  type Control,
  type ReadBack,
  type ReadsBack,
} from './fields';
import { idOf } from './subject';
import { startWriting, type Entry } from './text-fields';

/** Some editors take a paste in a later task. */
const PASTE_PATIENCE_MS = 1_500;

function lettersOf(words: string): string {
  return words.replace(/[\s\u200b\ufeff]/g, '');
}

function withoutEndSpaces(words: string): string {
  return words
    .replace(/\r\n?/g, '\n')
    .replace(/\u00a0/g, ' ')
    .replace(/\n+$/, '');
}

/** The editor's whole text, or as much of it as can be had. */
async function textOf(
  { tab }: TabCall,
  control: Control,
  wanted: string,
): Promise<Held | undefined> {
  const { reader } = tab.sight;
  const drawn = await reader.call(control.frame, 'held', idOf(control));
  if (!drawn || (!drawn.isPartial && (drawn.value === wanted || !control.isCode))) return drawn;

  // It draws only some lines, or draws tabs and long lines in its own way.
  await reader.call(control.frame, 'startWriting', idOf(control));
  await tab.page.keyboard.press('ControlOrMeta+a');
  const copied = await reader.call(control.frame, 'copy');
  await tab.page.keyboard.press('ArrowRight');
  return copied === undefined ? drawn : { value: copied };
}

function verdictOn({ isCode }: Control, { value, isSecret }: Entry, held: Held): ReadBack {
  const [wanted, found] = [value, held.value].map(withoutEndSpaces);
  if (wanted === found) return {};
  if (held.isPartial && lettersOf(found) && lettersOf(wanted).includes(lettersOf(found)))
    return { remark: text`draws only some of its lines, so only those were read back.` };
  if (isSecret) return { problem: text`does not hold what was typed.` };

  const [wantedLines, foundLines] = [wanted, found].map((words) => words.split('\n'));
  const differing = wantedLines.findIndex((line, index) => line !== foundLines[index]);
  const index = differing < 0 ? wantedLines.length : differing;
  const where = wantedLines.length + foundLines.length > 2 ? text` in line ${index + 1}` : text``;
  const holds = text`holds ${shownValue(foundLines[index] ?? '')}${where}, not ${shownValue(wantedLines[index] ?? '')}.`;
  const isOnlySpacing = !isCode && lettersOf(wanted) === lettersOf(found);
  return isOnlySpacing
    ? { remark: text`has changed the spacing: it ${holds}` }
    : { problem: holds };
}

async function write({ tab }: TabCall, control: Control, value: string): Promise<void> {
  const { keyboard } = tab.page;
  if (!value) await keyboard.press('Backspace');
  // A rich editor might turn a pasted line into a link or an attachment.
  else if (!control.isCode && !value.includes('\n')) await keyboard.insertText(value);
  else await tab.sight.reader.call(control.frame, 'paste', value.replace(/\r\n?/g, '\n'));
}

export async function setEditor(call: TabCall, control: Control, entry: Entry): Promise<ReadsBack> {
  const { tab, signal } = call;
  const { isEmpty } = await startWriting(call, control);
  // Only the editor knows the lines that it has not drawn. In a rich one, this key may reach beyond it.
  if (control.isCode) await tab.page.keyboard.press('ControlOrMeta+a');
  if (entry.value || control.isCode || !isEmpty) await write(call, control, entry.value);

  return async () => {
    let verdict: ReadBack = {};
    const isRight = async (): Promise<boolean> => {
      const now = await currentControl(call, control);
      const held = now && (await textOf(call, now, entry.value));
      verdict = held ? verdictOn(control, entry, held) : NOT_READ_BACK;
      return !verdict.problem;
    };
    if (!(await isRight()))
      await until(isRight, { timeoutMs: PASTE_PATIENCE_MS, intervalMs: 200, signal });
    return verdict;
  };
}

export function partRefusal(editorRef: string): AgentError {
  return new AgentError(
    text`That is only a part of an editor's text, which cannot be filled alone. Nothing was changed.`,
    text`Give the whole new text: playwright-cli fill ${own(editorRef)} '<text>'`,
  );
}

/** Replaces one line or block, and makes sure that the rest is as it was. */
export async function setEditorPart(
  call: TabCall,
  part: Control,
  entry: Entry,
): Promise<ReadsBack> {
  const { ref, takesParts } = part.editor as NonNullable<Field['editor']>;
  if (!takesParts) throw partRefusal(ref);
  const editor = await controlAt(call, { selector: ref });
  const { rest: [before, after] = ['', ''] } = await startWriting(call, part);
  await write(call, part, entry.value);

  return async () => {
    const letters = await call.tab.sight.reader.call(editor.frame, 'textContent', idOf(editor));
    if (letters === undefined || lettersOf(letters) === lettersOf(before + entry.value + after))
      return {};
    return {
      problem: text`was not replaced as asked. Check the editor: playwright-cli read ${own(ref)}`,
    };
  };
}
