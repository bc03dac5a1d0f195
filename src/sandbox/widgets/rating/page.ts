/** A row of stars with no role. A rating made of radio buttons is a group, and one with a role is a slider. */

import {
  childBoxesOf,
  coincide,
  nearAncestors,
  shareRow,
} from '../../in-page/inspector/fields/boxes';
import { DECLARED, hasDescendant } from '../../in-page/inspector/fields/controls';
import {
  type Match,
  type PageMethods,
  type PageTools,
  type PageWidget,
  single,
} from '../../in-page/inspector/fields/widget';
import { classesOf, selfAndDescendants } from '../../in-page/perception/flat-tree';
import { boxOf, isRightToLeft } from '../../in-page/perception/geometry';
import { wordsIn } from '../../in-page/perception/text';
import type { RatingQueries, Stars } from './protocol';

const MIN_STARS = 3;
const MAX_STARS = 10;
const MAX_STAR_PX = 64;
export const RATING_CLASS = /(^|[-_\s])(rate|rating|stars?)([-_\s]|$)/i;
const FULL_CLASS = /(^|[-_\s])(full|filled|solid|active|on|selected|checked)(\s|$)/i;
const HALF_CLASS = /[-_]half(-active)?(\s|$)|(^|\s)half(\s|$)/i;

/** The stars of a row, without any caption after them. */
function starsIn(row: Element): Element[] {
  return childBoxesOf(row).filter((child) => {
    const { width, height } = boxOf(child);
    const isStarSized = width > 0 && Math.max(width, height) <= MAX_STAR_PX;
    return isStarSized && !/[\p{L}\p{N}]/u.test(wordsIn(child));
  });
}

function mayBeRating(row: Element): boolean {
  const isNamed = [row, row.lastElementChild].some(
    (each) => each && RATING_CLASS.test(classesOf(each)),
  );
  if (!isNamed || row.matches(DECLARED) || hasDescendant(row, DECLARED)) return false;
  const stars = starsIn(row);
  const isLikeFirst = (star: Element): boolean =>
    star.localName === stars[0].localName && shareRow(boxOf(star), boxOf(stars[0]));
  return stars.length >= MIN_STARS && stars.length <= MAX_STARS && stars.every(isLikeFirst);
}

function fillOf(classes: string): number {
  if (HALF_CLASS.test(classes)) return 0.5;
  return FULL_CLASS.test(classes) ? 1 : 0;
}

/**
 * The score, or 0 when no class marks a star. Every star may contain a full and a half icon, so the
 * classes inside the stars count only where they differ from star to star.
 */
function scoreOf({ control }: Match): number {
  const stars = starsIn(control);
  const own = stars.map((star) => fillOf(classesOf(star)));
  const inner = stars.map((star) => fillOf([...selfAndDescendants(star)].map(classesOf).join(' ')));
  const fills = own.some(Boolean) || new Set(inner).size === 1 ? own : inner;
  // Some ratings mark only the chosen star, and leave the earlier ones to their style sheet.
  const last = fills.findLastIndex(Boolean);
  return last < 0 ? 0 : last + fills[last];
}

function describeStars(row: Element, { refTo }: PageTools): Stars {
  // The filled stars may be a second layer, which covers the empty ones.
  const isAsLarge = (around: Element): boolean => coincide(boxOf(around), boxOf(row));
  const box = nearAncestors(row, 2).findLast(isAsLarge) ?? row;
  const own = boxOf(box);
  const share = isRightToLeft(row) ? 0.3 : 0.7;
  const spots = starsIn(row)
    .map(boxOf)
    .map(({ x, y, width, height }) => ({
      x: x + width * share - own.x,
      y: y + height / 2 - own.y,
    }));
  return { box: refTo(box), spots, height: own.height };
}

export const rating: PageWidget = {
  kind: 'rating',
  mayBe: mayBeRating,
  recognise: (control) => (mayBeRating(control) ? single(control) : undefined),
  read: (match) => ({ values: [String(scoreOf(match) || '')] }),
  // Under the pointer, the stars show a preview and not the score.
  facts: ({ control }) => ({ isGuessed: control.matches(':not(head):hover') }),
  queries: { stars: describeStars } satisfies PageMethods<RatingQueries>,
};
