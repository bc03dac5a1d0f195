/** An input or a text area whose value is its text. Two inputs in one box are a range. */

import { frameOf, isUnseenControl } from '../../in-page/inspector/fields/boxes';
import { NATIVE } from '../../in-page/inspector/fields/controls';
import { isEditor, textOfPart } from '../../in-page/inspector/fields/editors';
import { inputsIn } from '../../in-page/inspector/fields/input-box';
import {
  type Match,
  type PageMethods,
  type PageWidget,
  single,
  type Surroundings,
} from '../../in-page/inspector/fields/widget';
import { selfAndAncestors } from '../../in-page/perception/flat-tree';
import { fold } from '../../in-page/protocol/words';
import { clearButtonOf } from './page-clear';
import type { TextQueries } from './protocol';

function recognise(control: Element, { inputBox }: Surroundings): Match | undefined {
  const box = inputBox();
  if (box) return { control: box.inputs[0], root: box.root, parts: box.inputs };
  if (isEditor(control)) return single(control);
  if (!control.matches(NATIVE)) return undefined;
  const frame = control instanceof HTMLTextAreaElement ? frameOf(control) : undefined;
  return single(control, frame && inputsIn(frame).length === 1 ? frame : control);
}

/**
 * Whether the input only mirrors a hidden `<select>` just before it, which typing would not change.
 */
function mirrorsSelect(control: Element): boolean {
  if (!(control instanceof HTMLInputElement)) return false;
  const shown = fold(control.value || control.placeholder);
  const neighbours = [...selfAndAncestors(control)]
    .slice(0, 4)
    .flatMap(({ previousElementSibling: previous }) => [
      previous,
      previous?.previousElementSibling,
    ]);
  return neighbours.some(
    (neighbour) =>
      neighbour instanceof HTMLSelectElement &&
      shown !== '' &&
      fold(neighbour.selectedOptions[0]?.label ?? '') === shown &&
      isUnseenControl(neighbour),
  );
}

export const text = {
  kind: 'text',
  hasTextValue: true,
  hasOwnValue: true,
  recognise,
  read: ({ control, parts }) => ({
    values: control instanceof HTMLTextAreaElement ? [control.value] : parts.map(textOfPart),
  }),
  facts: ({ control }) => ({ takesOnlyOptions: mirrorsSelect(control) }),
  format: (_, values) => (values.some(Boolean) ? values.join(' ~ ') : ''),
  queries: { clearButton: clearButtonOf } satisfies PageMethods<TextQueries>,
  roleOf({ control, root }) {
    const opens =
      control.matches('[readonly]') &&
      [control, root].some((each) => getComputedStyle(each).cursor === 'pointer');
    return opens ? 'combobox' : undefined;
  },
} satisfies PageWidget;
