import type { Install } from '../../shared/protocol/setup';
import { daemonRunner } from './daemon-runner';
import type { BrowserRunner } from './browser-runner';
import { stockRunner } from './stock-client/runner';

/** Set-up's probe sets `fallbackReason` when our daemon does not work with this install. */
export function runnerFor({ fallbackReason }: Install): BrowserRunner {
  return fallbackReason ? stockRunner : daemonRunner;
}
