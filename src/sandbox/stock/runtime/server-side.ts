/**
 * Where the daemon runs the browser by itself, Playwright's server is in the same process as its
 * client. Calling it directly saves about 2 ms a call, and leaves no entry in a trace.
 */
import type { Frame, Page } from 'playwright-core';
import type { Connection } from './shapes';

/** In Playwright's own words, which errors.ts knows. */
const PROTOCOL_FAILURES: Record<string, string> = {
  crashed: 'Target crashed',
  closed: 'Target page, context or browser has been closed',
};

/**
 * The server's object for a client's page or frame. Undefined when that server is a remote one, or
 * has dropped the object, as when its browser dies. The client's own call then names the cause.
 */
export function serverSideOf<ServerObject>(clientObject: object): ServerObject | undefined {
  const { _connection: connection } = clientObject as { _connection: Connection };
  try {
    return connection.toImpl?.(clientObject) as ServerObject | undefined;
  } catch {
    return undefined;
  }
}

/** What the client would have said of a page that closed or crashed during a direct call. */
export function lossIn(error: { type?: string }): Error | undefined {
  const message = PROTOCOL_FAILURES[error.type ?? ''];
  return message ? new Error(message) : undefined;
}

/** What the client would have said of a document that was replaced during a direct call. */
export function navigatedAway(): Error {
  return new Error('Execution context was destroyed, most likely because of a navigation.');
}

/** The id by which DevTools names a frame. */
export function frameIdOf(frame: Frame): string | undefined {
  return serverSideOf<{ _id?: string }>(frame)?._id;
}

interface NetworkManager {
  _protocolRequestInterceptionEnabled?: boolean;
  _requestIdToRequestWillBeSentEvent?: Map<string, { event: { wallTime: number } }>;
}

function networkOf(page: Page): NetworkManager | undefined {
  type ServerPage = { delegate?: { _networkManager?: NetworkManager } };
  return serverSideOf<ServerPage>(page)?.delegate?._networkManager;
}

/** Playwright switches the cache off for routes and HTTP logins. False where that cannot be told. */
export function usesCache(page: Page): boolean {
  return networkOf(page)?._protocolRequestInterceptionEnabled === false;
}

/** With routes or an HTTP login, Playwright tells of a request only once the browser has paused it. */
export function hasUntoldRequests(page: Page, maxAgeMs: number): boolean {
  const untold = networkOf(page)?._requestIdToRequestWillBeSentEvent?.values() ?? [];
  return [...untold].some(({ event }) => Date.now() - event.wallTime * 1000 < maxAgeMs);
}

/** Those above would answer "no" in silence. A remote server's page is never asked. */
export function lacksNetworkFacts(page: Page): boolean {
  const network = networkOf(page);
  const isWhole =
    frameIdOf(page.mainFrame()) !== undefined &&
    typeof network?._protocolRequestInterceptionEnabled === 'boolean' &&
    network._requestIdToRequestWillBeSentEvent instanceof Map;
  return serverSideOf(page) !== undefined && !isWhole;
}
