import type { ErrorCode } from '../text/error-codes';
import type { RemoteProtocol, Settings } from './settings';

export const PROGRESS_MARK = '::progress::';
export const RESULT_MARK = '::result::';

/** Certificates for a browser to trust in addition to its built-in authorities. */
export interface Trust {
  pem: string;
  /** `pem` plus the sandbox image's authorities, as a base64 database for Chromium. */
  database: string;
  /** The key and certificate that our proxy presents for sites that need a client certificate. */
  proxyIdentity?: string;
}

/** A cache key for the `Trust` that these settings need. Empty if they need none. */
export function trustNameOf({ caCertificates = '', contextOptions }: Settings): string {
  const origins = contextOptions?.clientCertificates?.map(({ origin }) => origin) ?? [];
  return caCertificates + origins.join();
}

/** The input that the host uploads along with the set-up program. */
export interface SetupRequest {
  task: 'bootstrap' | 'doctor' | 'prebake';
  /** For `prebake`, the directory to fill. */
  workspace: string;
  settings: Settings;
  settingsId: string;
  runtimeId: string;
  trust?: Trust;
}

/** A working pair of CLI and browser, as recorded in the stamp file. */
export interface Install {
  cliVersion: string;
  cliDir: string;
  /** Absent when browsers run remotely. */
  browser?: string;
  /** For a remote browser, the protocol that worked. */
  protocol?: RemoteProtocol;
  /** Chromium's own sandbox can start here. */
  isSandboxed?: boolean;
  /** Why commands fall back to the stock client. Absent when they use our daemon. */
  fallbackReason?: string;
  /** The fallback's cause is not a limit of this CLI version, so a retry may succeed. */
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
  /** The version that a tag resolved to, if it failed the probe and `install` replaced it. */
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
