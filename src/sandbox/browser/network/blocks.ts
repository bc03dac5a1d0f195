import type { BlockedRequest } from '../../../shared/protocol/journal';
import type { Browser } from '../browser';
import type { Tab } from '../tabs/tab';

/** Chromium's own services, which it contacts regardless of the page. */
const BROWSER_SERVICES = /(^|\.)(google|googleapis|gstatic|gvt1)\.com$/;

/** Removes and returns the requests that the policy blocked, except other agents' ones. */
export function takeBlocks({ guard, tabs }: Browser, tab: Tab | undefined): BlockedRequest[] {
  if (!guard) return [];
  const isOurs = (host: string): boolean => tab?.network.hosts.has(host) ?? false;
  const othersTabs = tabs.open.filter(({ owner }) => owner !== tab?.owner);
  const isOthers = (host: string): boolean =>
    othersTabs.some(({ network }) => network.hosts.has(host));
  return guard
    .takeBlocks(({ host }) => isOurs(host) || !isOthers(host))
    .filter(({ host }) => isOurs(host) || !BROWSER_SERVICES.test(host))
    .map(({ origin, rule }) => ({ origin, rule }));
}
