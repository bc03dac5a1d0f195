import type { Mutations } from './mutations';

const SHOWN = { visibilityProperty: true, opacityProperty: true };

function indexesOfHidden(root: ParentNode): number[] {
  const elements = root.querySelectorAll('*');
  const { length } = elements;
  const indexes: number[] = [];
  for (let index = 0; index < length; index++)
    if (!elements[index].checkVisibility(SHOWN)) indexes.push(index);
  return indexes;
}

/**
 * A string that stays the same while the document has the same elements and text, with the same
 * ones visible. Typing in a field does not change it. Every element's visibility is checked, since
 * CSS such as `:checked` can reveal one without a DOM mutation.
 */
export function fingerprintOf(document: string, mutations: Mutations): string {
  mutations.catchUp();
  const hiddenByRoot = mutations.roots.map(indexesOfHidden);
  return `${document} ${mutations.contentChanges} ${hiddenByRoot.join(';')}`;
}
