import type { Request } from 'playwright-core';
import { originOf } from '../../command/urls';
import { frameOfRequest } from '../network/sent-writes';
import type { Tab } from './tab';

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
  opener.network.waitForPopup(request);
  opener.sent.noteRequest(request);
  opener.responses.notePopup(request);
}
