/**
 * A slider with no role: a thumb that a script positions on a track, and a number that shows its
 * value.
 */

import { nearAncestors, shareRow } from '../../in-page/inspector/fields/boxes';
import { isNear } from '../../in-page/inspector/fields/popups';
import { selfAndDescendants, sizeUpTo } from '../../in-page/perception/flat-tree';
import { boxOf, containsMiddleOf } from '../../in-page/perception/geometry';
import { isDrawn } from '../../in-page/perception/visibility';

const MAX_THUMB_PX = 48;
const MAX_SIZE = 100;
const ONE_NUMBER = /^[^\d-]*(-?\d[\d,]*(?:\.\d+)?)\D*$/;

interface Observation {
  /** The thumb's position, from its inline style. */
  position: string;
  numbers: Map<Element, number>;
  /** The element whose number has been seen to change as the thumb moved. */
  readout?: Element;
}

const observations = new WeakMap<Element, Observation>();

export function positionOf(element: Element): string {
  const { left, right, bottom, insetInlineStart } = (element as HTMLElement).style ?? {};
  return [left, right, bottom, insetInlineStart].filter((side) => /\d/.test(side)).join(' ');
}

function isTrackShaped(element: Element): boolean {
  const { width, height } = boxOf(element);
  return Math.min(width, height) <= MAX_THUMB_PX && Math.max(width, height) > 2 * MAX_THUMB_PX;
}

export function trackOf(thumb: Element): Element | undefined {
  return nearAncestors(thumb, 2).find(isTrackShaped);
}

/** Skips a thumb's own carrier, which may be as long as the track but has no thickness. */
function visibleTrackOf(thumb: Element): Element | undefined {
  const hasArea = (element: Element): boolean => boxOf(element).width * boxOf(element).height > 0;
  return nearAncestors(thumb, 5).find((around) => isTrackShaped(around) && hasArea(around));
}

function isDeclaredThumb(element: Element): boolean {
  if (!element.matches('[role=slider], input[type=range]')) return false;
  const { width, height } = boxOf(element);
  return Math.max(width, height) <= MAX_THUMB_PX && isDrawn(element);
}

/** A range may be made of native sliders that each cover the whole track. */
function rangesStackedOn(input: Element): Element[] {
  const ranges = input.parentElement?.querySelectorAll(':scope > input[type=range]') ?? [];
  const isOnIt = (range: Element): boolean => containsMiddleOf(boxOf(input), boxOf(range));
  return input.matches('input') ? [...ranges].filter(isOnIt) : [];
}

/** The thumbs on the same track as this one, itself included. A range slider has two. */
export function thumbsOnTrack(thumb: Element): Element[] {
  const stacked = rangesStackedOn(thumb);
  if (stacked.length > 1) return stacked;
  const isThumb = [isDeclaredThumb, looksLikeThumb].find((test) => test(thumb));
  const track = visibleTrackOf(thumb);
  if (!isThumb || !track || sizeUpTo(track, MAX_SIZE) > MAX_SIZE) return [thumb];
  return [...selfAndDescendants(track)].filter(
    (each) => isThumb(each) && visibleTrackOf(each) === track,
  );
}

function crosses(thumb: DOMRect, track: DOMRect): boolean {
  return track.width > track.height
    ? thumb.top <= track.bottom && track.top <= thumb.bottom
    : thumb.left <= track.right && track.left <= thumb.right;
}

export function looksLikeThumb(element: Element): boolean {
  if (!positionOf(element) || getComputedStyle(element).position !== 'absolute') return false;
  const { width, height } = boxOf(element);
  const isSmall = Math.min(width, height) >= 6 && Math.max(width, height) <= MAX_THUMB_PX;
  const isUsable = (part: Element): boolean =>
    part.hasAttribute('tabindex') || /pointer|grab|resize/.test(getComputedStyle(part).cursor);
  // A script positions the track's filled part too, but usually gives that a percentage width.
  const isFill = (element as HTMLElement).style.width.endsWith('%') || width > 2.5 * height;
  if (!isSmall || isFill || !trackOf(element)) return false;
  // A tooltip follows the thumb, and floats clear of the track.
  if (!crosses(boxOf(element), boxOf(trackOf(element) as Element))) return false;
  return [...selfAndDescendants(element)].some(isUsable);
}

export function numberIn(words: string | null): number | undefined {
  const digits = ONE_NUMBER.exec(words ?? '')?.[1];
  return digits ? Number(digits.replaceAll(',', '')) : undefined;
}

/** The numbers around the thumb, including hidden ones such as a tooltip or a hidden input. */
function numbersNear(thumb: Element): Map<Element, number> {
  const numbers = new Map<Element, number>();
  const box = nearAncestors(thumb, 5).findLast((around) => sizeUpTo(around, MAX_SIZE) <= MAX_SIZE);
  const own = boxOf(trackOf(thumb) ?? thumb);
  const isNearby = (each: Element): boolean =>
    !isDrawn(each) || isNear(boxOf(each), own) || shareRow(boxOf(each), own);
  for (const each of selfAndDescendants(box ?? thumb)) {
    const words = each instanceof HTMLInputElement ? each.value : each.textContent;
    const number = each.firstElementChild ? undefined : numberIn(words);
    if (number !== undefined && isNearby(each)) numbers.set(each, number);
  }
  return numbers;
}

/**
 * A number is proved to be the value once it changes with the thumb. Until then, a lone number is a
 * guess.
 */
export function readoutOf(thumb: Element): { now?: number; isGuessed: boolean } {
  const [position, numbers, last] = [
    positionOf(thumb),
    numbersNear(thumb),
    observations.get(thumb),
  ];
  const hasChanged = (each: Element): boolean =>
    last?.numbers.has(each) === true && last.numbers.get(each) !== numbers.get(each);
  const changed = last && last.position !== position ? [...numbers.keys()].filter(hasChanged) : [];
  const readout = last?.readout?.isConnected ? last.readout : changed[0];
  observations.set(thumb, { position, numbers, readout });
  if (readout) return { now: numbers.get(readout), isGuessed: false };
  const distinct = [...new Set(numbers.values())];
  return { now: distinct.length === 1 ? distinct[0] : undefined, isGuessed: true };
}
