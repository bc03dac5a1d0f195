export const CALLER_VARIABLE = 'AGENTXIN_PW';
/** Contains `<owner>:<key>`, which unlocks the user's remembered logins. */
export const LOGIN_VARIABLE = 'AGENTXIN_PW_LOGIN';
export const MAIN_AGENT = 'main';
/** The longest that an `open` may take, in seconds. */
export const OPEN_CAP_SEC = 15;

/** Who makes a `sandbox_shell` call. Every field is safe in a file name and in a shell word. */
export interface Caller {
  /** enter.sh appends `user` to this for every user of a conversation except the first. */
  conversation: string;
  /** Absent if the run has no user. Only enter.sh reads it. */
  user?: string;
  /**
   * The owner of saved jobs: a digest of the tenant, team and user. Absent unless the user is a
   * person.
   */
  owner?: string;
  agent: string;
  call: string;
  openSec: number;
  /** The shell call's timeout, if the agent has set one. */
  timeoutSec?: number;
  audited: boolean;
  /** The shell call is a single `playwright-cli` command and nothing else. */
  isAlone?: boolean;
  /** Identifies the agent across turns, even if an admin changes its options. */
  identity?: string;
  /**
   * Identifies the model message. Calls that share it were written without seeing each other's
   * results.
   */
  turn?: string;
  /**
   * The `playwright-cli` process's id, which the client adds. It distinguishes the commands of one
   * shell call.
   */
  pid?: string;
}

const USER_PREFIX = 'user-';
const OWNER_PREFIX = 'of-';
const IDENTITY_PREFIX = 'by-';
const TURN_PREFIX = 'in-';
const TIMEOUT_PREFIX = 'for-';

/** enter.sh parses this too: it looks for the user and `alone`, and expects `audit` at the end. */
export function encodeCaller(caller: Caller): string {
  const fields = [caller.conversation, caller.agent, caller.call, caller.openSec];
  if (caller.user) fields.push(USER_PREFIX + caller.user);
  if (caller.owner) fields.push(OWNER_PREFIX + caller.owner);
  if (caller.identity) fields.push(IDENTITY_PREFIX + caller.identity);
  if (caller.turn) fields.push(TURN_PREFIX + caller.turn);

  if (caller.timeoutSec) fields.push(TIMEOUT_PREFIX + caller.timeoutSec);
  if (caller.isAlone) fields.push('alone');
  if (caller.audited) fields.push('audit');
  if (caller.pid) fields.push(caller.pid);
  return fields.join(':');
}

export function decodeCaller(encoded: string): Caller {
  const [conversation, agent, call, openSec, ...rest] = encoded.split(':');
  const after = (prefix: string): string | undefined =>
    rest.find((field) => field.startsWith(prefix))?.slice(prefix.length);
  const [identity, turn] = [after(IDENTITY_PREFIX), after(TURN_PREFIX)];
  const audited = rest.includes('audit');
  const pid = rest.find((field) => /^\d+$/.test(field));
  const timeoutSec = Number(after(TIMEOUT_PREFIX)) || undefined;
  return {
    conversation,
    agent,
    call,
    openSec: Number(openSec),
    timeoutSec,
    owner: after(OWNER_PREFIX),
    identity,
    turn,
    audited,
    pid,
  };
}
