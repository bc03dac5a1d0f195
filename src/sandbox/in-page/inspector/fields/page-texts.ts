/** Records the page's texts before a field is set, to tell afterwards what else has changed. */

import { parentOf } from '../../perception/flat-tree';
import { seenText, textNodesIn } from '../../perception/seen-text';
import { isDrawn } from '../../perception/visibility';
import { fold } from '../../protocol/words';

/** Enough of a long list to notice a change in it. */
const MAX_CHILDREN = 200;
const MAX_REPORTED = 20;

function drawnTextNodes(): Text[] {
  return textNodesIn(document.body, MAX_CHILDREN).filter((node) =>
    isDrawn(parentOf(node) ?? document.body),
  );
}

export class PageTexts {
  private recorded = new Set<string>();

  record(): void {
    this.recorded = new Set(drawnTextNodes().map(({ data }) => data));
  }

  /** They are compared by their words, so a page that is only drawn anew has none. */
  added(): string[] {
    return drawnTextNodes()
      .filter((node) => !this.recorded.has(node.data) && seenText(node))
      .slice(0, MAX_REPORTED)
      .map(({ data }) => fold(data));
  }
}
