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

/** An address may have the page's number in its path. */
function endpointOf(label: string): string {
  return label.replace(/(?<=\/)\d+(?=\/|$)/g, '*');
}

/** A retry is the same request, though it may have a new timestamp against caches. */
function identityOf(request: Request): string {
  return `${request.url()} ${request.postData() ?? ''}`.replace(/\b1\d{12}\b/g, '');
}

function mayBringRows(request: Request): boolean {
  return /^(fetch|xhr|document)$/.test(request.resourceType());
}

function problemOf(request: Request, response: Response | null): string | undefined {
  const error = request.failure()?.errorText;
  // The page itself has cancelled such a request.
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
  /** How many have been answered without an error. */
  successCount = 0;
  /** For each that is in flight, when its headers came. */
  private readonly inFlight = new Map<Request, number | undefined>();
  private readonly failures = new Map<string, FailedRequest>();
  private readonly workingEndpoints = new Set<string>();
  /** The labels of failures that rows did not depend on, unless the same endpoint turns out to bring rows. */
  private readonly unrelated = new Set<string>();
  /** The labels of those that were open before the read began. A long poll always is. */
  private readonly standing: Set<string>;
  private readonly endedStanding = new Set<string>();

  private readonly onRequest = (request: Request): void => {
    if (!mayBringRows(request)) return;
    this.inFlight.set(request, undefined);
    if (this.endedStanding.delete(labelOf(request))) this.standing.add(labelOf(request));
  };
  private readonly onResponse = (response: Response): void => {
    const request = response.request();
    if (this.inFlight.has(request)) this.inFlight.set(request, Date.now());
    this.noteAnswer(request, response, false);
  };
  private readonly onFailed = (request: Request): void => {
    this.inFlight.delete(request);
    this.noteAnswer(request, null, false);
  };
  private readonly onFinished = (request: Request): void => {
    this.inFlight.delete(request);
    if (this.standing.delete(labelOf(request))) this.endedStanding.add(labelOf(request));
  };

  constructor(private readonly tab: Tab) {
    this.standing = new Set(tab.network.open);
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

  /** Starts to listen, and adds the earlier requests, since a feed may have failed to load a part already. */
  async open(): Promise<void> {
    this.listen('on');
    const all = await this.tab.page.requests();
    const { page } = this.tab;
    const start = all.findLastIndex(
      (request) => request.isNavigationRequest() && request.frame() === page.mainFrame(),
    );
    for (const request of all.slice(start + 1))
      this.noteAnswer(request, request.existingResponse(), true);
  }

  private noteAnswer(request: Request, response: Response | null, isEarlier: boolean): void {
    if (!mayBringRows(request)) return;
    const first = firstOf(request);
    const label = labelOf(first);
    const problem = problemOf(request, response);
    if (problem) {
      // Of the earlier ones, only a request for a numbered part is likely to have been for rows.
      const isForPart = first.method() === 'GET' && /\?.*=\d/.test(first.url());
      if (isEarlier && (!isForPart || response?.status() === 404)) this.unrelated.add(label);
      this.failures.set(identityOf(first), { label, problem, isEarlier });
    } else if (response && !/^30[12378]$/.test(String(response.status()))) {
      this.failures.delete(identityOf(first));
      this.workingEndpoints.add(endpointOf(label));
      this.successCount += 1;
    }
  }

  /** A request that starts after our scroll or press is not a long poll's next round. */
  noteAction(): void {
    this.endedStanding.clear();
  }

  /** Rows have been loaded in spite of the failures so far. Rows that the page had all along prove nothing. */
  noteLoadedRows(): void {
    for (const { label, isEarlier } of this.failures.values())
      if (!isEarlier) this.unrelated.add(label);
  }

  /** One that started during the read. A body that takes very long is a stream, or is never read. */
  get pending(): string | undefined {
    const stillOpen = this.tab.network.open;
    const isAwaited = ([request, answeredAt]: [Request, number | undefined]): boolean =>
      Date.now() - (answeredAt ?? Infinity) < deadlineMs('ROWS') &&
      !this.standing.has(labelOf(request)) &&
      stillOpen.includes(labelOf(request));
    const [request] = [...this.inFlight].find(isAwaited) ?? [];
    return request && labelOf(request);
  }

  get pendingFromBefore(): string | undefined {
    return this.tab.network.open.find((label) => this.standing.has(label));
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
