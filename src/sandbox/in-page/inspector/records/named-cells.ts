/** The cells that a `column=` has named. Each is a cell, whatever its markup says. */
export const namedCells = new WeakSet<Element>();
