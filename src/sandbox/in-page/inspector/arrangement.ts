/** Summarises the page's layout, so that a drag can tell whether anything has moved. */
import { isWithin, parentOf, selfAndAncestors, selfAndDescendants } from '../perception/flat-tree';
import { boxOf } from '../perception/geometry';
import { itemsIn } from '../perception/table-parts';
import type { Acting, Arrangement } from '../protocol/acting';
import { fold } from '../protocol/words';
import { Refs } from './refs';

/** Drag libraries add these for screen readers, whether or not anything moves. */
const ANNOUNCER = '[aria-live], [role=status], [role=log], script, style';

function layoutOf(element: Element): unknown[] {
  const { x, y, width, height } = element.getBoundingClientRect();
  if (!width && !height) return [];
  const box = [x + scrollX, y + scrollY, width, height].map(Math.round);
  const ownText = [...element.childNodes].map((child) => child.nodeValue);
  return [
    box,
    ownText,
    (element as HTMLInputElement).value,
    element.ariaValueNow,
    element.ariaSelected,
  ];
}

/** The list item that an element is, or is just inside. */
function itemOf(element: Element): Element | undefined {
  const hasLikeSibling = (each: Element): boolean =>
    [each.previousElementSibling, each.nextElementSibling].some(
      (other) => other?.localName === each.localName && other.classList[0] === each.classList[0],
    ) &&
    !/absolute|fixed/.test(getComputedStyle(each).position) &&
    !each.matches('td, th, span');
  return [...selfAndAncestors(element)].slice(0, 4).find(hasLikeSibling);
}

export function listAxisOf(source: Element, target: Element): ReturnType<Acting['listAxis']> {
  const list = [...selfAndAncestors(target)].find((around) => isWithin(source, around));
  const childWith = (element: Element): Element | undefined =>
    [...selfAndAncestors(element)].find((each) => parentOf(each) === list);
  const [from, to] = [childWith(source), childWith(target)];
  if (!from || !to || from.localName !== to.localName) return undefined;
  const [start, end, named] = [boxOf(from), boxOf(to), boxOf(target)];
  // Two columns of a kanban board are siblings too, but then the target is a small part of one.
  if (Math.abs(start.left - end.left) < 2)
    return end.height < 4 * named.height ? { axis: 'y', itemSize: end.height } : undefined;
  return Math.abs(start.top - end.top) < 2 && start.height < 2 * boxOf(source).height + 20
    ? { axis: 'x', itemSize: end.width }
    : undefined;
}

function positionOf(element: Element, refs: Refs): Pick<Arrangement, 'corner' | 'place'> {
  const { x, y } = boxOf(element);
  const item = itemOf(element);
  const list = item && parentOf(item);
  const items = list ? itemsIn(list) : [];
  return {
    corner: { x: Math.round(x + scrollX), y: Math.round(y + scrollY) },
    place: item &&
      list && { number: items.indexOf(item) + 1, count: items.length, listId: refs.idOf(list) },
  };
}

export function arrangementOf(dragged: Element | undefined, refs: Refs): Arrangement {
  const isUnseenAnnouncer = (element: Element): boolean =>
    element.matches(ANNOUNCER) && element.clientWidth <= 1;
  const elements = [...selfAndDescendants(document.body)].filter(
    (element) => !isUnseenAnnouncer(element),
  );
  let hash = 0;
  for (const character of elements.flatMap(layoutOf).join())
    hash = (Math.imul(hash, 31) + character.charCodeAt(0)) | 0;
  return {
    digest: `${hash} ${dragged?.isConnected}`,
    selectedText: fold(String(getSelection())),
    ...(dragged && positionOf(dragged, refs)),
    hasCanvas:
      dragged !== undefined &&
      (dragged.matches('canvas') || dragged.querySelector('canvas') !== null),
  };
}
