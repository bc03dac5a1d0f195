/** The line that ends a summary. A name is a target too, and takes a quarter of the room of a line. */
import { compact, countBy } from 'es-toolkit';
import type { Item } from './items';
import { KINDS } from './kinds';
import type { Ranked } from './ranking';
import { isUsable, labelOf } from './tree';
import { inQuotes } from './syntax';

const MAX_NAME_CHARS = 30;
const MAX_NAMES_CHARS = 150;

function countsOf(leftOut: Ranked[]): string[] {
  const counts = Object.entries(countBy(leftOut, ({ kind }) => KINDS[kind].countsAs));
  return counts
    .sort(([, a], [, b]) => b - a)
    .map(([noun, count]) => `${count} ${noun}${count === 1 ? '' : 's'}`);
}

/** The name that reaches a control as well as its ref would. A row's controls are reached through their row. */
function targetNameOf({ node, parent }: Item): string | undefined {
  if (!isUsable(node) || node.unseen || parent?.node.role === 'row') return undefined;
  const name = labelOf(node);
  return name && name.length <= MAX_NAME_CHARS ? name : undefined;
}

function namesOf(bestFirst: Ranked[], shown: Item[]): string[] {
  const told = new Set(shown.map(targetNameOf));
  const names: string[] = [];
  let room = MAX_NAMES_CHARS;
  for (const { item } of bestFirst) {
    const name = targetNameOf(item);
    if (!name || told.has(name)) continue;
    told.add(name);
    const quoted = inQuotes(name);
    room -= quoted.length + 1;
    if (room < 0) break;
    names.push(quoted);
  }
  return names;
}

export interface LeftOut {
  /** Such as "30 rows". */
  amounts: string[];
  /** Of the controls that matter most, in quotes. */
  names: string[];
}

export function leftOutOf(bestFirst: Ranked[], shown: Item[]): LeftOut {
  return {
    amounts: countsOf(bestFirst),
    names: namesOf(
      bestFirst.filter(({ isKnown }) => !isKnown),
      shown,
    ),
  };
}

/** No line when nothing is missing. `folded` are the words for what was set aside beforehand. */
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
