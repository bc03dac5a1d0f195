/** What a result says about a page that the agent has not seen yet. */
import { highlights } from './highlights';
import { type Item, itemsOf, lineOf, outline, sizeOf } from './items';
import type { Look } from './look';
import { MAX_OPENED_CHARS, MIN_ROOM_CHARS, openedSince } from './opened';
import { propertyLines } from './snapshot';
import { flatten, type PageNode } from './tree';

/** The most that a result says about the page unasked. */
export const MAX_CHARS = 2_000;
/** No line is shorter, so more items than this cannot fit. */
export const MAX_ITEMS = MAX_CHARS / 8;
export const NOTICE_CHARS = 200;
export const HOW_TO_SEE_MORE = `See it with: read, query 'name~="text"', or snapshot --interactive-only`;

/** Each item on a line of its own, with a link's address and a field's placeholder below it. */
export function listing(items: Item[]): string[] {
  const parents = new Set(items.map(({ parent }) => parent));
  return outline(items, (item) => {
    const properties = propertyLines(item.node).map((line) => `  ${line}`);
    const hasMore = (parents.has(item) || properties.length) && item.body === undefined;
    return [`- ${lineOf(item)}${hasMore ? ':' : ''}`, ...properties];
  });
}

/** The dialog that keeps a person from the rest of the page. The latest is on top. */
export function openDialogIn(nodes: PageNode[]): PageNode | undefined {
  return nodes.findLast(({ isModal, children }) => isModal && children.length);
}

function summarize(nodes: PageNode[], isPartial: boolean, opened = new Set<PageNode>()): string[] {
  const items = itemsOf(nodes);
  const whole = items.length < MAX_ITEMS && !isPartial ? listing(items) : undefined;
  if (whole && sizeOf(whole) <= MAX_CHARS) return whole;

  const rows = itemsOf(nodes, { rowsAsLines: true });
  const openedLines = listing(rows.filter(({ node }) => opened.has(node)));
  const first = sizeOf(openedLines) <= MAX_OPENED_CHARS ? openedLines : [];
  const wanted = new Set(rows.filter(({ node }) => !first.length || !opened.has(node)));
  const room = Math.max(MAX_CHARS - NOTICE_CHARS - sizeOf(first), MIN_ROOM_CHARS);
  const { lines: rest, leftOut } = highlights(rows, wanted, room, (_, line) => `- ${line}`);
  const lines = [...first, ...rest];
  const missing = [leftOut, isPartial ? 'much that is out of view' : '']
    .filter(Boolean)
    .join(', and ');
  return missing ? [...lines, `(Left out: ${missing}. ${HOW_TO_SEE_MORE})`] : lines;
}

export function pageSummary(look: Look, earlier?: Look): string {
  const nodes = look.shownNodes;
  const dialog = openDialogIn(nodes);
  const opened = earlier?.document === look.document ? openedSince(earlier, look) : undefined;
  if (!dialog) return summarize(nodes, look.isPartial, opened).join('\n') || '(empty)';
  const inside = flatten([dialog]);
  const lines = summarize(
    inside,
    inside.some(({ omitted }) => omitted),
  );
  return [...lines, '(Left out: the page behind this dialog. See it with: snapshot)'].join('\n');
}
