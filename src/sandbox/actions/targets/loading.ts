/** Waits for a missing target, which may still be loading. */
import { AgentError } from '../../../shared/text/errors';
import { inline, text, type Wording } from '../../../shared/text/text';
import type { Tab } from '../../browser/tabs/tab';
import { deadlineMs } from '../../system/deadlines';
import { until } from '../../system/waiting';
import type { TabCall, Target } from '../call';

const RETRY_MS = 50;
/** Time for the page to render after its last request. */
const DRAWING_MS = 500;

/**
 * Retries until the target is found: for `timeoutMs` if given, and otherwise while the page is
 * loading.
 */
export async function waitForTarget(
  { tab, signal }: TabCall,
  isFound: () => Promise<boolean>,
  timeoutMs = 0,
): Promise<void> {
  const started = Date.now();
  let busyAt = tab.network.loading.length ? started : -Infinity;
  if (!timeoutMs && busyAt < started) return;
  const isOver = async (): Promise<boolean> => {
    const now = Date.now();
    if (tab.network.loading.length) busyAt = now;
    if (tab.hasModal || (await isFound())) return true;
    return now - busyAt >= DRAWING_MS && now - started >= timeoutMs;
  };
  const longestMs = Math.max(timeoutMs, deadlineMs('SETTLE'));
  await until(isOver, { timeoutMs: longestMs, intervalMs: RETRY_MS, signal });
}

/**
 * Returns `first` if it is a target. Otherwise retries with `waitForTarget`, and throws the last
 * error.
 */
export async function untilFound(
  call: TabCall,
  first: Target | AgentError,
  find: () => Promise<Target | AgentError>,
  timeoutMs?: number,
): Promise<Target> {
  let found = first;
  const isFound = async (): Promise<boolean> => {
    found = await find();
    return !(found instanceof AgentError);
  };
  if (found instanceof AgentError) await waitForTarget(call, isFound, timeoutMs);
  if (found instanceof AgentError) throw found;
  return found;
}

/** A hint to add to a "not found" error while the page is still loading. */
export function loadingHint({ network }: Tab): Wording {
  const [request] = network.loading;
  if (!request) return text``;
  return text` The page is still loading (${inline(request, { maxChars: 130 })}). To wait longer, run: playwright-cli wait 'exists:<target>' --timeout=30000`;
}
