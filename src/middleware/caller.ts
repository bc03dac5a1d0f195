/** Names the maker of a shell call, as the sandbox knows it. */
import { randomBytes } from 'node:crypto';
import { MAIN_AGENT, OPEN_CAP_SEC, type Caller } from '../contract/caller';
import { digest } from '../contract/digest';
import type { Identity } from './host';

function agentName({ subAgent }: Identity): string {
  if (!subAgent) return MAIN_AGENT;
  const readable = subAgent.name.replace(/[^\w-]/g, '').slice(0, 24) || 'agent';
  return `${readable}-${digest(subAgent.name + subAgent.run, 6)}`;
}

export function callerFor(identity: Identity, timeoutSec: unknown, audited: boolean): Caller {
  const askedSec = Math.floor(Number(timeoutSec));
  return {
    conversation: digest(identity.conversation),
    agent: agentName(identity),
    call: randomBytes(4).toString('hex'),
    openSec: askedSec >= 1 ? Math.min(askedSec, OPEN_CAP_SEC) : OPEN_CAP_SEC,
    identity: digest(identity.agent, 8),
    audited,
  };
}
