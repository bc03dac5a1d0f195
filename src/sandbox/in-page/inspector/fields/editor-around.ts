/** Finds the editor that an element is inside of. */

import { isDeclaredControl, NATIVE } from './controls';
import { selfAndAncestors } from '../../perception/flat-tree';
import { drawnEditorOf, isEditingHost } from './editors';

const MAX_LEVELS_TO_EDITOR = 10;

function hiddenInputIn(element: Element): Element | undefined {
  return [
    ...element.querySelectorAll(':is(textarea, [role=textbox]):not([aria-hidden=true])'),
  ].find(drawnEditorOf);
}

/** The hidden input of the editor that rendered this element. */
function hiddenInputAround(element: Element): Element | undefined {
  for (const around of [...selfAndAncestors(element)].slice(1, MAX_LEVELS_TO_EDITOR)) {
    const field = around === document.body ? undefined : hiddenInputIn(around);
    if (field) return drawnEditorOf(field)?.root.contains(element) ? field : undefined;
  }
  return undefined;
}

/** The editor that this element is inside of, if it is not one itself. */
export function editorAround(element: Element): Element | undefined {
  if (isDeclaredControl(element) && !element.parentElement?.isContentEditable) return undefined;
  if (element.matches(NATIVE)) return undefined;
  const isEditable = (element as HTMLElement).isContentEditable;
  return isEditable
    ? [...selfAndAncestors(element)].find(isEditingHost)
    : hiddenInputAround(element);
}
