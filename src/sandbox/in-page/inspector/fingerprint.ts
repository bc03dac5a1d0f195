import type { Mutations } from './mutations';

const SHOWN = { visibilityProperty: true, opacityProperty: true };

/**
 * A string that stays the same while the document has the same elements and text, with the same
 * ones visible. Typing in a field does not change it. Every element's visibility is checked, since
 * CSS such as `:checked` can reveal one without a DOM mutation.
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
