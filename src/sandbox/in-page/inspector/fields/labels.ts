/** The words around a field: its label, and the page's error text. */

import { isRed } from '../../perception/colour';
import {
  classesOf,
  closest,
  isWithin,
  parentOf,
  selfAndAncestors,
} from '../../perception/flat-tree';
import { boxOf } from '../../perception/geometry';
import {
  joinedWords,
  seenText,
  type SeenText,
  seenTextsIn,
  textNodesIn,
} from '../../perception/seen-text';
import { wordsIn } from '../../perception/text';
import { withoutGlyphs } from '../../perception/text-flow';
import { isDrawn } from '../../perception/visibility';
import { TreeBuilder } from '../../playwright/tree-builder';
import { fold } from '../../protocol/words';
import { isDeclaredControl, NATIVE, TOGGLES } from './controls';
import type { PageField } from './widget';

const MAX_STEPS = 80;
const MAX_LABEL_CHARS = 40;
const MAX_GAP_BESIDE_PX = 260;
const MAX_GAP_ABOVE_PX = 36;
const NO_LABEL =
  'h1, h2, h3, h4, h5, h6, a[href], button, [role=button], [role=tab], [role=heading], [role=alert], [role=status], thead, [role=columnheader]';
const MARKS = /^[\s*＊]+|[\s*＊:：]+$/g;

export interface FieldLabel {
  words: string;
  isRequired: boolean;
  /** No markup ties it to the field. */
  holder?: Element;
}

function stepFrom(node: Node, direction: 'before' | 'after'): Node | undefined {
  for (
    let at: Node | undefined = node;
    at && at !== document.body;
    at = at.parentElement ?? parentOf(at)
  ) {
    const sibling = direction === 'before' ? at.previousSibling : at.nextSibling;
    if (sibling) return sibling;
  }
  return undefined;
}

/** The text nodes on one side of an element, the nearest first, up to the next control. */
function* nodesBeside(root: Element, direction: 'before' | 'after'): Generator<Text> {
  let node = stepFrom(root, direction);
  for (let steps = 0; node && steps < MAX_STEPS; steps++) {
    if (node instanceof Text && node.data.trim()) yield node;
    const element = node instanceof Element && isDrawn(node) ? node : undefined;
    if (element && isDeclaredControl(element) && !element.matches('[role=listbox]')) return;
    const inner = direction === 'before' ? element?.lastChild : element?.firstChild;
    node = inner ?? stepFrom(node, direction);
  }
}

/** Those that are seen, up to the next field's. */
function* textsBeside(root: Element, direction: 'before' | 'after'): Generator<SeenText> {
  for (const node of nodesBeside(root, direction)) {
    const text = seenText(node);
    if (text && isAnothers(text.holder, root)) return;
    if (text) yield text;
  }
}

/** A quick test, which spares most fields the measuring of their texts. */
function hasRedTextNear(root: Element): boolean {
  const isInRed = (node: Text): boolean => isRed(getComputedStyle(parentOf(node) ?? root).color);
  return [...textNodesIn(root, MAX_STEPS), ...nodesBeside(root, 'after')].some(isInRed);
}

/** It shares a smaller box with some other field than with this one. */
function isAnothers(holder: Element, root: Element): boolean {
  for (const around of selfAndAncestors(holder)) {
    if (isWithin(root, around)) return false;
    if (
      around.querySelector(
        `${NATIVE}, ${TOGGLES}, [role=combobox], [tabindex="0"]:not(svg, i, [role=img], a, button)`,
      )
    )
      return true;
  }
  return false;
}

function gapBeside(one: DOMRect, other: DOMRect): number {
  const shareRow = one.top < other.bottom && other.top < one.bottom;
  return shareRow ? Math.max(one.left - other.right, other.left - one.right) : Infinity;
}

/** The nearest run of words on that side, with the marks that go with it. */
function phraseBeside(root: Element, direction: 'before' | 'after'): SeenText[] {
  const phrase: SeenText[] = [];
  for (const text of textsBeside(root, direction)) {
    const hasWords = phrase.some(({ words }) => /[\p{L}\p{N}]/u.test(words));
    if (hasWords && gapBeside(text.box, phrase[phrase.length - 1].box) > 8) break;
    phrase.push(text);
  }
  return direction === 'before' ? phrase.reverse() : phrase;
}

