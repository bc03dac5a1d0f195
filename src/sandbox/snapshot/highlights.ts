/** Spends a budget of characters as a person would look at a page. */
import { CHROME_ROLES, DIALOG_ROLES, FIELD_ROLES, LIVE_ROLES } from '../in-page/protocol/roles';
import type { Budget } from './budget';
import { contextOf, holdsRows, isWrapper, type Item, lineOf } from './items';
import { isNativeOption, isUsable, labelOf } from './tree';

export const MAX_LINE_CHARS = 200;
/** For code, and for what a field holds. */
const MAX_VALUE_CHARS = 700;
const MAX_CONSIDERED = 400;
/** More options than this are cut short, and more bare numbers are left out. */
const LONG_RUN = 15;

/** In the order in which they are printed. */
const ZONES = ['outcome', 'main', 'other', 'chrome'] as const;
type Zone = (typeof ZONES)[number];

/** A lower score is shown first. Each further thing of a kind in one list scores `step` more. */
const KINDS = {
  finisher: { score: 0.5, step: 0.4, plural: 'buttons' },
  heading: { score: 0.9, step: 0.15, plural: 'headings' },
  field: { score: 1, step: 0.09, plural: 'fields' },
  button: { score: 1, step: 0.12, plural: 'buttons' },
  draggable: { score: 1, step: 0.04, plural: 'draggable things' },
  icon: { score: 1.25, step: 0.25, plural: 'icons' },
  row: { score: 1, step: 0.08, plural: 'rows' },
  text: { score: 1.2, step: 0.12, plural: 'texts' },
  link: { score: 1.3, step: 0.15, plural: 'links' },
  option: { score: 1.7, step: 0.12, plural: 'options' },
  picture: { score: 2.2, step: 0.3, plural: 'pictures' },
};
type Kind = keyof typeof KINDS;
const ZONE_SCORES: Record<Zone, number> = { outcome: -1.2, main: 0, other: 0.3, chrome: 0.9 };

interface Ranked {
  item: Item;
  zone: Zone;
  kind: Kind;
  score: number;
}

export interface Highlights {
  /** By zone, and then in document order. */
  lines: string[];
  /** Such as "30 links, 12 rows". Empty when nothing was left out. */
  leftOut: string;
}

function kindOf({ node, body, isWhole }: Item): Kind | undefined {
  if (isNativeOption(node)) return 'option';
  if (node.finishes && isUsable(node)) return 'finisher';
  if (FIELD_ROLES.has(node.role) || node.use === 'editable') return 'field';
  if (node.role === 'row' && isWhole) return 'row';
  if (node.use === 'draggable') return 'draggable';
  if (node.isCanvas || node.isDrawing) return 'heading';
  if (isUsable(node) && node.hint && !node.name) return 'icon';
  if (isUsable(node) || node.unreadable) return node.role === 'link' ? 'link' : 'button';
  // The control that it holds has its words.
  if (node.role === 'heading' && !isWhole && node.children.every(isUsable)) return undefined;
  if (node.role === 'heading' || DIALOG_ROLES.has(node.role)) return 'heading';
  if (node.role === 'img' || node.hint) return node.name || node.hint ? 'picture' : undefined;
  return isWhole && /[\p{L}\p{N}]/u.test(body ?? node.name ?? '') ? 'text' : undefined;
}

function zoneOf({ node }: Item, around: Zone): Zone {
  const isOutcome =
    LIVE_ROLES.has(node.role) || DIALOG_ROLES.has(node.role) || node.inNotice || node.invalid;
  if (isOutcome && node.role !== 'log') return 'outcome';
  if (around === 'other' && CHROME_ROLES.has(node.role)) return 'chrome';
  return node.role === 'main' ? 'main' : around;
}

/** A day, a page number or a line number. */
function isNumeral({ node, body }: Item, kind: Kind): boolean {
  const words = body ?? labelOf(node) + (node.hint ?? '');
  return kind !== 'field' && kind !== 'row' && !/\p{L}/u.test(words);
}

/** Like things have the same kind, in the same sort of place. */
function runOf({ item, kind, zone }: Ranked): string {
  const place = kind === 'text' || kind === 'icon' ? [] : [item.node.role, item.parent?.node.role];
  return [zone, kind, isNumeral(item, kind), ...place].join();
}

function isInView({ node }: Item): boolean {
  return node.inView ?? node.parent?.inView ?? false;
}

function penaltyOf(item: Item, kind: Kind, wanted: Set<Item>): number {
  const { node, parent } = item;
  let penalty = 0;
  // Words that only a screen reader gets describe a control, as a rule. A live region's come as a note.
  if (node.unseen) penalty += isUsable(node) ? 2.5 : Infinity;
  if (node.disabled) penalty += 0.4;
  if (!isInView(item) && kind !== 'finisher') penalty += 0.2;
  // The row's own line has its words already.
  if (parent?.node.role === 'row' && parent.isWhole && wanted.has(parent)) penalty += 0.3;
  return penalty;
}

