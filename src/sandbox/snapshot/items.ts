/** The page as a result shows it: no wrappers, and one line for a sentence, a field or, if asked, a row. */
import { clip } from '../../shared/text/print';
import {
  CONTROL_ROLES,
  DIALOG_ROLES,
  NAMED_BY_CONTENT,
  PHRASE_ROLES,
} from '../in-page/protocol/roles';
import { fold } from '../in-page/protocol/words';
import { isListRow, isTableRow, rowText } from './row-text';
import { headOf, inQuotes, scalar, wordsOf } from './syntax';
import {
  ancestorsOf,
  contentOf,
  descendantsOf,
  isNativeOption,
  isText,
  isUsable,
  labelOf,
  type PageNode,
  shownContentOf,
} from './tree';

const MAX_CONTEXT_CHARS = 80;
const STRUCTURE_ROLES = /^(list|listitem|paragraph|rowgroup|document|heading|group|status|alert)$/;
const CONTEXT_ROLES = /^(row|listitem|article|dialog|group|columnheader|term|heading|paragraph)$/;

export interface Item {
  node: PageNode;
  /** The text after the colon on its line. */
  body?: string;
  /** Its line covers all of its content. Controls inside it still get their own lines. */
  isWhole: boolean;
  /** Its body is the cells of a row. */
  isRow?: boolean;
  /** For a changed value: its label. */
  label?: string;
  parent?: Item;
}

const phrases = new WeakMap<PageNode, boolean>();

/** Whether it contains only text and inline markup. */
function hasOnlyPhrases(node: PageNode): boolean {
  const isPhrase = (child: PageNode): boolean =>
    (PHRASE_ROLES.has(child.role) || (child.role === 'img' && isUsable(node))) &&
    (isUsable(child) || !child.hint) &&
    child.value === undefined &&
    !child.unreadable &&
    !child.omitted &&
    (isUsable(child) || !child.classState) &&
    hasOnlyPhrases(child);
  const known = phrases.get(node) ?? node.children.every(isPhrase);
  phrases.set(node, known);
  return known;
}

function hasOwnWords(node: PageNode): boolean {
  return node.children.some((child) => isText(child) || (!isUsable(child) && hasOwnWords(child)));
}

export function keepsLayout({ keepsLayout: ownLayout, children }: PageNode): boolean {
  return (
    ownLayout ??
    (children.length > 0 && children.every((child) => isText(child) && child.keepsLayout))
  );
}

/** Whether all of its content reads as one sentence, or one block of code. */
export function isSentence(node: PageNode): boolean {
  if (!node.children.length || !hasOnlyPhrases(node) || !hasOwnWords(node)) return false;
  const hasOnlyText = node.children.every(isText);
  return (
    hasOnlyText ||
    CONTROL_ROLES.has(node.role) ||
    keepsLayout(node) ||
    !contentOf(node).includes('\n')
  );
}

/** A plain container such as a `div`, which needs no line of its own. */
export function isWrapper(node: PageNode): boolean {
  const saysSomething =
    node.name || node.hint || node.classState || node.unreadable || isUsable(node);
  return node.role === 'generic' && !saysSomething && !isSentence(node);
}

/** The text after the colon, for a line that covers the whole node. */
export function bodyOf(node: PageNode): string | undefined {
  if (isText(node)) return wordsOf(node);
  if (node.value !== undefined)
    return node.value || (node.children.some(isNativeOption) ? '' : undefined);
  if (isTableRow(node)) return rowText(node);
  const content = node.children.length ? shownContentOf(node) : '';
  const folded = fold(content);
  if (!folded || folded === node.name || (node.name?.includes(folded) && isUsable(node)))
    return undefined;
  return keepsLayout(node) ? content : folded;
}

/** Whether the node is already covered by its field's line. */
function isOnlyFieldPart(node: PageNode): boolean {
  const isLabel =
    node.role === 'generic' &&
    node.children.length > 0 &&
    node.children.every((child) => child.field ?? isOnlyFieldPart(child));
  return (
    node.fieldPart !== undefined ||
    (isLabel && !node.field && !node.name && node.use !== 'draggable')
  );
}

function soleControlIn({ children }: PageNode): PageNode | undefined {
  return children.length === 1 && CONTROL_ROLES.has(children[0].role) ? children[0] : undefined;
}

/** A clickable cell or container with a single control in it. */
export function onlyWrapsControl(node: PageNode): boolean {
  const control = soleControlIn(node);
  if (!control || CONTROL_ROLES.has(node.role)) return false;
  return (node.use === 'clickable' || node.cursor !== undefined) && isUsable(control);
}

export function itemsOf(nodes: PageNode[], { rowsAsLines = false } = {}): Item[] {
  const items: Item[] = [];
  const given = new Set(nodes);
  const visit = (node: PageNode, parent: Item | undefined, isCovered: boolean): void => {
    if (isOnlyFieldPart(node))
      return node.children.forEach((child) => visit(child, parent, isCovered));
    const needsOwnLine =
      (isUsable(node) && !onlyWrapsControl(node)) || isNativeOption(node) || node.unreadable;
    const isRow = rowsAsLines && (isTableRow(node) || (!isCovered && isListRow(node)));
    if (isCovered ? !needsOwnLine : isWrapper(node) && !isRow)
      return node.children.forEach((child) => visit(child, parent, isCovered));
    const isWhole = !node.children.length || node.value !== undefined || isSentence(node) || isRow;
    const item: Item = { node, parent, isWhole, isRow };
    if (isWhole) item.body = isRow ? rowText(node) : bodyOf(node);
    items.push(item);
    const isNamed =
      CONTROL_ROLES.has(node.role) &&
      node.name !== undefined &&
      node.name.includes(fold(contentOf(node)));
    for (const child of node.children) visit(child, item, isWhole || isNamed);
  };
  for (const node of nodes)
    if (!node.parent || !given.has(node.parent)) visit(node, undefined, false);
  return items;
}

