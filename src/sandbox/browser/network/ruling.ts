import type { LookupAddress } from 'node:dns';
import { lookup } from 'node:dns/promises';
import type { Policy } from '../../../shared/protocol/settings';
import { violatedRule, type Destination } from '../../command/origin-policy';

/** The rule that forbids a destination, or else the addresses that were checked, if any. */
export type Ruling = { rule: string } | { rule?: undefined; addresses: LookupAddress[] };

/** Chromium treats these names as loopback without a lookup, so we must too. */
const LOCALHOST = /(^|\.)localhost\.?$/;
const LOOPBACK_ADDRESSES = [
  { address: '127.0.0.1', family: 4 },
  { address: '::1', family: 6 },
];

async function resolveHost(host: string): Promise<LookupAddress[]> {
  if (LOCALHOST.test(host)) return LOOPBACK_ADDRESSES;
  return lookup(host.replace(/^\[|\]$/g, ''), { all: true }).catch(() => []);
}

function judgesAddresses({ blockPrivateNetworks, blocked }: Policy): boolean {
  return blockPrivateNetworks || blocked.some(({ host }) => /^[\d.]+$|^\[/.test(host));
}

export async function rulingFor(
  policy: Policy,
  destination: Destination,
  use: 'page' | 'resource',
): Promise<Ruling> {
  // Do not look up a name that is already forbidden: a DNS query can leak data.
  const ruleByName = violatedRule(policy, destination, use);
  if (ruleByName) return { rule: ruleByName };
  if (!judgesAddresses(policy) && !LOCALHOST.test(destination.host)) return { addresses: [] };

  const addresses = await resolveHost(destination.host);
  if (!addresses.length && policy.blockPrivateNetworks)
    return { rule: 'blockPrivateNetworks (the name does not resolve here)' };
  const resolved = addresses.map(({ address }) => address);
  const rule = violatedRule(policy, destination, use, resolved);
  return rule ? { rule } : { addresses };
}
