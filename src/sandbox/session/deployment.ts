import { digest } from '../../contract/digest';
import { isGuarded, ruleText, type OriginRule, type Settings } from '../../contract/settings';
import type { Install } from '../../contract/setup';

/** One agent's settings with the install that serves them. Set-up writes it; every command reads it. */
export interface Deployment {
  workspace: string;
  runtimeDir: string;
  /** Changes with the daemon's code, so that a daemon of another release can be told. */
  daemonId: string;
  settings: Settings;
  install: Install;
}

/**
 * Agents share a browser only when this is equal. It names the folders of saved logins and profiles,
 * so it must stay the same from release to release, and when a secret's value is rotated.
 */
export function scopeOf(settings: Settings): string {
  const { policy, secrets, proxy, remoteBrowser } = settings;
  if (!isGuarded(settings) && !proxy && !remoteBrowser) return 'open';
  const rules = (list: OriginRule[]): string[] => [...new Set(list.map(ruleText))].sort();
  return digest(
    JSON.stringify([
      policy.allowed.map(({ pages, resources }) => [rules(pages), rules(resources)]),
      rules(policy.blocked),
      policy.blockPrivateNetworks,
      [...policy.denied].sort(),
      secrets.map(({ name, origins }) => [name, rules(origins)]).sort(),
      [proxy, remoteBrowser?.endpoint].map((url) => url && new URL(url).host),
    ]),
    8,
  );
}
