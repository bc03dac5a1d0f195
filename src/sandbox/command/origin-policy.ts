import ipaddr from 'ipaddr.js';
import { ruleText, type OriginRule, type Policy } from '../../shared/protocol/settings';
import { isUrl } from '../../shared/text/url';

export interface Destination {
  host: string;
  port: number;
}

/** Normalises a host: IPv6 goes in brackets, and IPv4-mapped IPv6 becomes plain IPv4. */
function canonical(host: string): string {
  const bare = host.toLowerCase().replace(/^\[|\]$|\.+$/g, '');
  if (!ipaddr.isValid(bare)) return bare;
  const address = ipaddr.process(bare);
  return address.kind() === 'ipv6' ? `[${address.toString()}]` : address.toString();
}

export function destinationOf(url: string): Destination | undefined {
  if (!/^(https?|wss?):/i.test(url) || !isUrl(url)) return undefined;
  const { hostname, port, protocol } = new URL(url);
  return {
    host: hostname,
    port: Number(port) || (protocol.endsWith('s:') && protocol !== 'ws:' ? 443 : 80),
  };
}

export function matchingRule(
  rules: OriginRule[],
  { host, port }: Destination,
): OriginRule | undefined {
  const name = canonical(host);
  return rules.find(
    (rule) =>
      (rule.port ?? port) === port &&
      (rule.host.startsWith('*')
        ? name.endsWith(rule.host.slice(1))
        : name === canonical(rule.host)),
  );
}

/**
 * True for any non-public address: loopback, private, link-local, metadata, multicast and so on.
 */
export function isPrivateAddress(text: string): boolean {
  const address = ipaddr.process(text.replace(/^\[|\]$/g, ''));
  // NAT64: on an IPv6-only network, every IPv4 address is embedded in this prefix.
  if (address.range() === 'rfc6052')
    return isPrivateAddress(address.toByteArray().slice(12).join('.'));
  return (
    address.range() !== 'unicast' ||
    (address.kind() === 'ipv6' && !address.match(ipaddr.parseCIDR('2000::/3')))
  );
}

/** The rule that forbids this destination, if any. `addresses` are its resolved IP addresses. */
export function violatedRule(
  policy: Policy,
  destination: Destination,
  use: 'page' | 'resource',
  addresses: string[] = [],
): string | undefined {
  const blocked = [destination.host, ...addresses]
    .map((host) => matchingRule(policy.blocked, { ...destination, host }))
    .find(Boolean);
  if (blocked) return `blockedOrigins (${ruleText(blocked)})`;
  for (const { pages, resources } of policy.allowed) {
    if (matchingRule(pages, destination)) continue;
    if (!matchingRule(resources, destination)) return 'allowedOrigins';
    if (use === 'page')
      return 'allowedResourceOrigins (pages may load from it, but it may not be visited)';
  }
  const privateAddress = policy.blockPrivateNetworks ? addresses.find(isPrivateAddress) : undefined;
  return privateAddress && `blockPrivateNetworks (${privateAddress})`;
}
