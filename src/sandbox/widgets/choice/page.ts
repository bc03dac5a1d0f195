/** A custom drop-down: a box that shows the chosen values, and may have a search input. */

import {
  coincide,
  frameOf,
  iconsIn,
  isUnseenControl,
  nearAncestors,
} from '../../in-page/inspector/fields/boxes';
import { hasDescendant, NATIVE, OPENS_LIST } from '../../in-page/inspector/fields/controls';
import {
  type DrawnValue,
  drawnValuesIn,
  containsTokens,
} from '../../in-page/inspector/fields/drawn-values';
import { isEditor } from '../../in-page/inspector/fields/editors';
import { hasWrapperCalled, inputBoxOf, inputsIn } from '../../in-page/inspector/fields/input-box';
import { accessibleNameOf } from '../../in-page/inspector/fields/labels';
import { comboboxUnder } from '../../in-page/inspector/fields/search-overlay';
import {
  type Content,
  type Match,
  type PageMethods,
  type PageTools,
  type PageWidget,
  single,
  type Surroundings,
} from '../../in-page/inspector/fields/widget';
import { isWithin, query } from '../../in-page/perception/flat-tree';
import { boxOf, containsMiddleOf } from '../../in-page/perception/geometry';
import { wordsIn } from '../../in-page/perception/text';
import { isDrawn } from '../../in-page/perception/visibility';
import { type TreeBuilder } from '../../in-page/playwright/tree-builder';
import { type ElementRef } from '../../in-page/protocol/fields';
import { chosenInList, standingListOf } from './page-list';
import { looksLikeChoice, mayBeChoice } from './page-looks';
import { type ChoiceQueries, SUMMARY } from './protocol';

/** An empty tag input differs from a text input only by its wrapper's class or tag name. */
const TAGS_WRAPPER =
  /input-?(tag|chip|token)s?$|(tag|chip|token)s?-?(input|field)$|multi-?input$|tokeni[sz]er$/i;

/** A search input may follow the chosen value. Text there is its label, unless it has another. */
function standsBefore(input: HTMLInputElement, { holder, words }: DrawnValue): boolean {
  const isNamed = input.matches('[aria-label], [aria-labelledby]') && words !== input.ariaLabel;
  const isWords = /\p{L}/u.test(words) && !/[:：]$/.test(words) && holder.localName !== 'i';
  return input.matches(OPENS_LIST) && isNamed && isWords && holder.nextElementSibling === input;
}

/** Whether the value is rendered beside or over the input, rather than being the input's text. */
function drawsItsValue(input: HTMLInputElement, root: Element): boolean {
  if (root === input || input.type === 'password') return false;
  if (comboboxUnder(input)) return true;
  if (boxOf(input).width <= 2 || isUnseenControl(input))
    return !input.value || drawnValuesIn(root, input).length > 0;
  if (hasWrapperCalled(single(input, root), TAGS_WRAPPER)) return true;
  const isChosen = (value: DrawnValue): boolean => {
    if (value.chip) return iconsIn(value.chip).length > 0 || input.matches(OPENS_LIST);
    if (input.value) return false;
    return containsMiddleOf(boxOf(input), value.box) || standsBefore(input, value);
  };
  return drawnValuesIn(root, input).some(isChosen);
}

/** If this list contains a field's tokens, that field. */
function fieldWithTokens(list: Element): Match | undefined {
  const around = nearAncestors(list, 2).find((each) => hasDescendant(each, 'input'));
  const input = around && query(around, 'input:not([type=hidden])');
  if (!(input instanceof HTMLInputElement)) return undefined;
  const { root } = inputBoxOf(input);
  return containsTokens(list, root) ? single(input, root) : undefined;
}

function recognise(control: Element, { inputBox }: Surroundings): Match | undefined {
  const box = inputBox();
  if (box) {
    const isChoice = box.inputs.length === 1 && drawsItsValue(box.inputs[0], box.root);
    return isChoice ? single(control, box.root) : undefined;
  }
  if (control.matches(NATIVE) || isEditor(control)) return undefined;
  if (control.role === 'listbox') return fieldWithTokens(control) ?? single(control);
  const opensList = control.matches(`${OPENS_LIST}, [aria-haspopup]`);
  if (!opensList && !looksLikeChoice(control) && !mayBeChoice(control)) return undefined;
  const frame = frameOf(control);
  // A wrapper of a button's size may come to contain its popup, and the search box in that.
  const isOwnFrame =
    frame &&
    control.matches('button') &&
    coincide(boxOf(frame), boxOf(control)) &&
    wordsIn(control) !== '';
  return single(control, frame && !isOwnFrame && !inputsIn(frame).length ? frame : control);
}

/** The choices in a text such as `A, B`, if a badge after it gives their number. */
function countedChoices([list, badge, ...others]: DrawnValue[]): string[] | undefined {
  if (!badge?.chip || list.chip || others.length || iconsIn(badge.chip).length) return undefined;
  const choices = list.words.split(/\s*[,，、]\s*/);
  return String(choices.length) === badge.words ? choices : undefined;
}

function chosenIn({ root, control }: Match): Content {
  if (control.role === 'listbox') return chosenInList(control);
  const drawn = drawnValuesIn(root, control);
  const counted = countedChoices(drawn);
  if (counted) return { values: counted, isMultiple: true };
  const chips = drawn.filter(({ chip }) => chip);
  const isSummary = ({ words }: DrawnValue): boolean => SUMMARY.test(words);
  const values = chips.length ? drawn.filter((value) => value.chip || isSummary(value)) : drawn;
  return {
    values: values.map(({ words }) => words),
    isPartial: drawn.some(isSummary),
    isMultiple: chips.length > 0,
  };
}

/** The accessible name, without the parts that are the field's value. */
function nameOf(match: Match, builder: TreeBuilder): string {
  const control = comboboxUnder(match.control) ?? match.control;
  const scope = control.getRootNode() as Document;
  const labelSources = (control.getAttribute('aria-labelledby') ?? '')
    .split(/\s+/)
    .flatMap((id) => scope.getElementById(id) ?? []);
  if (labelSources.length)
    return labelSources
      .filter((source) => !isWithin(source, control))
      .map((source) => wordsIn(source) || source.textContent)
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
  looksLike: looksLikeChoice,
  mayBe: mayBeChoice,
  recognise,
  read: chosenIn,
  facts: ({ control }) =>
    control instanceof HTMLInputElement
      ? { hasList: true, typed: control.value, takesText: !control.readOnly && isDrawn(control) }
      : { hasList: true },
  nameOf,
  roleOf: () => 'combobox',
  queries: { removerOf, standingList: standingListOf } satisfies PageMethods<ChoiceQueries>,
};
