export const CAPABILITIES = [
  'run-code',
  'eval',
  'storage',
  'upload',
  'network-mock',
  'attach',
] as const;
export type Capability = (typeof CAPABILITIES)[number];

/** `host` is a lower-case ASCII name or IP, `*.name`, or `*`. Without `port`, any port matches. */
export interface OriginRule {
  host: string;
  port?: number;
}

/** One config layer's allow list. A request must pass every layer, so a layer can only narrow. */
interface AllowList {
  pages: OriginRule[];
  resources: OriginRule[];
}

/** A site, or its paths that start with `path`. An exception may also require a query. */
export interface WriteRule extends OriginRule {
  path?: string;
  query?: string;
}

/** One config layer's list. Its exceptions apply only to it, so a layer can only tighten. */
export interface WriteList {
  sites: WriteRule[];
  exceptions: WriteRule[];
}

export interface Policy {
  allowed: AllowList[];
  blocked: OriginRule[];
  blockPrivateNetworks: boolean;
  denied: Capability[];
  /**
   * `denied` without the defaults that were added to an explicit list. Used by `scopeOf`, which
   * names the folders of saved logins and so must not change between releases.
   */
  deniedInScope?: Capability[];
  /** Present when some actions need a person's approval. */
  confirm?: { controls: string[]; origins: OriginRule[] };
  /** Present when some write requests need approval or are blocked. */
  writes?: { confirmed: WriteList[]; blocked: WriteList[] };
}

export interface Secret {
  name: string;
  value: string;
  origins: OriginRule[];
}

export type RemoteProtocol = 'playwright' | 'cdp';

export interface RemoteBrowser {
  endpoint: string;
  /** Absent if the address does not imply a protocol. Set-up then tries both. */
  protocol?: RemoteProtocol;
  headers: Record<string, string>;
}

export interface ClientCertificate {
  origin: string;
  /** PEM text. */
  cert?: string;
  key?: string;
  /** Base64. */
  pfx?: string;
  /** Paths in the sandbox, as alternatives to `cert`, `key` and `pfx`. */
  certPath?: string;
  keyPath?: string;
  pfxPath?: string;
  passphrase?: string;
}

/** Playwright's context options. Those without credentials are passed through unchecked. */
export interface ContextOptions {
  httpCredentials?: { username: string; password: string; origin: string };
  clientCertificates?: ClientCertificate[];
  extraHTTPHeaders?: Record<string, string>;
  [other: string]: unknown;
}

/** The CLI version that this release is tested with. */
export const TESTED_CLI_VERSION = '0.1.22';

/** An agent's resolved options, as the sandbox receives them. */
export interface Settings {
  cliVersion: string;
  skillsDir: string;
  stateDir?: string;
  /** All of an agent's users can see the workspace, so browser files are kept out of it. */
  isWorkspaceShared?: boolean;
  executablePath?: string;
  baseUrl?: string;
  recordVideo: boolean;
  idleTimeoutSec: number;
  maxBrowsers: number;
  npmRegistry?: string;
  browserDownloadHost?: string;
  proxy?: string;
  /** PEM text. */
  caCertificates?: string;
  contextOptions?: ContextOptions;
  remoteBrowser?: RemoteBrowser;
  rememberLogins?: OriginRule[];
  /** A fingerprint of `loginKey`. It cannot decrypt anything. */
  loginKeyId?: string;
  /** The base URL of live view links: see `linkUrlOf`. */
  viewUrl?: string;
  policy: Policy;
  secrets: Secret[];
}

export const NO_POLICY: Policy = {
  allowed: [],
  blocked: [],
  blockPrivateNetworks: false,
  denied: [],
};

export function filtersOrigins(policy: Policy): boolean {
  return policy.allowed.length > 0 || policy.blocked.length > 0 || policy.blockPrivateNetworks;
}

export function usesOurProxy({ policy, contextOptions }: Settings): boolean {
  return (
    filtersOrigins(policy) ||
    policy.writes !== undefined ||
    Boolean(contextOptions?.clientCertificates?.length)
  );
}

/** Whether the admin has set a restriction that only our daemon extension can enforce. */
export function isGuarded({ policy, secrets }: Settings): boolean {
  return (
    filtersOrigins(policy) ||
    policy.denied.length > 0 ||
    policy.confirm !== undefined ||
    policy.writes !== undefined ||
    secrets.length > 0
  );
}

export function ruleText({ host, port }: OriginRule): string {
  return port === undefined ? host : `${host}:${port}`;
}

export function writeRuleText(rule: WriteRule): string {
  return ruleText(rule) + (rule.path ?? '') + (rule.query ? `?${rule.query}` : '');
}

export function writeListText({ sites, exceptions }: WriteList): string {
  return [...sites.map(writeRuleText), ...exceptions.map((rule) => `!${writeRuleText(rule)}`)].join(
    ', ',
  );
}
