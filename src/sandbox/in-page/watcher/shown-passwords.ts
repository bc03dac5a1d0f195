/** Notices a password field that becomes a text field, as when "Show password" is pressed. */
import { trap } from './trap';

const PASSWORD_INPUT = 'input[type=password]';

function elementsIn(records: MutationRecord[], list: 'addedNodes' | 'removedNodes'): Element[] {
  return records.flatMap((record) => [...record[list]]).filter((node) => node instanceof Element);
}

export function watchShownPasswords(onShown: (input: unknown) => void): void {
  const typeChanges = new MutationObserver((records) => {
    for (const { target, oldValue } of records)
      if (oldValue?.toLowerCase() === 'password') onShown(target);
  });
  const watchTypes = (root: Node): void =>
    typeChanges.observe(root, {
      subtree: true,
      attributeFilter: ['type'],
      attributeOldValue: true,
    });
  watchTypes(document);
  trap(Element.prototype, 'attachShadow', (root) => watchTypes(root as ShadowRoot));

  // Some pages replace the input instead of changing its type.
  const replacements = new MutationObserver((records) => {
    const removed = elementsIn(records, 'removedNodes');
    if (!removed.some((element) => element.matches(PASSWORD_INPUT))) return;
    const added = elementsIn(records, 'addedNodes').filter((element) => element.matches('input'));
    if (added.length === 1) onShown(added[0]);
  });
  const watchReplacements = (event: Event): void => {
    const root = (event.composedPath()[0] as Partial<Node>).getRootNode?.() as ParentNode;
    for (const { parentNode } of root?.querySelectorAll(PASSWORD_INPUT) ?? [])
      replacements.observe(parentNode as ParentNode, { childList: true });
  };
  for (const type of ['pointerdown', 'click']) addEventListener(type, watchReplacements, true);
}
