/** Detects interactive elements that have no interactive role. */
import { classesOf } from '../perception/flat-tree';
import type { Use } from '../protocol/reading';
import { isEditingHost } from './fields/editors';
import type { WatcherNotes } from './watcher-notes';
import { SHAPES } from './hints';

const CONTROLS = 'a[href], button, input, select, textarea, [role=button], [tabindex]';
const MAX_CONTROLS_INSIDE = 3;
const MAX_ICON_PX = 48;
const MAX_PARTS_OF_PICTURE = 200;
const CONTAINERS =
  'html, body, main, form, table, tbody, ul, ol, nav, dialog, label, iframe, [role=dialog], [role=tabpanel]';

/** What is known about an element's ancestors. */
export interface Surroundings {
  parentStyle?: CSSStyleDeclaration;
  /** The role of the nearest enclosing control, or `generic` if that has no role. */
  controlRole?: string;
}

/** A listener on a container is event delegation, and does not make the container clickable. */
function isDelegating(element: Element, box: DOMRect): boolean {
  if (!element.firstElementChild) return false;
  if (element.matches(CONTAINERS) || box.width * box.height > (innerWidth * innerHeight) / 3)
    return true;
  return element.querySelectorAll(CONTROLS).length > MAX_CONTROLS_INSIDE;
}

function isIconSized({ width, height }: DOMRect): boolean {
  return width <= MAX_ICON_PX && height <= MAX_ICON_PX;
}

function looksLikeLink(element: Element, style: CSSStyleDeclaration): boolean {
  return element.localName === 'a' || style.textDecorationLine === 'underline';
}

function looksLikeIcon(element: Element, style: CSSStyleDeclaration): boolean {
  if (element.textContent?.trim() || !(classesOf(element) || element.id)) return false;
  const isPicture =
    element.matches('svg, i') ||
    style.content.startsWith('url(') ||
    style.backgroundImage !== 'none';
  return isPicture && isIconSized(element.getBoundingClientRect());
}

/** The SVG that a shape belongs to, unless that is an icon or has too many parts to list. */
export function pictureOf(element: Element): SVGSVGElement | undefined {
  if (!(element instanceof SVGElement) || !element.matches(SHAPES)) return undefined;
  const picture = element.ownerSVGElement;
  const isListed =
    picture &&
    picture.getElementsByTagName('*').length <= MAX_PARTS_OF_PICTURE &&
    !isIconSized(picture.getBoundingClientRect());
  return isListed ? picture : undefined;
}

function declaredUse(
  element: Element,
  style: CSSStyleDeclaration,
  { parentStyle, controlRole }: Surroundings,
  watcherNotes: WatcherNotes,
): Use | undefined {
  const { cursor } = style;
  const hasOwnCursor = cursor !== parentStyle?.cursor;
  if (
    element.getAttribute('draggable') === 'true' ||
    (hasOwnCursor && /^(grab|move)$/.test(cursor))
  )
    return 'draggable';
  if (watcherNotes.has(element, 'pressed') || element.localName === 'summary') return 'clickable';
  // In a card or row that is clickable as a whole, a link or an icon usually has its own action.
  const isInClickable = controlRole === 'generic' && cursor === 'pointer';
  if (isInClickable && (looksLikeLink(element, style) || looksLikeIcon(element, style)))
    return 'clickable';
  if (controlRole) return undefined;
  if (cursor === 'pointer' && hasOwnCursor) return 'clickable';
  const picture = pictureOf(element);
  if (picture && watcherNotes.has(picture, 'pressed')) return 'clickable';
  const isFocusable = element.hasAttribute('tabindex')
    ? (element as HTMLElement).tabIndex >= 0
    : element.matches('video[controls], audio[controls]');
  return isFocusable ? 'focusable' : undefined;
}

export function useOf(
  element: Element,
  style: CSSStyleDeclaration,
  around: Surroundings,
  watcherNotes: WatcherNotes,
): Use | undefined {
  if (isEditingHost(element)) return 'editable';
  if (around.controlRole === 'button') return undefined;
  const isCanvas = element instanceof HTMLCanvasElement;
  const use = declaredUse(element, style, around, watcherNotes);
  if ((!use && !isCanvas) || style.visibility !== 'visible') return undefined;
  const box = element.getBoundingClientRect();
  if (isCanvas)
    return use ?? (box.width > MAX_ICON_PX && box.height > MAX_ICON_PX ? 'clickable' : undefined);
  const hasSize =
    element instanceof SVGElement ? box.width + box.height > 0 : box.width * box.height > 0;
  return hasSize && style.pointerEvents !== 'none' && !isDelegating(element, box) ? use : undefined;
}
