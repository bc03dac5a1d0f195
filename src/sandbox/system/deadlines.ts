/** The long timeouts, in seconds. docs/commands.md lists them. */
const SECONDS = {
  /** A command, unless its verb sets another deadline. */
  COMMAND: 90,
  /** Code that runs in the page. */
  PAGE_SCRIPT: 30,
  /** Playwright code, or a paused test. */
  PLAYWRIGHT_SCRIPT: 300,
  /** Reading the page after an action. */
  LOOK: 30,
  /** A screenshot of the full page or of one element. */
  PICTURE: 30,
  /** Waiting for a page to respond, before a command and after one. */
  PAGE_BEFORE: 5,
  PAGE_AFTER: 8,
  /** Waiting for a busy page, before a navigation replaces it. */
  PAGE_LEAVE: 10,
  /** Saving or restoring IndexedDB. */
  STORAGE: 40,
  /** How long a download may keep an idle browser awake. */
  DOWNLOAD: 3_600,
  /** Waiting for the work that an action triggered. */
  SETTLE: 5,
  /** Waiting for rows that the page says exist, while no request is pending. */
  ROWS: 10,
  /** Waiting for a daemon or its browser to respond. client.bash has the same value. */
  SILENCE: 20,
  /** The lifetime of a live view link. */
  VIEW_LINK: 3_600,
  /** How long an idle person keeps control of the browser. */
  CONTROL: 300,
  /** How long a write waits for approval. */
  APPROVAL: 3_600,
  /** The longest run of a job. It usually stops earlier, before its shell call's timeout. */
  JOB: 3_600,
  /** How long a job's step waits for the answer to its write. */
  JOB_ANSWER: 60,
  /** How long a yes to a job covers the rows that have not run yet. */
  JOB_APPROVAL: 86_400,
  /** How long a pre-started browser waits for `open`. */
  SPARE: 90,
  /** Installing the CLI. */
  NPM_INSTALL: 600,
};

export type Deadline = keyof typeof SECONDS;

/** Tests override a deadline by setting `AGENTXIN_PW_DEADLINE_<name>` to whole seconds. */
export function deadlineMs(name: Deadline): number {
  return (Number(process.env[`AGENTXIN_PW_DEADLINE_${name}`]) || SECONDS[name]) * 1000;
}
