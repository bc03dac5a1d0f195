import type { BrowserContext } from 'playwright-core';
import { Failure } from '../../../shared/text/errors';
import type { BlockedRequest } from '../../../shared/protocol/journal';
import type { Settings } from '../../../shared/protocol/settings';
import { own, text } from '../../../shared/text/text';
import { type Destination, destinationOf } from '../../command/origin-policy';
import { type Ruling, rulingFor } from './ruling';

interface Block extends BlockedRequest {
  host: string;
}

const MAX_UNREPORTED = 50;

function schemeOf(url: string): string {
  return url.replace(/:.*/s, ':');
}

/** Enforces an origin policy. All traffic goes through our proxy, so nothing forbidden is sent. */
export class Guard {
  private blocks: Block[] = [];

  constructor(private readonly settings: Settings) {}

  async judge(destination: Destination, use: 'page' | 'resource'): Promise<Ruling> {
    const verdict = await rulingFor(this.settings.policy, destination, use);
    const { host, port } = destination;
    if (verdict.rule !== undefined)
      this.record({ host, origin: `${host}:${port}`, rule: verdict.rule });
    return verdict;
  }

  private record(block: Block): void {
    const isKnown = this.blocks.some(
      ({ origin, rule }) => origin === block.origin && rule === block.rule,
    );
    if (!isKnown) this.blocks = [...this.blocks.slice(-MAX_UNREPORTED), block];
  }

  private async pageRule(url: string): Promise<string | undefined> {
    const destination = destinationOf(url);
    if (destination) return (await this.judge(destination, 'page')).rule;
    if (/^(about:(blank|srcdoc)|data:|blob:)/i.test(url)) return undefined;
    const rule = 'the origin policy, which allows only http and https';
    this.record({ host: '', origin: schemeOf(url), rule });
    return rule;
  }

  /**
   * Checks navigations in the browser, including redirects and popups. The proxy cannot tell a page
   * from a resource inside TLS, and never sees `file:` URLs.
   */
  async watchDocuments(context: BrowserContext): Promise<void> {
    const session = await context.browser()?.newBrowserCDPSession();
    if (!session)
      throw new Failure(
        'POLICY_UNENFORCEABLE',
        text`This browser does not let its navigations be checked.`,
      );
    session.on('Fetch.requestPaused', ({ requestId, request }) => {
      this.pageRule(request.url)
        .then((rule) =>
          rule
            ? session.send('Fetch.failRequest', { requestId, errorReason: 'BlockedByClient' })
            : session.send('Fetch.continueRequest', { requestId }),
        )
        .catch(() => undefined);
    });
    await session.send('Fetch.enable', { patterns: [{ resourceType: 'Document' }] });
  }

  /** Throws before navigating to a blocked URL, so that the agent keeps its current page. */
  async admitPage(url: string): Promise<void> {
    const rule = await this.pageRule(url);
    if (!rule) return;
    const site = destinationOf(url) ? new URL(url).host : schemeOf(url);
    throw new Failure('ORIGIN_BLOCKED', text`${site} is blocked by ${own(rule)}.`);
  }

  /** Removes and returns the blocks that `wanted` selects. */
  takeBlocks(wanted: (block: Block) => boolean): Block[] {
    const taken = this.blocks.filter(wanted);
    this.blocks = this.blocks.filter((block) => !taken.includes(block));
    return taken;
  }
}
