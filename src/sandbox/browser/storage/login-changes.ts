/** Merges one browser's changes into a vault that other browsers also write to. No I/O. */
import type { LoginItem } from '../../session/vault';

export type Items = Record<string, LoginItem>;
/** For each item, the vault version that this browser's copy is based on. */
export type BaseVersions = Record<string, string>;

export interface Changes {
  /** Everything that the browser has now. */
  items: Items;
  agreed: BaseVersions;
  siteOfKey(key: string): string | undefined;
  /** The sites that the browser has just sent a sign-out request to. */
  signedOutSites: Set<string>;
  /** The command only loaded a page, so a removed token may just have been rejected as outdated. */
  wasOnlyPageLoad: boolean;
}

export interface Merged {
  stored: Items;
  agreed: BaseVersions;
  changedSites: string[];
  /**
   * The sites whose changes were skipped, because their login has been forgotten in the meantime.
   */
  forgottenSites: string[];
}

/**
 * A three-way merge. A renewed token looks like any other change, so an item replaces only the
 * version that it is based on, and cannot undo another browser's sign-out or newer login. An
 * explicit sign-out overrides this.
 */
export function mergeChanges(before: Items, changes: Changes): Merged {
  const { items, siteOfKey, signedOutSites, wasOnlyPageLoad } = changes;
  const stored = { ...before };
  const agreed = { ...changes.agreed };
  const changedSites = new Set<string>();
  const forgottenSites = new Set<string>();
  const removedElsewhere = Object.keys(agreed).filter((key) => !before[key]);
  const sitesWithRemovals = new Set(removedElsewhere.map(siteOfKey));

  for (const key of Object.keys(agreed).filter((each) => !items[each])) {
    const old = before[key];
    const isOutdatedToken =
      old && old.version !== agreed[key] && wasOnlyPageLoad && !signedOutSites.has(old.site);
    delete agreed[key];
    if (!old || isOutdatedToken) continue;
    delete stored[key];
    changedSites.add(old.site);
  }

  for (const [key, item] of Object.entries(items)) {
    const { site, version } = item;
    const old = before[key];
    if (old?.version === version) {
      // A site may extend a cookie's expiry without changing its value.
      stored[key] = item;
      agreed[key] = version;
      continue;
    }
    if (agreed[key] === version) continue;

    const isNew = !(key in agreed);
    if (isNew ? sitesWithRemovals.has(site) : !old) {
      // Mark this key as removed elsewhere too, so that a token that changes its name stays out.
      agreed[key] = version;
      forgottenSites.add(site);
    } else if (isNew || old.version === agreed[key] || signedOutSites.has(site)) {
      stored[key] = item;
      agreed[key] = version;
      changedSites.add(site);
    }
  }
  return { stored, agreed, changedSites: [...changedSites], forgottenSites: [...forgottenSites] };
}
