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
  /** For a string flag: giving it without a value means the empty string. */
  mayBeEmpty?: boolean;
  /** The flag replaces the verb's last argument. */
  replacesArgument?: boolean;
  /** The flag only affects how a browser starts, so it also works without our daemon. */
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

/** The traits of a verb that drive parsing, help and policy checks. */
export interface Declaration<Declared extends Flags = Flags> extends SharedTraits {
  name: string;
  /** Only for verbs that we add. Stock's verbs use stock's help. */
  help?: { args: string; summary: string; details?: string };
  /** The flags that we add. A verb that needs a tab gets `--tab` too, unless it opens a new one. */
  flags?: Declared;
  /** Whether the verb works on one tab's page, and so must lease that tab. */
  needsTab: boolean;
  /**
   * For a verb that needs a tab.
   * - `read` changes nothing
   * - `act` waits for the page to settle, and its result shows what changed
   * - `navigate` waits too, and shows the new page. It works despite a dialog or a frozen page.
   */
  kind?: 'read' | 'act' | 'navigate';
  /** When the verb opens a tab. `unless-owned` means only if the agent has no tab yet. */
  opensTab?: 'always' | 'unless-owned';
  /**
   * Restricts use by sub-agents. `if-unshared` is for verbs that end or replace a browser or its
   * login: a sub-agent may run them only on a browser that no other agent has used.
   */
  subAgents?: 'never' | 'if-unshared';
  /** The verb may end or restart its own browser, or all browsers of the conversation. */
  endsBrowsers?: 'own' | 'all';
  /** The capability that the verb needs, which an admin can deny. */
  capability?: Capability;
  /** The capabilities that stock's flags need. A flag that needs `upload` takes file paths. */
  flagCapabilities?: Record<string, Capability>;
  /**
   * What the arguments are: files, a URL, the default browser name, or another program's command
   * line, which is passed on unchanged.
   */
  argsAre?: 'files' | 'url' | 'session' | 'command';
  /** The verb's file contains a login, so session/login-files.ts decides where it is stored. */
  loginFile?: 'saves' | 'loads';
  /** The result is a file's content. It is printed as with `--raw`, but errors go to stderr. */
  printsFile?: boolean;
  /** Returns another verb of the same name to run instead, depending on the arguments. */
  insteadFor?(args: string[]): Declaration | undefined;
  /** A newer CLI added the verb, so we do not know what it can do. */
  isUnknown?: boolean;
}
