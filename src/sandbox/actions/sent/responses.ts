import type { RecordedWrite } from '../../browser/network/sent-writes';
import type { Tab } from '../../browser/tabs/tab';
import { deadlineMs } from '../../system/deadlines';
import { within } from '../../system/waiting';

const REACTION_MS = 2_000;

export function isUnanswered({ result }: RecordedWrite): boolean {
  return result.state === 'unanswered';
}

/**
 * For writes that outlast their command: waits for their responses, and then for the page to react.
 * It may time out, so the caller must check the writes afterwards.
 */
export async function waitForResponses(
  tab: Tab,
  writes: RecordedWrite[],
  timeoutMs: number,
  signal: AbortSignal,
): Promise<void> {
  if (!writes.some(isUnanswered)) return;
  await tab
    .withLease(async (lease) => {
      await lease.watchPage(deadlineMs('PAGE_BEFORE'));
      lease.watchNetwork();
      await within(timeoutMs, Promise.all(writes.map(({ ended }) => ended)), signal);
      await lease.letPageReact(REACTION_MS);
    })
    .catch(() => undefined);
}
