import type { SharedTraits } from '../../shared/protocol/refusals';
import type { Capability } from '../../shared/protocol/settings';

interface FlagTypes {
  string: string;
  boolean: boolean;
  integer: number;
}

export interface Flag<Type extends keyof FlagTypes = keyof FlagTypes> {
  type: Type;
  help: string;
  /** For a string: the flag alone gives the empty one. */
  mayBeEmpty?: boolean;
  /** It takes the place of the verb's last argument. */
  replacesArgument?: boolean;
  /** It only changes how a browser starts, which works without our daemon too. */
  forLaunch?: boolean;
}

export type Flags = Record<string, Flag>;

export type FlagValues<Declared extends Flags> = {
  [Name in keyof Declared]?: FlagTypes[Declared[Name]['type']];
};

export const stringFlag = (help: string): Flag<'string'> => ({ type: 'string', help });
export const switchFlag = (help: string): Flag<'boolean'> => ({ type: 'boolean', help });
export const integerFlag = (help: string): Flag<'integer'> => ({ type: 'integer', help });

export const TAB_FLAG = stringFlag('the tab to use: an id, a label or an index');
export const QUIET_FLAG = switchFlag(
  'print nothing on success; the next result shows what changed',
);

/** The traits of a verb from which parsing, help and the policy follow. */
export interface Declaration<Declared extends Flags = Flags> extends SharedTraits {
  name: string;
  /** For a verb that stock does not have. Stock's own verbs bring their help. */
  help?: { args: string; summary: string; details?: string };
  /** The flags that we add. A verb that needs a tab gets `--tab` too, unless it opens a new one. */
  flags?: Declared;
  /** Whether it works on one tab's page, and so waits for its turn there. */
  needsTab: boolean;
  /**
   * For a verb that needs a tab.
   * - `read` changes nothing
   * - `act` is followed by settling, and its result shows what changed
   * - `navigate` is too, and its result shows the new page. It can leave a dialog or a frozen page.
   */
  kind?: 'read' | 'act' | 'navigate';
  /** `always`, or `unless-owned`: for an agent that has no tab of its own yet. */
  opensTab?: 'always' | 'unless-owned';
  /**
   * Whether a sub-agent may use it; by default it may. A verb that ends or replaces a browser or its login is
   * `if-unshared`: it works only on one that no other agent has used.
   */
  subAgents?: 'never' | 'if-unshared';
  /** It may end or restart its own browser, or all of the conversation's. */
  endsBrowsers?: 'own' | 'all';
  /** An admin can deny this. */
  capability?: Capability;
  /** The same, for some of stock's flags. One that needs `upload` names files. */
  flagCapabilities?: Record<string, Capability>;
  /** Its arguments are files, a URL, the default name of its browser, or another program's command line, which is left as it is. */
  argsAre?: 'files' | 'url' | 'session' | 'command';
  /** Its file holds a login, so session/login-files.ts says where that lies. */
  loginFile?: 'saves' | 'loads';
  /** Its result is a file's content, which is printed as with `--raw`, but with any error on stderr. */
  printsFile?: boolean;
  /** Another verb of the same name that runs in its place, for some arguments. */
  insteadFor?(args: string[]): Declaration | undefined;
  /** A newer CLI has added it, so we do not know what it can do. */
  isUnknown?: boolean;
}
