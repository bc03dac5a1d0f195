/** Editors. They get text as a paste, which none of them indents or completes, but never through the clipboard. */
import { AgentError } from '../../../shared/text/errors';
import { own, text } from '../../../shared/text/text';
import type { FieldFacts, FieldContent } from '../../in-page/protocol/acting';
import { until } from '../../system/waiting';
import type { TabCall } from '../call';
import { idOf } from '../targets/element';
import {
  type Field,
  fieldAt,
  currentField,
  type Entry,
  NOT_READ_BACK,
  type ReadBack,
  type ReadsBack,
  shownValue,
} from './field';
import { startWriting } from './text';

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
  field: Field,
  wanted: string,
): Promise<FieldContent | undefined> {
  const { inspector } = tab.looks;
  const drawn = await inspector.call(field.frame, 'fieldContent', idOf(field));
  if (!drawn || (!drawn.isPartial && (drawn.value === wanted || !field.isCode))) return drawn;

  // It draws only some lines, or draws tabs and long lines in its own way.
  await inspector.call(field.frame, 'startWriting', idOf(field));
  await tab.page.keyboard.press('ControlOrMeta+a');
  const copied = await inspector.call(field.frame, 'copy');
  await tab.page.keyboard.press('ArrowRight');
  return copied === undefined ? drawn : { value: copied };
}

function verdictOn({ isCode }: Field, { value, isSecret }: Entry, held: FieldContent): ReadBack {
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

async function write({ tab }: TabCall, field: Field, value: string): Promise<void> {
  const { keyboard } = tab.page;
  if (!value) await keyboard.press('Backspace');
  // A rich editor might turn a pasted line into a link or an attachment.
  else if (!field.isCode && !value.includes('\n')) await keyboard.insertText(value);
  else await tab.looks.inspector.call(field.frame, 'paste', value.replace(/\r\n?/g, '\n'));
}

export async function setEditor(call: TabCall, field: Field, entry: Entry): Promise<ReadsBack> {
  const { tab, signal } = call;
  const { isEmpty } = await startWriting(call, field);
  // Only the editor knows the lines that it has not drawn. In a rich one, this key may reach beyond it.
  if (field.isCode) await tab.page.keyboard.press('ControlOrMeta+a');
  if (entry.value || field.isCode || !isEmpty) await write(call, field, entry.value);

  return async () => {
    let verdict: ReadBack = {};
    const isRight = async (): Promise<boolean> => {
      const now = await currentField(call, field);
      const held = now && (await textOf(call, now, entry.value));
      verdict = held ? verdictOn(field, entry, held) : NOT_READ_BACK;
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
export async function setEditorPart(call: TabCall, part: Field, entry: Entry): Promise<ReadsBack> {
  const { ref, takesParts } = part.editor as NonNullable<FieldFacts['editor']>;
  if (!takesParts) throw partRefusal(ref);
  const editor = await fieldAt(call, { selector: ref });
  const { rest: [before, after] = ['', ''] } = await startWriting(call, part);
  await write(call, part, entry.value);

  return async () => {
    const letters = await call.tab.looks.inspector.call(editor.frame, 'textContent', idOf(editor));
    if (letters === undefined || lettersOf(letters) === lettersOf(before + entry.value + after))
      return {};
    return {
      problem: text`was not replaced as asked. Check the editor: playwright-cli read ${own(ref)}`,
    };
  };
}
