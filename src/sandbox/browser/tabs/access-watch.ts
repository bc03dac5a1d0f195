import type { Page } from 'playwright-core';

/** Detects when a site asks for HTTP authentication, or refuses the browser with a 403. */
export class AccessWatch {
  /** Present while the tab's page is a 401 response that asks for a login. */
  httpLogin?: { url: string; realm: string; isTold: boolean };
  /** An origin that answered 403 before it ever served a page. Cleared once the agent is told. */
  refusedBy?: string;
  private readonly servedOrigins = new Set<string>();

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
      if (response.status() === 403 && !this.servedOrigins.has(origin)) this.refusedBy = origin;
      if (response.ok()) this.servedOrigins.add(origin);
    });
  }
}
