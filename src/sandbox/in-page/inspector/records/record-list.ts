/** What tables and lists of cards have in common. */

import type { Heading, ListFacts } from '../../protocol/records';

export interface PageRecord {
  /** A table with frozen columns draws a row with several. */
  elements: Element[];
  isData: boolean;
  index?: number;
  /** One for each heading. */
  cells(): (Element | undefined)[];
  texts(): string[];
  /** What is inside its elements, and is not its own. */
  excluded(): Element[];
}

/** It holds what was drawn when it was made. */
export interface PageList {
  anchor: Element;
  kind: ListFacts['kind'];
  headings: Heading[];
  rows: PageRecord[];
}
