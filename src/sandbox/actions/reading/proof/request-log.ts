/** The requests of a page while its rows are read: which are pending, and which have failed. */

import type { Request, Response } from 'playwright-core';
import { inline, text, type Wording } from '../../../../shared/text/text';
import type { Tab } from '../../../browser/tabs/tab';
import { withoutQuery } from '../../../command/urls';
import { deadlineMs } from '../../../system/deadlines';

interface FailedRequest {
  label: string;
  problem: string;
  /** It failed before the read began. */
  isEarlier: boolean;
}

function labelOf(request: Request): string {
  return `${request.method()} ${withoutQuery(request.url())}`;
}

/** Replaces numbers in the path, since one may be the page number. */
function endpointOf(label: string): string {
  return label.replace(/(?<=\/)\d+(?=\/|$)/g, '*');
}

/** The same for a request and its retry, ignoring a cache-busting timestamp. */
function identityOf(request: Request): string {
  return `${request.url()} ${request.postData() ?? ''}`.replace(/\b1\d{12}\b/g, '');
}

function mayBringRows(request: Request): boolean {
  return /^(fetch|xhr|document)$/.test(request.resourceType());
}

function problemOf(request: Request, response: Response | null): string | undefined {
  const error = request.failure()?.errorText;
  // ERR_ABORTED means that the page cancelled the request itself.
  if (error && !error.includes('ERR_ABORTED')) return `failed with ${error}`;
  if (!response) return undefined;
  if (response.status() >= 400) return `was answered with ${response.status()}`;
  const isSentToPage =
    !request.isNavigationRequest() &&
    withoutQuery(request.url()) !== withoutQuery(firstOf(request).url()) &&
    /log-?[io]n|sign-?in|auth|sso|passport/i.test(request.url());
  return isSentToPage ? 'was redirected to a sign-in page' : undefined;
}

/** The request that a redirect started from. */
function firstOf(request: Request): Request {
  const earlier = request.redirectedFrom();
  return earlier ? firstOf(earlier) : request;
}

export class RequestLog {
  /** How many requests have succeeded. */
  successCount = 0;
  /** Maps each pending request to the time when its response headers arrived. */
  private readonly inFlight = new Map<Request, number | undefined>();
  private readonly failures = new Map<string, FailedRequest>();
  private readonly workingEndpoints = new Set<string>();
  /**
   * Labels of failed requests that the rows did not depend on. They still count if the same
   * endpoint has also succeeded.
   */
  private readonly unrelated = new Set<string>();
  /** Labels of the requests that were already pending when the read began, such as long polls. */
  private readonly background: Set<string>;
  private readonly endedBackground = new Set<string>();

  private readonly onRequest = (request: Request): void => {
    if (!mayBringRows(request)) return;
    this.inFlight.set(request, undefined);
    if (this.endedBackground.delete(labelOf(request))) this.background.add(labelOf(request));
  };
  private readonly onResponse = (response: Response): void => {
    const request = response.request();
    if (this.inFlight.has(request)) this.inFlight.set(request, Date.now());
    this.noteResponse(request, response, false);
  };
  private readonly onFailed = (request: Request): void => {
    this.inFlight.delete(request);
    this.noteResponse(request, null, false);
  };
  private readonly onFinished = (request: Request): void => {
    this.inFlight.delete(request);
    if (this.background.delete(labelOf(request))) this.endedBackground.add(labelOf(request));
  };

  constructor(private readonly tab: Tab) {
    this.background = new Set(tab.network.open);
  }

  private listen(method: 'on' | 'off'): void {
    const page = this.tab.page as Pick<Tab['page'], 'on'> & { off: Tab['page']['on'] };
    page[method]('request', this.onRequest);
    page[method]('response', this.onResponse);
    page[method]('requestfailed', this.onFailed);
    page[method]('requestfinished', this.onFinished);
  }

  close(): void {
    this.listen('off');
  }

  /**
   * Starts listening, and adds the page's earlier requests, since a feed may already have failed to
   * load a part.
   */
  async open(): Promise<void> {
    this.listen('on');
    const all = await this.tab.page.requests();
    const { page } = this.tab;
    const start = all.findLastIndex(
      (request) => request.isNavigationRequest() && request.frame() === page.mainFrame(),
    );
    for (const request of all.slice(start + 1))
      this.noteResponse(request, request.existingResponse(), true);
  }

  private noteResponse(request: Request, response: Response | null, isEarlier: boolean): void {
    if (!mayBringRows(request)) return;
    const first = firstOf(request);
    const label = labelOf(first);
    const problem = problemOf(request, response);
    if (problem) {
      // An earlier failure matters only if it was a GET with a numeric parameter, such as a page
      // number.
      const isForPart = first.method() === 'GET' && /\?.*=\d/.test(first.url());
      if (isEarlier && (!isForPart || response?.status() === 404)) this.unrelated.add(label);
      this.failures.set(identityOf(first), { label, problem, isEarlier });
    } else if (response && !/^30[12378]$/.test(String(response.status()))) {
      this.failures.delete(identityOf(first));
      this.workingEndpoints.add(endpointOf(label));
      this.successCount += 1;
    }
  }

  /** A request that starts after our scroll or press is not treated as a long poll's next round. */
  noteAction(): void {
    this.endedBackground.clear();
  }

  /**
   * Call this when new rows have loaded: the failures so far did not prevent that, so they are
   * unrelated.
   */
  noteLoadedRows(): void {
    for (const { label, isEarlier } of this.failures.values())
      if (!isEarlier) this.unrelated.add(label);
  }

  /**
   * A pending request that started during the read. One whose body takes very long is ignored as a
   * stream.
   */
  get pending(): string | undefined {
    const stillOpen = this.tab.network.open;
    const isAwaited = ([request, answeredAt]: [Request, number | undefined]): boolean =>
      Date.now() - (answeredAt ?? Infinity) < deadlineMs('ROWS') &&
      !this.background.has(labelOf(request)) &&
      stillOpen.includes(labelOf(request));
    const [request] = [...this.inFlight].find(isAwaited) ?? [];
    return request && labelOf(request);
  }

  get pendingFromBefore(): string | undefined {
    return this.tab.network.open.find((label) => this.background.has(label));
  }

  /** A request that has failed, has not been retried, and may have been for rows. */
  failure({ includesEarlier = false } = {}): Wording | undefined {
    const all = [...this.failures.values()];
    const isHarmless = ({ label }: FailedRequest): boolean =>
      !this.workingEndpoints.has(endpointOf(label)) && this.unrelated.has(label);
    const found = all.find((each) => (includesEarlier || !each.isEarlier) && !isHarmless(each));
    return found && text`${inline(found.label, { maxChars: 130 })} ${found.problem}`;
  }
}
