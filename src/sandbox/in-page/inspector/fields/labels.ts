/** Finds a field's label: the one associated in markup, or else the text beside the field. */

import { closest, selfAndAncestors, type Side } from '../../perception/flat-tree';
import { boxOf } from '../../perception/geometry';
import { joinedWords, type SeenText } from '../../perception/seen-text';
import { wordsIn } from '../../perception/text';
import { withoutGlyphs } from '../../perception/text-flow';
import { isDrawn } from '../../perception/visibility';
import { TreeBuilder } from '../../playwright/tree-builder';
import { fold } from '../../protocol/words';
import { shareRow } from './boxes';
import { hostsOf, labelOfHost } from './components';
import { textsBeside } from './texts-beside';
import type { PageField } from './widget';

const MAX_LABEL_CHARS = 40;
const MAX_GAP_BESIDE_PX = 260;
export const MAX_GAP_ABOVE_PX = 36;
const NO_LABEL =
  'h1, h2, h3, h4, h5, h6, a[href], button, [role=button], [role=tab], [role=heading], [role=alert], [role=status], thead, [role=columnheader]';
/** Default names that libraries give every control of a kind. */
const KIND_NAME =
  /^([a-z]+[-_ ]?group|(select|slider|input|combobox)( value)?|segmented( control)?|number[-_ ]?(picker|input))$/i;
const MARKS = /^[\s*＊]+|[\s*＊:：]+$/g;

export interface FieldLabel {
  words: string;
  isRequired: boolean;
  /** The label's element. Set only for a label that was found by its position. */
  holder?: Element;
}

function gapBeside(one: DOMRect, other: DOMRect): number {
  return shareRow(one, other) ? Math.max(one.left - other.right, other.left - one.right) : Infinity;
}

/** The nearest phrase on that side, including marks such as `*` and `:`. */
function phraseBeside(root: Element, direction: Side): SeenText[] {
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

export function mayBeLabel(words: string, holder: Element): boolean {
  return words.length <= MAX_LABEL_CHARS && !/[.!。！]$/.test(words) && !closest(holder, NO_LABEL);
}

function drawnLabelOf(root: Element, direction: Side): FieldLabel | undefined {
  const phrase = phraseBeside(root, direction);
  const text = phrase.find(({ words }) => /\p{L}/u.test(words));
  const marked = joinedWords(phrase);
  if (!text || !mayBeLabel(marked, text.holder)) return undefined;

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

/** Whether a name only gives the field's kind or value. Any other label is preferred. */
function isWeakName(name: string, { widget, root }: PageField): boolean {
  if (widget.isCheckable) return false;
  if (KIND_NAME.test(name) || !/\p{L}/u.test(name)) return true;
  return widget.drawsValue === true && wordsIn(root) === name;
}

function labelFromName(name: string): FieldLabel {
  const words = name.replace(MARKS, '');
  const isRequired = words !== '' && /^\s*[*＊]|[*＊][\s:：]*$/.test(name);
  return { words: words || name, isRequired };
}

function bestLabelOf(field: PageField, builder: TreeBuilder): FieldLabel {
  const { control, root, widget } = field;
  const name = fold(
    withoutGlyphs(widget.nameOf?.(field, builder) ?? accessibleNameOf(control, builder)),
  );
  if (name && !isWeakName(name, field)) return labelFromName(name);
  const ofHost = hostsOf(field)
    .map((host) => labelOfHost(host, builder))
    .find(Boolean);
  if (ofHost) return labelFromName(fold(ofHost));
  const sides = widget.labelSides?.(field) ?? ['before'];
  return sides.map((side) => drawnLabelOf(root, side)).find(Boolean) ?? labelFromName(name);
}

export function labelOfField(field: PageField, builder: TreeBuilder): FieldLabel {
  const { control, root } = field;
  const label = bestLabelOf(field, builder);
  const isRequired =
    control.matches('[required], [aria-required=true]') || root.matches('[aria-required=true]');
  return { ...label, isRequired: isRequired || label.isRequired };
}
