import type { BlockedRequest } from '../../contract/journal';
import type { Browser } from './call';
import type { Tab } from './tab';

/** Chromium's own services, which it tries to reach whatever the page is. */
const BROWSER_SERVICES = /(^|\.)(google|googleapis|gstatic|gvt1)\.com$/;

/** What the policy stopped, less what belongs to another tab's next result. */
export function takeBlocks({ guard, tabs }: Browser, tab: Tab | undefined): BlockedRequest[] {
  const askedFor = (other: Tab | undefined, host: string): boolean =>
    other?.network.hosts.has(host) ?? false;
  const blocks =
    guard?.takeBlocks(
      ({ host }) =>
        askedFor(tab, host) ||
        !tabs.open.some((other) => other.owner !== tab?.owner && askedFor(other, host)),
    ) ?? [];
  return blocks
    .filter(({ host }) => !BROWSER_SERVICES.test(host) || askedFor(tab, host))
    .map(({ origin, rule }) => ({ origin, rule }));
}
