/** What a person can see. A page may lay text out like any other, and still hide it. */
import { oncePerBuild } from '../playwright/shadowing';
import { type Colour, colourOf, WHITE } from './colour';
import { childBoxesOf, parentOf, selfAndAncestors } from './flat-tree';
import { isInViewport, isRightToLeft, middleOfBox } from './geometry';

const FAINTEST_OPACITY = 0.05;
const SMALLEST_FONT_PX = 4;
/** Out of 255, in the channel that differs most. */
const LEAST_CONTRAST = 10;
const FAR_AWAY_PX = 500;
/** `left: 9999px` hides as `left: -9999px` does, since nobody scrolls sideways through empty screens. */
const PARKED_PX = 9_000;
const CLIPPED_AWAY = /^rect\(([01])px, \1px, \1px, \1px\)|^inset\((50|100)%\)|^circle\(0/;
/** Their own text is for browsers that cannot draw them. */
const FALLBACK_HOLDERS = 'canvas, video, audio, object, iframe, details:not([open])';

export function isDrawn(element: Element): boolean {
  if (element.checkVisibility({ visibilityProperty: true })) return true;
  const parent = parentOf(element);
  const hasNoBox =
    getComputedStyle(element).display === 'contents' || element.matches('option, optgroup');
  return hasNoBox && parent !== undefined && isDrawn(parent);
}

function isOffPage(element: Element, box: DOMRect): boolean {
  let [scrolledX, scrolledY] = [0, 0];
  for (const { scrollLeft, scrollTop } of selfAndAncestors(element)) {
    scrolledX += scrollLeft;
    scrolledY += scrollTop;
  }
  // A pane that runs from right to left has its later columns to the left of the page.
  const hasMoreToLeft = (pane: Element): boolean =>
    pane !== document.documentElement &&
    isRightToLeft(pane) &&
    /auto|scroll/.test(getComputedStyle(pane).overflowX) &&
    pane.scrollWidth > pane.clientWidth;
  if (box.bottom + scrolledY > 0 && [...selfAndAncestors(element)].some(hasMoreToLeft))
    return false;
  const { scrollWidth, scrollHeight } = document.documentElement;
  const pageStart = isRightToLeft(document.documentElement) ? innerWidth - scrollWidth : 0;
  if (box.right + scrolledX <= pageStart || box.bottom + scrolledY <= 0) return true;
  // A fixed element cannot be scrolled into view.
  const { position, left } = getComputedStyle(element);
  if (position === 'fixed')
    return box.left >= innerWidth || box.top >= Math.max(innerHeight, scrollHeight);
  // Inside a positioned box, such as a timeline, so large an offset is an ordinary place.
  const isPlacedOnPage = (element as HTMLElement).offsetParent === document.body;
  return isPlacedOnPage && parseFloat(left) >= PARKED_PX;
}

/** Whether the element hides all that is inside it. */
export function hidesContent(element: Element, style: CSSStyleDeclaration): boolean {
  const isFadingIn = (): boolean =>
    element.getAnimations().some(({ playState }) => playState === 'running');
  if (Number(style.opacity) < FAINTEST_OPACITY) return !isFadingIn();
  const isMoved =
    style.position !== 'static' || style.transform !== 'none' || style.marginLeft.startsWith('-');
  const clips = style.overflow !== 'visible' && style.display !== 'inline';
  if (!isMoved && !clips) return CLIPPED_AWAY.test(style.clipPath);
  if (CLIPPED_AWAY.test(style.clip) || CLIPPED_AWAY.test(style.clipPath)) return true;
  if (
    element === document.body ||
    element === document.documentElement ||
    style.display === 'contents'
  )
    return false;

  const box = element.getBoundingClientRect();
  if (style.transform.startsWith('matrix(0, 0, 0, 0')) return true;
  const isTiny = box.width <= 1 || box.height <= 1;
  // A dialog or a menu may be placed outside a box that has no size.
  const escapes = (child: Element): boolean =>
    /fixed|absolute/.test(getComputedStyle(child).position);
  if (clips && isTiny) return !childBoxesOf(element).some(escapes);
  const mayBeOffPage = box.right <= 0 || box.bottom <= 0 || box.left >= innerWidth;
  return isMoved && !isTiny && mayBeOffPage && isOffPage(element, box);
}

const hidesItsContent = oncePerBuild((element) => hidesContent(element, getComputedStyle(element)));

export function isInHiddenContent(element: Element): boolean {
  return [...selfAndAncestors(element)].some((each) => hidesItsContent(each));
}

function paintsSomething(element: Element): boolean {
  const { backgroundImage, backgroundColor } = getComputedStyle(element);
  return (
    element.matches('img, video, canvas, svg, svg *, iframe') ||
    backgroundImage !== 'none' ||
    colourOf(backgroundColor)?.[3] !== 0
  );
}

/** Judges the colour and size of an element's own text. It remembers backgrounds, so use it for one reading. */
export class TextJudge {
  private readonly backgrounds = new Map<Element, Colour | undefined>();

  isUnseen(element: Element, style: CSSStyleDeclaration): boolean {
    if (parseFloat(style.fontSize) < SMALLEST_FONT_PX && element instanceof HTMLElement)
      return true;
    if (parseFloat(style.textIndent) < -FAR_AWAY_PX || element.matches(FALLBACK_HOLDERS))
      return true;
    const ink = colourOf(style.webkitTextFillColor || style.color);
    const background = ink && element instanceof HTMLElement && this.backgroundOf(element);
    if (!ink || !background) return false;
    const contrast = Math.max(
      ...[0, 1, 2].map((channel) => Math.abs(ink[channel] - background[channel])),
    );
    if (contrast * ink[3] >= LEAST_CONTRAST) return false;
    const isOutlined = style.textShadow !== 'none' || parseFloat(style.webkitTextStrokeWidth) > 0;
    return !isOutlined && (ink[3] === 0 || !this.mayLieOverSomething(element));
  }

  /** Undefined where it is a picture, or is not known. */
  private backgroundOf(element: Element | undefined): Colour | undefined {
    if (!element)
      return getComputedStyle(document.documentElement).colorScheme.includes('dark')
        ? undefined
        : WHITE;
    if (this.backgrounds.has(element)) return this.backgrounds.get(element);
    const { backgroundImage, backgroundColor } = getComputedStyle(element);
    const own = backgroundImage === 'none' ? colourOf(backgroundColor) : undefined;
    const opaque = own?.[3] === 1 ? own : undefined;
    const colour = own?.[3] === 0 ? this.backgroundOf(parentOf(element)) : opaque;
    this.backgrounds.set(element, colour);
    return colour;
  }

  /** White words on a photograph have a white page as their nearest background. */
  private mayLieOverSomething(element: Element): boolean {
    const layers: Element[] = [];
    for (const layer of selfAndAncestors(element)) {
      layers.push(layer);
      if (paintsSomething(layer)) break;
    }
    const hasBackdrop = (layer: Element): boolean =>
      ['::before', '::after'].some(
        (pseudo) => getComputedStyle(layer, pseudo).position === 'absolute',
      );
    if (layers.some(hasBackdrop)) return true;
    const box = element.getBoundingClientRect();
    if (isInViewport(box)) {
      const { x, y } = middleOfBox(box);
      const stack = (element.getRootNode() as Document | ShadowRoot).elementsFromPoint(x, y);
      const beneath = stack.slice(stack.indexOf(element) + 1).find(paintsSomething);
      if (stack.includes(element)) return beneath !== undefined && !layers.includes(beneath);
    }
    return layers.slice(0, -1).some((layer) => getComputedStyle(layer).position !== 'static');
  }
}
