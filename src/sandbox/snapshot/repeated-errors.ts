/**
 * Reports errors that occur again. A repeated failure often leaves the page unchanged, so the diff
 * misses it.
 */
import { quoted, text, type Wording } from '../../shared/text/text';
import { errorsAmong } from './messages';
import type { PageNode } from './tree';

const MAX_NOTES = 5;
const MAX_NOTE_CHARS = 300;

export class RepeatedErrors {
  /** Maps the text of each error on the page to the action that it appeared after. */
  private causes = new Map<string, string | undefined>();

  /** Starts again with the errors of a new page. */
  reset(nodes: PageNode[], action?: string): void {
    this.causes = new Map([...errorsAmong(nodes).keys()].map((words) => [words, action]));
  }

  /**
   * Notes for existing errors that the page has rendered again, or whose action was repeated.
   * Errors already in `changes` are skipped.
   */
  notesAfter(nodes: PageNode[], action: string | undefined, changes: string): Wording[] {
    const earlier = this.causes;
    const repeated: string[] = [];
    this.causes = new Map();
    for (const [words, element] of errorsAmong(nodes)) {
      const isKnown = earlier.has(words);
      this.causes.set(words, isKnown ? earlier.get(words) : action);
      const isSameAction = action !== undefined && earlier.get(words) === action;
      const isRewritten = element.change === 'changed' && !element.error;
      if (isKnown && (isSameAction || isRewritten) && !changes.includes(words))
        repeated.push(words);
    }
    return repeated
      .slice(0, MAX_NOTES)
      .map((words) => text`The page still shows: ${quoted(words, { maxChars: MAX_NOTE_CHARS })}`);
  }
}
