/** What tables and lists of cards have in common. */

import type { Heading, ListFacts } from '../../protocol/records';

export interface PageRecord {
  /** A table with frozen columns draws one row with several elements. */
  elements: Element[];
  isData: boolean;
  index?: number;
  /** One for each heading. */
  cells(): (Element | undefined)[];
  texts(): string[];
  /** Descendants that do not belong to this record, such as nested records. */
  excluded(): Element[];
}

/** A snapshot of a list, which is not updated when the page changes. */
export interface PageList {
  anchor: Element;
  kind: ListFacts['kind'];
  headings: Heading[];
  rows: PageRecord[];
}
