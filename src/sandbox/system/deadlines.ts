/** The long waits, in seconds. docs/commands.md lists them. */
const SECONDS = {
  /** A command whose verb names no other. */
  COMMAND: 90,
  /** Code that runs in the page. */
  PAGE_SCRIPT: 30,
  /** Playwright code, or a paused test. */
  PLAYWRIGHT_SCRIPT: 300,
  /** Reading the page after an action. */
  LOOK: 30,
  /** A picture of a whole page, or of one element. */
  PICTURE: 30,
  /** A page's answer, before a command and after one. */
  PAGE_BEFORE: 5,
  PAGE_AFTER: 8,
  /** A busy page, before a navigation replaces it. */
  PAGE_LEAVE: 10,
  /** Saving or restoring IndexedDB. */
  STORAGE: 40,
  /** A download that keeps an idle browser awake. */
  DOWNLOAD: 3_600,
  /** What an action set off. */
  SETTLE: 5,
  /** Rows that a page has promised, while none of its requests is pending. */
  ROWS: 10,
  /** An answer from a daemon or its browser. client.bash has this one too. */
  SILENCE: 20,
  /** A link to the live view. */
  VIEW_LINK: 3_600,
  /** A person who has taken control, and does nothing. */
  CONTROL: 300,
  /** A write that waits for a yes. */
  APPROVAL: 3_600,
  /** A browser that was started ahead, and that nobody opens. */
  SPARE: 90,
  /** Installing the CLI. */
  NPM_INSTALL: 600,
};

export type Deadline = keyof typeof SECONDS;

/** A test shortens one by setting `AGENTXIN_PW_DEADLINE_<name>` to whole seconds. */
export function deadlineMs(name: Deadline): number {
  return (Number(process.env[`AGENTXIN_PW_DEADLINE_${name}`]) || SECONDS[name]) * 1000;
}
