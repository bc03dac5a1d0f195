import type { ContextOptions, Settings } from '../protocol/settings';
import { type Mask, maskFor, type NamedSecret } from './mask';
import { authenticatorFor } from './one-time-codes';

const CREDENTIAL_NAME = /auth|token|key|secret|pass|pwd|sig|credential|cookie|session|jwt|code/i;
const CREDENTIAL_HEADER =
  /authorization|cookie|token|secret|password|api-?key|(^|-)(auth|key)(-|$)/i;
const AUTHORIZATION_SCHEME = /^(Bearer|Basic) +/i;
/** A shorter credential would match ordinary text, so it is only masked with its context. */
const MIN_BARE_CHARS = 4;

function looksRandom(value: string): boolean {
  if (!/^[\w.~+/=-]{12,}$/.test(value)) return false;
  return value.length >= 24 || (/\d/.test(value) && /[a-z]/i.test(value));
}

function isCredential(name: string, value: string): boolean {
  return CREDENTIAL_NAME.test(name) || looksRandom(value);
}

/** Judges by name and scheme only, since a harmless header's value may look random too. */
export function isCredentialHeader(name: string, value: string): boolean {
  return CREDENTIAL_HEADER.test(name) || AUTHORIZATION_SCHEME.test(value);
}

function valueOrContexts(value: string, ...contexts: string[]): string[] {
  if (!value) return [];
  return value.length >= MIN_BARE_CHARS ? [value] : contexts;
}

function credentialsInUrl(address: string): string[] {
  const url = new URL(address);
  const user = decodeURIComponent(url.username);
  const password = decodeURIComponent(url.password);
  const found = valueOrContexts(password, `${user}:${password}@`, `"password": "${password}"`);
  if (!password || looksRandom(user))
    found.push(...valueOrContexts(user, `//${user}@`, `"username": "${user}"`));
  for (const [name, value] of url.searchParams) {
    if (isCredential(name, value)) found.push(...valueOrContexts(value, `${name}=${value}`));
  }
  return [...found, ...url.pathname.split('/').filter(looksRandom)];
}

function credentialsInHeaders(headers: Record<string, string> = {}): string[] {
  return Object.entries(headers).flatMap(([name, value]) => {
    const token = value.replace(AUTHORIZATION_SCHEME, '');
    if (token === value && !isCredential(name, value)) return [];
    return [...valueOrContexts(value, `"${name}": "${value}"`), ...valueOrContexts(token)];
  });
}

function credentialsInContext({
  httpCredentials,
  clientCertificates = [],
}: ContextOptions = {}): string[] {
  const { username, password = '' } = httpCredentials ?? {};
  // Every PEM key has the same header line, which must not count as the start of a secret.
  const withoutPemHeader = (key = ''): string => key.replace(/-----.*-----/g, '').trim();
  return [
    ...valueOrContexts(password, `${username}:${password}`, `"password": "${password}"`),
    ...clientCertificates.flatMap(({ key, pfx = '', passphrase = '' }) => [
      ...valueOrContexts(withoutPemHeader(key)),
      ...valueOrContexts(pfx),
      ...valueOrContexts(passphrase, `"passphrase": "${passphrase}"`),
    ]),
  ];
}

function seedsIn(value: string): string[] {
  const seed = authenticatorFor(value)?.secret.base32;
  return seed ? [seed, seed.toLowerCase()] : [];
}

/** The admin's secrets, and the credentials inside the other settings. */
export function secretsIn(settings: Settings): NamedSecret[] {
  const { secrets, remoteBrowser, proxy, npmRegistry, browserDownloadHost } = settings;
  const named = (name: string, values: string[]): NamedSecret[] =>
    values.map((value) => ({ name, value }));
  const urls = { proxy, npmRegistry, browserDownloadHost, remoteBrowser: remoteBrowser?.endpoint };
  return [
    ...secrets,
    ...secrets.flatMap(({ name, value }) => named(name, seedsIn(value))),
    ...Object.entries(urls).flatMap(([name, url]) => named(name, url ? credentialsInUrl(url) : [])),
    ...named('remoteBrowser', credentialsInHeaders(remoteBrowser?.headers)),
    ...named('contextOptions', credentialsInContext(settings.contextOptions)),
  ];
}

export function maskOf(...settings: Settings[]): Mask {
  return maskFor(settings.flatMap(secretsIn));
}
