import { FIELD_ROLES } from '../in-page/protocol/roles';
import type { Item } from './items';
import { isHeaderRow, isRow } from './rows';
import { isUsable, labelOf } from './tree';

function hasInName(item: Item | undefined, words: string): boolean {
  return item?.node.name?.toLowerCase().includes(words.toLowerCase()) === true;
}

/**
 * The items whose text is also on another line: a label beside its control, a second pager, or one
 * help text below many fields. Other equal texts and rows do not count, since two records may have
 * the same values.
 */
export function duplicatesAmong(items: Item[]): Set<Item> {
  const duplicates = new Set<Item>();
  const seenLines = new Set<string>();
  for (const [index, item] of items.entries()) {
    const { node, parent, body } = item;
    const words = node.name ?? body ?? labelOf(node);
    if (!words || node.active) continue;
    const isHelpText = !item.isRow && FIELD_ROLES.has(items[index - 1]?.node.role);
    if (isUsable(node) || isHeaderRow(item) || isHelpText) {
      const line = [node.role, node.use, words, node.address].join();
      if (seenLines.has(line)) duplicates.add(item);
      seenLines.add(line);
    }
    const isNameOfNeighbour = hasInName(parent, words) || hasInName(items[index + 1], words);
    if (isNameOfNeighbour && !isUsable(node) && !isRow(item)) duplicates.add(item);
  }
  return duplicates;
}
