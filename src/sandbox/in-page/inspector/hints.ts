/** Guesses what a nameless icon or shape is, from its id, class, image or colour. */
import colourNames from 'color-name';
import { uniqBy } from 'es-toolkit';
import { colourOf } from '../perception/colour';
import { classesOf, queryAll, selfAndAncestors } from '../perception/flat-tree';
import { fold } from '../protocol/words';

const MAX_HINTS = 3;
const MAX_PARTS = 5;
const MIN_SHARING_ANCESTORS = 3;
const MAX_SPREAD_OF_GREY = 40;
/**
 * Words that tell no icon from another: the prefixes of icon fonts, and sizes, styles and states.
 * A word that is missing here only makes a hint longer.
 */
const COMMON_WORD =
  /^(i|fa[srlbd]?|bi|mdi|svg|img|icons?|glyphicon|dashicons|codicon|material|symbols|outlined|btn|button|ui|fw|xs|sm|md|lg|xl|solid|regular|default|primary|secondary|inline|flex|block|root|wrapper|items|justify|center|rounded|pointer|cursor|active|selected)$/i;
/** A utility class, or a name that a build tool has made up. */
const MEANINGLESS =
  /[:[\]/]|^(css|sc|jsx|svelte|ng)-|^(text|bg|border|[mp][trblxy]?|[wh]|size|gap|col)-|[a-z]\d+[a-z]+\d|\d{4}/i;

export const SHAPES = 'rect, circle, ellipse, polygon, polyline, path, line';

function fileNameIn(address: string | null | undefined): string {
  if (!address || /^(url\(")?(data|blob):/.test(address)) return '';
  return /([\w-]+)(?:\.\w+)?(?:\?[^#]*)?(?:"\))?$/.exec(address.slice(-200))?.[1] ?? '';
}

function cluesOf(element: Element): string[] {
  const { backgroundImage, maskImage, content } = getComputedStyle(element);
  const pictures = [backgroundImage, maskImage, content].filter((css) => css.startsWith('url('));
  const source = element.matches('img, use, image')
    ? (element.getAttribute('src') ??
      element.getAttribute('href') ??
      element.getAttribute('xlink:href'))
    : null;
  const attributes = ['id', 'data-icon', 'data-testid', 'data-action'].map(
    (name) => element.getAttribute(name) ?? '',
  );
  return [
    ...attributes,
    ...classesOf(element).split(/\s+/),
    ...[source, ...pictures].map(fileNameIn),
  ];
}

function isTelling(clue: string): boolean {
  const words = clue.split(/[\s_-]+/).filter((word) => /\p{L}{2}/u.test(word));
  return (
    clue.length <= 40 && !MEANINGLESS.test(clue) && words.some((word) => !COMMON_WORD.test(word))
  );
}

function colourName(css: string): string | undefined {
  const colour = colourOf(css);
  if (!colour || colour[3] === 0) return undefined;
  const channels = colour.slice(0, 3);
  const [name] =
    Object.entries(colourNames).find(([, named]) => named.join() === channels.join()) ?? [];
  return (
    name ??
    `#${channels.map((channel) => Math.round(channel).toString(16).padStart(2, '0')).join('')}`
  );
}

/** In a drawing, a text's colour may be its meaning. Greys are none. */
export function inkOf({ fill }: CSSStyleDeclaration): string | undefined {
  const channels = colourOf(fill)?.slice(0, 3) ?? [0];
  const isColoured = Math.max(...channels) - Math.min(...channels) > MAX_SPREAD_OF_GREY;
  return isColoured ? `${colourName(fill)} text` : undefined;
}

function looksOf(element: Element): string | undefined {
  const { fill, stroke, backgroundColor } = getComputedStyle(element);
  if (!element.matches(SHAPES)) {
    const colour = element.matches('button, input') ? undefined : colourName(backgroundColor);
    return colour && `${colour} box`;
  }
  const isTriangle = element instanceof SVGPolygonElement && element.points.length === 3;
  const shape = isTriangle ? 'polygon (triangle)' : element.localName;
  const filled = element.localName === 'line' ? undefined : colourName(fill);
  return filled ? `${filled} ${shape}` : fold(`${colourName(stroke) ?? ''} ${shape} outline`);
}

/** A shape's meaning is often on the small group that holds it. */
function groupOf(element: Element): Element[] {
  const group = element.matches(SHAPES) ? element.parentElement : null;
  return group?.localName === 'g' && group.childElementCount <= 2 ? [group] : [];
}

/** A library's classes start with the same two words. */
function familyOf(clue: string): string | undefined {
  return /^[^-_]+[-_][^-_]+[-_]+/.exec(clue)?.[0];
}

/** Of the clues of one family, the first says the most. */
function withoutRepeats(clues: string[]): string[] {
  return uniqBy(clues, (clue) => familyOf(clue) ?? clue);
}

/** The words that it shares with the classes around it say where it is, and not what it is. */
function withoutSharedStart(clue: string, element: Element): string {
  const family = familyOf(clue);
  if (!family) return clue;
  const sharing = [...selfAndAncestors(element)]
    .slice(1)
    .filter((ancestor) => ` ${classesOf(ancestor)}`.includes(` ${family}`));
  return sharing.length >= MIN_SHARING_ANCESTORS ? clue.slice(family.length) : clue;
}

export function hintFor(element: Element, ligatures: string[]): string | undefined {
  const inside = queryAll(element, `:not(${SHAPES}, style, slot)`).slice(0, MAX_PARTS);
  const titles = [element, ...inside].map(
    (part) => part.getAttribute('title') ?? (part.localName === 'title' ? part.textContent : ''),
  );
  const clues = withoutRepeats(
    [...groupOf(element), element, ...inside].flatMap(cluesOf).filter(isTelling),
  )
    .map((clue) => withoutSharedStart(clue, element))
    .filter(isTelling);
  const hints = [
    ...new Set([...titles.map((title) => fold(title ?? '')), ...ligatures, ...clues]),
  ].filter(Boolean);
  const isPlainShape =
    element.matches(SHAPES) ||
    (!hints.length && !inside.length) ||
    element.matches('[style*=background]');
  const looks = isPlainShape ? looksOf(element) : undefined;
  return [...(looks ? [looks] : []), ...hints].slice(0, MAX_HINTS).join(', ') || undefined;
}
