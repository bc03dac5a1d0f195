import { join } from 'node:path';
import { Layout, StateLayout } from '../../shared/protocol/layout';
import {
  isGuarded,
  type OriginRule,
  ruleText,
  type Settings,
  writeListText,
} from '../../shared/protocol/settings';
import type { Install } from '../../shared/protocol/setup';
import { digest } from '../../shared/secrets/digest';
import type { ImageProxy } from './image-proxy';

/** One agent's settings, and where its files are. */
export interface Place {
  workspace: string;
  runtimeDir: string;
  stateDir: string;
  /** The secret from which the output folders' names follow. */
  outputKey: string;
  /** Changes with all that a running daemon cannot take up: its code, the context options, and how logins are remembered. */
  daemonId: string;
  /** As set-up found it, since an agent could name any proxy in a command's environment. */
  imageProxy?: ImageProxy;
  settings: Settings;
}

/** The same, with the install that serves them. Set-up writes it; every command reads it. */
export interface Deployment extends Place {
  install: Install;
}

export function stateOf({ stateDir }: Pick<Place, 'stateDir'>): StateLayout {
  return new StateLayout(stateDir);
}

/** Where a conversation's screenshots, downloads and the like go. Its name cannot be guessed. */
export function outputDirOf(place: Place, conversation: string): string {
  const home = place.settings.isWorkspaceShared ? stateOf(place) : new Layout(place.workspace);
  return join(home.output, digest(place.outputKey + conversation, 20));
}

/**
 * Agents share a browser only when this is equal. It names the folders of saved logins and profiles,
 * so it must stay the same from release to release, and when a secret's value is rotated.
 */
export function scopeOf(settings: Settings): string {
  const { policy, secrets, proxy, remoteBrowser, caCertificates } = settings;
  if (!isGuarded(settings) && !proxy && !remoteBrowser && !caCertificates) return 'open';
  const rules = (list: OriginRule[]): string[] => [...new Set(list.map(ruleText))].sort();
  return digest(
    JSON.stringify([
      policy.allowed.map(({ pages, resources }) => [rules(pages), rules(resources)]),
      rules(policy.blocked),
      policy.blockPrivateNetworks,
      [...(policy.deniedInScope ?? policy.denied)].sort(),
      secrets.map(({ name, origins }) => [name, rules(origins)]).sort(),
      [proxy, remoteBrowser?.endpoint].map((url) => url && new URL(url).host),
      ...(caCertificates ? [caCertificates] : []),
      ...(policy.confirm
        ? [[...policy.confirm.controls].sort(), rules(policy.confirm.origins)]
        : []),
      ...(policy.writes
        ? [policy.writes.confirmed.map(writeListText), policy.writes.blocked.map(writeListText)]
        : []),
    ]),
    8,
  );
}
