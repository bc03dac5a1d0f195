/** Recognises a segmented control: a row of similar buttons, with the chosen one marked. */

import { childBoxesOf, shareRow } from '../../in-page/inspector/fields/boxes';
import { DECLARED, hasDescendant } from '../../in-page/inspector/fields/controls';
import { isMarkedOn } from '../../in-page/inspector/fields/drawn-state';
import { sizeUpTo } from '../../in-page/perception/flat-tree';
import { boxOf } from '../../in-page/perception/geometry';
import { wordsIn } from '../../in-page/perception/text';
import { isDrawn } from '../../in-page/perception/visibility';

const MAX_BUTTONS = 20;
const MAX_LABEL_CHARS = 30;
const MAX_SIZE = 200;
const BUTTONS = 'button, [role=button], [role=tab]';

function isButton(element: Element): boolean {
  const leadsElsewhere = element.matches('a[href]:not([href^="#"], [href^="javascript:"])');
  if (leadsElsewhere || wordsIn(element).length > MAX_LABEL_CHARS) return false;
  return (
    element.matches(BUTTONS) ||
    hasDescendant(element, BUTTONS) ||
    getComputedStyle(element).cursor === 'pointer'
  );
}

/** Plain buttons are commands, so a row counts only if a button shows an on or off state. */
export function buttonsIn(row: Element): Element[] | undefined {
  if (sizeUpTo(row, MAX_SIZE) > MAX_SIZE) return undefined;
  const buttons = childBoxesOf(row).filter((child) => isDrawn(child) && wordsIn(child) !== '');
  if (buttons.length < 2 || buttons.length > MAX_BUTTONS) return undefined;
  if (row.matches(DECLARED) || hasDescendant(row, DECLARED)) return undefined;
  const [first, second] = buttons;
  const isLikeFirst = (button: Element): boolean =>
    button.localName === first.localName &&
    Math.abs(boxOf(button).height - boxOf(first).height) < 4;
  const isRow = shareRow(boxOf(first), boxOf(second)) && buttons.every(isLikeFirst);
  if (!isRow || !buttons.every(isButton)) return undefined;
  const hasState = (button: Element): boolean =>
    button.matches('[aria-pressed]') ||
    hasDescendant(button, '[aria-pressed]') ||
    isMarkedOn(button);
  return buttons.some(hasState) ? buttons : undefined;
}
