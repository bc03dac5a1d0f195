export interface Replacement {
  words: string;
  replacement: string;
}

export interface FoundWords {
  count: number;
  /** The words are in a non-editable block, such as a mention. */
  isLocked: boolean;
}

export interface SelectedWords {
  /** What to type over the selection. */
  inserted: string;
  /** The editor's whole text once that is typed. */
  wholeText: string;
}

export interface WordQueries {
  /** Returns undefined for an editor that does not use `contenteditable`. */
  findWords(words: string): FoundWords | undefined;
  /** Whether the selection is still what `selectWords` made it. */
  isSelected(replacement: Replacement): boolean;
  wholeText(): string;
}

export interface WordActions {
  selectWords(replacement: Replacement): SelectedWords | undefined;
}
