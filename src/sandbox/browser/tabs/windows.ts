import type { BrowserContext, CDPSession, Page } from 'playwright-core';

async function withSession<T>(
  opening: Promise<CDPSession>,
  use: (session: CDPSession) => Promise<T>,
): Promise<T> {
  const session = await opening;
  return use(session).finally(() => void session.detach().catch(() => undefined));
}

function targetOf(page: Page): Promise<{ targetId: string; browserContextId?: string }> {
  return withSession(
    page.context().newCDPSession(page),
    async (session) => (await session.send('Target.getTargetInfo')).targetInfo,
  );
}

/**
 * Opens pages. Full Chromium renders background tabs only once a second, so there each page gets
 * its own window.
 */
export class Windows {
  private placement?: Promise<{ browserContextId?: string } | undefined>;

  constructor(private readonly context: BrowserContext) {}

  async newPage(): Promise<Page> {
    const { context } = this;
    const [neighbour] = context.pages();
    const placement =
      neighbour &&
      (await (this.placement ??= this.findPlacement(neighbour).catch(() => undefined)));
    const browser = context.browser();
    if (!placement || !browser) return context.newPage();
    return withSession(browser.newBrowserCDPSession(), async (session) => {
      const created = session.send('Target.createTarget', {
        url: 'about:blank',
        newWindow: true,
        ...placement,
      });
      const isOurs = async (page: Page): Promise<boolean> =>
        (await created).targetId === (await targetOf(page).catch(() => undefined))?.targetId;
      return (await Promise.all([context.waitForEvent('page', isOurs), created]))[0];
    }).catch(() => context.newPage());
  }

  private async findPlacement(page: Page): Promise<{ browserContextId?: string } | undefined> {
    const browser = this.context.browser();
    if (!browser) return undefined;
    const [{ product }, { browserContextIds }] = await withSession(
      browser.newBrowserCDPSession(),
      (session) =>
        Promise.all([
          session.send('Browser.getVersion'),
          session.send('Target.getBrowserContexts'),
        ]),
    );
    if (product.startsWith('Headless')) return undefined;
    const { browserContextId = '' } = await targetOf(page);
    // A persistent profile uses the default context, whose id must not be passed.
    return browserContextIds.includes(browserContextId) ? { browserContextId } : {};
  }
}
