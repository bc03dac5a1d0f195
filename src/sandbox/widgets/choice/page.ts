/** A box that draws what was chosen, and may have an input to search in. */

import { frameOf, iconsIn, isUnseenControl } from '../../in-page/inspector/fields/boxes';
import { looksLikeChoice, NATIVE, OPENS_LIST } from '../../in-page/inspector/fields/controls';
import {
  type DrawnValue,
  drawnValuesIn,
  standsForMore,
} from '../../in-page/inspector/fields/drawn-values';
import { isEditor } from '../../in-page/inspector/fields/editors';
import { inputsIn } from '../../in-page/inspector/fields/input-box';
import { accessibleNameOf } from '../../in-page/inspector/fields/labels';
import {
  type Content,
  type Match,
  type PageMethods,
  type PageTools,
  type PageWidget,
  single,
  type Surroundings,
} from '../../in-page/inspector/fields/widget';
import { type TreeBuilder } from '../../in-page/playwright/tree-builder';
import { isWithin } from '../../in-page/perception/flat-tree';
import { boxOf, holdsMiddleOf } from '../../in-page/perception/geometry';
import { wordsIn } from '../../in-page/perception/text';
import { isDrawn } from '../../in-page/perception/visibility';
import { type ElementRef } from '../../in-page/protocol/fields';
import { type ChoiceQueries } from './protocol';

/** Whether the value is drawn beside or over the input, rather than held in it. */
function drawsItsValue(input: HTMLInputElement, root: Element): boolean {
  if (root === input || input.type === 'password') return false;
  if (boxOf(input).width <= 2 || isUnseenControl(input))
    return !input.value || drawnValuesIn(root, input).length > 0;
  const isChosen = ({ box, chip }: DrawnValue): boolean =>
    chip
      ? iconsIn(chip).length > 0 || input.matches(OPENS_LIST)
      : !input.value && holdsMiddleOf(boxOf(input), box);
  return drawnValuesIn(root, input).some(isChosen);
}

function recognise(control: Element, { inputBox }: Surroundings): Match | undefined {
  const box = inputBox();
  if (box) {
    const isChoice = box.inputs.length === 1 && drawsItsValue(box.inputs[0], box.root);
    return isChoice ? single(control, box.root) : undefined;
  }
  if (control.matches(NATIVE) || isEditor(control)) return undefined;
  if (control.role === 'listbox') return single(control);
  if (!control.matches(`${OPENS_LIST}, [aria-haspopup]`) && !looksLikeChoice(control))
    return undefined;
  const frame = frameOf(control);
  return single(control, frame && !inputsIn(frame).length ? frame : control);
}

function chosenIn({ root, control }: Match): Content {
  if (control.role === 'listbox')
    return {
      values: [...control.querySelectorAll('[aria-selected=true]')].map(wordsIn),
      isMultiple: control.ariaMultiSelectable === 'true',
    };
  const drawn = drawnValuesIn(root, control);
  const chips = drawn.filter(({ chip }) => chip);
  const values = (chips.length ? chips : drawn).filter((value) => !standsForMore(value));
  return {
    values: values.map(({ words }) => words),
    isPartial: drawn.some(standsForMore),
    isMultiple: chips.length > 0,
  };
}

/** Its accessible name, less the parts that are its value. */
function nameOf({ control }: Match, builder: TreeBuilder): string {
  const scope = control.getRootNode() as Document;
  const namers = (control.getAttribute('aria-labelledby') ?? '')
    .split(/\s+/)
    .flatMap((id) => scope.getElementById(id) ?? []);
  if (namers.length)
    return namers
      .filter((namer) => !isWithin(namer, control))
      .map(({ textContent }) => textContent)
      .join(' ');
  const isLabelled =
    control.matches('[aria-label], [title]') || (control as HTMLInputElement).labels?.length;
  return isLabelled ? accessibleNameOf(control, builder) : '';
}

function removerOf(element: Element, tools: PageTools, words: string): ElementRef | undefined {
  const { root, control } = tools.fieldAt(element);
  const chip = drawnValuesIn(root, control).find((value) => value.words === words)?.chip;
  const remover = chip && iconsIn(chip).at(-1);
  return remover && tools.refTo(remover);
}

export const choice: PageWidget = {
  kind: 'choice',
  drawsValue: true,
  recognise,
  read: chosenIn,
  facts: ({ control }) =>
    control instanceof HTMLInputElement
      ? { hasList: true, typed: control.value, takesText: !control.readOnly && isDrawn(control) }
      : { hasList: true },
  nameOf,
  roleOf: () => 'combobox',
  queries: { removerOf } satisfies PageMethods<ChoiceQueries>,
};
