import type { Settings } from '../../shared/protocol/settings';

/** What each step of set-up works with. */
export interface Setup {
  settings: Settings;
  stateDir: string;
  /** Holds `cli/` and `browsers/`: our folder in the workspace, or the one being prebaked. */
  store: string;
  /** Names a step that changes the sandbox, for the chat and the audit. */
  step(name: string, text: string): void;
  progress(text: string): void;
}
