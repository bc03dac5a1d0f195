/** The box around an input, and the other inputs in it. */

import { frameOf } from './boxes';
import { closest, isWithin, parentOf, selfAndDescendants } from '../../perception/flat-tree';
import { boxOf } from '../../perception/geometry';
import { isDrawn } from '../../perception/visibility';
import { isBackstage, NATIVE, OPENS_LIST } from './controls';

const POPUPS = '[role=listbox], [role=menu], [role=dialog]';

/** The most inputs that one field is made of. */
export const MAX_BOXES = 12;

export interface InputBox {
  root: Element;
  /** The input itself, or the two ends of a range. */
  inputs: HTMLInputElement[];
}

export function inputsIn(root: Element): HTMLInputElement[] {
  const isOwn = (input: Element): boolean => {
    const popup = closest(input, POPUPS);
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

export function inputBoxOf(input: HTMLInputElement): InputBox {
  const combobox = parentOf(input) && closest(parentOf(input) as Element, OPENS_LIST);
  const isInItsList = combobox && !inputsIn(combobox).includes(input);
  const outer = combobox && !isInItsList ? combobox : input;
  const frame = frameOf(input) ?? outer;
  const root = isWithin(frame, outer) ? outer : frame;
  const inputs = inputsIn(root);
  if (areEndsOfRange(inputs)) return { root, inputs };
  return { root: inputs.length > 1 ? input : root, inputs: [input] };
}
