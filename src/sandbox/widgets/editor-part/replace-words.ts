/** `fill --replace`: changes some words of an editor or a text, and keeps the rest. */

import { AgentError } from '../../../shared/text/errors';
import { own, quoted, text } from '../../../shared/text/text';
import { holdChangeOf } from '../../actions/approval';
import type { TabCall } from '../../actions/call';
import { Editing } from '../../actions/fields/editing';
import {
  type Entry,
  type Field,
  fieldAt,
  ACCEPTED,
  refused,
  type Report,
} from '../../actions/fields/field';
import { occurrencesOf } from '../../in-page/protocol/occurrences';
import { named } from '../../snapshot/naming';
import { pageCaller, statePerAttempt } from '../driver';
import { textOf, write } from '../editor/driver';
import type { WordActions, WordQueries } from './protocol';

const query = pageCaller<WordQueries>('editor-part');
const act = pageCaller<WordActions>('editor-part', 'widgetAction');
const stateOf = statePerAttempt(() => ({ wholeText: '' }));

function countRefusal(field: Field, words: string, count: number): AgentError {
  const wanted = quoted(words, { maxChars: 200 });
  return count
    ? new AgentError(
        text`${named(field)} has ${wanted} ${count} times. Nothing was changed.`,
        text`Add some of the words beside it, to both the old and the new text.`,
      )
    : new AgentError(
        text`${named(field)} does not have ${wanted}. Nothing was changed.`,
        text`To see its text, run: playwright-cli read ${own(field.ref)}`,
      );
}

/** For a field without formatting: its whole text, with the words replaced. */
async function wholeTextWith(editing: Editing, words: string): Promise<string> {
  const { call, field, entry } = editing;
  const isWholeEditor = field.isEditor && !field.editor;
  if (isWholeEditor) await holdChangeOf(call, field);
  const { value, isPartial } = isWholeEditor
    ? await textOf(editing)
    : { value: field.values[0], isPartial: false };
  if (isPartial) throw partialRefusal(field);
  const spans = occurrencesOf(words, value);
  if (spans.length !== 1) throw countRefusal(field, words, spans.length);
  return value.slice(0, spans[0].start) + entry.value + value.slice(spans[0].end);
}

function partialRefusal(field: Field): AgentError {
  return new AgentError(
    text`${named(field)} draws only some of its text, so the words may occur more than once. Nothing was changed.`,
    text`Name the paragraph that has them as the target.`,
  );
}

/** Returns the field and the entry to set so that `words` become the value of `entry`. */
export async function replacementIn(
  call: TabCall,
  field: Field,
  entry: Entry,
  words: string,
): Promise<[Field, Entry]> {
  const isPlainText = field.hasTextValue && field.values.length === 1 && field.type !== 'password';
  if (!isPlainText && !field.isEditor)
    throw new AgentError(
      text`${named(field)} is no editor or plain text, so --replace cannot change a part of it.`,
      text`Give the whole value: playwright-cli fill ${own(field.ref)} '<value>'`,
    );
  const editing = new Editing(call, field, entry);
  // With --replace, a target that matched some of the text means the whole field.
  const whole = { ...field, words: undefined };
  const isDrawnCode = field.isCode && field.isPartial;
  const found =
    isPlainText || isDrawnCode ? undefined : await query(editing, 'findWords', field, words);
  if (!found) return [whole, { ...entry, value: await wholeTextWith(editing, words) }];

  if (field.isPartial) throw partialRefusal(field);
  if (found.count !== 1) throw countRefusal(field, words, found.count);
  if (found.isLocked)
    throw new AgentError(
      text`Those words are in a block of ${named(field)} that takes no typing. Nothing was changed.`,
    );
  return [
    { ...whole, kind: 'editor-part' },
    { ...entry, replaces: words },
  ];
}

/** Selects the words in editable content, and types over them. */
export async function typeOverWords(editing: Editing): Promise<void> {
  const { call, field, entry } = editing;
  const replacement = { words: entry.replaces ?? '', replacement: entry.value };
  await editing.startWriting();
  // An editor sets its own selection shortly after getting the focus, and is as slow to notice
  // ours.
  await editing.settle();
  const selected = await act(editing, 'selectWords', field, replacement);
  await editing.settle();
  if (!selected || !(await query(editing, 'isSelected', field, replacement)))
    throw new AgentError(
      text`${named(field)} did not let those words be selected. Nothing was changed.`,
    );
  await write(editing, { value: selected.inserted });
  editing.isSettled = false;
  stateOf(editing).wholeText = selected.wholeText;
  // The editor may re-render the part, so read back the whole editor.
  if (field.editor) editing.field = await fieldAt(call, { selector: field.editor.ref });
}

function comparable(words: string): string {
  return words
    .replace(/[\u200b\ufeff]/g, '')
    .replace(/\s+/g, ' ')
    .trim();
}

export async function judgeWords(editing: Editing): Promise<Report> {
  const { field } = editing;
  const now = (await query(editing, 'wholeText', field)) ?? '';
  if (comparable(now) === comparable(stateOf(editing).wholeText)) return ACCEPTED;
  return refused(
    text`was not changed as asked. Check the editor: playwright-cli read ${own(field.ref)}`,
  );
}
