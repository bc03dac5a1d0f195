import { LRUCache } from 'lru-cache';
import type { Page, Request } from 'playwright-core';
import { isUrl } from '../../../shared/text/url';
import { originOf, withoutQuery } from '../../command/urls';
import type { Pending } from '../../in-page/protocol/watcher';

const ENDLESS = new Set(['eventsource', 'websocket', 'media', 'ping', 'manifest']);
const SCRIPTED = new Set(['fetch', 'xhr']);
/**
 * Wait for these to finish. For images and fonts, which change no text, the first byte is enough.
 */
const READ_TO_THE_END = new Set(['document', 'stylesheet', 'script', ...SCRIPTED]);
const MAX_REMEMBERED = 500;
/** A request that finishes within this time is no longer treated as long-running. */
const QUICK_REQUEST_MS = 3_000;

/** Requests that were still running when a wait timed out, in any tab. Later waits skip them. */
const longRunning = new LRUCache<string, true>({ max: MAX_REMEMBERED });

/** Masks path segments with digits, since a poll's URL often contains a counter or a session id. */
function kindOfRequest(label: string): string {
  return label.replace(/(?<=\/\/.*\/)[^/]*\d[^/]*/g, '*');
}

export function markLongRunning(labels: string[]): void {
  for (const label of labels)
    if (/^[A-Z]+ https?:/.test(label)) longRunning.set(kindOfRequest(label), true);
}

export function isLongRunning(label: string): boolean {
  return longRunning.has(kindOfRequest(label));
}

function labelOf(request: Request): string {
  return `${request.method()} ${withoutQuery(request.url())}`;
}

/**
 * Tracks a tab's requests, including those that the in-page watcher cannot see, such as documents,
 * scripts and workers' fetches.
 */
export class NetworkWatch {
  /** When the action's last request ended. */
  endedAt?: number;
  /** The action opened a socket or started a worker, whose first message may be on its way. */
  openedChannel = false;
  lastActivity = 0;
  /** The labels of the requests that are held for approval. */
  heldLabels: string[] = [];
  /** The URLs of the held requests that are navigations. */
  heldNavigations: string[] = [];
  /** The origins that this tab has navigated to, or tried to, since the current command began. */
  readonly visited = new Set<string>();
  readonly hosts = new Set<string>();
  /** An action is under way. */
  isActive = false;
  /** The requests of the tabs that the action has opened, until they show a page or a download. */
  private readonly popupRequests = new Set<Request>();
  private readonly startedByActions = new WeakSet<Request>();
  private readonly inFlight = new Map<Request, 'action' | 'page'>();
  /** URLs that the page has loaded between actions. */
  private readonly loadedBetweenActions = new Set<string>();
  private sockets = 0;

  constructor(private readonly page: Page) {
    page.on('request', (request) => this.started(request));
    page.on('requestfinished', (request) => {
      if (request.timing().responseEnd < QUICK_REQUEST_MS)
        longRunning.delete(kindOfRequest(labelOf(request)));
      this.ended(request);
    });
    // The requests of a frame that is removed are never reported as ended.
    page.on('framedetached', (frame) =>
      this.forget(
        (request) =>
          !request.serviceWorker() && !this.isMainNavigation(request) && request.frame() === frame,
      ),
    );
    page.on('requestfailed', (request) => this.ended(request));
    page.on('response', (response) => {
      const request = response.request();
      const isStream =
        response.headers()['content-type']?.includes('text/event-stream') &&
        request.method() === 'GET';
      if (!this.inFlight.has(request)) return;
      if (ENDLESS.has(request.resourceType()) || isStream) this.inFlight.set(request, 'page');
      else if (!READ_TO_THE_END.has(request.resourceType())) this.ended(request);
      if (this.isMainNavigation(request)) this.forgetAllBut(request);
    });
    page.on('worker', () => (this.openedChannel = true));
    page.on('websocket', (socket) => {
      this.noteHost(socket.url());
      this.openedChannel = true;
      this.sockets += 1;
      socket.once('close', () => (this.sockets = Math.max(0, this.sockets - 1)));
    });
  }

  private isMainNavigation(request: Request): boolean {
    try {
      return request.isNavigationRequest() && request.frame() === this.page.mainFrame();
    } catch {
      // A popup's first request has no frame yet.
      return true;
    }
  }

  /** The requests of a document that is being left may never be reported as ended. */
  private forgetAllBut(navigation: Request): void {
    this.forget((request) => request !== navigation);
    this.loadedBetweenActions.clear();
    this.sockets = 0;
  }

  /** Stops tracking requests whose end will never be reported to this page. */
  forget(isWanted: (request: Request) => boolean): void {
    for (const request of this.inFlight.keys())
      if (isWanted(request)) this.inFlight.delete(request);
  }

