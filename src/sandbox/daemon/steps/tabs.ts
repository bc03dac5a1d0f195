/**
 * Names for tabs that still work in a replay, where ids and indexes do not:
 * - `popup:/orders/12` is the agent's newest unused popup with a similar path
 * - `url:/orders/12` is its most recently used tab with a similar path
 */
import { sortBy } from 'es-toolkit';
import { AgentError } from '../../../shared/text/errors';
import { text } from '../../../shared/text/text';
import { isUrl } from '../../../shared/text/url';
import type { Call } from '../../actions/call';
import { isLikeRoute, routeOf } from '../../actions/sent/effects/patterns';
import type { Tab } from '../../browser/tabs/tab';

const LASTING_NAME = /^(popup|url):(.+)$/s;

function isUnusedPopup({ browser }: Call, tab: Tab): boolean {
  return tab.opener !== undefined && !tab.lastAction && !browser.tabs.trails.usersOf(tab).length;
}

function routeOfTab({ url }: Tab): string {
  return isUrl(url) ? routeOf(url) : '';
}

function tabAt(call: Call, kind: string, route: string): Tab | undefined {
  const candidates = call.browser.tabs.open.filter(
    (tab) =>
      tab.owner === call.caller.agent &&
      isUnusedPopup(call, tab) === (kind === 'popup') &&
      isLikeRoute(route, routeOfTab(tab), []),
  );
  return sortBy(candidates, [({ lastAction }) => lastAction?.startedAt ?? 0]).at(-1);
}

/** Resolves a `popup:` or `url:` name to a tab's id. Any other name is returned unchanged. */
export function resolveTabName(call: Call, name: string): string {
  const [, kind, route] = LASTING_NAME.exec(name) ?? [];
  if (!kind || call.browser.tabs.open.some(({ label }) => label === name)) return name;
  const tab = tabAt(call, kind, route);
  if (tab) return tab.id;
  throw new AgentError(text`No tab matches ${name}. Run: playwright-cli tab-list`);
}

/** Undefined if the name would find another tab. */
export function lastingNameOf(call: Call, tab: Tab): string | undefined {
  if (tab.label) return tab.label;
  const kind = isUnusedPopup(call, tab) ? 'popup' : 'url';
  const route = routeOfTab(tab);
  return route && tabAt(call, kind, route) === tab ? `${kind}:${route}` : undefined;
}
