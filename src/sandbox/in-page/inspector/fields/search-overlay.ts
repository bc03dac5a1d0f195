/**
 * A drop-down whose search input lies over its combobox instead of inside it. The combobox is the
 * tab stop, and the input is not.
 */

import { isWithin } from '../../perception/flat-tree';
import { boxOf, containsMiddleOf } from '../../perception/geometry';
import { isDrawn } from '../../perception/visibility';
import { nearAncestors } from './boxes';

const COMBOBOX = '[role=combobox]:not(input)';
const SEARCH_INPUT = 'input[tabindex="-1"]:is(:not([type]), [type=text], [type=search])';
const MAX_LEVELS = 6;

export function searchInputOver(combobox: Element): HTMLInputElement | undefined {
  if (!combobox.matches(COMBOBOX)) return undefined;
  const input = combobox.nextElementSibling?.querySelector<HTMLInputElement>(SEARCH_INPUT);
  if (!input || !isDrawn(input) || input.ariaHidden === 'true') return undefined;
  const overlaps = containsMiddleOf(boxOf(combobox), boxOf(combobox.nextElementSibling as Element));
  return overlaps ? input : undefined;
}

/** Takes the search input, or a list of tokens around it. */
export function comboboxUnder(element: Element): Element | undefined {
  if (!element.matches(`${SEARCH_INPUT}, [role=listbox]`)) return undefined;
  const candidates = [element, ...nearAncestors(element, MAX_LEVELS)].flatMap(
    (around) => around.previousElementSibling ?? [],
  );
  return candidates.find((combobox) => {
    const input = searchInputOver(combobox);
    return input !== undefined && isWithin(input, element);
  });
}
