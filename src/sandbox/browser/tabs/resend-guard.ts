import type { Page, Request } from 'playwright-core';
import { usesCache } from '../../stock/runtime/server-side';

/**
 * A page that is a form's answer is reloaded by sending the form again. A browser with a screen
 * asks first, and a headless one does not. This stops such a request, whatever has set it off.
 */
export class ResendGuard {
  /** The agent has said to send it again. */
  isLifted = false;
  private stopped?: string;
  private arming?: Promise<void>;

  constructor(private readonly page: Page) {
    const armAfter = (request: Request): void => {
      if (request.isNavigationRequest() && request.method() !== 'GET')
        this.arm().catch(() => undefined);
    };
    page.on('requestfailed', armAfter);
    page.on('response', (response) => {
      const isRedirect = response.status() >= 300 && response.status() < 400;
      if (!isRedirect) armAfter(response.request());
    });
  }

  /** From then on each navigation waits for our word, so it is put off until there is a need. */
  arm(): Promise<void> {
    return (this.arming ??= this.intercept());
  }

  /** Hands over, once, the address to which a form was not sent again. */
  takeStopped(): string | undefined {
    const { stopped } = this;
    this.stopped = undefined;
    return stopped;
  }

  private wouldResend(navigationType = ''): boolean {
    // Chromium goes back to a form's answer through its cache alone, unless that is switched off.
    if (/^(history|restore)/.test(navigationType)) return !usesCache(this.page);
    return navigationType.startsWith('reload');
  }

  private async intercept(): Promise<void> {
    const devtools = await this.page.context().newCDPSession(this.page);
    const typeByFrame = new Map<string, string>();
    devtools.on('Page.frameStartedNavigating', ({ frameId, navigationType }) =>
      typeByFrame.set(frameId, navigationType),
    );
    devtools.on('Page.frameDetached', ({ frameId }) => typeByFrame.delete(frameId));
    devtools.on('Fetch.requestPaused', ({ requestId, request, frameId }) => {
      const mustStop =
        request.method !== 'GET' && !this.isLifted && this.wouldResend(typeByFrame.get(frameId));
      if (mustStop) this.stopped = request.url;
      // An aborted navigation leaves the page as it is.
      const answering = mustStop
        ? devtools.send('Fetch.failRequest', { requestId, errorReason: 'Aborted' })
        : devtools.send('Fetch.continueRequest', { requestId });
      answering.catch(() => undefined);
    });
    await Promise.all([
      devtools.send('Page.enable'),
      devtools.send('Fetch.enable', { patterns: [{ resourceType: 'Document' }] }),
    ]);
  }
}
