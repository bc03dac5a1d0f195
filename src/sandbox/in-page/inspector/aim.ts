/** Finds a point at which the pointer hits an element, or the reason why there is none. */
import { closest, isWithin, selfAndAncestors, selfAndDescendants } from '../perception/flat-tree';
import { elementAtPoint, middleOfBox, partInViewport } from '../perception/geometry';
import type { Actionability } from '../playwright/actionability';
import type { Aim, AimRequest } from '../protocol/acting';
import type { Obstacle } from '../protocol/obstacle';
import type { Point } from '../protocol/reading';
import type { DocumentInspector } from './document-inspector';
import { isUnseenControl } from './fields/boxes';
import { TOGGLES } from './fields/controls';
import { fieldOfControl } from './fields/recognise';
import { InnerControls, isListItem } from './inner-controls';

const PRESSABLE = 'button, [role=button], a, [role=link]';
const COVER_AS_A_WHOLE = 'dialog, [role=dialog], [role=alertdialog], [role=menu], [role=listbox]';
/** A scripted animation changes a style every frame, so a pause this long means it has ended. */
const STILL_MS = 50;
const PAINT_ONLY = /color$|shadow$|^(background|outline|opacity)/;
const SPOT_FRACTIONS = [0.1, 0.9, 0.3, 0.7, 0.5];

/** A sticky header or footer may cover the element at one of these, but seldom at all three. */
const ALIGNMENTS: ScrollLogicalPosition[] = ['center', 'end', 'start'];

function hasSize({ width, height }: DOMRect): boolean {
  return width > 0 && height > 0;
}

function isShown(element: Element): boolean {
  const box = element.getBoundingClientRect();
  const isLine = element instanceof SVGElement && box.width + box.height > 0;
  return (hasSize(box) || isLine) && getComputedStyle(element).visibility === 'visible';
}

/** The centre of the visible part of the element's first line box. */
function middleOf(element: Element): Point | undefined {
  const boxes = [...element.getClientRects()];
  for (const box of boxes.some(hasSize) ? boxes.filter(hasSize) : boxes) {
    const inView = partInViewport(box);
    if (inView.width >= 0 && inView.height >= 0) return middleOfBox(inView);
  }
  return undefined;
}

/** The corner inside the border, which is the origin of Playwright's positions. */
export function cornerOf(element: Element): Point {
  const { x, y } = element.getBoundingClientRect();
  return { x: x + element.clientLeft, y: y + element.clientTop };
}

function pointIn(element: Element, position: Point | undefined): Point | undefined {
  if (!position) return middleOf(element);
  const corner = cornerOf(element);
  return { x: corner.x + position.x, y: corner.y + position.y };
}

function positionIn(element: Element, point: Point): Point {
  const corner = cornerOf(element);
  return { x: point.x - corner.x, y: point.y - corner.y };
}

/**
 * Without a position, Playwright may press a different point from the one we checked: an inline
 * element's first child (even a hidden one), or a different centre of a wide row.
 */
function needsPosition(element: Element): boolean {
  const isInline = element instanceof HTMLElement && getComputedStyle(element).display === 'inline';
  return isListItem(element) || (isInline && element.firstElementChild !== null);
}

function takesPress(element: Element, hit: Element | undefined): boolean {
  const receiver = closest(element, PRESSABLE) ?? element;
  const isField = element.matches('input, select, textarea');
  return hit !== undefined && isWithin(hit, isField ? element : receiver);
}

function hitAt(element: Element, position?: Point): { point?: Point; hit?: Element } {
  const point = pointIn(element, position);
  return { point, hit: point && elementAtPoint(point) };
}

/**
 * The element to press in place of this one: the label or box of a styled input, or the first
 * visible descendant of a `display: contents` wrapper.
 */
function standInFor(element: Element): Element {
  if (getComputedStyle(element).display === 'contents')
    return [...selfAndDescendants(element)].find(isShown) ?? element;
  const mayBeStyled = element.matches(`input, button:is(${TOGGLES})`);
  if (!mayBeStyled || takesPress(element, hitAt(element).hit)) return element;
  const field = fieldOfControl(element);
  const { root, widget } = field;
  const label = [...((element as HTMLInputElement).labels ?? [])].find(isShown);
  if (widget.isPressedByLabel?.(field)) return label ?? element;
  return widget.hasTextValue && !isUnseenControl(element) && !element.matches('[readonly]')
    ? element
    : root;
}

function* scrollAttempts(element: Element, position: Point | undefined): Generator<void> {
  for (const block of ALIGNMENTS)
    yield element.scrollIntoView({ block, inline: 'nearest', behavior: 'instant' });
  const point = position && pointIn(element, position);
  if (!point) return;
  yield scrollBy({
    left: point.x - innerWidth / 2,
    top: point.y - innerHeight / 2,
    behavior: 'instant',
  });
}

function spotsIn(element: Element): Point[] {
  const { width, height } = element.getBoundingClientRect();
  return SPOT_FRACTIONS.flatMap((across) =>
    SPOT_FRACTIONS.map((down) => ({ x: Math.round(width * across), y: Math.round(height * down) })),
  );
}

/** A position where a press hits the element itself, and not a control inside it. */
function freeSpotIn(element: Element, controls: InnerControls): Point | undefined {
  const onWords = controls.textPoints().map((point) => positionIn(element, point));
  const rounded = onWords.map(({ x, y }) => ({ x: Math.round(x), y: Math.round(y) }));
  return [...rounded, ...spotsIn(element)].find((spot) => {
    const { hit } = hitAt(element, spot);
    return hit !== undefined && isWithin(hit, element) && !controls.at(hit);
  });
}