function withBody(head: string, { node, body, isRow }: Item, maxChars: number): string {
  if (body === undefined) return head;
  return `${head}: ${isRow || node.role === 'row' ? inRow(body) : scalar(clip(body, maxChars))}`;
}

function inRow(cells: string): string {
  return inQuotes(cells).slice(1, -1).replaceAll('\\"', '"').trim();
}

/**
 * A wrapper with a state class, such as a current menu item around one link. The link's line shows
 * the state.
 */
function onlyStylesControl({ node }: Item): boolean {
  const control = soleControlIn(node);
  if (!control || isUsable(node)) return false;
  return node.classState !== undefined && !control.classState;
}

export function lineOf(item: Item, maxChars = Infinity): string {
  const { node, parent } = item;
  const shown = {
    ...node,
    name: node.name && clip(node.name, maxChars),
    label: item.label,
    classState: parent && onlyStylesControl(parent) ? parent.node.classState : node.classState,
  };
  const head = headOf(shown, { isBrief: true, hidesName: !hasOwnName(item) });
  return withBody(head, item, maxChars);
}

/** One line that covers a node and all of its content. */
export function summaryOf(node: PageNode, maxChars = 160): string {
  const isNamedContainer =
    node.name && node.value === undefined && !isTableRow(node) && !isSentence(node);
  return lineOf(
    { node, isWhole: true, body: isNamedContainer ? undefined : bodyOf(node) },
    maxChars,
  );
}

/** Names the row or item that a node is in, to tell identical controls apart. */
export function contextOf(node: PageNode): string {
  const around = ancestorsOf(node).find((each) => CONTEXT_ROLES.test(each.role) || isListRow(each));
  const label = around && labelOf(around);
  return around && label ? ` (in ${around.role} ${inQuotes(clip(label, MAX_CONTEXT_CHARS))})` : '';
}

/** False for a name that only repeats the content, which is printed anyway. */
function hasOwnName({ node, isWhole }: Item): boolean {
  const isOfContent = isWhole
    ? node.role === 'row'
    : NAMED_BY_CONTENT.has(node.role) && node.name === fold(contentOf(node));
  return Boolean(node.name) && !isOfContent;
}

/** The ancestor whose line also covers this item: its row, its sentence or its select. */
export function coverOf({ parent }: Item, among?: { has(item: Item): boolean }): Item | undefined {
  if (!parent || (parent.isWhole && (among?.has(parent) ?? true))) return parent;
  return coverOf(parent, among);
}

/** An item's text without its ref, so that it stays the same after a re-render. */
export function appearanceOf({ node, body }: Item): string {
  return `${headOf({ ...node, ref: undefined }, { isSteady: true })} ${body} ${node.address}`;
}

/** Every ancestor of these items. */
export function ancestorsOfItems(items: Item[]): Set<Item> {
  const ancestors = new Set<Item>();
  for (const item of items)
    for (let above = item.parent; above && !ancestors.has(above); above = above.parent)
      ancestors.add(above);
  return ancestors;
}

function isTitleOfDialog({ node }: Item): boolean {
  if (node.role !== 'heading' || descendantsOf(node).some(isUsable)) return false;
  return ancestorsOf(node).some(
    ({ role, name }) => DIALOG_ROLES.has(role) && name === labelOf(node),
  );
}

/** Drops structural lines that have no text and at most one child, unless `isKept` accepts them. */
export function withoutBareLines(
  items: Item[],
  isKept: (item: Item) => boolean = () => false,
): Item[] {
  const childCounts = new Map<Item | undefined, number>();
  for (const { parent } of items) childCounts.set(parent, (childCounts.get(parent) ?? 0) + 1);
  const isBare = (item: Item): boolean => {
    const { node, body } = item;
    if (item.isWhole && isTitleOfDialog(item)) return true;
    const saysSomething =
      body ||
      hasOwnName(item) ||
      node.unseen ||
      node.hint ||
      (node.classState && !onlyStylesControl(item)) ||
      node.unreadable ||
      node.partial ||
      isUsable(node);
    const groupsNothing = node.role === 'document' || (childCounts.get(item) ?? 0) <= 1;
    return !saysSomething && STRUCTURE_ROLES.test(node.role) && groupsNothing;
  };
  return items.filter((item) => !isBare(item) || isKept(item));
}

/** Indents each item below the nearest of its ancestors that is listed too. */
export function outline(items: Item[], linesOf: (item: Item) => string[]): string[] {
  const depths = new Map<Item, number>();
  return items.flatMap((item) => {
    let ancestor = item.parent;
    while (ancestor && !depths.has(ancestor)) ancestor = ancestor.parent;
    const depth = ancestor ? (depths.get(ancestor) as number) + 1 : 0;
    depths.set(item, depth);
    return linesOf(item).map((line) => '  '.repeat(depth) + line);
  });
}

export function sizeOf(lines: string[]): number {
  return lines.reduce((sum, line) => sum + line.length + 1, 0);
}
