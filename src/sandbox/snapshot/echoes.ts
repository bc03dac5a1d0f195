import type { Item } from './items';
import { isHeaderRow } from './rows';
import { isUsable, labelOf } from './tree';

function hasInName(item: Item | undefined, words: string): boolean {
  return item?.node.name?.toLowerCase().includes(words.toLowerCase()) === true;
}

/**
 * The items whose words are on another line too: a label beside its control, or a pager that comes
 * twice. Like rows and texts are no echoes, since two records may say the same.
 */
export function echoesAmong(items: Item[]): Set<Item> {
  const echoes = new Set<Item>();
  const said = new Set<string>();
  for (const [index, item] of items.entries()) {
    const { node, parent, body } = item;
    const words = node.name ?? body ?? labelOf(node);
    if (!words || node.active) continue;
    if (isUsable(node) || isHeaderRow(item)) {
      const line = [node.role, node.use, words, node.address].join();
      if (said.has(line)) echoes.add(item);
      said.add(line);
    } else if (hasInName(parent, words) || hasInName(items[index + 1], words)) echoes.add(item);
  }
  return echoes;
}
