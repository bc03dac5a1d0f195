import type { ErrorCode } from './error-codes';
import type { Settings } from './settings';

export const PROGRESS_MARK = '::progress::';
export const RESULT_MARK = '::result::';

/** What the host uploads beside the set-up program. */
export interface SetupRequest {
  task: 'bootstrap' | 'doctor' | 'prebake';
  /** For `prebake`, the directory to fill. */
  workspace: string;
  settings: Settings;
  settingsId: string;
  runtimeId: string;
  /** `caCertificates` as Chromium reads them, in base64. */
  certificateDatabase?: string;
}

/** One working pair of CLI and browser, as the stamp records it. */
export interface Install {
  cliVersion: string;
  cliDir: string;
  /** Absent when browsers run remotely. */
  browser?: string;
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
