/** Decides which of one browser's changes go into a vault that other browsers write to as well. No I/O. */
import type { LoginItem } from '../../session/vault';

export type Items = Record<string, LoginItem>;
/** For each item, the version in the vault from which this browser's copy descends. */
export type Agreed = Record<string, string>;

export interface Changes {
  /** All that the browser holds now. */
  items: Items;
  agreed: Agreed;
  siteOfKey(key: string): string | undefined;
  /** The sites to which the browser has just sent a request to sign out. */
  signedOutSites: Set<string>;
  /** A site that removes a token on a plain page load may only be refusing it as outdated. */
  wasOnlyPageLoad: boolean;
}

export interface Merged {
  stored: Items;
  agreed: Agreed;
  changedSites: string[];
  /** The sites whose changes were left out, since their login has been forgotten meanwhile. */
  forgottenSites: string[];
}

/**
 * A renewed token looks like any other change. So an item replaces only the version that it descends
 * from, and cannot undo another browser's sign-out or newer login. Signing out overrules that.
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
      // A site may keep a cookie's value, and put off its end.
      stored[key] = item;
      agreed[key] = version;
      continue;
    }
    if (agreed[key] === version) continue;

    const isNew = !(key in agreed);
    if (isNew ? sitesWithRemovals.has(site) : !old) {
      // From now on it counts as removed too, so a token that changes its name stays out.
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
