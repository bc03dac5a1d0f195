import { mapValues, partition } from 'es-toolkit';
import type { Cookie } from 'playwright-core';
import type { LoginStep } from '../../../shared/protocol/journal';
import { ruleText, type Settings } from '../../../shared/protocol/settings';
import { digest } from '../../../shared/secrets/digest';
import { destinationOf, matchingRule, violatedRule } from '../../command/origin-policy';
import { type LoginItem, sitesOf, Vault } from '../../session/vault';
import { entryFor, type WholeLogin } from './login';
import type { SavedDatabase } from './origin-storage';

/** Keeps a browser's login on the sites of `rememberLogins` in step with its user's vault. */

/** A larger database is the application's data, and no login. */
export const MAX_REMEMBERED_DATABASE_CHARS = 1024 * 1024;
const USE_NOTED_EVERY_MS = 60 * 60_000;

type Items = Record<string, LoginItem>;
/** For each item, the version that this browser and the vault last agreed on. */
export type Agreed = Record<string, string>;

export class RememberedLogin {
  agreed: Agreed = {};
  /** For the audit. */
  readonly steps: LoginStep[] = [];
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

  /** A cookie has no port, and one for a domain is sent to all hosts below it. */
  private siteOfCookie({ domain }: Cookie): string | undefined {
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

  private itemsOf({ cookies, origins, databases }: WholeLogin): Items {
    const items: Items = {};
    const add = (
      key: unknown[],
      site: string | undefined,
      value: unknown,
      content: unknown,
    ): void => {
      if (site)
        items[JSON.stringify(key)] = { site, version: digest(JSON.stringify(value)), content };
    };
    for (const cookie of cookies)
      add(
        ['cookie', cookie.domain, cookie.path, cookie.name],
        this.siteOfCookie(cookie),
        cookie.value,
        cookie,
      );
    for (const entry of origins)
      for (const store of ['localStorage', 'sessionStorage'] as const)
        for (const { name, value } of entry[store] ?? [])
          add([store, entry.origin, name], this.siteOf(entry.origin), value, value);
    for (const database of databases.filter(
      (each) => JSON.stringify(each).length <= MAX_REMEMBERED_DATABASE_CHARS,
    ))
      add(
        ['database', database.origin, database.name],
        this.siteOf(database.origin),
        database,
        database,
      );
    return items;
  }

  /** Writes only what this browser has changed, so that it never undoes another's newer login. */
  async writeBack(login: WholeLogin, visitedOrigins: string[]): Promise<void> {
    const items = this.itemsOf(login);
    const changed = Object.keys({ ...items, ...this.agreed }).filter(
      (key) => items[key]?.version !== this.agreed[key],
    );
    const isDue = (site: string): boolean =>
      Date.now() - (this.useNotedAt.get(site) ?? 0) > USE_NOTED_EVERY_MS;
    const used = visitedOrigins.flatMap((origin) => this.siteOf(origin) ?? []).filter(isDue);
    if (!changed.length && !used.length) return;

    await this.vault.change((stored) => {
      const sites = sitesOf(changed.flatMap((key) => items[key] ?? stored.items[key] ?? []));
      for (const key of changed) {
        if (items[key]) stored.items[key] = items[key];
        // A site that refuses an outdated token removes it, which says nothing of the newer one.
        else if (stored.items[key]?.version === this.agreed[key]) delete stored.items[key];
      }
      // A site may keep a cookie's value, and put off its end.
      for (const [key, item] of Object.entries(items))
        if (stored.items[key]?.version === item.version) stored.items[key] = item;
      for (const site of [...sites, ...used]) {
        stored.usedAt[site] = Date.now();
        this.useNotedAt.set(site, Date.now());
      }
      const [kept, gone] = partition(sites, (site) =>
        sitesOf(Object.values(stored.items)).includes(site),
      );
      if (kept.length) this.steps.push({ step: 'remember', sites: kept });
      if (gone.length) this.steps.push({ step: 'forget', sites: gone });
    });
    this.agreed = mapValues(items, ({ version }) => version);
  }

  /** The browser's own login, with the vault's in place of its part on the remembered sites. */
  async restoredInto(own: WholeLogin): Promise<{ login: WholeLogin; sites: string[] }> {
    await this.writeBack(own, []);
    const isOther = ({ origin }: { origin: string }): boolean => !this.siteOf(origin);
    const login: WholeLogin = {
      cookies: own.cookies.filter((cookie) => !this.siteOfCookie(cookie)),
      origins: own.origins.filter(isOther),
      databases: own.databases.filter(
        (database) =>
          isOther(database) || JSON.stringify(database).length > MAX_REMEMBERED_DATABASE_CHARS,
      ),
    };
    for (const [key, { content }] of Object.entries(this.vault.read().items)) {
      const [kind, origin, name] = JSON.parse(key) as [
        'cookie' | 'database' | 'localStorage' | 'sessionStorage',
        string,
        string,
      ];
      if (kind === 'cookie' ? !this.isUsable(content as Cookie) : !this.siteOf(origin)) continue;
      if (kind === 'cookie') login.cookies.push(content as Cookie);
      else if (kind === 'database') login.databases.push(content as SavedDatabase);
      else (entryFor(login, origin)[kind] ??= []).push({ name, value: content as string });
    }
    const items = this.itemsOf(login);
    this.agreed = mapValues(items, ({ version }) => version);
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
