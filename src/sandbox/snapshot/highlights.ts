/** Spends a budget of characters as a person would look at a page. */
import { sortBy, sum } from 'es-toolkit';
import { CROWDED_CHARS, USUAL_CHARS } from './budget';
import { contextOf, holdsRows, isWrapper, type Item, lineOf } from './items';
import { type LeftOut, leftOutOf } from './left-out';
import { rank, type Ranked, type RankOptions, type Zone, ZONES } from './ranking';
import { isUsable, labelOf } from './tree';

export const MAX_LINE_CHARS = 200;
/** For code, and for what a field holds. */
const MAX_VALUE_CHARS = 700;
const MAX_CONSIDERED = 400;
const MAX_MISSES = 2;

export interface Highlights {
  /** By zone, and then in document order. */
  lines: string[];
  leftOut: LeftOut;
}

interface HighlightOptions extends RankOptions {
  maxChars: number;
  /** They lie behind something that has opened, so only messages, fields and their buttons get lines. */
  isBackground: boolean;
  /** Puts the dash or the mark before a line. */
  decorate(item: Item, line: string): string;
}

/** The line that stands for an item's row, sentence or select, if one does. */
function coverOf({ parent }: Item, listed: { has(item: Item): boolean }): Item | undefined {
  if (!parent || (parent.isWhole && listed.has(parent))) return parent;
  return coverOf(parent, listed);
}

/** Its words are target enough, and its role and ref would take as much room again. */
function isPlainText({ item: { node, body }, kind, zone }: Ranked): boolean {
  const isMarked = node.name ?? node.classState ?? node.partial ?? node.unseen;
  return (
    kind === 'text' &&
    zone !== 'outcome' &&
    body !== undefined &&
    !isMarked &&
    /^(generic|paragraph)$/.test(node.role)
  );
}

function shortLine(ranked: Ranked, isBelowItsRow: boolean): string {
  const item = isPlainText(ranked)
    ? { ...ranked.item, node: { ...ranked.item.node, role: 'text' } }
    : ranked.item;
  const { node } = item;
  const isLong = node.value !== undefined || item.body?.includes('\n');
  // Rows have lines of their own.
  const isEmptyControl =
    isUsable(node) && !item.isWhole && !node.name && !isWrapper(node) && !holdsRows(node);
  const shown = isEmptyControl ? { ...item, body: labelOf(node) || undefined } : item;
  const needsContext = isUsable(node) && !labelOf(node) && !isBelowItsRow;
  return (
    lineOf(shown, isLong ? MAX_VALUE_CHARS : MAX_LINE_CHARS) + (needsContext ? contextOf(node) : '')
  );
}

/** A line is indented only below the line of something that it is really in. */
function nestedLines(inOrder: Item[], lines: Map<Item, string>): string[] {
  const open: Item[] = [];
  return inOrder.map((item) => {
    const cover = coverOf(item, lines);
    open.splice(cover ? open.indexOf(cover) + 1 : 0);
    return '  '.repeat(open.push(item) - 1) + lines.get(item);
  });
}

function showsFromBehind({ kind, zone }: Ranked): boolean {
  return zone === 'outcome' || kind === 'field' || kind === 'finisher';
}

/** The lines of the best that fit. */
function choose(
  bestFirst: Ranked[],
  { maxChars, isBackground, decorate }: HighlightOptions,
): Map<Item, string> {
  const lineFor = (ranked: Ranked, isBelowItsRow: boolean): string =>
    decorate(ranked.item, shortLine(ranked, isBelowItsRow));
  const listed = new Set(bestFirst.map(({ item }) => item));
  const candidates = bestFirst
    .slice(0, MAX_CONSIDERED)
    .filter((ranked) => ranked.score < Infinity && (!isBackground || showsFromBehind(ranked)));
  const reserved = candidates.map((ranked) => (ranked.isNeeded ? lineFor(ranked, true).length : 0));
  let toCome = sum(reserved);

  const chosen = new Map<Item, string>();
  let spent = 0;
  let misses = 0;
  for (const [index, ranked] of candidates.entries()) {
    const { item, kind, isNeeded, isNews } = ranked;
    toCome -= reserved[index];
    const cover = coverOf(item, listed);
    const isWithoutCover = cover !== undefined && !chosen.has(cover);
    if (isWithoutCover && kind === 'option') continue;
    const isEarly = spent <= USUAL_CHARS;
    const isCrowded = spent + toCome >= CROWDED_CHARS;
    if (isWithoutCover && !isEarly) continue;
    const isWelcome = isNews ? isEarly || !isCrowded : isEarly && !isCrowded;
    if (!isNeeded && !isWelcome) continue;

    const line = lineFor(ranked, cover !== undefined && !isWithoutCover);
    if (spent + line.length < maxChars) {
      chosen.set(item, line);
      spent += line.length + (cover ? 3 : 1);
    } else misses += 1;
    // Going on would show a list with holes in it.
    if (misses > MAX_MISSES) break;
  }
  return chosen;
}

/** The most telling of `wanted` that fit. */
export function highlights(all: Item[], wanted: Set<Item>, options: HighlightOptions): Highlights {
  const ranked = rank(all, wanted, options);
  const bestFirst = sortBy(ranked, ['score']);
  const chosen = choose(bestFirst, options);
  const zones = new Map(ranked.map(({ item, zone }) => [item, zone]));
  const order = (item: Item): number =>
    zones.get(item) === 'other' ? ZONES.indexOf('main') : ZONES.indexOf(zones.get(item) as Zone);
  const inOrder = all.filter((item) => chosen.has(item)).sort((a, b) => order(a) - order(b));
  return {
    lines: nestedLines(inOrder, chosen),
    leftOut: leftOutOf(
      bestFirst.filter(({ item }) => !chosen.has(item)),
      inOrder,
      all,
    ),
  };
}
