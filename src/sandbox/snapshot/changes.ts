/** What a result says about a page that the agent has seen before. */
import { partition, sortBy } from 'es-toolkit';
import { clip } from '../../shared/text/print';
import { LIVE_ROLES } from '../in-page/protocol/roles';
import { fold } from '../in-page/protocol/words';
import {
  MAX_OPENED_CHARS,
  MAX_WHOLE_ITEMS,
  roomForWholeChanges,
  SMALL_CHANGES_CHARS,
} from './budget';
import type { Change, Diff, DiffOptions } from './diff';
import { fromFirstDifference } from './difference';
import { highlights, MAX_LINE_CHARS, MAX_LONG_LINE_CHARS } from './highlights';
import { type Item, lineOf, outline, sizeOf, summaryOf, withoutBareLines } from './items';
import { labelChangedValues } from './labels';
import { leftOutLines } from './left-out';
import type { Look } from './look';
import { isMessage, looksLikeError } from './messages';
import { hasFocusIn, openedSince } from './opened';
import { redrawnAlike } from './redrawn';
import { inQuotes } from './syntax';
import { diffAndShare } from './shared-diff';
import { EDITORS_TOOLBAR, editorsTools } from './toolbars';
import { ancestorsOf, contentOf, descendantsOf, keyOf, labelOf, type PageNode } from './tree';

const MAX_REMOVALS = 3;
/** Above this many removals, one is listed and the rest are counted. */
const MANY_REMOVALS = 8;
const MAX_ECHOED_CHARS = 60;

export interface ChangeOptions extends Pick<DiffOptions, 'showsView'> {
  /** Whether an earlier note has already reported this live region's text. */
  wasReported(text: string): boolean;
  /** The keys of the fields that the command has set. The agent knows their values. */
  setFields?: string[];
  /** The result already has a line for each of `setFields`. */
  listsSetFields?: boolean;
}

function isAnnouncement(node: PageNode): boolean {
  return (
    node.inNotice === true || [node, ...ancestorsOf(node)].some(({ role }) => LIVE_ROLES.has(role))
  );
}

export function removalLine({ node }: Item): string {
  // Its text was reported when it appeared.
  if (LIVE_ROLES.has(node.role)) return `- removed ${node.role}`;
  const inside = descendantsOf(node).filter(({ id }) => id).length;
  const described = summaryOf(
    { ...node, ref: undefined, active: undefined, cursor: undefined },
    60,
  );
  return `- removed ${clip(described, 120)}${inside > 3 ? ` (${inside} lines)` : ''}`;
}

/** A long text is shown from just before the place where it starts to differ. */
function shortenedBody(
  { node, body, isRow }: Item,
  { was }: Change,
  maxChars: number,
): string | undefined {
  if (!body || !was || body.length <= maxChars || isRow || node.role === 'row') return body;
  return fromFirstDifference(body, was, maxChars);
}

function marked({ mark, move }: Change, line: string): string {
  return `${mark} ${line}${move ? ` (moved ${move})` : ''}`;
}

export function changeLines({ changes }: Pick<Diff, 'changes'>, maxChars = Infinity): string[] {
  const parents = new Set([...changes.keys()].map(({ parent }) => parent));
  const isModified = (item: Item): boolean => changes.get(item)?.mark !== '+';
  return outline(withoutBareLines([...changes.keys()], isModified), (item) => {
    const change = changes.get(item) as Change;
    const line =
      change.move && !parents.has(item)
        ? summaryOf(item.node)
        : lineOf({ ...item, body: shortenedBody(item, change, maxChars) }, maxChars);
    return [marked(change, parents.has(item) && item.body === undefined ? `${line}:` : line)];
  });
}

function removalLines({ removed }: Diff, { removedTexts }: Look): string[] {
  const known = removed.map(({ node }) => fold(contentOf(node)));
  const unread = removedTexts
    .filter((text) => !known.includes(text))
    .map((text) => `- removed ${inQuotes(clip(text, 60))}`);
  const count = removed.length + unread.length;
  const listed = count > MANY_REMOVALS ? 1 : MAX_REMOVALS;
  const wordedFirst = sortBy(removed, [({ node }) => (labelOf(node) ? 0 : 1)]);
  const lines = [...wordedFirst.slice(0, listed).map(removalLine), ...unread].slice(0, listed);
  const more = count - lines.length;
  return more ? [...lines, `- removed ${more} more`] : lines;
}

