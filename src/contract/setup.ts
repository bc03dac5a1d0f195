import type { ErrorCode } from './errors';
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
}

/** One working pair of CLI and browser, as the stamp records it. */
export interface Install {
  cliVersion: string;
  cliDir: string;
  /** Absent when browsers run remotely. */
  browser?: string;
  /** Why commands go through the stock client; absent on the fast path. */
  fallbackReason?: string;
}

export interface Check {
  name: string;
  status: 'ok' | 'warn' | 'fail';
  detail: string;
  remedy?: string;
}

export interface SetupResult {
  install?: Install;
  /** What had to be installed or repaired. */
  steps: string[];
  failure?: { code: ErrorCode; reason: string };
  checks?: Check[];
}

export function renderChecks(checks: Check[], json: boolean): { text: string; exitCode: number } {
  const ok = checks.every((check) => check.status !== 'fail');
  const lines = checks.map(
    ({ name, status, detail, remedy }) =>
      `${status.padEnd(4)}  ${name}: ${detail}${remedy ? `\n      ${remedy}` : ''}`,
  );
  return {
    text: json ? JSON.stringify({ ok, checks }, null, 2) : lines.join('\n'),
    exitCode: ok ? 0 : 1,
  };
}
