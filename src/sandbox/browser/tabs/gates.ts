import type { Page } from 'playwright-core';

/** Notices the pages at which a site asks for an HTTP login, or turns the browser away. */
export class Gates {
  /** Present while the tab's page is the answer that asks for one. */
  httpLogin?: { url: string; realm: string; isTold: boolean };
  /** Until the agent is told. */
  refusedBy?: string;
  private readonly welcoming = new Set<string>();

  constructor(page: Page) {
    page.on('response', (response) => {
      const request = response.request();
      if (!request.isNavigationRequest() || request.frame() !== page.mainFrame()) return;
      const { origin } = new URL(response.url());
      const challenge = response.headers()['www-authenticate'] ?? '';
      const asks =
        response.status() === 401 && /\b(basic|digest|ntlm|negotiate)\b/i.test(challenge);
      const realm = /realm="([^"]*)"/i.exec(challenge)?.[1] ?? '';
      this.httpLogin = asks ? { url: response.url(), realm, isTold: false } : undefined;
      if (response.status() === 403 && !this.welcoming.has(origin)) this.refusedBy = origin;
      if (response.ok()) this.welcoming.add(origin);
    });
  }
}
