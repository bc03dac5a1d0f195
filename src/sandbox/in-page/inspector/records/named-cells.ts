/**
 * The elements that a `column=` has resolved to. They are treated as cells, whatever their markup.
 */
export const namedCells = new WeakSet<Element>();
