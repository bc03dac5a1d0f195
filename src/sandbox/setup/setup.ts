import type { Settings } from '../../shared/protocol/settings';

/** The context that is passed to each step of set-up. */
export interface Setup {
  settings: Settings;
  stateDir: string;
  /**
   * The parent of `cli/` and `browsers/`: our folder in the workspace, or the one being prebaked.
   */
  store: string;
  /** Reports a step that changes the sandbox, to the chat and the audit. */
  step(name: string, text: string): void;
  progress(text: string): void;
}
