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
  /** The secret from which the output folders' names are derived. */
  outputKey: string;
  /** A hash of what needs a daemon restart to change: code, context options and login settings. */
  daemonId: string;
  /** Recorded by set-up, since an agent could set any proxy in a command's environment. */
  imageProxy?: ImageProxy;
  settings: Settings;
}

/** A `Place` with its CLI and browser install. Set-up writes it, and every command reads it. */
export interface Deployment extends Place {
  install: Install;
}

export function stateOf({ stateDir }: Pick<Place, 'stateDir'>): StateLayout {
  return new StateLayout(stateDir);
}

/** The folder for a conversation's screenshots, downloads and so on. Its name is unguessable. */
export function outputDirOf(place: Place, conversation: string): string {
  const home = place.settings.isWorkspaceShared ? stateOf(place) : new Layout(place.workspace);
  return join(home.output, digest(place.outputKey + conversation, 20));
}

/**
 * Agents share a browser only if their scopes are equal. The scope names the folders of saved
 * logins and profiles, so it must not change between releases or when a secret is rotated.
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
