/** What a result says about a page that the agent has seen before. */
import { sortBy } from 'es-toolkit';
import { clip } from '../../shared/text/print';
import { LIVE_ROLES } from '../in-page/protocol/roles';
import { fold } from '../in-page/protocol/words';
import {
  roomBeside,
  MAX_ITEMS,
  MAX_OPENED_CHARS,
  SMALL_CHARS,
  roomForWholeChanges,
} from './budget';
import { type Change, type Diff, diffLooks, type DiffOptions } from './diff';
import { highlights, MAX_LINE_CHARS } from './highlights';
import { type Item, lineOf, outline, sizeOf, summaryOf, withoutBareLines } from './items';
import { leftOutLines } from './left-out';
import type { Look } from './look';
import { hasFocusIn, openedSince } from './opened';
import { inQuotes } from './syntax';
import { EDITORS_TOOLBAR, editorsTools } from './toolbars';
import { ancestorsOf, contentOf, descendantsOf, keyOf, labelOf, type PageNode } from './tree';

const MAX_REMOVALS = 3;
/** Of more, one says as much as three. */
const MANY_REMOVALS = 8;
const MAX_ECHOED_CHARS = 60;

const MAX_BODY_CHARS = 700;

export interface ChangeOptions extends Pick<DiffOptions, 'showsView'> {
  /** Whether the agent has been told already what this live region says. */
  wasTold(text: string): boolean;
  /** The keys of the fields that the command has set. The agent knows their values. */
  setFields?: string[];
  /** The result has a line for each of them already. */
  listsSetFields?: boolean;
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

/** A long text is shown from just before the place where it starts to differ. */
function fromFirstDifference(item: Item, { was }: Change, maxChars: number): Item {
  const { body } = item;
  if (!body || !was || body.length <= maxChars || item.node.role === 'row') return item;
  const same =
    [...Array(was.length).keys()].find((index) => was[index] !== body[index]) ?? was.length;
  const earliest = Math.max(body.lastIndexOf('\n', same - 1) + 1, same - Math.floor(maxChars / 4));
  if (earliest <= 0) return item;
  const rest = body.slice(earliest);
  const [cutWord] = /^(\w{1,20} |[\udc00-\udfff])?/.exec(rest) as RegExpExecArray;
  const isWholeWord = body[earliest - 1] === '\n' || earliest + cutWord.length > same;
  return { ...item, body: `…${isWholeWord ? rest : rest.slice(cutWord.length)}` };
}

function marked({ mark, move }: Change, line: string): string {
  return `${mark} ${line}${move ? ` (moved ${move})` : ''}`;
}

export function changeLines({ changes }: Pick<Diff, 'changes'>, maxChars = Infinity): string[] {
  const parents = new Set([...changes.keys()].map(({ parent }) => parent));
  const isNews = (item: Item): boolean => changes.get(item)?.mark !== '+';
  return outline(withoutBareLines([...changes.keys()], isNews), (item) => {
    const change = changes.get(item) as Change;
    const isFinite = maxChars < Infinity;
    const line =
      change.move && !parents.has(item)
        ? summaryOf(item.node)
        : lineOf(isFinite ? fromFirstDifference(item, change, maxChars) : item, maxChars);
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

function newsBetween(before: Look, after: Look, options: ChangeOptions & DiffOptions): Diff {
  const diff = diffLooks(before, after, options);
  for (const item of diff.changes.keys()) {
    const isTold =
      item.isWhole && isAnnouncement(item.node) && options.wasTold(fold(contentOf(item.node)));
    const isSet =
      options.setFields?.includes(keyOf(item.node)) &&
      !item.node.error &&
      !diff.changes.get(item)?.move;
    if (isTold || (isSet && options.listsSetFields)) diff.changes.delete(item);
    else if (isSet && item.body) item.body = clip(item.body, MAX_ECHOED_CHARS);
  }
  return diff;
}

/** Takes what has opened out of `changes`, if it can be shown whole. */
function takeOpened(changes: Diff['changes'], opened: Set<PageNode>): string[] {
  const inside = new Map([...changes].filter(([{ node }]) => opened.has(node)));
  const lines = changeLines({ changes: inside }, MAX_LINE_CHARS);
  if (sizeOf(lines) > MAX_OPENED_CHARS) return [];
  for (const item of inside.keys()) changes.delete(item);
  return lines;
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
  const opened = openedSince(before, after);
  const first = takeOpened(diff.changes, opened);
  const whole =
    diff.changes.size < MAX_ITEMS ? [...changeLines(diff, MAX_BODY_CHARS), ...removals] : undefined;
  const hasNewRow = [...diff.changes].some(
    ([{ node }, { mark }]) => mark === '+' && node.role === 'row',
  );
  const tools = new Set(editorsTools(after.shownNodes));
  const hasTools = [...diff.changes.keys()].some(({ node }) => tools.has(node));
  // A row takes many lines cell by cell, and a toolbar icon by icon.
  const room = hasNewRow || hasTools ? SMALL_CHARS : roomForWholeChanges(first);
  if (whole && sizeOf(whole) <= room) return [...first, ...whole].join('\n');

  const { items, changes } = newsBetween(before, after, { ...options, rowsAsLines: true });
  const openedLines = takeOpened(changes, opened);
  for (const [item, change] of changes)
    item.body = fromFirstDifference(item, change, MAX_LINE_CHARS).body;
  const wanted = new Set([...changes.keys()].filter(({ node }) => !tools.has(node)));
  const { lines, leftOut } = highlights(items, wanted, {
    maxChars: roomBeside([...openedLines, ...removals]),
    isBackground: openedLines.length > 0 && hasFocusIn(opened),
    decorate: (item, line) => marked(changes.get(item) as Change, line),
    areChanges: true,
  });
  const notice = leftOutLines('Also changed', leftOut, [
    wanted.size < changes.size && EDITORS_TOOLBAR,
  ]);
  return [...openedLines, ...lines, ...removals, ...notice].join('\n');
}
