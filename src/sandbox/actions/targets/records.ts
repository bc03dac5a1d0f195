/**
 * Finds the record that an element is in, so that a ref can be checked against what the agent saw.
 */
import { countBy } from 'es-toolkit';
import { digest } from '../../../shared/secrets/digest';
import { CELL_ROLES, DIALOG_ROLES, FIELD_ROLES } from '../../in-page/protocol/roles';
import { fold, withoutClocks } from '../../in-page/protocol/words';
import {
  ancestorsOf,
  flatten,
  isText,
  isToggle,
  isUsable,
  labelOf,
  type PageNode,
} from '../../snapshot/tree';

const RECORD_ROLES = new Set(['row', 'listitem', 'article', 'treeitem', 'option']);
/** A row with this many cells is data, even with no other row and no headings. */
const CELLS_OF_LONE_RECORD = 4;
/** A row number does not identify a record, since it stays in place when records move. */
const ROW_NUMBER = /^#?\d{1,3}\.?$/;
/** As in "2 chosen" or "已选 2 项", but not in "Order 2". */
const COUNT = /(?<![\p{L}\p{N}#-])\d{1,3}(?= ?\p{L})|(?<=\p{sc=Han} ?)\d{1,3}(?= ?[项个条件])/gu;

/** A row, or an item of a list of cards. */
export interface RecordFacts {
  document: string;
  id: number;
  /** The texts that distinguish it from its neighbours. */
  words: string[];
  /** `words` includes an amount or a field's value, which an edit may change. */
  isEditable: boolean;
}

/** What identifies an element across re-renders. */
export interface Identity {
  document: string;
  role: string;
  label: string;
  record?: RecordFacts;
  /** A hash of the page's headings and of the text around the element. */
  surroundings: string;
}

interface Phrase {
  words: string;
  isValue: boolean;
}

function cached<Value>(compute: (node: PageNode) => Value): (node: PageNode) => Value {
  const known = new WeakMap<PageNode, Value>();
  return (node) => {
    if (!known.has(node)) known.set(node, compute(node));
    return known.get(node) as Value;
  };
}

/**
 * A node's texts and its fields' labels and values, in order. Buttons are skipped, since they do
 * not identify a record.
 */
const phrasesOf = cached((node): Phrase[] => {
  if (node.role === 'button' || node.unseen) return [];
  const label = isText(node) ? node.text : node.children.length && !node.field ? '' : node.name;
  const own = [
    { words: label ?? '', isValue: false },
    { words: node.value ?? '', isValue: true },
  ]
    .map((phrase) => ({ ...phrase, words: fold(phrase.words) }))
    .filter(({ words }) => withoutClocks(words).trim());
  return node.value === undefined ? [...own, ...node.children.flatMap(phrasesOf)] : own;
});

/** For each phrase, how many of the node's children contain it. */
const phraseCountsIn = cached((list) => {
  const counts = new Map<string, number>();
  for (const child of list.children)
    for (const words of new Set(phrasesOf(child).map((phrase) => phrase.words)))
      counts.set(words, (counts.get(words) ?? 0) + 1);
  return counts;
});

const shapeOf = cached((node): string => {
  const controls = flatten([node]).filter((each) => isUsable(each) && each !== node);
  const nameOf = (each: PageNode): string =>
    isToggle(each) || each.role === 'link' ? each.role : `${each.role} ${labelOf(each)}`;
  return [node.role, isUsable(node), ...controls.map(nameOf)].join();
});

const shapeCountsIn = cached((list) => {
  const counts = new Map<string, number>();
  for (const shape of list.children.map(shapeOf)) counts.set(shape, (counts.get(shape) ?? 0) + 1);
  return counts;
});

const cellCountsIn = cached((rows) => countBy(rows.children, (row) => row.children.length));

/** False for a pager or a toolbar that is laid out with a table. */
function isDataRow({ parent, children }: PageNode): boolean {
  if (!parent || children.length >= CELLS_OF_LONE_RECORD) return true;
  if (cellCountsIn(parent)[children.length] > 1) return true;
  const heading = parent.parent?.children[0]?.children[0]?.children ?? [];
  return heading.length === children.length && heading[0]?.role === 'columnheader';
}

/** A record has a record's role, or is one of several containers with the same controls. */
function isRecord(node: PageNode): boolean {
  const { role, parent, id } = node;
  if (!id || id < 0 || !phrasesOf(node).length) return false;
  if (role === 'row') return isDataRow(node);
  if (RECORD_ROLES.has(role)) return true;
  if (!parent || !/^(generic|group|paragraph)$/.test(role) || CELL_ROLES.has(parent.role))
    return false;
  return (shapeCountsIn(parent).get(shapeOf(node)) ?? 0) > 1;
}

const factsOfRecord = cached((node): RecordFacts => {
  const counts = node.parent && phraseCountsIn(node.parent);
  const phrases = phrasesOf(node);
  const unique = phrases.filter(({ words }) => (counts?.get(words) ?? 1) === 1);
  const first = unique.find(({ words }) => !ROW_NUMBER.test(words));
  const identifying = first ? [first] : phrases;
  return {
    document: node.document,
    id: node.id as number,
    words: identifying.map(({ words }) => words),
    isEditable: identifying.some(({ words, isValue }) => isValue || !/\p{L}/u.test(words)),
  };
});

function recordAround(node: PageNode): PageNode | undefined {
  const around = [node, ...ancestorsOf(node)];
  // Prefer an ancestor, since a control drawn as a plain `div` also resembles its siblings.
  const declared = around.find((each) => each.role === 'row' && isRecord(each));
  return declared ?? around.slice(1).find(isRecord) ?? (isRecord(node) ? node : undefined);
}

export function showsRecord(node: PageNode, { words }: RecordFacts): boolean {
  const shown = new Set(phrasesOf(node).map((phrase) => phrase.words));
  return words.every((each) => shown.has(each));
}

const staticWordsOf = cached((node): string => {
  const texts = phrasesOf(node).filter(({ isValue }) => !isValue);
  const words = texts.map((phrase) => phrase.words.replace(COUNT, '')).join('\n');
  return words && digest(words);
});

const headingsOf = cached((root) =>
  flatten([root])
    .filter(({ role }) => role === 'heading')
    .map(staticWordsOf)
    .join(),
);

/** Outside a record, only the text around a button shows what it acts on. */
function surroundingsOf(node: PageNode, isInRecord: boolean): string {
  const around = ancestorsOf(node);
  const dialog = around.find(({ role }) => DIALOG_ROLES.has(role));
  const saysMore = (box: PageNode): boolean => phrasesOf(box).length > phrasesOf(node).length;
  const box = isInRecord || FIELD_ROLES.has(node.role) ? undefined : around.find(saysMore);
  const parts = [dialog, box].map((each) => (each ? staticWordsOf(each) : ''));
  return digest([headingsOf(around.at(-1) ?? node), ...parts].join());
}

/** Undefined for an element that is only read, such as a paragraph. */
export function identityOf(node: PageNode): Identity | undefined {
  const isActedOn = isUsable(node) || RECORD_ROLES.has(node.role) || CELL_ROLES.has(node.role);
  if (!isActedOn) return undefined;
  const record = recordAround(node);
  return {
    document: node.document,
    role: node.role,
    label: node === record ? '' : labelOf(node),
    record: record && factsOfRecord(record),
    surroundings: surroundingsOf(node, record !== undefined),
  };
}

/** The elements that have the role and the label of an earlier one, in the same record. */
export function elementsMatching(earlier: Identity, nodes: PageNode[]): PageNode[] {
  const isMatch = (node: PageNode): boolean => {
    if (!node.ref || node.role !== earlier.role || node.document !== earlier.document) return false;
    const record = recordAround(node);
    if ((node === record ? '' : labelOf(node)) !== earlier.label) return false;
    return earlier.record ? record !== undefined && showsRecord(record, earlier.record) : !record;
  };
  return nodes.filter(isMatch);
}

/** Equal for two elements that differ only in position. */
export function signatureOf({ document, role, label, record }: Identity): string {
  return JSON.stringify([document, role, label, record?.words]);
}
