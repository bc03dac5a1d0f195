import { isEqual, mapKeys, mapValues, Mutex, partition } from 'es-toolkit';
import type { Cookie, Request } from 'playwright-core';
import type { LoginStep } from '../../../shared/protocol/journal';
import { ruleText, type Settings } from '../../../shared/protocol/settings';
import { digest } from '../../../shared/secrets/digest';
import { own, type Wording } from '../../../shared/text/text';
import { destinationOf, matchingRule, violatedRule } from '../../command/origin-policy';
import { sitesOf, type Vault } from '../../session/vault';
import { entryFor, type WholeLogin } from './login';
import { type BaseVersions, type Items, mergeChanges, type Merged } from './login-changes';
import type { SavedDatabase } from './origin-storage';

/** Syncs a browser's login on the `rememberLogins` sites with its user's vault. */

/** A larger database is application data, not a login. */
export const MAX_REMEMBERED_DATABASE_CHARS = 1024 * 1024;
const USE_NOTED_EVERY_MS = 60 * 60_000;

const SIGN_OUT_ADDRESS = /(log|sign)[-_]?(out|off)/i;

/**
 * The parts of an item's key. A cookie's key has its domain in place of the origin: see
 * `cookieKey`.
 */
type KeyParts = [
  kind: 'cookie' | 'database' | 'localStorage' | 'sessionStorage',
  origin: string,
  name: string,
];

function keyOf(...parts: KeyParts): string {
  return JSON.stringify(parts);
}

function cookieKey({ domain, path, name, partitionKey }: Cookie): string {
  return JSON.stringify(['cookie', domain, path, name, ...(partitionKey ? [partitionKey] : [])]);
}

/** Release 0.3.0 stored a partitioned cookie under the same key as an unpartitioned one. */
function withCurrentKeys(items: Items): Items {
  return mapKeys(items, ({ content }, key) =>
    key.startsWith('["cookie"') ? cookieKey(content as Cookie) : key,
  );
}

function forgottenNote(site: string): Wording {
  return own(
    `The login for ${site} was signed out or forgotten in another conversation, so this browser's is not remembered. For one that is, run \`playwright-cli close\`, open the site and sign in.`,
  );
}

export class RememberedLogin {
  agreed: BaseVersions = {};
  /** Whether the latest command only loaded or read a page. */
  private wasOnlyPageLoad = true;
  /** What was remembered, forgotten or restored, for the audit log. */
  readonly steps: LoginStep[] = [];
  /** Notes for the agent. */
  readonly notes: Wording[] = [];
  /** The browser's item versions when it last wrote to the vault. */
  private lastVersions?: BaseVersions;
  private lastReadAt = 0;
  private readonly writing = new Mutex();
  private readonly signedOutSites = new Set<string>();
  private readonly notedSites = new Set<string>();
  private readonly useNotedAt = new Map<string, number>();

  constructor(
    readonly vault: Vault,
    private readonly settings: Settings,
  ) {}

  /** Undefined for an origin that is not remembered, or that the policy forbids. */
  siteOf(origin: string): string | undefined {
    const destination = destinationOf(origin);
    const isAllowed = destination && !violatedRule(this.settings.policy, destination, 'resource');
    const rule = isAllowed && matchingRule(this.settings.rememberLogins ?? [], destination);
    return rule ? ruleText(rule) : undefined;
  }

  /** A cookie has no port, and a domain cookie is sent to all subdomains. */
  private siteOfCookie({ domain }: Pick<Cookie, 'domain'>): string | undefined {
    const { rememberLogins = [], policy } = this.settings;
    const below = rememberLogins
      .map(({ host }) => host.replace('*', 'any'))
      .filter((host) => domain.startsWith('.') && host.endsWith(domain));
    const ports = [...rememberLogins, ...policy.allowed.flatMap(({ pages }) => pages)].map(
      ({ port = 443 }) => port,
    );
    return [domain.replace(/^\./, ''), ...below]
      .flatMap((host) => ports.map((port) => this.siteOf(`http://${host}:${port}`)))
      .find(Boolean);
  }

  private siteOfKey(key: string): string | undefined {
    const [kind, place] = JSON.parse(key) as KeyParts;
    return kind === 'cookie' ? this.siteOfCookie({ domain: place }) : this.siteOf(place);
  }

  noteRequest(request: Request): void {
    if (!['document', 'fetch', 'xhr'].includes(request.resourceType())) return;
    const site = SIGN_OUT_ADDRESS.test(request.url()) && this.siteOf(request.url());
    if (site) this.signedOutSites.add(site);
  }

