/** Finds the records that are in no table: cards, items of a list, and repeated groups of fields. */

import {
  childElementsOf,
  childNodesOf,
  classesOf,
  closest,
  query,
  selfAndDescendants,
  sizeUpTo,
} from '../../perception/flat-tree';
import { boxOf } from '../../perception/geometry';
import { textNodesIn } from '../../perception/seen-text';
import { TABLE } from '../../perception/table-markup';
import { cellsOfRow, itemsIn } from '../../perception/table-parts';
import type { TreeBuilder } from '../../playwright/tree-builder';
import type { ListFacts } from '../../protocol/records';
import { fold } from '../../protocol/words';
import { DECLARED, hasOwnPointer } from '../fields/controls';
import { isEditingHost } from '../fields/editors';
import { fieldsIn } from '../fields/fields-in';
import { labelOfField } from '../fields/labels';
import type { PageField } from '../fields/widget';
import { looksLikeHeadings } from './headings';
import { tagAndClassOf } from '../rows/lists';

const SAMPLE_ITEMS = 12;
export const MAX_CARD_FIELDS = 60;
/** A container with more nodes than this is a page section, not a card. */
const MAX_CARD_SIZE = 600;
/** Two pieces may be just a label and its value. */
const MIN_PLAIN_PIECES = 3;
const NO_RECORDS =
  'nav, select, svg, button, [role=navigation], [role=menu], [role=menubar], [role=toolbar], [role=tablist]';
const DECLARED_RECORD = 'li, article, [role=listitem], [role=article], [role=row], [role=treeitem]';
const BUTTON = 'button, [role=button], input:is([type=button], [type=submit], [type=image])';
const RECORD_CLASS = /(card|item|row|line|record|entry)(\s|$)/i;

export interface Cards {
  /** The cards' parent, or a single card itself. */
  anchor: Element;
  kind: ListFacts['kind'];
  items: Element[];
  /** The header row, for a table that is made of `div`s. */
  heading?: Element;
}

function childTagsOf(item: Element): Set<string> {
  const isContent = (node: Node): boolean =>
    node instanceof Element || (node instanceof Text && node.data.trim() !== '');
  return new Set(childNodesOf(item).filter(isContent).map(tagAndClassOf));
}

/** Similar rather than equal, since a card may have a state class or lack some parts. */
function areAlike(one: Element, other: Element): boolean {
  if (one.localName !== other.localName) return false;
  if (one.matches(DECLARED_RECORD) && other.matches(DECLARED_RECORD)) return true;
  const sharesClass = [...one.classList].some((name) => other.classList.contains(name));
  if (!sharesClass && one.classList.length && other.classList.length) return false;
  const [tags, otherTags] = [childTagsOf(one), childTagsOf(other)];
  const shared = [...tags].filter((tag) => otherTags.has(tag)).length;
  return shared > 0 && 2 * shared >= Math.min(tags.size, otherTags.size);
}

/** The groups of children that look alike, the largest first. */
function alikeChildrenOf(box: Element): Element[][] {
  const withWords = new Set(itemsIn(box));
  const isItem = (child: Element): boolean =>
    withWords.has(child) || (query(child, DECLARED) !== undefined && boxOf(child).height > 0);
  const groups: Element[][] = [];
  for (const child of [...childElementsOf(box)].filter(isItem)) {
    const group = groups.find(([first]) => areAlike(first, child));
    if (group) group.push(child);
    else if (groups.length < SAMPLE_ITEMS) groups.push([child]);
  }
  return groups.filter(({ length }) => length > 1).sort((a, b) => b.length - a.length);
}

function withoutDigits(words: string): string {
  return fold(words.replace(/\d+/g, ''));
}

function isRepeated(namesByItem: string[][]): boolean {
  const names = namesByItem.flatMap((each) => [...new Set(each)]);
  return new Set(names).size < names.length;
}

/** The fields, controls and texts in one container. */
class Contents {
  readonly fields: PageField[];
  /** Its buttons, links and checkboxes. */
  readonly controls: Element[];
  /** The number of texts outside its controls. */
  readonly textCount: number;
  readonly pieceCount: number;

  constructor(readonly item: Element) {
    const all = query(item, DECLARED) ? fieldsIn(item, MAX_CARD_FIELDS) : [];
    this.fields = all.filter(({ widget }) => !widget.isCheckable);
    const toggles = all.filter((field) => !this.fields.includes(field));
    const isControl = (element: Element): boolean =>
      element !== item &&
      (element.matches(`${BUTTON}, a[href], [onclick]`) || hasOwnPointer(element)) &&
      !all.some(({ root }) => root.contains(element));
    const pressed = [...selfAndDescendants(item)].filter(isControl);
    this.controls = [...pressed, ...toggles.map(({ control }) => control)];
    const isFree = (node: Text): boolean => !pressed.some((control) => control.contains(node));
    this.textCount = textNodesIn(item).filter(isFree).length;
    this.pieceCount = this.textCount + pressed.length + all.length;
  }

  get controlNames(): string[] {
    return this.controls.map(
      (control) => withoutDigits(control.textContent ?? '') || tagAndClassOf(control),
    );
  }

  fieldNames(builder: TreeBuilder): string[] {
    return this.fields.flatMap((field) => {
      const name = field.control.getAttribute('name');
      const label = withoutDigits(labelOfField(field, builder).words);
      return name ? [label, `name=${withoutDigits(name)}`] : [label];
    });
  }
}

