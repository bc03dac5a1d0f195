export const CAPABILITIES = [
  'run-code',
  'eval',
  'storage',
  'upload',
  'network-mock',
  'attach',
] as const;
export type Capability = (typeof CAPABILITIES)[number];

/** `host` is a lower-case ASCII name or address, `*.name`, or `*`. Without `port`, every port matches. */
export interface OriginRule {
  host: string;
  port?: number;
}

/** One layer's allow list. A request must pass every layer, so a later layer can only narrow. */
interface AllowList {
  pages: OriginRule[];
  resources: OriginRule[];
}

/** A site, or the part of it whose paths start with `path`. An exception may ask for a query too. */
export interface WriteRule extends OriginRule {
  path?: string;
  query?: string;
}

/** One layer's list. Its exceptions hold for it alone, so a later layer can only narrow. */
export interface WriteList {
  sites: WriteRule[];
  exceptions: WriteRule[];
}

export interface Policy {
  allowed: AllowList[];
  blocked: OriginRule[];
  blockPrivateNetworks: boolean;
  denied: Capability[];
  /** `denied`, less the defaults that a list adds to. It is part of the name of each folder of saved logins. */
  deniedInScope?: Capability[];
  /** Present when some actions need a person's yes. */
  confirm?: { controls: string[]; origins: OriginRule[] };
  /** Present when some requests need one, or are refused. */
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
  /** Absent where the address does not tell, so that set-up tries both. */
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
  /** Files in the sandbox, in place of the three above. */
  certPath?: string;
  keyPath?: string;
  pfxPath?: string;
  passphrase?: string;
}

/** Playwright's context options. Those that hold no credential pass through unread. */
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
  /** The host shows the workspace to all users of an agent, so a browser's files are kept out of it. */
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
  /** Changes with `loginKey`, and opens nothing. */
  loginKeyId?: string;
  /** A link to the live view is this, a slash and a token. */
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

/** Whether the admin has set a bound that only our daemon extension can keep. */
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
