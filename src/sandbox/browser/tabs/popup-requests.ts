import { setTimeout as sleep } from 'node:timers/promises';
import type { Request } from 'playwright-core';
import { originOf } from '../../command/urls';
import { until } from '../../system/waiting';
import { frameOfRequest } from '../network/sent-writes';
import type { Tab } from './tab';

/** On a busy machine, a new tab can take seconds to start after its response. */
const START_TIMEOUT_MS = 3_000;
/** A new tab, or its download, is reported a moment after that. */
const REPORT_LAG_MS = 200;

async function arrivalOf(request: Request): Promise<void> {
  await request.response().catch(() => undefined);
  // A request that turns into a download ends as a failure.
  const hasArrived = (): boolean =>
    frameOfRequest(request) !== undefined || request.failure() !== null;
  await until(hasArrived, { timeoutMs: START_TIMEOUT_MS });
  await sleep(REPORT_LAG_MS);
}

/**
 * A new tab's first request comes before the tab exists, so only its referrer identifies the
 * opener.
 */
function likelyOpener(tabs: Tab[], request: Request): Tab | undefined {
  const acting = tabs.filter(({ network }) => network.isActive);
  const origin = originOf(request.headers().referer ?? '');
  const onOrigin = acting.filter(({ page }) =>
    page.frames().some((frame) => originOf(frame.url()) === origin),
  );
  const candidates = origin ? onOrigin : acting;
  return candidates.length === 1 ? candidates[0] : undefined;
}

/** Attributes a link or a form that opens in a new tab to the action running on its opener. */
export function attributeToOpener(tabs: Tab[], request: Request): void {
  if (!request.isNavigationRequest() || request.serviceWorker()) return;
  const page = frameOfRequest(request)?.page();
  const blankPopup = tabs.find((tab) => tab.page === page && page.url() === 'about:blank');
  const opener = page ? blankPopup?.opener : likelyOpener(tabs, request);
  if (!opener?.network.isActive) return;
  opener.network.waitForPopup(request, arrivalOf(request));
  opener.sent.noteRequest(request);
  opener.responses.notePopup(request);
}
