import type { ErrorCode } from '../text/error-codes';
import type { RemoteProtocol, Settings } from './settings';

export const PROGRESS_MARK = '::progress::';
export const RESULT_MARK = '::result::';

/** What a browser is to trust beyond its own authorities. */
export interface Trust {
  pem: string;
  /** The same and the image's own, as Chromium reads them, in base64. */
  database: string;
  /** The key and the certificate with which our proxy answers for the sites that want a client certificate. */
  proxyIdentity?: string;
}

/** Names a `Trust` by the settings that it follows from. Empty where they need none. */
export function trustNameOf({ caCertificates = '', contextOptions }: Settings): string {
  const origins = contextOptions?.clientCertificates?.map(({ origin }) => origin) ?? [];
  return caCertificates + origins.join();
}

/** What the host uploads beside the set-up program. */
export interface SetupRequest {
  task: 'bootstrap' | 'doctor' | 'prebake';
  /** For `prebake`, the directory to fill. */
  workspace: string;
  settings: Settings;
  settingsId: string;
  runtimeId: string;
  trust?: Trust;
}

/** One working pair of CLI and browser, as the stamp records it. */
export interface Install {
  cliVersion: string;
  cliDir: string;
  /** Absent when browsers run remotely. */
  browser?: string;
  /** For a remote browser, the protocol in which it has answered. */
  protocol?: RemoteProtocol;
  /** Chromium's own sandbox can start here. */
  isSandboxed?: boolean;
  /** Why commands go through the stock client; absent on the fast path. */
  fallbackReason?: string;
  /** That reason is no lack in this CLI version, so another try may succeed. */
  fallbackMayPass?: boolean;
}

export interface Check {
  name: string;
  status: 'ok' | 'warn' | 'fail';
  detail: string;
  remedy?: string;
}

export interface SetupResult {
  install?: Install;
  stateDir?: string;
  /** The version behind a tag, if it failed the probe and `install` has taken its place. */
  replaced?: { cliVersion: string; reason: string };
  /** What had to be installed or repaired. */
  steps: string[];
  failure?: { code: ErrorCode; reason: string };
  checks?: Check[];
}

/** What `doctor --json` prints. */
export function checksReport(checks: Check[]): { ok: boolean; checks: Check[] } {
  return { ok: checks.every(({ status }) => status !== 'fail'), checks };
}

export function checksText(checks: Check[]): string {
  const lines = checks.flatMap(({ name, status, detail, remedy }) => {
    const verdict = `${status.padEnd(4)}  ${name}: ${detail}`;
    return remedy ? [verdict, `      ${remedy}`] : [verdict];
  });
  return lines.join('\n');
}
