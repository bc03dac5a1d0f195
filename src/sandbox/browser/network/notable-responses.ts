/** A tab's latest page loads and failed requests, which may explain a missing download. */
import type { Page, Request } from 'playwright-core';
import {
  frameOfRequest,
  hasFailed,
  RECORDED_TYPES,
  resultOf,
  type WriteResult,
} from './sent-writes';

const MAX_KEPT = 20;

/** May contain unmasked secrets. */
export interface NotableResponse {
  method: string;
  url: string;
  result: WriteResult;
  startedAt: number;
  /** Present if the response is a page. */
  loadsIn?: 'this tab' | 'a new tab';
}

export class NotableResponses {
  private responses: NotableResponse[] = [];
  private readonly startTimes = new WeakMap<Request, number>();

  constructor(page: Page) {
    const onEnd = (request: Request): void => {
      const isPage = request.isNavigationRequest() && frameOfRequest(request) === page.mainFrame();
      void this.keepIfNotable(request, isPage ? 'this tab' : undefined);
    };
    page.on('request', (request) => this.noteStart(request));
    page.on('response', (response) => onEnd(response.request()));
    page.on('requestfailed', onEnd);
  }

  /** The responses to requests that started at or after `time`, oldest first. */
  since(time: number): NotableResponse[] {
    return this.responses.filter(({ startedAt }) => startedAt >= time);
  }

  notePopup(request: Request): void {
    this.noteStart(request);
    void this.keepIfNotable(request, 'a new tab');
  }

  private noteStart(request: Request): void {
    if (RECORDED_TYPES.has(request.resourceType())) this.startTimes.set(request, Date.now());
  }

  private async keepIfNotable(
    request: Request,
    loadsIn: NotableResponse['loadsIn'],
  ): Promise<void> {
    const startedAt = this.startTimes.get(request);
    this.startTimes.delete(request);
    if (startedAt === undefined) return;
    const isPlainSuccess = !loadsIn && request.existingResponse()?.ok();
    const result = isPlainSuccess ? undefined : await resultOf(request);
    if (!result) return;
    const isPage = loadsIn && result.state === 'answered' && !result.redirectsTo;
    if (!isPage && !hasFailed({ result })) return;
    const response = { method: request.method(), url: request.url(), result, startedAt, loadsIn };
    this.responses = [...this.responses, response].slice(-MAX_KEPT);
  }
}
