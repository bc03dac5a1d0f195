/** Classifies each item on its own. `entries.ts` refines the kind by the item's context. */
import { DIALOG_ROLES, FIELD_ROLES } from '../in-page/protocol/roles';
import { type Item, onlyWrapsControl } from './items';
import { isRowCheckbox, isCellOfClickableRow, isRow } from './rows';
import type { Kind } from './tiers';
import { ancestorsOf, hasWordsBesideControls, isNativeOption, isUsable, seenTextOf } from './tree';

/** As in "Cancel" and "Save". */
const MAX_SUBMIT_BUTTONS = 2;

function controlKindOf({ node }: Item): Kind {
  if (node.role === 'link' && (node.name || !node.hint)) return 'link';
  if (seenTextOf(node).trim() || node.unreadable) return 'button';
  return ancestorsOf(node).some(({ isDrawing }) => isDrawing) ? 'shape' : 'icon';
}

function kindOf(item: Item): Kind | undefined {
  const { node, isWhole } = item;
  // A select's line has its value.
  if (isNativeOption(node)) return node.selected ? undefined : 'option';
  if (node.finishes && isUsable(node)) return 'submit';
  if (FIELD_ROLES.has(node.role) || node.use === 'editable') return 'field';
  if (node.use === 'draggable') return 'draggable';
  if (isRow(item)) return 'row';
  if (node.isCanvas || node.isDrawing) return 'shape';
  if ((onlyWrapsControl(node) || isCellOfClickableRow(node)) && !node.classState) return undefined;
  if (isUsable(node) || node.unreadable) return controlKindOf(item);
  // The control inside the heading already shows its text.
  if (node.role === 'heading' && !isWhole && node.children.every(isUsable)) return undefined;
  if (node.role === 'heading' || DIALOG_ROLES.has(node.role)) return 'heading';
  if (node.role === 'img' || node.hint) return node.name || node.hint ? 'picture' : undefined;
  return isWhole && hasWordsBesideControls(node) ? 'text' : undefined;
}

/**
 * The kind of each item that has one. Buttons right after several fields count as submit buttons,
 * even outside a form.
 */
export function kindsOf(items: Item[]): Map<Item, Kind> {
  const kinds = new Map<Item, Kind>();
  let fieldsBefore = 0;
  let buttonsBefore = 0;
  for (const item of items) {
    const kind = kindOf(item);
    if (!kind) continue;
    if (kind === 'field' && !isRowCheckbox(item)) {
      fieldsBefore = buttonsBefore ? 1 : fieldsBefore + 1;
      buttonsBefore = 0;
    }
    const isButton = item.node.role === 'button' && kind !== 'icon';
    if (isButton) buttonsBefore += 1;
    const submits = isButton && fieldsBefore > 1 && buttonsBefore <= MAX_SUBMIT_BUTTONS;
    kinds.set(item, submits ? 'submit' : kind);
  }
  return kinds;
}
