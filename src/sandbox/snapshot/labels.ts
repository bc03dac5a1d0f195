/** Finds the labels of a record's values, so that a result never shows one without the other. */
import { clip } from '../../shared/text/print';
import { TOTAL_WORDS } from '../in-page/protocol/key-words';
import { CELL_ROLES, CONTROL_ROLES, FIELD_ROLES } from '../in-page/protocol/roles';
import { fold } from '../in-page/protocol/words';
import type { Item } from './items';
import {
  ancestorsOf,
  contentOf,
  flatten,
  hasWordsBesideControls,
  type PageNode,
  seenTextOf,
} from './tree';

const MAX_LABEL_CHARS = 40;
const MAX_VALUE_CHARS = 300;
const MAX_UNIT_LETTERS = 3;

/** A number, perhaps with a currency or a unit. */
export function isFigure(words: string): boolean {
  return /\d/.test(words) && (words.match(/\p{L}/gu)?.length ?? 0) <= MAX_UNIT_LETTERS;
}

export function labelTextOf(label: PageNode): string {
  return fold(seenTextOf(label)).replace(/ ?[:：]$/, '');
}

function isPartOfField({ role, fieldPart }: PageNode): boolean {
  return FIELD_ROLES.has(role) || fieldPart !== undefined;
}

function mayBeLabel(node: PageNode): boolean {
  const words = contentOf(node);
  return (
    words.length <= MAX_LABEL_CHARS &&
    !words.includes('\n') &&
    /\p{L}/u.test(words) &&
    hasWordsBesideControls(node) &&
    !node.unseen &&
    !flatten([node]).some(isPartOfField) &&
    !CELL_ROLES.has(node.role) &&
    node.role !== 'row'
  );
}

function isMarkedAsLabel(node: PageNode): boolean {
  return node.role === 'term' || (mayBeLabel(node) && /[:：]\s*$/.test(contentOf(node)));
}

function mayBeValue(node: PageNode): boolean {
  if (contentOf(node).length > MAX_VALUE_CHARS || isMarkedAsLabel(node)) return false;
  return !flatten([node]).some(({ role }) => FIELD_ROLES.has(role) || /^(heading|row)$/.test(role));
}

function partsOf({ children }: PageNode): PageNode[] {
  return children.filter((child) => contentOf(child));
}

/**
 * The siblings that have exactly two parts, if there are several. A record's labels and values are
 * often laid out so.
 */
function twoPartBoxesAmong(siblings: PageNode[]): PageNode[] {
  const boxes = siblings.filter((node) => partsOf(node).length === 2);
  return boxes.length > 1 ? boxes : [];
}

function isPair(label: PageNode, value: PageNode, isInTwoPartBox: boolean): boolean {
  if (!mayBeLabel(label) || !mayBeValue(value)) return false;
  if (isMarkedAsLabel(label)) return true;
  const [labelWords, valueWords] = [contentOf(label), contentOf(value)];
  if (TOTAL_WORDS.test(labelWords) && !/\d/.test(labelWords) && /\d/.test(valueWords)) return true;
  const isBeforeFigure = isFigure(valueWords) && !/\p{L}.*\d/u.test(valueWords);
  return isBeforeFigure || (isInTwoPartBox && label.role !== 'heading');
}

/** Maps each node inside a label or its value to that label. */
export function labelsIn(nodes: PageNode[]): Map<PageNode, PageNode> {
  const labels = new Map<PageNode, PageNode>();
  const twoPartBoxes = new Set(twoPartBoxesAmong(nodes.filter(({ parent }) => !parent)));
  for (const node of nodes) {
    for (const box of twoPartBoxesAmong(node.children)) twoPartBoxes.add(box);
    const parts = partsOf(node);
    for (let index = 0; index < parts.length - 1; index++) {
      const [label, value] = [parts[index], parts[index + 1]];
      if (!isPair(label, value, twoPartBoxes.has(node))) continue;
      for (const inner of flatten([label, value])) labels.set(inner, label);
      index += 1;
    }
  }
  return labels;
}

/** The row's first non-empty cell, for a node in another cell of that row. */
function rowLabelOf(node: PageNode): PageNode | undefined {
  const cell = [node, ...ancestorsOf(node)].find(({ role }) => CELL_ROLES.has(role));
  const first = cell?.parent?.children.find(labelTextOf);
  return first === cell ? undefined : first;
}

/** Adds the label to each changed value, unless the label has changed too and has its own line. */
export function labelChangedValues(changed: Item[], nodes: PageNode[]): void {
  const texts = changed.filter(({ node, isWhole }) => isWhole && !CONTROL_ROLES.has(node.role));
  if (!texts.length) return;
  const labels = labelsIn(nodes);
  const listed = new Set(changed.map(({ node }) => node));
  for (const item of texts) {
    const label = labels.get(item.node) ?? rowLabelOf(item.node);
    if (!label || flatten([label]).some((node) => listed.has(node))) continue;
    item.label = clip(labelTextOf(label), MAX_LABEL_CHARS);
  }
}
