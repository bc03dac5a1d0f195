import ipaddr from 'ipaddr.js';
import type { Destination } from '../../command/origin-policy';
import type { Place } from '../../session/deployment';

const LOOPBACK_HOST = /^(localhost|.*\.localhost|127(\.\d+){3}|\[::1\])$/;

function isInRange(address: string, range: string): boolean {
  if (!ipaddr.isValid(address) || !ipaddr.isValidCIDR(range)) return false;
  const [parsed, subnet] = [ipaddr.parse(address), ipaddr.parseCIDR(range)];
  return parsed.kind() === subnet[0].kind() && parsed.match(subnet);
}

function isExempted(entry: string, { host, port }: Destination): boolean {
  const bare = host.replace(/^\[|\]$/g, '');
  if (entry === '*' || isInRange(bare, entry)) return true;
  const spellings = [bare, host, `${host}:${port}`];
  return spellings.some((spelling) => spelling === entry || spelling.endsWith(`.${entry}`));
}

/** The upstream proxy for a destination: the admin's, or else the sandbox image's. */
export function nextProxyFor(
  { settings, imageProxy }: Pick<Place, 'settings' | 'imageProxy'>,
  destination: Destination,
  isTunnel: boolean,
): URL | undefined {
  const url = settings.proxy ?? (isTunnel ? imageProxy?.https : imageProxy?.http);
  const isDirect =
    LOOPBACK_HOST.test(destination.host) ||
    imageProxy?.exempt.some((entry) => isExempted(entry, destination));
  return url && !isDirect ? new URL(url) : undefined;
}
