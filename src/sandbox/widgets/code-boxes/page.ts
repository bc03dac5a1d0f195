/** A code with one input for each character. */

import { hasBox, isUnseenControl, nearAncestors } from '../../in-page/inspector/fields/boxes';
import { NATIVE, TOGGLES } from '../../in-page/inspector/fields/controls';
import { textOfPart } from '../../in-page/inspector/fields/editors';
import { inputsIn, MAX_BOXES } from '../../in-page/inspector/fields/input-box';
import { accessibleNameOf } from '../../in-page/inspector/fields/labels';
import type { Match, PageWidget } from '../../in-page/inspector/fields/widget';
import { closest, isWithin, queryAll, sizeUpTo } from '../../in-page/perception/flat-tree';
import { boxOf } from '../../in-page/perception/geometry';

const MIN_BOXES = 4;
const MAX_SIZE = 300;

function boxesAround(input: HTMLInputElement): Match | undefined {
  const isBox = (each: HTMLInputElement): boolean =>
    each.localName === 'input' &&
    !each.matches(TOGGLES) &&
    (each.maxLength === 1 || boxOf(each).width <= 1.6 * boxOf(each).height);
  if (!isBox(input) || isUnseenControl(input)) return undefined;
  const countIn = (around: Element): number =>
    sizeUpTo(around, MAX_SIZE) > MAX_SIZE ? Infinity : queryAll(around, 'input').length;
  const root = nearAncestors(input, 5).find(
    (around) => hasBox(around) && countIn(around) >= MIN_BOXES,
  );
  if (!root || root.matches('tr, [role=row]') || countIn(root) > MAX_BOXES) return undefined;
  const parts = inputsIn(root).filter(isBox);
  const isOneRow = parts.every((part) => Math.abs(boxOf(part).top - boxOf(input).top) < 3);
  const isCode =
    isOneRow &&
    parts.length >= MIN_BOXES &&
    parts.every((part) => part.maxLength <= 1 || part.maxLength >= parts.length);
  return isCode ? { control: parts[0], root, parts } : undefined;
}

export const codeBoxes: PageWidget = {
  kind: 'code-boxes',
  recognise: (control, { isAlone }) =>
    control instanceof HTMLInputElement && control.matches(NATIVE) && !isAlone
      ? boxesAround(control)
      : undefined,
  read: ({ parts }) => ({ values: parts.map(textOfPart) }),
  format: (_, values) => values.join(''),
  nameOf({ control, root }, builder) {
    const named = closest(control, '[role=group]') ?? root;
    return isWithin(named, root) ? accessibleNameOf(named, builder) : '';
  },
  roleOf: () => 'textbox',
};
