/** Decides what a person can see. Text may have a layout box and still be hidden. */
import { oncePerBuild } from '../playwright/shadowing';
import { type Colour, colourOf, WHITE } from './colour';
import { childBoxesOf, parentOf, selfAndAncestors } from './flat-tree';
import { isInViewport, isRightToLeft, middleOfBox } from './geometry';

const MIN_OPACITY = 0.05;
const MIN_FONT_PX = 4;
/** The difference, out of 255, in the colour channel that differs most. */
const MIN_CONTRAST = 10;
const HIDING_INDENT_PX = 500;
/** `left: 9999px` hides text just as `left: -9999px` does: nobody scrolls that far sideways. */
const OFF_PAGE_PX = 9_000;
const CLIPPED_AWAY = /^rect\(([01])px, \1px, \1px, \1px\)|^inset\((50|100)%\)|^circle\(0/;
/** The text inside these is not rendered: it is a fallback, or is collapsed. */
const TEXT_NOT_RENDERED = 'canvas, video, audio, object, iframe, details:not([open])';

export function isDrawn(element: Element): boolean {
  if (element.checkVisibility({ visibilityProperty: true })) return true;
  const parent = parentOf(element);
  const hasNoBox =
    getComputedStyle(element).display === 'contents' || element.matches('option, optgroup');
  return hasNoBox && parent !== undefined && isDrawn(parent);
}

/** The usual way to leave an element to screen readers and forms alone. */
export function isClippedAway(element: Element): boolean {
  const { clip, clipPath } = getComputedStyle(element);
  return CLIPPED_AWAY.test(clip) || CLIPPED_AWAY.test(clipPath);
}

function isOffPage(element: Element, box: DOMRect): boolean {
  let [scrolledX, scrolledY] = [0, 0];
  for (const { scrollLeft, scrollTop } of selfAndAncestors(element)) {
    scrolledX += scrollLeft;
    scrolledY += scrollTop;
  }
  // A right-to-left scroll container has its later columns to the left of the page.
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
  // Inside a positioned box, such as a timeline, such a large offset is normal.
  const isPlacedOnPage = (element as HTMLElement).offsetParent === document.body;
  return isPlacedOnPage && parseFloat(left) >= OFF_PAGE_PX;
}

/** Whether the element hides all that is inside it. */
export function hidesContent(element: Element, style: CSSStyleDeclaration): boolean {
  const isFadingIn = (): boolean =>
    element.getAnimations().some(({ playState }) => playState === 'running');
  if (Number(style.opacity) < MIN_OPACITY) return !isFadingIn();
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
  // A positioned child, such as a dialog or a menu, may show outside a zero-size box.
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

/**
 * Checks whether an element's own text is too faint or small to see. Caches backgrounds, so use one
 * instance per reading.
 */
export class TextJudge {
  private readonly backgrounds = new Map<Element, Colour | undefined>();

  isUnseen(element: Element, style: CSSStyleDeclaration): boolean {
    if (parseFloat(style.fontSize) < MIN_FONT_PX && element instanceof HTMLElement) return true;
    if (parseFloat(style.textIndent) < -HIDING_INDENT_PX || element.matches(TEXT_NOT_RENDERED))
      return true;
    const textColour = colourOf(style.webkitTextFillColor || style.color);
    const background = textColour && element instanceof HTMLElement && this.backgroundOf(element);
    if (!textColour || !background) return false;
    const contrast = Math.max(
      ...[0, 1, 2].map((channel) => Math.abs(textColour[channel] - background[channel])),
    );
    if (contrast * textColour[3] >= MIN_CONTRAST) return false;
    const isOutlined = style.textShadow !== 'none' || parseFloat(style.webkitTextStrokeWidth) > 0;
    return !isOutlined && (textColour[3] === 0 || !this.mayLieOverSomething(element));
  }

  /** Returns undefined if the background is an image, translucent or unknown. */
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

  /** White text over a photograph is readable even if its ancestors' background is white. */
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
