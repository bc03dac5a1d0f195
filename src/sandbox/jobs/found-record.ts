/** Makes a step that acts on the result of a search follow each row's search. No I/O. */
import { splitAtValues } from '../actions/sent/effects/patterns';
import { parseRowTarget } from '../actions/targets/rows/syntax';
import { fold } from '../in-page/protocol/words';
import type { Values } from '../session/jobs';
import type { UsedRecord } from '../session/steps';
import { parseQuery, partText } from '../snapshot/query';
import type { ExampleStep } from './example';
import { isShort } from './parameters';

function contains(words: string, value: string): boolean {
  return splitAtValues(fold(words), [fold(value)]).length > 1;
}

/** A `row=` for the searched value that every listed row has. */
function rowFoundBy(searched: string[], { names }: UsedRecord): string | undefined {
  const shared = names.filter(({ isInEveryRow }) => isInEveryRow).map(({ text }) => fold(text));
  const whole = searched.find((value) => shared.includes(fold(value)));
  if (whole) return partText('row', whole);
  const part = searched.find((value) => shared.some((name) => contains(name, value)));
  return part && partText('row~', part);
}

/** The element within its row. Undefined if the target does not depend on the example's record. */
function partInAnyRow(target: string, { names, usedColumn }: UsedRecord): string | undefined {
  const row = parseRowTarget(target);
  const query = row ? row.query : parseQuery(target);
  const { role, name = '', partial } = query ?? {};
  const isNamedAfterRecord = names.some(({ text }) => contains(name, text));
  if (!isNamedAfterRecord && !row?.words.length) return undefined;
  const column = isNamedAfterRecord ? usedColumn : row?.column;
  const parts = [
    column && (column.startsWith('#') ? `column=${column}` : partText('column', column)),
    role && `role=${role}`,
    name && !isNamedAfterRecord && partText(partial ? 'name~' : 'name', name),
    row?.selector && `>> ${row.selector}`,
  ];
  return parts.filter(Boolean).join(' ');
}

/**
 * After a search for a customer's name, the recorded step may know the result by its code. Every row
 * would then look for the example's record, and change it whenever its own search lists that too.
 */
export function withFoundRecords(steps: ExampleStep[], example: Values): ExampleStep[] {
  const values = [...example.values()].filter((value) => !isShort(value));
  return steps.map((step, index) => {
    const { record } = step;
    const target = record?.target;
    if (!record || !target || values.some((value) => contains(target, value))) return step;
    const earlierWords = steps.slice(0, index).flatMap(({ words }) => words);
    const searched = values.filter((value) =>
      earlierWords.some(
        (word) => contains(word, value) || word.includes(encodeURIComponent(value)),
      ),
    );
    const row = rowFoundBy(searched, record);
    const part = partInAnyRow(target, record);
    if (!row || part === undefined) return step;
    const words = step.words.map((word) => (word === target ? `${row} ${part}`.trim() : word));
    return { ...step, words };
  });
}
