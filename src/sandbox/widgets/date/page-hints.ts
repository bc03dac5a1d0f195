/** Finds the hints around a date field: text that shows its format, and its calendar button. */

import type { PageTools } from '../../in-page/inspector/fields/widget';
import { closest, selfAndAncestors, selfAndDescendants } from '../../in-page/perception/flat-tree';
import { boxOf, containsMiddleOf } from '../../in-page/perception/geometry';
import { seenText, textNodesIn } from '../../in-page/perception/seen-text';
import { wordsIn } from '../../in-page/perception/text';
import { isDrawn } from '../../in-page/perception/visibility';
import type { DateHints } from './protocol';

const MAX_BUTTON_PX = 48;
const MAX_HINT_GAP_PX = 16;
const MAX_CHILDREN = 20;
const CALENDAR_NAME =
  /calendar|date-?picker|(choose|select|pick|change) (a )?date|日历|日曆|选择日期/i;
/** An icon font may draw a word as its icon. */
const CALENDAR_ICON_WORD = /^(event|date_range|calendar_\w+)$/;
const CLEAR_BUTTON_NAME = /clear|close|remove|delete|清|删/i;

function isSmallAtEndOf(field: DOMRect, element: Element): boolean {
  const { left, top, bottom, width } = boxOf(element);
  const isInRow = top < field.bottom && bottom > field.top;
  return (
    isInRow && width > 0 && width <= MAX_BUTTON_PX && Math.abs(left - field.right) <= MAX_BUTTON_PX
  );
}

/** The icon must be named as a calendar. Any other may clear the field or delete its row. */
function opensCalendar(element: Element): boolean {
  if (CALENDAR_ICON_WORD.test(element.textContent?.trim() ?? '')) return true;
  const names = ['class', 'title', 'aria-label', 'alt', 'src'].map((name) =>
    element.getAttribute(name),
  );
  return CALENDAR_NAME.test(names.join(' ')) && !CLEAR_BUTTON_NAME.test(names.join(' '));
}

function isBesideOrBelow(field: DOMRect, text: DOMRect): boolean {
  const gapRight = text.left - field.right;
  const gapBelow = text.top - field.bottom;
  const isBeside =
    gapRight >= 0 && gapRight < MAX_BUTTON_PX && gapBelow < 0 && text.bottom > field.top;
  return (
    isBeside ||
    (gapBelow >= 0 &&
      gapBelow < MAX_HINT_GAP_PX &&
      Math.abs(text.left - field.left) < MAX_BUTTON_PX)
  );
}

export function hintsOf(root: Element, { fieldAt, refTo }: PageTools): DateHints {
  const { control } = fieldAt(root);
  const box = boxOf(root);
  const around = [...selfAndAncestors(root)].slice(0, 3).at(-1) as Element;
  const atEnd = [...selfAndDescendants(around)].filter((each) => isSmallAtEndOf(box, each));
  // A native date input over the field's end is its calendar button, whatever its size.
  const overEnd = new DOMRect(box.right - MAX_BUTTON_PX, box.top, MAX_BUTTON_PX, box.height);
  const nativeCalendar = [...selfAndDescendants(around)].find(
    (each) =>
      each.matches('input[type=date]') &&
      (atEnd.includes(each) || containsMiddleOf(boxOf(each), overEnd)),
  );
  const button = atEnd.find((each) => isDrawn(each) && opensCalendar(each));
  const beside = textNodesIn(around, MAX_CHILDREN)
    .flatMap((node) => seenText(node) ?? [])
    .filter((text) => isBesideOrBelow(box, text.box));
  return {
    texts: [
      control.getAttribute('title') ?? '',
      ...(control.ariaDescribedByElements ?? []).map(wordsIn),
      ...beside.map(({ words }) => words),
    ],
    language: closest(control, '[lang]')?.getAttribute('lang') ?? '',
    button: button && refTo(button),
    nativeCalendar: nativeCalendar && refTo(nativeCalendar),
  };
}
