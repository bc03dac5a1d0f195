/** A code with one box for each character. */

import { AgentError } from '../../../../shared/text/errors';
import { text } from '../../../../shared/text/text';
import { named } from '../../../snapshot/naming';
import { idOf } from '../../targets/element';
import { Editing, type Kind } from '../editing';
import { HELD, refused } from '../field';
import { writeText } from '../typing';
import { plainDigits } from '../values/digits';
import { likenessOf } from '../values/same-value';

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

function holdsCode(editing: Editing): boolean {
  return likenessOf(charactersOf(editing).join(''), editing.field.values.join('')) !== 'changed';
}

export const CODE_BOXES: Kind = {
  isLeft: true,
  isRight: holdsCode,
  ways: () => [typeEach],
  judge: (editing) => (holdsCode(editing) ? HELD : refused(text`did not keep what was typed.`)),
  entryFor: ({ values }) => ({ value: values.join('') }),
};