function changesToReport(before: Look, after: Look, options: ChangeOptions & DiffOptions): Diff {
  const diff = diffAndShare(before, after, options);
  for (const item of diff.changes.keys()) {
    const isReported =
      item.isWhole && isAnnouncement(item.node) && options.wasReported(fold(contentOf(item.node)));
    const isSet =
      options.setFields?.includes(keyOf(item.node)) &&
      !item.node.error &&
      !diff.changes.get(item)?.move;
    if (isReported || (isSet && options.listsSetFields)) diff.changes.delete(item);
    else if (isSet && item.body) item.body = clip(item.body, MAX_ECHOED_CHARS);
  }
  return diff;
}

/** Removes a newly opened popup's items from `changes` and returns their lines, if they fit. */
function takeOpened(changes: Diff['changes'], opened: Set<PageNode>): string[] {
  const inside = new Map([...changes].filter(([{ node }]) => opened.has(node)));
  const lines = changeLines({ changes: inside }, MAX_LINE_CHARS);
  if (sizeOf(lines) > MAX_OPENED_CHARS) return [];
  for (const item of inside.keys()) changes.delete(item);
  return lines;
}

/** Every change, element by element. Undefined if that is too long. */
function wholeChanges(
  diff: Diff,
  after: Look,
  opened: Set<PageNode>,
  removals: string[],
): string[] | undefined {
  if (opened.size && redrawnAlike(diff, true).size) return undefined;
  const first = takeOpened(diff.changes, opened);
  if (diff.changes.size >= MAX_WHOLE_ITEMS) return undefined;
  labelChangedValues([...diff.changes.keys()], after.shownNodes);
  const rest = [...changeLines(diff, MAX_LONG_LINE_CHARS), ...removals];
  const hasNewRow = [...diff.changes].some(
    ([{ node }, { mark }]) => mark === '+' && node.role === 'row',
  );
  const tools = new Set(editorsTools(after.shownNodes));
  const hasTools = [...diff.changes.keys()].some(({ node }) => tools.has(node));
  // Listed in full, a row takes a line per cell and a toolbar a line per icon.
  const room = hasNewRow || hasTools ? SMALL_CHANGES_CHARS : roomForWholeChanges(first);
  return sizeOf(rest) <= room ? [...first, ...rest] : undefined;
}

/** Summarizes a diff that was made with `rowsAsLines`. */
function summarizedChanges(
  diff: Diff,
  after: Look,
  opened: Set<PageNode>,
  removals: string[],
): string[] {
  const { items, changes } = diff;
  const alike = redrawnAlike(diff, opened.size > 0);
  const first = takeOpened(changes, opened);
  for (const [item, change] of changes) item.body = shortenedBody(item, change, MAX_LINE_CHARS);

  const tools = new Set(editorsTools(after.shownNodes));
  const [folded, others] = partition([...changes.keys()], ({ node }) => tools.has(node));
  const [redrawn, wanted] = partition(
    others,
    (item) => alike.has(item) && !isMessage(item) && !looksLikeError(item),
  );
  labelChangedValues(wanted, after.shownNodes);
  const { lines, leftOut } = highlights(after.shownNodes, items, wanted, {
    opened,
    changed: new Set(wanted.filter((item) => changes.get(item)?.mark === '~')),
    isBackground: first.length > 0 && hasFocusIn(opened),
    decorate: (item, line) => marked(changes.get(item) as Change, line),
  });
  const notice = leftOutLines('Also changed', leftOut, [
    folded.length > 0 && EDITORS_TOOLBAR,
    redrawn.length > 0 && `${redrawn.length} things that were redrawn and read as before`,
    after.hasUnreadChanges && 'more that is out of view',
  ]);
  return [...first, ...lines, ...removals, ...notice];
}

/** Undefined when nothing has changed. */
export function changeSummary(
  before: Look,
  after: Look,
  options: ChangeOptions,
): string | undefined {
  const diff = changesToReport(before, after, options);
  const removals = removalLines(diff, after);
  if (!diff.changes.size && !removals.length && !after.hasUnreadChanges) return undefined;
  const opened = openedSince(before, after);
  const whole = after.hasUnreadChanges ? undefined : wholeChanges(diff, after, opened, removals);
  if (whole) return whole.join('\n');
  const byRows = changesToReport(before, after, { ...options, rowsAsLines: true });
  return summarizedChanges(byRows, after, opened, removals).join('\n');
}
