/** A target that is missing may only be late. */
import { AgentError } from '../../../shared/text/errors';
import { inline, text, type Wording } from '../../../shared/text/text';
import type { Tab } from '../../browser/tabs/tab';
import { deadlineMs } from '../../system/deadlines';
import { until } from '../../system/waiting';
import type { TabCall, Target } from '../call';

const RETRY_MS = 50;
/** The page needs a moment to show what has just arrived. */
const DRAWING_MS = 500;

/** Tries until the target is there: for `timeoutMs` if that is given, and else while the page loads. */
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

/** After a first try that has missed, it tries again as `waitForTarget` does, and throws the last miss. */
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

/** A sentence for an error that says that a target is missing. */
export function loadingHint({ network }: Tab): Wording {
  const [request] = network.loading;
  if (!request) return text``;
  return text` The page is still loading (${inline(request, { maxChars: 130 })}). To wait longer, run: playwright-cli wait 'exists:<target>' --timeout=30000`;
}
