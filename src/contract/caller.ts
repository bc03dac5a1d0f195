export const CALLER_VARIABLE = 'AGENTXIN_PW';
export const MAIN_AGENT = 'main';
/** The longest that an `open` may take, in seconds. */
export const OPEN_CAP_SEC = 15;

/** Who makes a `sandbox_shell` call. Every field is safe in a file name and in a shell word. */
export interface Caller {
  conversation: string;
  agent: string;
  call: string;
  openSec: number;
  audited: boolean;
  /** The `playwright-cli` process, which tells one call's invocations apart. The client adds it. */
  pid?: string;
}

export function encodeCaller({ conversation, agent, call, openSec, audited, pid }: Caller): string {
  const fields = [conversation, agent, call, openSec];
  if (audited) fields.push('audit');
  if (pid) fields.push(pid);
  return fields.join(':');
}

export function decodeCaller(encoded: string): Caller {
  const [conversation, agent, call, openSec, ...rest] = encoded.split(':');
  const audited = rest.includes('audit');
  const pid = rest.find((field) => /^\d+$/.test(field));
  return { conversation, agent, call, openSec: Number(openSec), audited, pid };
}
