import type { Acting } from './acting';
import type { FieldFacts } from './fields';
import type { CodeName, ElementFacts, Reading, ReadRequest, TextTarget } from './reading';
import type { RecordActing } from './records';
import type { RowActing } from './rows';
import type { WriteScenes } from './write-scene';

/** The full API of the inspector, which runs in each frame's isolated world. */

/** The inspector's global name in the isolated world, which the page cannot see. */
export const INSPECTOR = 'agentxinInspector';
/** The global function in that world that receives Playwright's injected script. */
export const HAND_OVER = 'agentxinHandOver';

/** The answers of `find`, `codeNameOf` and `factsOfField` for one element. */
export interface FoundField {
  element: ElementFacts;
  codeName?: CodeName;
  facts: FieldFacts;
  /** No call of `beginEdit` is needed. */
  hasBegunEdit: boolean;
}

export interface Inspector extends Acting, RowActing, RecordActing, WriteScenes {
  /** False until the inspector has Playwright's tree builder. */
  isReady: boolean;
  read(request: ReadRequest): Reading;
  /** The fingerprint that a reading of the whole document would have now. */
  fingerprint(): string;
  /** Undefined unless the document still has this fingerprint, and the ref still names a field. */
  fieldIfUnchanged(known: { ref: string; fingerprint: string }): FoundField | undefined;
  announcements(): Pick<Reading, 'document' | 'announcements'>;
  /** The first few matches for a Playwright selector, in this document only. */
  find(selector: string): ElementFacts[];
  /** The innermost element that contains these words. */
  textTarget(where: { id: number; words: string }): TextTarget | undefined;
  codeNameOf(ref: string): CodeName | undefined;
}
