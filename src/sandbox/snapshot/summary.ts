/** What a result says about a page that the agent has not seen yet. */
import { MAX_OPENED_CHARS, MAX_WHOLE_ITEMS, WHOLE_PAGE_CHARS } from './budget';
import { type Familiar, unchangedSince } from './familiar';
import { highlights } from './highlights';
import {
  ancestorsOfItems,
  type Item,
  itemsOf,
  lineOf,
  outline,
  sizeOf,
  withoutBareLines,
} from './items';
import { leftOutLines } from './left-out';
import type { Look } from './look';
import { isMessage, looksLikeError } from './messages';
import { hasFocusIn, openedSince } from './opened';
import { propertyLines } from './snapshot';
import { EDITORS_TOOLBAR, editorsTools } from './toolbars';
import { flatten, isUsable, type PageNode } from './tree';

/** Each item on a line of its own, with a link's address and a field's placeholder below it. */
export function listing(items: Item[], { showsLinks = true } = {}): string[] {
  const parents = ancestorsOfItems(items);
  return outline(items, (item) => {
    const properties = propertyLines(
      showsLinks || !item.node.name ? item.node : { ...item.node, url: undefined },
    ).map((line) => `  ${line}`);
    const hasMore = (parents.has(item) || properties.length) && item.body === undefined;
    return [`- ${lineOf(item)}${hasMore ? ':' : ''}`, ...properties];
  });
}

/** The topmost modal dialog, which is the last one in the document. */
export function openDialogIn(nodes: PageNode[]): PageNode | undefined {
  return nodes.findLast(({ isModal, children }) => isModal && children.length);
}

/** Removes the folded items, and containers that are left empty. */
function without(items: Item[], folded: Set<PageNode>): Item[] {
  const kept = new Set<Item | undefined>();
  const parents = new Set(items.map(({ parent }) => parent));
  for (const item of [...items].reverse()) {
    const isNeeded = kept.has(item) || !parents.has(item) || item.isWhole || isUsable(item.node);
    if (isNeeded && !folded.has(item.node)) kept.add(item).add(item.parent);
  }
  return items.filter((item) => kept.has(item));
}

function withDash(_: Item, line: string): string {
  return `- ${line}`;
}

interface Context {
  isPartial: boolean;
  /** What has just opened, which comes first. */
  opened?: Set<PageNode>;
  familiar?: Familiar;
  /** The look before the same path was loaded again, as after a search or a page change. */
  beforeReload?: Look;
}

function summarize(
  nodes: PageNode[],
  { isPartial, opened = new Set(), familiar, beforeReload }: Context,
): string[] {
  const allItems = itemsOf(nodes);
  const repeated = familiar?.among(allItems, nodes) ?? new Set();
  const tools = editorsTools(nodes).filter((node) => !opened.has(node));
  const folded = new Set([...repeated, ...tools]);
  const foldedWords = [
    repeated.size > 0 && `${repeated.size} things that earlier pages had too`,
    tools.length > 0 && EDITORS_TOOLBAR,
    isPartial && 'much that is out of view',
  ];
  const items = without(allItems, folded);
  const whole =
    items.length < MAX_WHOLE_ITEMS && !isPartial
      ? listing(withoutBareLines(items), { showsLinks: false })
      : undefined;
  if (whole && sizeOf(whole) <= WHOLE_PAGE_CHARS)
    return [...whole, ...leftOutLines('Left out', { amounts: [], names: [] }, foldedWords)];

  const rows = itemsOf(nodes, { rowsAsLines: true });
  const openedLines = listing(withoutBareLines(rows.filter(({ node }) => opened.has(node))), {
    showsLinks: false,
  });
  const first = sizeOf(openedLines) <= MAX_OPENED_CHARS ? openedLines : [];
  const wanted = rows.filter(
    ({ node }) => !folded.has(node) && (!first.length || !opened.has(node)),
  );
  const { lines, leftOut } = highlights(nodes, rows, wanted, {
    opened,
    isBackground: first.length > 0 && hasFocusIn(opened),
    decorate: withDash,
    known: beforeReload && unchangedSince(beforeReload, rows),
  });
  return [...first, ...lines, ...leftOutLines('Left out', leftOut, foldedWords)];
}

function messagesBehind(dialog: PageNode[], nodes: PageNode[]): string[] {
  const inside = new Set(dialog);
  const items = itemsOf(nodes, { rowsAsLines: true });
  const messages = items.filter(
    (item) => !inside.has(item.node) && !item.isRow && (isMessage(item) || looksLikeError(item)),
  );
  return highlights(nodes, items, messages, { isBackground: true, decorate: withDash }).lines;
}

export function pageSummary(look: Look, earlier?: Look, familiar?: Familiar): string {
  const nodes = look.shownNodes;
  const dialog = openDialogIn(nodes);
  if (!dialog) {
    const context: Context = { isPartial: look.isPartial, familiar };
    if (earlier?.document === look.document) context.opened = openedSince(earlier, look);
    else if (earlier?.path === look.path) context.beforeReload = earlier;
    return summarize(nodes, context).join('\n') || '(empty)';
  }
  const inside = flatten([dialog]);
  const lines = summarize(inside, { isPartial: inside.some(({ omitted }) => omitted) });
  return [
    ...lines,
    ...messagesBehind(inside, nodes),
    '(Left out: the page behind this dialog. See it with: snapshot)',
  ].join('\n');
}
