/** Chooses the lines of a summary, kind by kind, within the quotas of `tiers.ts`. */
import { sortBy } from 'es-toolkit';
import { entriesOf, type Entry, type EntryOptions } from './entries';
import { gapsAmong } from './gaps';
import { contextOf, coverOf, isWrapper, type Item, lineOf, sizeOf } from './items';
import { type LeftOut, leftOutOf } from './left-out';
import { containsRows } from './row-text';
import { isRow } from './rows';
import { BACKGROUND_KINDS, type Kind, KINDS } from './tiers';
import { isUsable, labelOf, type PageNode } from './tree';

export const MAX_LINE_CHARS = 200;
/** The limit for messages, code and field values. */
export const MAX_LONG_LINE_CHARS = 700;

export interface Highlights {
  lines: string[];
  leftOut: LeftOut;
}

interface HighlightOptions extends EntryOptions {
  /** The items are behind a popup that has opened and taken the focus. */
  isBackground: boolean;
  /** Puts the dash or the mark before a line. */
  decorate(item: Item, line: string): string;
}

function isAlarm({ kind }: Entry): boolean {
  return kind === 'message' || kind === 'suspect';
}

/** Plain text is printed without a role or ref, since the text itself works as a target. */
function isPlainText(entry: Entry): boolean {
  const { node, body } = entry.item;
  const isMarked = node.name ?? node.classState ?? node.partial ?? node.unseen;
  return (
    !isAlarm(entry) &&
    !isUsable(node) &&
    !entry.item.isRow &&
    body !== undefined &&
    !isMarked &&
    /^(generic|paragraph)$/.test(node.role)
  );
}

function shortLine(entry: Entry, isBelowItsRow: boolean): string {
  const item = isPlainText(entry)
    ? { ...entry.item, node: { ...entry.item.node, role: 'text' } }
    : entry.item;
  const { node } = item;
  const isLong = isAlarm(entry) || node.value !== undefined || item.body?.includes('\n');
  // Rows have lines of their own.
  const isEmptyControl =
    isUsable(node) && !item.isWhole && !node.name && !isWrapper(node) && !containsRows(node);
  const shown = isEmptyControl ? { ...item, body: labelOf(node) || undefined } : item;
  const needsContext = isUsable(node) && !labelOf(node) && !isBelowItsRow;
  return (
    lineOf(shown, isLong ? MAX_LONG_LINE_CHARS : MAX_LINE_CHARS) +
    (needsContext ? contextOf(node) : '')
  );
}

function groupsOf(entries: Entry[]): Entry[][] {
  const groups = new Map<PageNode, Entry[]>();
  for (const entry of entries) {
    if (!groups.has(entry.group)) groups.set(entry.group, []);
    groups.get(entry.group)?.push(entry);
  }
  return [...groups.values()];
}

function choose(entries: Entry[], { isBackground, decorate }: HighlightOptions): Map<Item, string> {
  const listed = new Set(entries.map(({ item }) => item));
  const chosen = new Map<Item, string>();
  const kinds = Object.keys(KINDS) as Kind[];
  const groups = groupsOf(entries.filter(({ isSkipped }) => !isSkipped));
  // A group takes its highest kind, so a value that is an error is shown with its label.
  const kindOf = (group: Entry[]): Kind | undefined =>
    kinds.find((kind) => group.some((entry) => entry.kind === kind));
  const groupKinds = groups.map(kindOf);

  for (const kind of isBackground ? BACKGROUND_KINDS : kinds) {
    let room = KINDS[kind].quota;
    for (const group of groups.filter((_, index) => groupKinds[index] === kind)) {
      if (room <= 0) break;
      for (const entry of group) {
        // Skip a control whose row or sentence is not shown.
        const cover = coverOf(entry.item, listed);
        if (cover && !chosen.has(cover) && !isAlarm(entry)) continue;
        const line = decorate(entry.item, shortLine(entry, cover !== undefined));
        chosen.set(entry.item, line);
        room -= sizeOf([line]);
      }
    }
  }
  return chosen;
}

/** Popups first, then messages, then the content in document order, then menus and footers. */
function inPrintOrder(wanted: Item[], entries: Entry[], chosen: Map<Item, string>): Item[] {
  const byItem = new Map(entries.map((entry) => [entry.item, entry]));
  const placeOf = (item: Item): number => {
    const cover = coverOf(item, chosen);
    if (cover) return placeOf(cover);
    const entry = byItem.get(item) as Entry;
    if (entry.zone === 'front') return 0;
    // A row stays among its neighbours, and a value beside its label.
    const isAlone = !entry.label && !(isRow(item) && item.node.parent?.children.length !== 1);
    if (isAlarm(entry) && isAlone) return 1;
    return entry.zone === 'chrome' ? 3 : 2;
  };
  return sortBy(
    wanted.filter((item) => chosen.has(item)),
    [placeOf],
  );
}

/** Indents a line only below the line of an item that contains it. */
function nestedLines(inOrder: Item[], chosen: Map<Item, string>, wanted: Item[]): string[] {
  const gaps = gapsAmong(wanted, chosen);
  const lines: string[] = [];
  const open: Item[] = [];
  const add = (line: string | undefined): void => {
    if (line) lines.push('  '.repeat(open.length) + line);
  };
  const closeAbove = (depth: number): void => {
    while (open.length > depth) add(gaps.after.get(open.pop() as Item));
  };
  for (const item of inOrder) {
    closeAbove(open.indexOf(coverOf(item, chosen) as Item) + 1);
    add(gaps.before.get(item));
    add(chosen.get(item));
    open.push(item);
  }
  closeAbove(0);
  return lines;
}

/** The lines for the `wanted` items that fit. `nodes` and `all` cover the whole page. */
export function highlights(
  nodes: PageNode[],
  all: Item[],
  wanted: Item[],
  options: HighlightOptions,
): Highlights {
  const entries = entriesOf(wanted, nodes, options);
  const chosen = choose(entries, options);
  const inOrder = inPrintOrder(wanted, entries, chosen);
  const missing = entries.filter(({ item }) => !chosen.has(item));
  return {
    lines: nestedLines(inOrder, chosen, wanted),
    leftOut: leftOutOf(missing, inOrder, all, options.known),
  };
}