function runningAnimations(): Animation[] {
  return document.getAnimations().filter(({ playState }) => playState === 'running');
}

function animatedElementOf({ effect }: Animation): Element | null {
  return (effect as KeyframeEffect | null)?.target ?? null;
}

function mayBeMoving(element: Element): boolean {
  return runningAnimations().some((animation) => {
    if (PAINT_ONLY.test((animation as CSSTransition).transitionProperty ?? '')) return false;
    const animated = animatedElementOf(animation);
    // An endless animation, such as a spinner, moves only its own element.
    const isEndless = animation.effect?.getComputedTiming().endTime === Infinity;
    return !isEndless || (animated !== null && isWithin(element, animated));
  });
}

/**
 * The nearest hoverable ancestor of a hidden element, unless it covers half the viewport or more.
 */
export function hoverSpotOf(element: Element): Element | undefined {
  const isOnPage = (around: Element): boolean => {
    const { right, left } = around.getBoundingClientRect();
    const takesPointer = getComputedStyle(around).pointerEvents !== 'none';
    return (
      isShown(around) && takesPointer && right > 0 && left < document.documentElement.scrollWidth
    );
  };
  const spot = [...selfAndAncestors(element)].slice(1).find(isOnPage);
  if (!spot || spot.matches('html, body, main, form')) return undefined;
  const { width, height } = spot.getBoundingClientRect();
  return width * height < (innerWidth * innerHeight) / 2 ? spot : undefined;
}

export class Aimer {
  constructor(
    private readonly page: DocumentInspector,
    private readonly checks: Actionability,
  ) {}

  aim(given: Element, request: AimRequest): Aim | Obstacle {
    const { position } = request;
    if (request.needsEnabled && !this.checks.isEnabled(given)) return { kind: 'disabled' };
    const element = standInFor(given);
    if (!isShown(element)) return this.concealed('hidden', element);
    const { width, height } = element.getBoundingClientRect();
    const isPage = element.matches('html, body');
    if (position && !isPage && (position.x > width || position.y > height))
      return { kind: 'outside', size: { x: Math.round(width), y: Math.round(height) } };

    let { point, hit } = hitAt(element, position);
    const isReached = (): boolean => (request.ignoresCover ? !!hit : takesPress(element, hit));
    const scrolling = scrollAttempts(element, position);
    let hasScrolled = false;
    while (!isReached() && !scrolling.next().done) {
      hasScrolled = true;
      ({ point, hit } = hitAt(element, position));
    }
    if (!point || !hit) return this.concealed('hidden', element);
    if (!isReached()) return this.obstacleAt(element, hit);

    const choosesPoint = request.avoidsControls === true && !position;
    const place = choosesPoint ? this.placeBesideControls(element, hit) : undefined;
    if (place && 'kind' in place) return place;
    const needsHover = choosesPoint && isListItem(element) && !element.matches(':hover');

    const isStill = performance.now() - this.page.mutations.restyledAt > STILL_MS;
    const isSteady = !hasScrolled && !needsHover && isStill && !mayBeMoving(element);
    if (isSteady && request.guards) this.checks.guard(element);
    return {
      point: (place && pointIn(element, place)) ?? point,
      position:
        position ?? place ?? (needsPosition(element) ? positionIn(element, point) : undefined),
      needsHover,
      isSteady,
      ref: this.page.refs.refOf(element),
    };
  }

  /** A position that avoids the element's inner controls. Undefined if the centre already does. */
  private placeBesideControls(element: Element, hit: Element): Point | Obstacle | undefined {
    if (isListItem(element)) this.page.watcherNotes.collect();
    const controls = new InnerControls(element, this.page);
    const control = controls.at(hit);
    if (!control) return undefined;
    const spot = freeSpotIn(element, controls);
    return spot ?? { kind: 'only controls', control: this.page.identify(control) };
  }

  private concealed(kind: 'hidden' | 'no pointer', element: Element): Obstacle {
    const spot = hoverSpotOf(element);
    return { kind, hoverAt: spot && this.page.identify(spot) };
  }

  private obstacleAt(element: Element, hit: Element): Obstacle {
    const modal = document.querySelector('dialog:modal');
    const isBehindModal = modal !== null && !isWithin(element, modal);
    const ignoresPointer = getComputedStyle(element).pointerEvents === 'none';
    if (!isBehindModal && (ignoresPointer || isWithin(element, hit)))
      return this.concealed(ignoresPointer ? 'no pointer' : 'hidden', element);

    const layers = [...selfAndAncestors(hit)].filter((layer) => !isWithin(element, layer));
    const outermost = layers.at(-1) ?? hit;
    const cover =
      (isBehindModal ? modal : layers.find((layer) => layer.matches(COVER_AS_A_WHOLE))) ??
      layers.findLast((layer) => /fixed|absolute|sticky/.test(getComputedStyle(layer).position)) ??
      hit;
    const isAnimated = (animation: Animation): boolean => {
      const animated = animatedElementOf(animation);
      return animated !== null && isWithin(animated, outermost);
    };
    return {
      kind: 'covered',
      cover: this.page.identify(cover),
      isFleeting: runningAnimations().some(isAnimated),
      freeSpot: freeSpotIn(element, new InnerControls(element, this.page)),
    };
  }
}
