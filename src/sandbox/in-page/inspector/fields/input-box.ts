/** The box around an input, and the other inputs in it. */

import { closest, isWithin, parentOf, selfAndDescendants } from '../../perception/flat-tree';
import { boxOf, middleOfBox } from '../../perception/geometry';
import { isDrawn } from '../../perception/visibility';
import type { Point } from '../../protocol/reading';
import { coincide, frameOf, nearAncestors, paintsItself, shareRow } from './boxes';
import { isBackstage, NATIVE, OPENS_LIST } from './controls';
import { comboboxUnder } from './search-overlay';
import type { InputBox, Match } from './widget';

const POPUPS = '[role=listbox], [role=menu], [role=dialog]';
const MAX_WRAPPERS = 5;
const TOKEN_LISTS = '[role=listbox], [role=grid], [role=list]';

/** The most inputs that one field is made of. */
export const MAX_BOXES = 12;

export function inputsIn(root: Element): HTMLInputElement[] {
  const isOwn = (input: Element): boolean => {
    const popup = comboboxUnder(input) ? undefined : closest(input, POPUPS);
    return (
      isDrawn(input) && !isBackstage(input) && !(popup && popup !== root && isWithin(popup, root))
    );
  };
  return [...selfAndDescendants(root)].filter(
    (element) => element.matches(NATIVE) && isOwn(element),
  ) as HTMLInputElement[];
}

export function areEndsOfRange(inputs: HTMLInputElement[]): boolean {
  const lookOf = (input: HTMLInputElement): string =>
    `${input.type} ${input.role} ${input.classList[0]}`;
  return (
    inputs.length === 2 &&
    lookOf(inputs[0]) === lookOf(inputs[1]) &&
    Math.abs(boxOf(inputs[0]).top - boxOf(inputs[1]).top) < 3
  );
}

/** The middle of a range's first input, from the box's corner. Its calendar sets the end that was clicked first. */
export function startOfRangeIn(root: Element): Point | undefined {
  const inputs = inputsIn(root);
  if (!areEndsOfRange(inputs)) return undefined;
  const { x, y } = middleOfBox(boxOf(inputs[0]));
  return { x: x - boxOf(root).x, y: y - boxOf(root).y };
}

/**
 * The box that an input shares with its tokens: a framed list whose last item is the input, or the
 * parent of both.
 */
function boxWithTokens(input: Element): Element | undefined {
  const ownList = input.matches('li:last-child > :only-child') && input.closest('ul, ol');
  if (
    ownList &&
    paintsItself(ownList) &&
    boxOf(input.parentElement as Element).width < 0.9 * boxOf(ownList).width
  )
    return ownList;
  const list = input.previousElementSibling;
  if (!list?.matches(TOKEN_LISTS)) return undefined;
  const [own, tokens] = [boxOf(input), boxOf(list)];
  const adjoins = shareRow(own, tokens) && tokens.height < 2 * own.height;
  return adjoins ? parentOf(input) : undefined;
}

export function inputBoxOf(input: HTMLInputElement): InputBox {
  const covered = comboboxUnder(input);
  if (covered) return { root: parentOf(covered) as Element, inputs: [input] };
  const combobox = parentOf(input) && closest(parentOf(input) as Element, OPENS_LIST);
  const isInItsList = combobox && !inputsIn(combobox).includes(input);
  const outer = combobox && !isInItsList ? combobox : input;
  const frame = boxWithTokens(input) ?? frameOf(input) ?? outer;
  const root = isWithin(frame, outer) ? outer : frame;
  const inputs = inputsIn(root);
  if (areEndsOfRange(inputs)) return { root, inputs };
  return { root: inputs.length > 1 ? input : root, inputs: [input] };
}

/** Whether a wrapper no larger than the input's frame has a class or tag name that matches. */
export function hasWrapperCalled({ control, root }: Match, name: RegExp): boolean {
  const isWrapper = (around: Element): boolean =>
    isWithin(around, root) || coincide(boxOf(around), boxOf(root));
  return nearAncestors(control, MAX_WRAPPERS).some(
    (around) =>
      [around.localName, ...around.classList].some((each) => name.test(each)) && isWrapper(around),
  );
}
