/** Reads a list box that is part of the page rather than a popup. */

import { nearAncestors } from '../../in-page/inspector/fields/boxes';
import { DECLARED } from '../../in-page/inspector/fields/controls';
import type { Content, PageTools } from '../../in-page/inspector/fields/widget';
import {
  focusedElement,
  isWithin,
  queryAll,
  selfAndAncestors,
} from '../../in-page/perception/flat-tree';
import { joinedWords, seenTextsIn } from '../../in-page/perception/seen-text';
import { wordsIn } from '../../in-page/perception/text';
import { isDrawn } from '../../in-page/perception/visibility';
import type { StandingList } from './protocol';

const MAX_LEVELS = 5;

/** An option may also have instructions for screen readers. */
function labelOf(option: Element): string {
  return joinedWords(seenTextsIn(option)) || wordsIn(option);
}

export function chosenInList(list: Element): Content {
  const isChecking = queryAll(list, '[role=option][aria-checked]').length > 0;
  const chosen = queryAll(
    list,
    isChecking ? '[role=option][aria-checked=true]' : '[aria-selected=true]',
  );
  return { values: chosen.map(labelOf), isMultiple: list.ariaMultiSelectable === 'true' };
}

/** The list that an input controls, or else the only other control in the box around it. */
function listOf(input: Element): Element | undefined {
  const controlled = input.ariaControlsElements?.find(({ role }) => role === 'listbox');
  if (controlled || !input.matches('[type=search]')) return controlled;
  const box = nearAncestors(input, MAX_LEVELS).find((each) => each.querySelector('[role=listbox]'));
  const [first, list, ...others] = box?.querySelectorAll(DECLARED) ?? [];
  return first === input && !others.length ? list : undefined;
}

export function standingListOf(input: Element, { refTo }: PageTools): StandingList | undefined {
  const list = listOf(input);
  // A type-ahead may show its suggestions in the flow while it has the focus.
  const maySuggest = input === focusedElement() && !input.matches('[type=search]');
  if (!list || !isDrawn(list) || maySuggest) return undefined;
  const floats = [...selfAndAncestors(list)].some(
    (each) => !isWithin(input, each) && /absolute|fixed/.test(getComputedStyle(each).position),
  );
  const options = queryAll(list, '[role=option]:is([aria-selected], [aria-checked])');
  return floats || !options.length ? undefined : { ...refTo(list), labels: options.map(labelOf) };
}
