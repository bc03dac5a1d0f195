/** What sort of thing each item is to a summary. */
import { DIALOG_ROLES, FIELD_ROLES } from '../in-page/protocol/roles';
import { type Item, onlyWrapsControl } from './items';
import { isBoxOfRow } from './rows';
import { ancestorsOf, isNativeOption, isUsable, type PageNode } from './tree';

/** As in "Cancel" and "Save". */
const MAX_FINISHERS = 2;

/**
 * A lower score is shown first. Each further thing of a kind in one list scores `step` more.
 * The first `needed` of that list get a line even past the usual budget. A finisher is a button
 * that sends a form or turns a page, and a shape is a part of a drawing.
 */
export const KINDS = {
  finisher: { score: 0.5, step: 0.4, needed: Infinity, countsAs: 'control' },
  heading: { score: 0.9, step: 0.15, needed: 0, countsAs: 'text' },
  field: { score: 1, step: 0.09, needed: Infinity, countsAs: 'field' },
  row: { score: 1, step: 0.08, needed: 0, countsAs: 'row' },
  draggable: { score: 1, step: 0.12, needed: 12, countsAs: 'control' },
  shape: { score: 1, step: 0.12, needed: 12, countsAs: 'control' },
  button: { score: 1.2, step: 0.12, needed: 0, countsAs: 'control' },
  text: { score: 1.2, step: 0.12, needed: 0, countsAs: 'text' },
  icon: { score: 1.4, step: 0.25, needed: 0, countsAs: 'control' },
  link: { score: 1.4, step: 0.15, needed: 0, countsAs: 'control' },
  option: { score: 1.7, step: 0.12, needed: 0, countsAs: 'control' },
  picture: { score: 2.2, step: 0.3, needed: 0, countsAs: 'picture' },
};
export type Kind = keyof typeof KINDS;

function hasWordsBesideControls(node: PageNode): boolean {
  if (isUsable(node)) return false;
  return (
    /[\p{L}\p{N}]/u.test(node.text ?? node.name ?? node.value ?? '') ||
    node.children.some(hasWordsBesideControls)
  );
}

function kindOf({ node, isWhole }: Item): Kind | undefined {
  // A select's line has its value.
  if (isNativeOption(node)) return node.selected ? undefined : 'option';
  if (node.finishes && isUsable(node)) return 'finisher';
  if (FIELD_ROLES.has(node.role) || node.use === 'editable') return 'field';
  if (node.role === 'row' && isWhole) return 'row';
  if (node.use === 'draggable') return 'draggable';
  if (node.isCanvas || node.isDrawing) return 'heading';
  if (isUsable(node) && node.hint && !node.name)
    return ancestorsOf(node).some(({ isDrawing }) => isDrawing) ? 'shape' : 'icon';
  if (onlyWrapsControl(node) && !node.classState) return undefined;
  if (isUsable(node) || node.unreadable) return node.role === 'link' ? 'link' : 'button';
  // The control that it holds has its words.
  if (node.role === 'heading' && !isWhole && node.children.every(isUsable)) return undefined;
  if (node.role === 'heading' || DIALOG_ROLES.has(node.role)) return 'heading';
  if (node.role === 'img' || node.hint) return node.name || node.hint ? 'picture' : undefined;
  return isWhole && hasWordsBesideControls(node) ? 'text' : undefined;
}

/** The kind of each item that has one. The buttons right after some fields finish them, form or no form. */
export function kindsOf(items: Item[]): Map<Item, Kind> {
  const kinds = new Map<Item, Kind>();
  let fieldsBefore = 0;
  let buttonsBefore = 0;
  for (const item of items) {
    const kind = kindOf(item);
    if (!kind) continue;
    if (kind === 'field' && !isBoxOfRow(item)) {
      fieldsBefore = buttonsBefore ? 1 : fieldsBefore + 1;
      buttonsBefore = 0;
    }
    const isButton = item.node.role === 'button' && kind !== 'icon';
    if (isButton) buttonsBefore += 1;
    const finishes = isButton && fieldsBefore > 1 && buttonsBefore <= MAX_FINISHERS;
    kinds.set(item, finishes ? 'finisher' : kind);
  }
  return kinds;
}
