/** What a result says about a page that the agent has seen before. */
import { clip } from '../../shared/text/print';
import { type Change, type Diff, diffLooks, type DiffOptions } from './diff';
import { highlights } from './highlights';
import { type Item, lineOf, outline, sizeOf, summaryOf } from './items';
import type { Look } from './look';
import { LIVE_ROLES } from '../in-page/protocol/roles';
import { HOW_TO_SEE_MORE, MAX_CHARS, MAX_ITEMS, NOTICE_CHARS } from './summary';
import { inQuotes } from './syntax';
import { ancestorsOf, contentOf, descendantsOf, type PageNode } from './tree';
import { fold } from '../in-page/protocol/words';

const MAX_REMOVALS = 4;
const MAX_BODY_CHARS = 700;

export interface ChangeOptions extends Pick<DiffOptions, 'showsView'> {
  /** Whether the agent has been told already what this live region says. */
  wasTold(text: string): boolean;
}

function isAnnouncement(node: PageNode): boolean {
  return (
    node.inNotice === true || [node, ...ancestorsOf(node)].some(({ role }) => LIVE_ROLES.has(role))
  );
}

export function removalLine({ node }: Item): string {
  // It was reported when it came.
  if (LIVE_ROLES.has(node.role)) return `- removed ${node.role}`;
  const inside = descendantsOf(node).filter(({ id }) => id).length;
  const described = summaryOf(
    { ...node, ref: undefined, active: undefined, cursor: undefined },
    60,
  );
  return `- removed ${clip(described, 120)}${inside > 3 ? ` (${inside} lines)` : ''}`;
}

/** A long text is shown from the line in which it starts to differ. */
function fromFirstDifference(item: Item, { was }: Change): Item {
  const { body } = item;
  if (!body || !was || body.length <= MAX_BODY_CHARS) return item;
  const same =
    [...Array(was.length).keys()].find((index) => was[index] !== body[index]) ?? was.length;
  const start = Math.max(
    body.lastIndexOf('\n', same - 1) + 1,
    body.lastIndexOf(' ', same - 200) + 1,
  );
  return start > 0 ? { ...item, body: `…${body.slice(start)}` } : item;
}

function marked({ mark, move }: Change, line: string): string {
  return `${mark} ${line}${move ? ` (moved ${move})` : ''}`;
}

export function changeLines({ changes }: Diff, maxChars = Infinity): string[] {
  const parents = new Set([...changes.keys()].map(({ parent }) => parent));
  return outline([...changes.keys()], (item) => {
    const change = changes.get(item) as Change;
    const isFinite = maxChars < Infinity;
    const line =
      change.move && !parents.has(item)
        ? summaryOf(item.node)
        : lineOf(isFinite ? fromFirstDifference(item, change) : item, maxChars);
    return [marked(change, parents.has(item) && item.body === undefined ? `${line}:` : line)];
  });
}

function removalLines({ removed }: Diff, { removedTexts }: Look): string[] {
  const known = removed.map(({ node }) => fold(contentOf(node)));
  const unread = removedTexts
    .filter((text) => !known.includes(text))
    .map((text) => `- removed ${inQuotes(clip(text, 60))}`);
  const lines = [...removed.slice(0, MAX_REMOVALS).map(removalLine), ...unread].slice(
    0,
    MAX_REMOVALS,
  );
  const more = removed.length + unread.length - lines.length;
  return more ? [...lines, `- removed ${more} more`] : lines;
}

function newsBetween(before: Look, after: Look, options: ChangeOptions & DiffOptions): Diff {
  const diff = diffLooks(before, after, options);
  for (const item of diff.changes.keys()) {
    const isTold =
      item.isWhole && isAnnouncement(item.node) && options.wasTold(fold(contentOf(item.node)));
    if (isTold) diff.changes.delete(item);
  }
  return diff;
}

/** Undefined when nothing has changed. */
export function changeSummary(
  before: Look,
  after: Look,
  options: ChangeOptions,
): string | undefined {
  const diff = newsBetween(before, after, options);
  const removals = removalLines(diff, after);
  if (!diff.changes.size && !removals.length) return undefined;
  const whole =
    diff.changes.size < MAX_ITEMS ? [...changeLines(diff, MAX_BODY_CHARS), ...removals] : undefined;
  if (whole && sizeOf(whole) <= MAX_CHARS) return whole.join('\n');

  const { items, changes } = newsBetween(before, after, { ...options, rowsAsLines: true });
  const room = MAX_CHARS - sizeOf(removals) - NOTICE_CHARS;
  const { lines, leftOut } = highlights(items, new Set(changes.keys()), room, (item, line) =>
    marked(changes.get(item) as Change, line),
  );
  const notice = leftOut ? [`(Also changed: ${leftOut}. ${HOW_TO_SEE_MORE})`] : [];
  return [...lines, ...removals, ...notice].join('\n');
}
