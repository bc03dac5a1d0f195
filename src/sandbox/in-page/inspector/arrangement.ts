/** Sums up where things are on a page, so that a drag can tell whether anything has moved. */
import type { Acting } from '../protocol/acting';
import { selfAndDescendants } from './dom';

/** What a drag library adds for screen readers, whether or not anything moves. */
const ANNOUNCER = '[aria-live], [role=status], [role=log], script, style';

function placeOf(element: Element): unknown[] {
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

export function arrangementOf(dragged: Element | undefined): ReturnType<Acting['arrangement']> {
  const isUnseenAnnouncer = (element: Element): boolean =>
    element.matches(ANNOUNCER) && element.clientWidth <= 1;
  const elements = [...selfAndDescendants(document.body)].filter(
    (element) => !isUnseenAnnouncer(element),
  );
  let hash = 0;
  for (const character of elements.flatMap(placeOf).join())
    hash = (Math.imul(hash, 31) + character.charCodeAt(0)) | 0;
  return {
    digest: `${hash} ${dragged?.isConnected}`,
    hasCanvas:
      dragged !== undefined &&
      (dragged.matches('canvas') || dragged.querySelector('canvas') !== null),
  };
}
