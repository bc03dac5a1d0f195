import type { Mutations } from './mutations';

const SHOWN = { visibilityProperty: true, opacityProperty: true };

/**
 * It stays the same while the document has the same elements, with the same words, and shows the
 * same ones of them. Typing in a field does not change it. A style sheet can show an element with
 * no change to the DOM, as `:checked` does, so each element is asked.
 */
export function fingerprintOf(document: string, mutations: Mutations): string {
  mutations.catchUp();
  let visibility = '';
  for (const root of mutations.roots) {
    for (const element of root.querySelectorAll('*'))
      visibility += element.checkVisibility(SHOWN) ? '1' : '0';
  }
  return `${document} ${mutations.contentChanges} ${visibility}`;
}