  private itemsOf({ cookies, origins, databases }: WholeLogin): Items {
    const items: Items = {};
    const add = (key: string, site: string | undefined, value: unknown, content: unknown): void => {
      if (site) items[key] = { site, version: digest(JSON.stringify(value)), content };
    };
    for (const cookie of cookies)
      add(cookieKey(cookie), this.siteOfCookie(cookie), cookie.value, cookie);
    for (const entry of origins)
      for (const store of ['localStorage', 'sessionStorage'] as const)
        for (const { name, value } of entry[store] ?? [])
          add(keyOf(store, entry.origin, name), this.siteOf(entry.origin), value, value);
    for (const database of databases.filter(
      (each) => JSON.stringify(each).length <= MAX_REMEMBERED_DATABASE_CHARS,
    ))
      add(
        keyOf('database', database.origin, database.name),
        this.siteOf(database.origin),
        database,
        database,
      );
    return items;
  }

  /** Writes this browser's changes to the vault, except those that would undo another browser's. */
  async writeBack(login: WholeLogin, visitedOrigins: string[], readAt: number): Promise<void> {
    // A command and a checkpoint can both get here, and the older read may arrive second.
    if (readAt < this.lastReadAt) return;
    this.lastReadAt = readAt;
    await this.writing.acquire();
    await this.merge(login, visitedOrigins).finally(() => this.writing.release());
  }

  private async merge(login: WholeLogin, visitedOrigins: string[]): Promise<void> {
    const items = this.itemsOf(login);
    const versions = mapValues(items, ({ version }) => version);
    const isDue = (site: string): boolean =>
      Date.now() - (this.useNotedAt.get(site) ?? 0) > USE_NOTED_EVERY_MS;
    const used = visitedOrigins.flatMap((origin) => this.siteOf(origin) ?? []).filter(isDue);
    if (isEqual(versions, this.lastVersions ?? this.agreed) && !used.length) return;

    let merged: Merged | undefined;
    await this.vault.change((content) => {
      merged = mergeChanges(withCurrentKeys(content.items), {
        items,
        agreed: this.agreed,
        siteOfKey: (key) => this.siteOfKey(key),
        signedOutSites: this.signedOutSites,
        wasOnlyPageLoad: this.wasOnlyPageLoad,
      });
      content.items = merged.stored;
      for (const site of [...merged.changedSites, ...used]) {
        content.usedAt[site] = Date.now();
        this.useNotedAt.set(site, Date.now());
      }
    });
    this.lastVersions = versions;
    if (!merged) return;
    this.agreed = merged.agreed;
    this.report(merged);
  }

  private report({ stored, changedSites, forgottenSites }: Merged): void {
    const storedSites = sitesOf(Object.values(stored));
    const [kept, gone] = partition(changedSites.toSorted(), (site) => storedSites.includes(site));
    if (kept.length) this.steps.push({ step: 'remember', sites: kept });
    if (gone.length) this.steps.push({ step: 'forget', sites: gone });
    for (const site of forgottenSites.filter((each) => !this.notedSites.has(each))) {
      this.notedSites.add(site);
      this.notes.push(forgottenNote(site));
    }
  }

  /** Forgets the previous command's sign-out requests, which cannot explain later changes. */
  beginCommand(kind: 'read' | 'act' | 'navigate' | undefined): void {
    this.wasOnlyPageLoad = kind === 'navigate' || kind === 'read';
    this.signedOutSites.clear();
  }

  /** The saved login, with its data for the remembered sites replaced by the vault's. */
  async restoredInto(saved: WholeLogin): Promise<{ login: WholeLogin; sites: string[] }> {
    await this.merge(saved, []);
    const isOther = ({ origin }: { origin: string }): boolean => !this.siteOf(origin);
    const login: WholeLogin = {
      cookies: saved.cookies.filter((cookie) => !this.siteOfCookie(cookie)),
      origins: saved.origins.filter(isOther),
      databases: saved.databases.filter(
        (database) =>
          isOther(database) || JSON.stringify(database).length > MAX_REMEMBERED_DATABASE_CHARS,
      ),
    };
    for (const [key, { content }] of Object.entries(this.vault.read().items)) {
      const [kind, origin, name] = JSON.parse(key) as KeyParts;
      if (kind === 'cookie' ? !this.isUsable(content as Cookie) : !this.siteOf(origin)) continue;
      if (kind === 'cookie') login.cookies.push(content as Cookie);
      else if (kind === 'database') login.databases.push(content as SavedDatabase);
      else (entryFor(login, origin)[kind] ??= []).push({ name, value: content as string });
    }
    const items = this.itemsOf(login);
    this.agreed = mapValues(items, ({ version }) => version);
    this.lastVersions = this.agreed;
    // What the merge skipped is now gone from the browser too, so its notes no longer apply.
    this.notes.length = 0;
    this.notedSites.clear();
    const sites = sitesOf(Object.values(items));
    if (sites.length) this.steps.push({ step: 'restore', sites });
    return { login, sites };
  }

  private isUsable(cookie: Cookie): boolean {
    return (
      this.siteOfCookie(cookie) !== undefined &&
      (cookie.expires < 0 || cookie.expires * 1000 > Date.now())
    );
  }
}
