/** Where to click a cell in order to open it. Buttons are avoided, since one may delete the row. */

import { hasOwnPointer, TOGGLES } from '../../in-page/inspector/fields/controls';
import { classesOf, closest, queryAll } from '../../in-page/perception/flat-tree';
import { boxOf, middleOfBox } from '../../in-page/perception/geometry';
import { ROW } from '../../in-page/perception/table-markup';
import { wordsIn } from '../../in-page/perception/text';
import type { Point } from '../../in-page/protocol/reading';

export const PRESSABLE = 'a, button, [role=button], input:is([type=button], [type=submit])';
const EDITS = /\b(edit|editable|pencil)\b|编辑|修改/i;
const EDGE_PX = 3;

/** Tells a clickable value from a custom button: a button has the same text in the next row. */
function showsValue(element: Element): boolean {
  const words = wordsIn(element);
  const row = closest(element, ROW);
  const neighbour = row?.nextElementSibling ?? row?.previousElementSibling;
  if (/\d/.test(words)) return true;
  return Boolean(
    words && neighbour?.querySelector('td, [role$=cell]') && !wordsIn(neighbour).includes(words),
  );
}

/** A point that is clear of controls, relative to the cell. Undefined if controls fill it. */
export function spotIn(cell: Element): { position?: Point } | undefined {
  const box = boxOf(cell);
  const inside = queryAll(cell, '*').filter((element) => boxOf(element).width > 0);
  const isScripted = (element: Element): boolean =>
    (hasOwnPointer(element) || element.matches('[onclick]')) &&
    boxOf(element).width < 0.8 * box.width;
  const isControl = (element: Element): boolean =>
    element.matches(`${PRESSABLE}, ${TOGGLES}, label`) ||
    (isScripted(element) && !showsValue(element));
  const controls = inside.filter(isControl).map(boxOf);
  const values = inside.filter(isScripted).map((element) => middleOfBox(boxOf(element)));
  if (!controls.length && !values.length) return {};

  const middle = middleOfBox(box);
  const edges = [box.right - EDGE_PX, box.left + EDGE_PX].map((x) => ({ x, y: middle.y }));
  const isFree = ({ x, y }: Point): boolean =>
    controls.every(
      ({ left, right, top, bottom }) => x < left - 1 || x > right + 1 || y < top || y > bottom,
    );
  const spot = [...values, middle, ...edges].find(isFree);
  return spot && { position: { x: spot.x - box.left, y: spot.y - box.top } };
}

/** The cell's own edit control, such as a pencil icon. */
export function editControlIn(cell: Element): Element | undefined {
  const saysEdit = (element: Element): boolean =>
    [
      classesOf(element).replaceAll('_', ' '),
      element.ariaLabel,
      element.getAttribute('title'),
    ].some((words) => EDITS.test(words ?? ''));
  const leadsAway = (element: Element): boolean =>
    element.matches('a[href]:not([href^="#"], [href^="javascript:"], [href=""])');
  const containsControl = (element: Element): boolean => queryAll(element, PRESSABLE).length > 0;
  return queryAll(cell, '*').find(
    (element) =>
      saysEdit(element) &&
      boxOf(element).width > 0 &&
      !leadsAway(element) &&
      !containsControl(element),
  );
}
