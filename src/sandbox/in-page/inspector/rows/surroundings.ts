/** What the page shows around a set of rows: its totals, its pager, and signs of loading. */

import {
  childNodesOf,
  classesOf,
  closest,
  parentOf,
  query,
  selfAndAncestors,
  selfAndDescendants,
  sizeUpTo,
  textContentOf,
} from '../../perception/flat-tree';
import { boxOf } from '../../perception/geometry';
import { blockOf, textNodesIn } from '../../perception/seen-text';
import { TABLE } from '../../perception/table-markup';
import { isDrawn } from '../../perception/visibility';
import type { Surroundings } from '../../protocol/rows';
import { fold } from '../../protocol/words';
import { DocumentInspector } from '../document-inspector';
import { isSwitchedOff } from '../fields/controls';
import { emptyRoomAround } from './gaps';
import { isPressable, pageNumbersIn } from './page-numbers';
import { bodyRowsOf, type RowSet } from './row-set';

const MAX_BOX_SIZE = 1_500;
const MAX_CHILDREN = 200;
const MAX_LINES = 400;
const MAX_LINE_CHARS = 200;
const HEADING = 'h1, h2, h3, h4, h5, h6, [role=heading]';
const OUTER_LIMIT = 'body, main, dialog, [role=main], [role=dialog]';
const UNRELATED = 'aside, [role=complementary], body > header, [role=banner], script, style';
const PAGE_SIZE_CHOICE = 'select, [role=combobox], [role=listbox], [role=tab]';
const NEXT_LABEL =
  /^((go to )?next( page)?|(load|show|see|view) more( \w+)?|下一?[页頁]|[后後]一?[页頁]|(点击)?(加载|查看|显示|載入)更多)\W*$/i;
/** The label, arrow or class of a "previous" or "next" control. */
const PAGER_SIGN =
  /^((go to )?(prev(ious)?|next)( page)?|[上前]一?[页頁]|[‹›«»<>◀▶←→]{1,2})$|(?<![a-z])(prev(ious)?|next)(?![a-z]|-[a-z])|(chevron|angle)[-_]?(left|right)/i;
const SPINNER_CLASS = /spin|load|skeleton/i;

export function looksDisabled(control: Element): boolean {
  return (
    isSwitchedOff([...selfAndAncestors(control)].slice(0, 3)) ||
    getComputedStyle(control).pointerEvents === 'none'
  );
}

function isOrContains(node: Node, selector: string): boolean {
  return node instanceof Element && (node.matches(selector) || !!query(node, selector));
}

/**
 * The siblings that do not belong to another table, and whether there is such a table. A heading
 * belongs to what follows it.
 */
function ownSiblingsOf(box: Element, isOtherTable: (node: Node) => boolean): [Node[], boolean] {
  const siblings = childNodesOf(parentOf(box) as Element);
  const at = siblings.indexOf(box);
  let before = siblings.slice(Math.max(0, at - MAX_CHILDREN), at);
  let after = siblings.slice(at + 1, at + MAX_CHILDREN);
  const earlier = before.findLastIndex(isOtherTable);
  if (earlier >= 0) {
    const heading = before.findLastIndex((node) => isOrContains(node, HEADING));
    before = heading > earlier ? before.slice(heading) : [];
  }
  const hasLater = after.some(isOtherTable);
  if (hasLater) {
    const end = after.findIndex((node) => isOtherTable(node) || isOrContains(node, HEADING));
    after = after.slice(0, end);
  }
  return [[...after, ...before.reverse()], earlier >= 0 || hasLater];
}

/** The nodes around the rows, nearest first, up to where another table begins. */
function neighboursOf(set: RowSet): Node[] {
  const parts = set.parts.map(({ element }) => element);
  const aroundParts = new Set<Node>(parts.flatMap((part) => [...selfAndAncestors(part)]));
  const isOtherTable = (node: Node): boolean =>
    !aroundParts.has(node) &&
    isOrContains(node, TABLE) &&
    isOrContains(node, 'th, [role=columnheader]') &&
    isDrawn(node as Element);
  const start = bodyRowsOf(set)[0]?.parentElement ?? set.anchor;
  const neighbours: Node[] = [];
  for (const box of selfAndAncestors(set.kind === 'table' ? start : set.anchor)) {
    if (box.matches(OUTER_LIMIT) || !parentOf(box)) break;
    const [siblings, meetsTable] = ownSiblingsOf(box, isOtherTable);
    neighbours.push(...siblings);
    if (meetsTable) break;
  }
  const isSmallAndRelated = (box: Element): boolean =>
    !box.matches(`${UNRELATED}, thead, tbody, [role=row], [role=rowgroup]`) &&
    sizeUpTo(box, MAX_BOX_SIZE) <= MAX_BOX_SIZE;
  return neighbours.filter(
    (node) =>
      !aroundParts.has(node) &&
      (node instanceof Text || (node instanceof Element && isSmallAndRelated(node))),
  );
}

