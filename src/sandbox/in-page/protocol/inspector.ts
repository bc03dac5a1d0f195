import type { Acting } from './acting';
import type { CodeName, ElementFacts, Reading, ReadRequest, TextTarget } from './reading';
import type { RecordActing } from './records';
import type { RowActing } from './rows';
import type { WriteScenes } from './write-scene';

/** All that the daemon can ask of the inspector, which runs in each frame's isolated world. */

/** Its name among the isolated world's globals, which the page cannot see. */
export const INSPECTOR = 'agentxinInspector';
/** The name of the function there that takes Playwright's injected script. */
export const HAND_OVER = 'agentxinHandOver';

export interface Inspector extends Acting, RowActing, RecordActing, WriteScenes {
  /** False until it has found Playwright's tree builder. */
  isReady: boolean;
  read(request: ReadRequest): Reading;
  /** What a reading of the whole document would have now. */
  fingerprint(): string;
  announcements(): Pick<Reading, 'document' | 'announcements'>;
  /** The first few elements that one of Playwright's selectors finds, in this document alone. */
  find(selector: string): ElementFacts[];
  /** The innermost element that holds these words. */
  textTarget(where: { id: number; words: string }): TextTarget | undefined;
  codeNameOf(ref: string): CodeName | undefined;
}
