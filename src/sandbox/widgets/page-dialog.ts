/** Reads the modal that covers a field. */

import { backdropOver } from '../in-page/inspector/fields/backdrop';
import { isDeclaredControl } from '../in-page/inspector/fields/controls';
import type { PageTools } from '../in-page/inspector/fields/widget';
import {
  classesOf,
  isWithin,
  parentOf,
  selfAndAncestors,
  selfAndDescendants,
} from '../in-page/perception/flat-tree';
import { boxOf, elementAtPoint, middleOfBox } from '../in-page/perception/geometry';
import { joinedWords, seenTextsIn } from '../in-page/perception/seen-text';
import { wordsIn } from '../in-page/perception/text';
import { isDrawn } from '../in-page/perception/visibility';
import { CANCEL_CAPTION } from '../in-page/protocol/captions';
import type { PageDialog } from '../in-page/protocol/page-change';

const BUTTONS = 'button, [role=button], a, input:is([type=button], [type=submit])';
const ACKNOWLEDGES = /^(ok(ay)?|gotit|确定|確定|好的?|我?知道了)$/i;
/** Where to look for a dialog, as fractions of the viewport's height. */
const PROBE_HEIGHTS = [0.5, 0.4, 0.3, 0.2, 0.1];

function nameOf(button: Element): string {
  const words = button instanceof HTMLInputElement ? button.value : wordsIn(button);
  const byClass = /close/i.test(classesOf(button)) ? 'close' : '';
  return (words || button.ariaLabel || button.getAttribute('title') || byClass).replaceAll(' ', '');
}

/** The dialog is inside its backdrop, or is the outermost positioned element above it. */
function dialogOn(backdrop: Element, root: Element): Element | undefined {
  const isSeparateLayer = (element: Element): boolean =>
    /fixed|absolute/.test(getComputedStyle(element).position) && !isWithin(root, element);
  const above = PROBE_HEIGHTS.flatMap((share) => {
    const topmost = elementAtPoint({ x: innerWidth / 2, y: innerHeight * share });
    return (topmost && [...selfAndAncestors(topmost)].findLast(isSeparateLayer)) ?? [];
  });
  return [backdrop, ...above].find((layer) => seenTextsIn(layer).length);
}

/** A `<dialog>` has no backdrop element: a hit test on its backdrop returns the dialog itself. */
function modalOver(root: Element): Element | undefined {
  const backdrop = backdropOver(root);
  if (backdrop) return dialogOn(backdrop, root);
  const topmost = elementAtPoint(middleOfBox(boxOf(root)));
  const around = topmost ? [...selfAndAncestors(topmost)] : [];
  return around.find((each) => each.matches('dialog:modal') && !isWithin(root, each));
}

/** Ignores the field's own popups, and overlays with no button, such as a spinner. */
export function dialogOver(
  root: Element,
  ownPopups: Element[],
  { refTo }: PageTools,
): PageDialog | undefined {
  const dialog = modalOver(root);
  if (!dialog || ownPopups.some((popup) => isWithin(popup, dialog))) return undefined;
  const inside = [...selfAndDescendants(dialog)].filter(isDrawn);
  const buttons = inside.filter(
    (element) => element.matches(BUTTONS) && !parentOf(element)?.closest(BUTTONS),
  );
  if (!buttons.length && !inside.some((each) => each.matches('dialog, [role$=dialog]')))
    return undefined;
  const answers = buttons.filter((button) => /\p{L}{2}|\p{sc=Han}/u.test(wordsIn(button)));
  const isMessage = answers.length <= 1 && !inside.some(isDeclaredControl);
  const dismiss =
    buttons.find((button) => CANCEL_CAPTION.test(nameOf(button))) ??
    buttons.find((button) => isMessage && ACKNOWLEDGES.test(nameOf(button)));
  const texts = seenTextsIn(dialog).filter(
    ({ holder }) => !buttons.some((button) => isWithin(holder, button)),
  );
  return {
    words: joinedWords(texts),
    isMessage,
    dismiss: dismiss && { ...refTo(dismiss), name: nameOf(dismiss) },
  };
}
