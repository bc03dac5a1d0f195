/** A code with one box for each character. */

import { AgentError } from '../../../shared/text/errors';
import { text } from '../../../shared/text/text';
import { named } from '../../snapshot/naming';
import { idOf } from '../../actions/targets/element';
import { Editing } from '../../actions/fields/editing';
import { ACCEPTED, refused } from '../../actions/fields/field';
import { namedPartOf } from '../../actions/fields/parts';
import { writeText } from '../../actions/fields/typing';
import { plainDigits } from '../../actions/fields/values/digits';
import { likenessOf } from '../../actions/fields/values/same-value';
import { type Driver, TYPING } from '../driver';

function charactersOf({ entry }: Editing): string[] {
  return [...plainDigits(entry.value).replace(/[\s-]/g, '')];
}

async function typeEach(editing: Editing): Promise<void> {
  const { field, entry } = editing;
  const characters = charactersOf(editing);
  if (characters.length > field.parts.length)
    throw new AgentError(
      text`${named(field)} takes ${field.parts.length} characters. It was left as it was.`,
    );
  for (const part of field.parts.slice(characters.length).reverse())
    if (part.value) await writeText(editing, '', { part });
  for (const [index, character] of characters.entries()) {
    await writeText(editing, character, { part: field.parts[index], byKeys: true });
    if (entry.isSecret) await editing.ask('hideValue', idOf(field.parts[index]));
    await editing.settle();
  }
}

function showsCode(editing: Editing): boolean {
  return likenessOf(charactersOf(editing).join(''), editing.field.values.join('')) !== 'changed';
}

export const codeBoxesDriver: Driver = {
  takes: TYPING,
  takesSecrets: true,
  redirect: async (call, field, entry) =>
    entry.value.length === 1 && !entry.isSecret
      ? [await namedPartOf(call, field), entry]
      : undefined,
  commitsOnBlur: true,
  isRight: showsCode,
  strategies: () => [typeEach],
  judge: (editing) => (showsCode(editing) ? ACCEPTED : refused(text`did not keep what was typed.`)),
  entryFor: ({ values }) => ({ value: values.join('') }),
};