/** Texts in the same block are one line. */
function linesOf(texts: Text[]): string[] {
  const blocks = Map.groupBy(texts, (text) => blockOf(parentOf(text) as Element));
  return [...blocks.values()]
    .slice(0, MAX_LINES)
    .map((line) => fold(line.map(({ data }) => data).join(' ')).slice(0, MAX_LINE_CHARS));
}

function textsIn(node: Node): Text[] {
  if (node instanceof Text) return node.data.trim() ? [node] : [];
  return textNodesIn(node as Element, MAX_CHILDREN).filter((text) => {
    const parent = parentOf(text) as Element;
    return isDrawn(parent) && !closest(parent, PAGE_SIZE_CHOICE);
  });
}

function isSpinner(element: Element): boolean {
  const isEndlessSpin = ({ effect, playState }: Animation): boolean =>
    playState === 'running' &&
    effect?.getTiming().iterations === Infinity &&
    (SPINNER_CLASS.test(classesOf(element)) ||
      /rotate/.test(JSON.stringify((effect as KeyframeEffect).getKeyframes())));
  const isOne =
    element.matches('[aria-busy=true], [role=progressbar]:not([aria-valuenow])') ||
    element.getAnimations().some(isEndlessSpin);
  return (
    isOne &&
    boxOf(element).height > 0 &&
    element.checkVisibility({ opacityProperty: true, visibilityProperty: true })
  );
}

function isNextControl(element: Element): boolean {
  if (!element.matches('a[href], button, [role=button], [role=link], li[title]')) return false;
  const labels = [textContentOf(element), element.ariaLabel, element.getAttribute('title')];
  const isNext =
    element.matches('[rel~=next]') || labels.some((label) => NEXT_LABEL.test(fold(label ?? '')));
  return isNext && isDrawn(element) && !looksDisabled(element);
}

/** Also recognises "previous" and icon-only controls, which `isNextControl` does not. */
function isPagerControl(element: Element): boolean {
  const words = textContentOf(element);
  const classes = words ? '' : classesOf(element);
  const signs = [words, element.ariaLabel, element.getAttribute('title'), classes];
  if (!signs.some((sign) => PAGER_SIGN.test(fold(sign ?? '')))) return false;
  return isPressable(element) && isDrawn(element) && !looksDisabled(element);
}

/** All the text outside the set, since a toast may appear anywhere. */
function textsOutside({ parts }: RowSet): Text[] {
  const texts: Text[] = [];
  const aroundParts = new Set(parts.flatMap(({ element }) => [...selfAndAncestors(element)]));
  for (const box of aroundParts) {
    if (parts.some(({ element }) => element === box)) continue;
    const others = childNodesOf(box).filter((node) => !aroundParts.has(node as Element));
    const shown = others.filter((node) => node instanceof Text || node instanceof Element);
    texts.push(...shown.slice(-MAX_CHILDREN).flatMap(textsIn));
  }
  return texts;
}

/** The set's accessible name, or else the heading above it. */
export function titleOf(set: RowSet, { builder }: DocumentInspector): string {
  const name = set.kind === 'table' ? builder.nameOf(set.anchor) : '';
  if (name) return name;
  for (const box of selfAndAncestors(set.around)) {
    for (let before = box.previousElementSibling; before; before = before.previousElementSibling) {
      if (isOrContains(before, TABLE)) return '';
      const heading = before.matches(HEADING) ? before : query(before, HEADING);
      if (heading) return fold(textContentOf(heading));
    }
  }
  return '';
}

export function surroundingsOf(set: RowSet, page: DocumentInspector): Surroundings {
  const neighbours = neighboursOf(set);
  const elements = neighbours.flatMap((node) =>
    node instanceof Element ? [...selfAndDescendants(node)] : [],
  );
  const next = elements.find(isNextControl);
  const texts = neighbours.map(textsIn);
  const isPressableBelow = (element: Element): boolean =>
    boxOf(element).bottom > boxOf(set.around).top && isDrawn(element) && isPressable(element);
  return {
    nearby: texts.map(linesOf).filter((lines) => lines.length),
    anywhere: linesOf(textsOutside(set)),
    isBusy: closest(set.anchor, '[aria-busy=true]') !== undefined || elements.some(isSpinner),
    nextRef: next && page.refs.refOf(next),
    mayHavePager: next !== undefined || elements.some(isPressableBelow),
    hasPagerControl: next !== undefined || elements.some(isPagerControl),
    ...pageNumbersIn(texts.flat(), elements),
    declaredRows: Number(set.anchor.ariaRowCount ?? bodyRowsOf(set)[0]?.ariaSetSize) || undefined,
    emptyRoom: set.kind === 'code' ? undefined : emptyRoomAround(bodyRowsOf(set)),
  };
}
