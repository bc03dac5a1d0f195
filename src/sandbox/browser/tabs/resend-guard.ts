import type { Page, Request } from 'playwright-core';
import { usesCache } from '../../stock/runtime/server-side';

/**
 * Reloading a form's response resubmits the form. A headed browser asks first, but a headless one
 * does not. This blocks such a request, whatever triggered it.
 */
export class ResendGuard {
  /** The agent has passed `--resend`. */
  allowsResend = false;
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

  /** Starts intercepting. That delays every navigation, so it is not done until needed. */
  arm(): Promise<void> {
    return (this.arming ??= this.intercept());
  }

  /** Returns and clears the URL of the resubmission that was blocked. */
  takeStopped(): string | undefined {
    const { stopped } = this;
    this.stopped = undefined;
    return stopped;
  }

  private wouldResend(navigationType = ''): boolean {
    // History navigation loads a form's response only from the cache, unless the cache is disabled.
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
        request.method !== 'GET' &&
        !this.allowsResend &&
        this.wouldResend(typeByFrame.get(frameId));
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
