/**
 * Unless we connect to a remote Playwright server, the server is in the same process as its client.
 * Calling it directly saves about 2 ms a call, and leaves no entry in a trace.
 */
import type { Frame, Page } from 'playwright-core';
import type { Connection } from './shapes';

/** Playwright's own messages, which errors.ts matches. */
const PROTOCOL_FAILURES: Record<string, string> = {
  crashed: 'Target crashed',
  closed: 'Target page, context or browser has been closed',
};

/**
 * The server's object for a client's page or frame. Undefined when the server is remote, or has
 * disposed of the object, as when the browser dies. A call through the client then gives the error.
 */
export function serverSideOf<ServerObject>(clientObject: object): ServerObject | undefined {
  const { _connection: connection } = clientObject as { _connection: Connection };
  try {
    return connection.toImpl?.(clientObject) as ServerObject | undefined;
  } catch {
    return undefined;
  }
}

/** The client's error for a page that closed or crashed, if that is why a direct call failed. */
export function closeOrCrashError(error: { type?: string }): Error | undefined {
  const message = PROTOCOL_FAILURES[error.type ?? ''];
  return message ? new Error(message) : undefined;
}

/** The client's error for a navigation during a call. */
export function navigatedAway(): Error {
  return new Error('Execution context was destroyed, most likely because of a navigation.');
}

/** The frame's DevTools id. */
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

/** Playwright disables the HTTP cache when routes or HTTP credentials are set. False if unknown. */
export function usesCache(page: Page): boolean {
  return networkOf(page)?._protocolRequestInterceptionEnabled === false;
}

/**
 * With routes or HTTP credentials, Playwright reports a request only once the browser has paused
 * it. True when a request younger than `maxAgeMs` has not been reported yet.
 */
export function hasUntoldRequests(page: Page, maxAgeMs: number): boolean {
  const unreported = networkOf(page)?._requestIdToRequestWillBeSentEvent?.values() ?? [];
  return [...unreported].some(({ event }) => Date.now() - event.wallTime * 1000 < maxAgeMs);
}

/**
 * For the probe: true when private members that the functions above read are missing, which would
 * make them silently return false. Always false for a remote server.
 */
export function lacksNetworkMembers(page: Page): boolean {
  const network = networkOf(page);
  const hasMembers =
    frameIdOf(page.mainFrame()) !== undefined &&
    typeof network?._protocolRequestInterceptionEnabled === 'boolean' &&
    network._requestIdToRequestWillBeSentEvent instanceof Map;
  return serverSideOf(page) !== undefined && !hasMembers;
}
