/** Some pages re-render everything on any change. This finds the items that came back unchanged. */
import type { Diff } from './diff';
import { appearanceOf, coverOf, type Item } from './items';
import { outOfOrder } from './moves';

/** A shorter run may match by chance, as the labels of two records do. */
const MIN_RUN = 4;

/**
 * Maps each added item that looks like a removed one to that one's index. Items that moved are left
 * out.
 */
function earlierPlaces(added: Item[], gone: Item[]): Map<Item, number> {
  const free = new Map<string, number[]>();
  for (const [place, item] of [...gone.entries()].reverse()) {
    const appearance = appearanceOf(item);
    if (!free.has(appearance)) free.set(appearance, []);
    free.get(appearance)?.push(place);
  }
  const places = new Map<Item, number>();
  for (const item of added) {
    const place = free.get(appearanceOf(item))?.pop();
    if (place !== undefined) places.set(item, place);
  }
  const moved = outOfOrder([...places.keys()], (item) => places.get(item) as number);
  for (const item of moved) places.delete(item);
  return places;
}

/** The added items that are identical to removed ones. */
export function redrawnAlike({ changes, gone }: Diff, hasOpened: boolean): Set<Item> {
  const allAdded = [...changes].filter(([, { mark }]) => mark === '+').map(([item]) => item);
  const hasOwnLine = (item: Item): boolean => !coverOf(item);
  const [added, replaced] = [allAdded.filter(hasOwnLine), gone.filter(hasOwnLine)];
  // A list that has shrunk is probably a filter's result, so report it.
  if (added.length < replaced.length && !hasOpened) return new Set();

  const places = earlierPlaces(added, replaced);
  const runs: Item[][] = [];
  for (const [index, item] of added.entries()) {
    const place = places.get(item);
    if (place === undefined) continue;
    if (places.get(added[index - 1]) === place - 1) runs.at(-1)?.push(item);
    else runs.push([item]);
  }
  const alike = new Set(runs.filter(({ length }) => length >= MIN_RUN).flat());
  for (const item of allAdded) if (alike.has(coverOf(item) as Item)) alike.add(item);
  // If nothing else has changed, report the items for their new refs.
  return alike.size < changes.size ? alike : new Set();
}
