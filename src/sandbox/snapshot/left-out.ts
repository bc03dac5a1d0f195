/**
 * The last line of a summary, which counts what was left out. It lists controls by name, since a
 * name works as a target and is shorter than a line.
 */
import { compact, countBy, partition, uniq } from 'es-toolkit';
import type { Entry } from './entries';
import type { Item } from './items';
import { KINDS } from './tiers';
import { isUsable, labelOf } from './tree';
import { isInRow } from './rows';
import { inQuotes } from './syntax';

const MAX_NAME_CHARS = 30;
/** The limit applies separately to the page's own controls and to its navigation. */
const MAX_NAMES_CHARS = 150;

function countsOf(leftOut: Entry[]): string[] {
  const counts = Object.entries(countBy(leftOut, ({ kind }) => KINDS[kind].countsAs));
  return counts
    .sort(([, a], [, b]) => b - a)
    .map(([noun, count]) => `${count} ${noun}${count === 1 ? '' : 's'}`);
}

/**
 * A name that works as the control's target. Controls in rows have none, since they need `row=`.
 */
function targetNameOf(item: Item): string | undefined {
  const { node } = item;
  if (!isUsable(node) || node.unseen || node.role === 'row' || isInRow(item)) return undefined;
  const name = labelOf(node);
  return name.length <= MAX_NAME_CHARS && /\p{L}/u.test(name) ? name : undefined;
}

function namesOf(entries: Entry[], shown: Item[], all: Item[]): string[] {
  const listed = new Set(shown.map(targetNameOf));
  const names: string[] = [];
  let room = MAX_NAMES_CHARS;
  for (const { item } of entries) {
    const name = targetNameOf(item);
    if (!name || listed.has(name)) continue;
    listed.add(name);
    const { role } = item.node;
    const isShared = all.some(
      ({ node, body }) => node.role !== role && (node.name ?? body) === name,
    );
    const words = isShared ? `${role} ${inQuotes(name)}` : inQuotes(name);
    room -= words.length + 1;
    if (room < 0) break;
    names.push(words);
  }
  return names;
}

export interface LeftOut {
  /** Such as "30 rows". */
  amounts: string[];
  /** The quoted names of the main controls, with the role in front where a name is ambiguous. */
  names: string[];
}

/** Items in `known` are counted but not named, since the agent has seen their names. */
export function leftOutOf(
  missing: Entry[],
  shown: Item[],
  all: Item[],
  known?: Set<Item>,
): LeftOut {
  const unknown = missing.filter(({ item }) => !known?.has(item));
  const [navigation, controls] = partition(unknown, ({ kind }) => kind === 'navigation');
  const names = [controls, navigation].flatMap((entries) => namesOf(entries, shown, all));
  return { amounts: countsOf(missing), names: uniq(names) };
}

/**
 * Empty when nothing is left out. `folded` describes the parts that were removed before
 * summarizing.
 */
export function leftOutLines(
  title: string,
  { amounts, names }: LeftOut,
  folded: (string | false)[],
): string[] {
  const missing = compact([...amounts, ...folded]).join(', ');
  if (!missing) return [];
  const named = names.length ? `. By name: ${names.join(' ')}` : '';
  return [`(${title}: ${missing}${named}. See: read, query, snapshot)`];
}
