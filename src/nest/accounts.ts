/**
 * Decides whether a run's user is a person or a shared account, which the user id alone does not
 * show.
 */
import type { RequestUser } from './host-binding';

export interface UserService {
  /** Resolves to null when there is no such user, or the lookup has failed. */
  read(
    criteria: Record<string, string | undefined>,
  ): Promise<{ type?: string; thirdPartyId?: string | null } | null>;
}

export type Account =
  | { kind: 'person' }
  /** The account of a public app's visitors, an API key or a trigger. Nobody signs in to it. */
  | { kind: 'shared' }
  | { kind: 'unknown'; reason: string };

interface Run {
  tenantId?: string;
  userId?: string;
  xpertId?: string;
}

export async function accountOf(
  { tenantId, userId, xpertId }: Run,
  request: RequestUser | undefined,
  users: UserService | undefined,
): Promise<Account> {
  if (!userId) return { kind: 'unknown', reason: 'The run has no user.' };
  if (!users) return { kind: 'unknown', reason: 'This host lets no plugin look up its users.' };
  const stored = await users.read({ id: userId, tenantId });
  if (stored?.type === 'communication') return { kind: 'shared' };
  if (stored?.type !== 'user')
    return { kind: 'unknown', reason: 'The host did not say that the user is a person.' };

  // These callers may run under the id of whoever created the agent or the key.
  const isVisitor = request?.thirdPartyId && request.thirdPartyId !== stored.thirdPartyId;
  const isApiKey = request?.principalType === 'api_key' && !request.requestedUserId;
  if (isVisitor || isApiKey) return { kind: 'shared' };

  // A queued chat has no request user, so the checks above prove nothing. Until the agent has its
  // own account, its visitors run as its creator.
  const agentAccount = await users.read({ thirdPartyId: `xpert:${xpertId}`, tenantId });
  if (agentAccount) return { kind: 'person' };
  return {
    kind: 'unknown',
    reason:
      'The agent has no account of its own, so a visitor cannot be told from its creator. Publish the agent to give it one.',
  };
}
