/** A second failure often leaves the page as the first one did, so it shows in no list of changes. */
import { quoted, text, type Wording } from '../../shared/text/text';
import { errorsAmong } from './messages';
import type { PageNode } from './tree';

const MAX_NOTES = 5;
const MAX_NOTE_CHARS = 300;

export class RepeatedErrors {
  /** For the words of each error on the page, the action after which they came. */
  private causes = new Map<string, string | undefined>();

  /** Starts again with the errors of a new page. */
  reset(nodes: PageNode[], action?: string): void {
    this.causes = new Map([...errorsAmong(nodes).keys()].map((words) => [words, action]));
  }

  /**
   * Notes for the errors that were there before, if the page has written them again or their action
   * has been repeated. Those that `changes` shows need none.
   */
  notesAfter(nodes: PageNode[], action: string | undefined, changes: string): Wording[] {
    const earlier = this.causes;
    const repeated: string[] = [];
    this.causes = new Map();
    for (const [words, holder] of errorsAmong(nodes)) {
      const isKnown = earlier.has(words);
      this.causes.set(words, isKnown ? earlier.get(words) : action);
      const isSameAction = action !== undefined && earlier.get(words) === action;
      const isRewritten = holder.change === 'changed' && !holder.error;
      if (isKnown && (isSameAction || isRewritten) && !changes.includes(words))
        repeated.push(words);
    }
    return repeated
      .slice(0, MAX_NOTES)
      .map((words) => text`The page still shows: ${quoted(words, { maxChars: MAX_NOTE_CHARS })}`);
  }
}
