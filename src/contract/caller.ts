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
}

export function encodeCaller({ conversation, agent, call, openSec, audited }: Caller): string {
  return [conversation, agent, call, openSec, ...(audited ? ['audit'] : [])].join(':');
}

export function decodeCaller(text: string): Caller {
  const [conversation, agent, call, openSec, audited] = text.split(':');
  return { conversation, agent, call, openSec: Number(openSec), audited: audited === 'audit' };
}
