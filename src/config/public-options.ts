import type { Capability } from '../shared/protocol/settings';

/** A list, or text split at lines or commas: `example.com`, `*.example.com`, `localhost:3000` or a URL. */
type Origins = string | string[];

/** Every option. docs/options.md describes them. */
export interface PlaywrightCliOptions {
  cliVersion?: string;
  skillsDir?: string;
  stateDir?: string;
  executablePath?: string;
  baseUrl?: string;
  maxOutputChars?: number;
  recordVideo?: boolean;
  allowedOrigins?: Origins;
  allowedResourceOrigins?: Origins;
  blockedOrigins?: Origins;
  blockPrivateNetworks?: boolean;
  deniedCapabilities?: (Capability | 'none')[];
  /** Sites, each with an optional path prefix. An entry that starts with `!` is an exception. */
  confirmWrites?: Origins;
  blockedWrites?: Origins;
  /** A list, or text split at lines or commas. */
  confirmControls?: string | string[];
  confirmOrigins?: Origins;
  liveViewUrl?: string;
  secrets?: { name: string; value: string; origins: Origins }[];
  rememberLogins?: Origins;
  loginKey?: string;
  idleTimeoutSec?: number;
  maxBrowsers?: number;
  npmRegistry?: string;
  browserDownloadHost?: string;
  proxy?: string;
  caCertificates?: string;
  /** Playwright's `BrowserContextOptions`, or their JSON. */
  contextOptions?: string | object;
  remoteBrowser?:
    | string
    | {
        endpoint: string;
        protocol?: 'playwright' | 'cdp';
        headers?: string | Record<string, string>;
      };
}
