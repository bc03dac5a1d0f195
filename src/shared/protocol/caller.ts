export const CALLER_VARIABLE = 'AGENTXIN_PW';
/** Holds `<owner>:<key>` for the remembered logins of the call's user. */
export const LOGIN_VARIABLE = 'AGENTXIN_PW_LOGIN';
export const MAIN_AGENT = 'main';
/** The longest that an `open` may take, in seconds. */
export const OPEN_CAP_SEC = 15;

/** Who makes a `sandbox_shell` call. Every field is safe in a file name and in a shell word. */
export interface Caller {
  /** For each user of a conversation but the first, enter.sh appends `user` to it. */
  conversation: string;
  /** Absent where the run has no user. Only enter.sh reads it. */
  user?: string;
  /** A digest of the tenant, the team and the user, whose jobs these are. Absent unless the user is a person. */
  owner?: string;
  agent: string;
  call: string;
  openSec: number;
  /** The shell call's timeout, if the agent has set one. */
  timeoutSec?: number;
  audited: boolean;
  /** The shell call is one plain invocation and nothing else. */
  isAlone?: boolean;
  /** The same for one agent from turn to turn, whatever an admin does to its options. */
  identity?: string;
  /** The same for the calls of one model message, none of which has seen another's result. */
  turn?: string;
  /** The `playwright-cli` process, which tells one call's invocations apart. The client adds it. */
  pid?: string;
}

const USER_PREFIX = 'user-';
const OWNER_PREFIX = 'of-';
const IDENTITY_PREFIX = 'by-';
const TURN_PREFIX = 'in-';
const TIMEOUT_PREFIX = 'for-';

/** enter.sh looks for the user and `alone` in what the host has encoded, and for `audit` at its end. */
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
