/** Recognises skeleton rows, filter rows and collapsed rows by their markup. */

import { colourOf } from '../../perception/colour';
import {
  classesOf,
  closest,
  isWithin,
  query,
  selfAndDescendants,
  textContentOf,
} from '../../perception/flat-tree';
import { boxOf } from '../../perception/geometry';
import { seenTextsIn } from '../../perception/seen-text';
import { cellsOfRow } from '../../perception/table-parts';
import { isDrawn } from '../../perception/visibility';
import { NATIVE, OPENS_LIST, TOGGLES } from '../fields/controls';

const SKELETON_CLASS = /skeleton|shimmer|loading/i;
const MIN_BAR_PX = 24;
const FILTER = /filter|search|筛选|过滤|搜索|查询/i;
const TOGGLE_COLUMNS = 3;
const TOGGLE_CLASS = /tree|expand|collaps|fold|caret|triangle/i;
const OPEN_CLASS = /expanded|open|down|leaf|spaced|indent|placeholder|-d\b/i;

function isGreyBar(element: Element): boolean {
  const { width, height } = boxOf(element);
  if (element.firstElementChild || width < Math.max(MIN_BAR_PX, 2 * height)) return false;
  const { backgroundColor, backgroundImage } = getComputedStyle(element);
  return colourOf(backgroundColor)?.[3] !== 0 || backgroundImage.includes('gradient');
}

/** Whether a row with no text is a loading skeleton. */
export function isSkeleton(row: Element): boolean {
  const cells = cellsOfRow(row);
  return [...selfAndDescendants(row)].some(
    (element) =>
      SKELETON_CLASS.test(classesOf(element)) ||
      (element !== row && !cells.includes(element) && isGreyBar(element)),
  );
}

function fieldsOf(row: Element): Element[] {
  return [...selfAndDescendants(row)].filter(
    (element) => element.matches(`${NATIVE}, ${OPENS_LIST}`) && !element.matches(TOGGLES),
  );
}

/**
 * Whether the row below the headings is a filter row: it has only fields, and the next row has
 * none.
 */
export function isFilterRow(row: Element, isInHead: boolean, next?: Element): boolean {
  const fields = fieldsOf(row);
  if (!fields.length) return false;
  const hasNoLabel = (cell: Element): boolean => {
    const field = fields.find((each) => isWithin(each, cell));
    const hasOwnWords = field ? field.matches(OPENS_LIST) : !!query(cell, 'button');
    return hasOwnWords || !seenTextsIn(cell).length;
  };
  if (!cellsOfRow(row).every(hasNoLabel)) return false;
  if (isInHead) return true;
  if (!next || fieldsOf(next).length) return false;
  // A record that is being edited has only fields too.
  const isTypedIn = (field: Element): boolean =>
    field.matches('input, textarea') && (field as HTMLInputElement).value !== '';
  const saysFilter = (element: Element): boolean =>
    ['class', 'type', 'placeholder', 'aria-label'].some((name) =>
      FILTER.test(element.getAttribute(name) ?? ''),
    );
  return !fields.some(isTypedIn) || [row, ...fields].some(saysFilter);
}

function isClosedToggle(element: Element): boolean {
  if (element.matches('[aria-haspopup], [role=combobox]')) return false;
  if (element.ariaExpanded) return element.ariaExpanded === 'false' && isDrawn(element);
  return (
    TOGGLE_CLASS.test(classesOf(element)) &&
    !textContentOf(element) &&
    !closest(element, '[aria-expanded]') &&
    !OPEN_CLASS.test(`${classesOf(element)} ${classesOf(element.parentElement ?? element)}`) &&
    getComputedStyle(element).cursor === 'pointer' &&
    isDrawn(element)
  );
}

/**
 * Whether the row is collapsed. Only the first cells are checked, since a closed control further
 * right is usually a menu.
 */
export function isFolded(row: Element): boolean {
  if (row.ariaExpanded) return row.ariaExpanded === 'false';
  if (!query(row, '[class], [aria-expanded]')) return false;
  return cellsOfRow(row)
    .slice(0, TOGGLE_COLUMNS)
    .some((cell) => [...selfAndDescendants(cell)].some(isClosedToggle));
}