function isStarred(holder: Element): boolean {
  const around = [...selfAndAncestors(holder)].slice(0, 2);
  return around.some((each) =>
    ['::before', '::after'].some((pseudo) => getComputedStyle(each, pseudo).content.includes('*')),
  );
}

function drawnLabelOf(root: Element, direction: 'before' | 'after'): FieldLabel | undefined {
  const phrase = phraseBeside(root, direction);
  const text = phrase.find(({ words }) => /\p{L}/u.test(words));
  const marked = joinedWords(phrase);
  if (
    !text ||
    marked.length > MAX_LABEL_CHARS ||
    /[.!。！]$/.test(marked) ||
    closest(text.holder, NO_LABEL)
  )
    return undefined;

  const box = boxOf(root);
  const place = phrase[direction === 'before' ? phrase.length - 1 : 0].box;
  const isBeside = gapBeside(place, box) < (direction === 'before' ? MAX_GAP_BESIDE_PX : 24);
  const isAbove =
    direction === 'before' &&
    box.top - place.bottom < MAX_GAP_ABOVE_PX &&
    place.top < box.top &&
    text.box.left < box.right &&
    box.left - place.right < MAX_GAP_BESIDE_PX;
  if (!isBeside && !isAbove) return undefined;
  const isRequired = /[*＊]/.test(marked) || isStarred(text.holder);
  return { words: marked.replace(MARKS, ''), isRequired, holder: text.holder };
}

/** An element's accessible name, unless that is only its placeholder. */
export function accessibleNameOf(element: Element, builder: TreeBuilder): string {
  const name = builder.nameOf(element) || (isDrawn(element) ? '' : builder.nameOf(element, true));
  return name === element.getAttribute('placeholder')?.trim() ? '' : name;
}

export function labelOfField(field: PageField, builder: TreeBuilder): FieldLabel {
  const { control, root, widget } = field;
  const name = widget.nameOf?.(field, builder) ?? accessibleNameOf(control, builder);
  const tied = fold(withoutGlyphs(name));
  const isRequired =
    control.matches('[required], [aria-required=true]') || root.matches('[aria-required=true]');
  if (tied) {
    const isMarked = /^\s*[*＊]|[*＊][\s:：]*$/.test(tied) && tied.replace(MARKS, '') !== '';
    return { words: tied.replace(MARKS, '') || tied, isRequired: isRequired || isMarked };
  }
  const sides = widget.labelSides?.(field) ?? ['before'];
  const drawn = sides.map((side) => drawnLabelOf(root, side)).find(Boolean);
  return drawn
    ? { ...drawn, isRequired: isRequired || drawn.isRequired }
    : { words: '', isRequired };
}

export function isMarkedInvalid({ control, root }: PageField): boolean {
  return control.matches('[aria-invalid=true]') || root.matches('[aria-invalid=true]');
}

/** What the page says is wrong with a field: the text that it points to, or red words just after it. */
export function problemOf(field: PageField): string | undefined {
  const { control, root } = field;
  const isMarked = isMarkedInvalid(field);
  const scope = control.getRootNode() as Document;
  const pointedAt = ['aria-errormessage', 'aria-describedby']
    .flatMap((name) => (isMarked && control.getAttribute(name)?.split(/\s+/)) || [])
    .flatMap((id) => scope.getElementById(id) ?? [])
    .map((element) => joinedWords(seenTextsIn(element)));
  if (pointedAt.some(Boolean)) return pointedAt.find(Boolean);
  if (!hasRedTextNear(root)) return undefined;

  // An error text that takes no room may be inside a wrapper of the field's own size.
  const hanging =
    root === control
      ? []
      : seenTextsIn(root).filter(({ box }) => box.top >= boxOf(root).bottom - 2);
  for (const { holder, words, box } of hanging.length ? hanging : textsBeside(root, 'after')) {
    if (box.top - boxOf(root).bottom > MAX_GAP_ABOVE_PX) break;
    if (
      !/\p{L}/u.test(words) ||
      !isRed(getComputedStyle(holder).color) ||
      closest(holder, 'a, button')
    )
      continue;
    const isCalledError = [...selfAndAncestors(holder)]
      .slice(0, 4)
      .some((each) => each.role === 'alert' || /error|invalid|feedback/i.test(classesOf(each)));
    if (isMarked || isCalledError || isRed(getComputedStyle(root).borderBottomColor))
      return wordsIn(holder);
  }
  return undefined;
}
