/** Replaces one paragraph, cell or line of an editor, or some words in it, and keeps the rest. */

import { AgentError } from '../../../shared/text/errors';
import { own, text } from '../../../shared/text/text';
import { holdChangeOf } from '../../actions/approval';
import type { TabCall } from '../../actions/call';
import { Editing } from '../../actions/fields/editing';
import { type Entry, type Field, fieldAt, ACCEPTED, refused } from '../../actions/fields/field';
import { idOf } from '../../actions/targets/element';
import { named } from '../../snapshot/naming';
import { type Driver, statePerAttempt, TYPING } from '../driver';
import {
  withoutWhitespace,
  partRefusal,
  requireWholeTarget,
  textOf,
  write,
} from '../editor/driver';
import { judgeWords, typeOverWords } from './replace-words';

/** The editor's expected text after the replacement. */
const stateOf = statePerAttempt(() => ({ wholeText: '' }));

/** For an editor that cannot change a part in place: the editor, and its whole new text. */
async function wholeAround(call: TabCall, part: Field, entry: Entry): Promise<[Field, Entry]> {
  const { ref } = part.editor as NonNullable<Field['editor']>;
  const editor = await fieldAt(call, { selector: ref });
  await holdChangeOf(call, editor);
  const { value, isPartial } = await textOf(new Editing(call, editor, entry));
  const [before, after, ...more] = value.split(part.values[0].trim());
  if (isPartial || after === undefined || more.length) throw partRefusal(ref);
  const isWholeLine = /(^|\n)[ \t]*$/.test(before) && /^[ \t]/.test(entry.value);
  return [
    editor,
    {
      ...entry,
      value: (isWholeLine ? before.replace(/[ \t]*$/, '') : before) + entry.value + after,
    },
  ];
}

function lockedRefusal(part: Field): AgentError {
  return new AgentError(
    text`${named(part)} is in a block of an editor that takes no typing. Nothing was changed.`,
    text`If a double click opens it for editing, run: playwright-cli dblclick ${own(part.ref)}`,
  );
}

async function replacePart(editing: Editing): Promise<void> {
  requireWholeTarget(editing.field);
  const { rest: [before, after] = ['', ''] } = await editing.startWriting();
  await write(editing);
  // The editor may re-render the part, so read back the whole editor.
  editing.field = await fieldAt(editing.call, { selector: editing.field.editor?.ref ?? '' });
  stateOf(editing).wholeText = before + editing.entry.value + after;
}

export const editorPartDriver: Driver = {
  takes: TYPING,
  takesSecrets: true,
  hidesContent: true,
  async redirect(call, field, entry) {
    const { editor } = field;
    if (editor?.isLocked) throw lockedRefusal(field);
    return editor?.takesParts || entry.replaces ? undefined : wholeAround(call, field, entry);
  },
  isSentAsTyped: () => true,
  isRight: ({ field, entry }) => (entry.replaces ?? field.values[0]) === entry.value,
  strategies: ({ entry }) => [entry.replaces ? typeOverWords : replacePart],
  async judge(editing) {
    if (editing.entry.replaces) return judgeWords(editing);
    const { field } = editing;
    const { wholeText } = stateOf(editing);
    const letters = (await editing.ask('textContent', idOf(field))) ?? '';
    if (withoutWhitespace(letters) === withoutWhitespace(wholeText)) return ACCEPTED;
    return refused(
      text`was not replaced as asked. Check the editor: playwright-cli read ${own(field.ref)}`,
    );
  },
};