/** Each further thing of a run matters less, counting from the first that is in view. */
function spread(run: Ranked[]): Ranked[] {
  const [{ item: first, kind }] = run;
  const isOfNumerals = isNumeral(first, kind);
  const step = KINDS[kind].step * (isOfNumerals ? 2 : 1);
  const firstInView = Math.max(
    0,
    run.findIndex(({ item }) => isInView(item)),
  );
  const isFiller =
    run.length > LONG_RUN && (kind === 'option' || (kind === 'text' && isOfNumerals));
  return run.map((ranked, index) => {
    const { node, parent } = ranked.item;
    const distance = (index - firstInView + run.length) % run.length;
    // A list of controls often ends with the one that leads on.
    const isLastControl = index === run.length - 1 && isUsable(node) && parent?.node.role !== 'row';
    const place = isLastControl ? Math.min(2, distance) : distance;
    const isSurplus = isFiller && (kind === 'text' || place >= LONG_RUN);
    return { ...ranked, score: isSurplus ? Infinity : ranked.score + step * place };
  });
}

function rank(all: Item[], wanted: Set<Item>): Ranked[] {
  const zones = new Map<Item | undefined, Zone>([[undefined, 'other']]);
  const hiddenFromAria = new Set<Item | undefined>();
  const runs = new Map<string, Ranked[]>();
  for (const item of all) {
    const zone = zoneOf(item, zones.get(item.parent) ?? 'other');
    zones.set(item, zone);
    if (item.node.ariaHidden || hiddenFromAria.has(item.parent)) hiddenFromAria.add(item);
    const kind = wanted.has(item) && kindOf(item);
    if (!kind) continue;
    const penalty = penaltyOf(item, kind, wanted) + (hiddenFromAria.has(item) ? 1 : 0);
    const ranked = { item, zone, kind, score: KINDS[kind].score + ZONE_SCORES[zone] + penalty };
    const key = runOf(ranked);
    if (!runs.has(key)) runs.set(key, []);
    runs.get(key)?.push(ranked);
  }
  return [...runs.values()].flatMap(spread);
}

function countByKind(leftOut: Ranked[]): string {
  const counts = new Map<string, number>();
  for (const { kind } of leftOut)
    counts.set(KINDS[kind].plural, (counts.get(KINDS[kind].plural) ?? 0) + 1);
  const largestFirst = [...counts].sort(([, a], [, b]) => b - a);
  return largestFirst
    .map(([plural, count]) => `${count} ${count === 1 ? plural.slice(0, -1) : plural}`)
    .join(', ');
}

/** The line that stands for an item's row, sentence or select, if one does. */
function coverOf({ parent }: Item, listed: { has(item: Item): boolean }): Item | undefined {
  if (!parent || (parent.isWhole && listed.has(parent))) return parent;
  return coverOf(parent, listed);
}

function shortLine(item: Item, isBelowItsRow: boolean): string {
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

/** Without these, the agent would have to ask again. */
function isNeeded({ kind, zone }: Ranked): boolean {
  return zone === 'outcome' || (zone !== 'chrome' && (kind === 'field' || kind === 'finisher'));
}

/** The most telling of `wanted` that fit. `decorate` puts the dash or the mark before a line. */
export function highlights(
  all: Item[],
  wanted: Set<Item>,
  budget: Budget,
  decorate: (item: Item, line: string) => string,
): Highlights {
  const ranked = rank(all, wanted);
  const listed = new Set(ranked.map(({ item }) => item));
  const chosen = new Map<Item, string>();
  let spent = 0;
  let misses = 0;
  const bestFirst = ranked
    .filter(({ score }) => score < Infinity)
    .sort((a, b) => a.score - b.score);
  for (const next of bestFirst.slice(0, MAX_CONSIDERED)) {
    const { item } = next;

    const room = budget.most - spent;
    const cover = coverOf(item, listed);
    const isWithoutCover = cover !== undefined && !chosen.has(cover);
    if (isWithoutCover && isNativeOption(item.node)) continue;
    if (spent > budget.usual && (isWithoutCover || !isNeeded(next))) continue;
    const line = decorate(item, shortLine(item, cover !== undefined && chosen.has(cover)));
    // Going on would show a list with holes in it.
    if (line.length >= room) misses += 1;
    if (misses > 2) break;
    if (line.length >= room) continue;
    chosen.set(item, line);
    spent += line.length + (cover ? 3 : 1);
  }
  const zones = new Map(ranked.map(({ item, zone }) => [item, zone]));
  const order = (item: Item): number =>
    zones.get(item) === 'other' ? ZONES.indexOf('main') : ZONES.indexOf(zones.get(item) as Zone);
  const inOrder = all.filter((item) => chosen.has(item)).sort((a, b) => order(a) - order(b));
  return {
    lines: nestedLines(inOrder, chosen),
    leftOut: countByKind(ranked.filter(({ item }) => !chosen.has(item))),
  };
}