  private noteHost(url: string): void {
    if (this.hosts.size > MAX_REMEMBERED) this.hosts.clear();
    if (isUrl(url)) this.hosts.add(new URL(url).hostname);
  }

  private started(request: Request): void {
    const url = withoutQuery(request.url());
    const type = request.resourceType();
    const navigation = this.isMainNavigation(request);
    const origin = navigation && originOf(url);
    if (origin) this.visited.add(origin);
    this.noteHost(url);
    this.lastActivity = Date.now();
    this.openedChannel ||= type === 'eventsource';
    const belongsToAction =
      this.isActive &&
      !ENDLESS.has(type) &&
      (navigation || SCRIPTED.has(type) || !this.loadedBetweenActions.has(url));
    if (!this.isActive && this.loadedBetweenActions.size < MAX_REMEMBERED)
      this.loadedBetweenActions.add(url);
    if (belongsToAction) this.startedByActions.add(request);
    // A prefetch runs when the browser is idle, and nothing waits for it.
    const isPrefetch = /prefetch/.test(request.headers()['sec-purpose'] ?? '');
    if (!isPrefetch) this.inFlight.set(request, belongsToAction ? 'action' : 'page');
  }

  private ended(request: Request): void {
    if (this.inFlight.get(request) === 'action' && !SCRIPTED.has(request.resourceType()))
      this.endedAt = Date.now();
    if (this.inFlight.delete(request)) this.lastActivity = Date.now();
  }

  begin(): void {
    for (const request of this.inFlight.keys()) this.inFlight.set(request, 'page');
    this.isActive = true;
    this.popupRequests.clear();
    this.openedChannel = false;
    this.endedAt = undefined;
  }

  /** Counts requests that have just been approved as part of the current action. */
  resume(urls: string[]): void {
    for (const request of this.inFlight.keys()) {
      if (!urls.includes(request.url()) || ENDLESS.has(request.resourceType())) continue;
      this.inFlight.set(request, 'action');
      // Wait for an approved write even if an earlier one timed out.
      longRunning.delete(kindOfRequest(labelOf(request)));
    }
  }

  end(): void {
    this.isActive = false;
  }

  /** The action's requests in flight, except those that the in-page watcher already tracks. */
  pending(claimedUrls: string[]): Pending[] {
    const claimed = new Set(claimedUrls);
    const isClaimed = (request: Request | null): boolean =>
      request !== null && (claimed.has(request.url()) || isClaimed(request.redirectedFrom()));
    const unclaimed = [...this.inFlight]
      .filter(
        ([request, cause]) =>
          cause === 'action' && !(SCRIPTED.has(request.resourceType()) && isClaimed(request)),
      )
      .map(([request]) => request);
    return [...unclaimed, ...this.popupRequests].map((request) => ({
      label: labelOf(request),
      sureToEnd: true,
    }));
  }

  /** Counts a new tab's first request as pending until `arrival` resolves. */
  waitForPopup(request: Request, arrival: Promise<void>): void {
    this.popupRequests.add(request);
    void arrival.then(() => this.popupRequests.delete(request));
  }

  /**
   * The documents, scripts and data that a load or an action requested, and that may still add
   * content.
   */
  get loading(): string[] {
    const isAwaited = (request: Request): boolean =>
      SCRIPTED.has(request.resourceType())
        ? !request.existingResponse()
        : READ_TO_THE_END.has(request.resourceType());
    return [...this.inFlight.keys()]
      .filter((request) => this.startedByActions.has(request) && isAwaited(request))
      .map(labelOf);
  }

  /** Requests that are expected to end, whoever started them. */
  get open(): string[] {
    return [...this.inFlight.keys()]
      .filter((request) => !ENDLESS.has(request.resourceType()))
      .map(labelOf);
  }

  get requests(): Request[] {
    return [...this.inFlight.keys()];
  }

  /** A form submission or a link is held for approval. */
  get isNavigationHeld(): boolean {
    return this.heldNavigations.includes(this.navigatingTo ?? '');
  }

  /** The server can push to the page, through a socket, an event stream or a long poll. */
  get listening(): boolean {
    return (
      this.sockets > 0 ||
      [...this.inFlight].some(
        ([request, cause]) =>
          cause === 'page' && /^(eventsource|fetch|xhr)$/.test(request.resourceType()),
      )
    );
  }

  /**
   * The URL of a navigation with no response yet. Until it has one, Chromium may block calls to the
   * page.
   */
  get navigatingTo(): string | undefined {
    return [...this.inFlight.keys()]
      .find((request) => this.isMainNavigation(request) && !request.existingResponse())
      ?.url();
  }
}