function linesUpWith(heading: Element, item: Element): boolean {
  const [above, below] = [heading, item].map((row) => cellsOfRow(row).map(boxOf));
  const isColumn = (box: DOMRect, at: number): boolean =>
    box.left < below[at].right &&
    below[at].left < box.right &&
    (at === 0 || box.left >= above[at - 1].right - 1);
  return above.length > 1 && above.length === below.length && above.every(isColumn);
}

function headingOf(anchor: Element, items: Element[]): Element | undefined {
  const [first] = items;
  const isHeading = (row: Element | null): boolean => {
    const below = items.filter((item) => item !== row);
    return row !== null && linesUpWith(row, below[0]) && looksLikeHeadings(row, below);
  };
  const above = first.previousElementSibling ?? anchor.previousElementSibling;
  return [above, first].find(isHeading) ?? undefined;
}

function kindOf(items: Element[], builder: TreeBuilder): 'data' | 'plain' | undefined {
  const sample = items.slice(0, SAMPLE_ITEMS).map((item) => new Contents(item));
  const mostPieces = Math.max(...sample.map(({ pieceCount }) => pieceCount));
  if (mostPieces < 2) return undefined;
  const repeatsControl = isRepeated(sample.map(({ controlNames }) => controlNames));
  if (sample.some(({ fields }) => fields.length)) {
    if (isRepeated(sample.map((contents) => contents.fieldNames(builder)))) return 'data';
    // Containers with different labels are sections of one form.
    const isLabelled = ({ item, fields }: Contents): boolean =>
      fields.length > 0 && query(item, 'label') !== undefined;
    return repeatsControl && !sample.every(isLabelled) ? 'data' : undefined;
  }
  const isDeclared = items[0].matches(DECLARED_RECORD);
  const hasButton = sample.some(({ controls }) => controls.some((each) => each.matches(BUTTON)));
  // Two such siblings count as two records. As one record, a row's name could match its neighbour's
  // button.
  const haveSameClass = sample.every(
    ({ item, textCount }) =>
      textCount > 0 && item.className && tagAndClassOf(item) === tagAndClassOf(items[0]),
  );
  if (repeatsControl || (hasButton && (isDeclared || haveSameClass || items.length > 2)))
    return 'data';
  const isPressed = hasOwnPointer(items[0]) || items[0].matches('a[href]');
  return isDeclared || isPressed || mostPieces >= MIN_PLAIN_PIECES ? 'plain' : undefined;
}

function isSmall(item: Element): boolean {
  return sizeUpTo(item, MAX_CARD_SIZE) <= MAX_CARD_SIZE;
}

function repeatedIn(anchor: Element, builder: TreeBuilder): Cards | undefined {
  if (childElementsOf(anchor).length < 2) return undefined;
  const lists = alikeChildrenOf(anchor).flatMap((alike): Cards[] => {
    if (!alike.slice(0, SAMPLE_ITEMS).every(isSmall)) return [];
    const heading = headingOf(anchor, alike);
    const items = alike.filter((item) => item !== heading);
    const kind = heading ? 'data' : kindOf(items, builder);
    return kind ? [{ anchor, kind, items, heading }] : [];
  });
  return lists.find(({ kind }) => kind === 'data') ?? lists[0];
}

/** A record with no siblings, such as a single search result or the first line of an order. */
function singleAt(box: Element): Cards | undefined {
  const isMarkedAsRecord =
    box.matches(`${DECLARED_RECORD}, fieldset, [role=group]`) || RECORD_CLASS.test(classesOf(box));
  if (!isMarkedAsRecord || !isSmall(box) || !boxOf(box).height || query(box, TABLE))
    return undefined;
  const { fields, controls, pieceCount } = new Contents(box);
  const isRecord = fields.length > 1 || (controls.length > 0 && pieceCount > controls.length);
  return isRecord ? { anchor: box, kind: 'single', items: [box] } : undefined;
}

/** The list that has this anchor. */
export function cardsAt(anchor: Element, builder: TreeBuilder): Cards | undefined {
  return repeatedIn(anchor, builder) ?? singleAt(anchor);
}

/**
 * Finds the lists of cards in `root`. Inside a record, only lists of kind `data` count. `isTaken`
 * skips the parts of tables.
 */
export function cardsIn(
  root: Element,
  builder: TreeBuilder,
  isTaken: (box: Element) => boolean = (box) => box.matches(TABLE),
): Cards[] {
  const search = (box: Element, isInRecord: boolean): Cards[] => {
    if (!childElementsOf(box).length || box.matches(NO_RECORDS)) return [];
    if (isTaken(box) || isEditingHost(box)) return [];
    const repeated = repeatedIn(box, builder);
    const records = new Set(repeated?.kind === 'data' ? repeated.items : []);
    const inner = [...childElementsOf(box)].flatMap((child) =>
      search(child, isInRecord || records.has(child)),
    );
    const containsList = (item: Element): boolean =>
      item.matches(TABLE) ||
      query(item, TABLE) !== undefined ||
      inner.some(({ anchor, kind }) => kind !== 'single' && item.contains(anchor));
    if (repeated?.kind === 'data') {
      const isOuter = repeated.items.slice(0, SAMPLE_ITEMS).some(containsList);
      return [isOuter ? { ...repeated, kind: 'outer' } : repeated, ...inner];
    }
    if (isInRecord || containsList(box)) return inner;
    const own = repeated ?? singleAt(box);
    return own ? [own] : inner;
  };
  return closest(root, NO_RECORDS) ? [] : search(root, false);
}
