/**
 * Enforces `confirmWrites` and `blockedWrites`. It intercepts every request inside the browser,
 * from any page, frame or worker.
 */
import { randomUUID } from 'node:crypto';
import { mapKeys, partition, sumBy } from 'es-toolkit';
import type { BrowserContext, CDPSession } from 'playwright-core';
import type { Policy, WriteList } from '../../../shared/protocol/settings';
import { Failure, messageOf } from '../../../shared/text/errors';
import { text } from '../../../shared/text/text';
import { destinationOf } from '../../command/origin-policy';
import { type BodyCalls, callsIn, type OutgoingRequest } from '../../command/request-body';
import { type Operation, operationOf } from '../../command/suggest-exception';
import { isCovered, isWrite } from '../../command/write-policy';
import { deadlineMs } from '../../system/deadlines';
import { logFault } from '../../system/faults';
import type { Tabs } from '../tabs/tabs';
import type { FieldChange } from './changed-fields';
import { SocketGuard } from './socket-guard';
import { sourceAmong, type WriteSource, WriteSources } from './write-source';

const MAX_WAITING = 50;
export const MAX_HELD_MB = 64;
const MAX_UNREPORTED = 200;
const REVIEW_INTERVAL_MS = 500;

interface PausedRequest {
  requestId: string;
  frameId: string;
  resourceType: string;
  request: {
    method: string;
    url: string;
    headers: Record<string, string>;
    hasPostData?: boolean;
    postDataEntries?: { bytes?: string }[];
  };
}

/** A write that is paused in the browser, and has not been sent. */
export interface WaitingWrite extends OutgoingRequest, WriteSource {
  id: string;
  /** The part of the body that the browser exposes. Files and streams are missing from it. */
  shownBody: Buffer;
  operation?: Operation;
  /** The changed fields that this write saves. Set when its card is made. */
  saves?: FieldChange[];
  /** Set if the request loads a page: directly, or forwarded by a service worker. */
  navigation?: 'direct' | 'forwarded';
  requestId: string;
  madeAt: number;
  /** The tab's document at the time when the write was reported to the agent. */
  document?: number;
}

export interface StoppedWrite extends Pick<
  WaitingWrite,
  'method' | 'url' | 'operation' | 'tab' | 'agent' | 'navigation' | 'madeAt'
> {
  why:
    | 'blockedWrites'
    | 'cannot be judged'
    | 'control has ended'
    | 'too many waiting'
    | 'too large'
    | 'no answer'
    | 'abandoned';
}

interface BrowserAccess {
  tabs: Tabs;
  isPersonInControl(): boolean;
  /** Called when the list of held writes changes. */
  onChange(): void;
}

function sizeOf({ url, shownBody }: WaitingWrite): number {
  return url.length + shownBody.length;
}

export class WriteGuard {
  waiting: WaitingWrite[] = [];
  readonly sockets: SocketGuard;
  /**
   * One callback per running job. It resolves to true for a write that the user approved in
   * advance.
   */
  readonly approvers = new Set<(write: WaitingWrite) => Promise<boolean>>();
  private stopped: StoppedWrite[] = [];
  private session?: CDPSession;
  private browser?: BrowserAccess;
  private sources?: WriteSources;
  private reviewTimer?: NodeJS.Timeout;

  constructor(private readonly lists: NonNullable<Policy['writes']>) {
    this.sockets = new SocketGuard({
      ...lists,
      isPersonInControl: () => this.browser?.isPersonInControl() ?? false,
      onStopped: (url, why) => this.noteSocket(url, why),
    });
  }

  async watch(context: BrowserContext, browser: BrowserAccess): Promise<void> {
    this.browser = browser;
    this.session = await context.browser()?.newBrowserCDPSession();
    if (!this.session)
      throw new Failure(
        'POLICY_UNENFORCEABLE',
        text`This browser does not let its requests be checked.`,
      );
    this.sources = new WriteSources(browser.tabs, this.session);
    // A paused request stays in the browser until we continue it, so an error here fails closed.
    this.session.on(
      'Fetch.requestPaused',
      (paused) => void this.judge(paused).catch(() => undefined),
    );
    await this.session.send('Fetch.enable', { patterns: [{ urlPattern: '*' }] });
    await this.sockets.watchPaths(context);
  }

  private async judge({ requestId, frameId, request, resourceType }: PausedRequest): Promise<void> {
    const { method, url, hasPostData, postDataEntries: parts = [] } = request;
    const destination = destinationOf(url);
    const { blocked } = this.lists;
    const confirmed = this.browser?.isPersonInControl() ? [] : this.lists.confirmed;
    const covers = (lists: WriteList[], calls: BodyCalls): boolean =>
      destination !== undefined && isCovered(lists, destination, new URL(url), calls);
    // Most requests match no rule whatever their body is, so skip parsing it.
    if (!covers([...blocked, ...confirmed], 'unreadable')) return this.pass(requestId);

    const shownBody = Buffer.concat(parts.map(({ bytes = '' }) => Buffer.from(bytes, 'base64')));
    const isWhole =
      parts.every(({ bytes }) => bytes !== undefined) && (parts.length > 0 || !hasPostData);
    const headers = mapKeys(request.headers, (_, name) => name.toLowerCase());
    const outgoing = { method, url, headers, body: isWhole ? shownBody : undefined };
    if (!isWrite(outgoing)) return this.pass(requestId);
    const calls = await callsIn(outgoing);
    const isBlocked = covers(blocked, calls);
    if (!isBlocked && !covers(confirmed, calls)) return this.pass(requestId);

    const madeAt = Date.now();
    const source = await this.sources?.find(frameId, outgoing);
    const write: WaitingWrite = {
      ...outgoing,
      ...source,
      id: randomUUID(),
      requestId,
      shownBody,
      operation: operationOf(calls),
      madeAt,
    };
    if (resourceType === 'Document') write.navigation = 'direct';
    else if (source?.forwarded?.isNavigationRequest() || 'upgrade-insecure-requests' in headers)
      write.navigation = 'forwarded';
    if (isBlocked) return this.refuse(write, 'blockedWrites');
    for (const isApproved of this.approvers) {
      if (await isApproved(write).catch(() => false)) return this.pass(requestId);
    }
    return this.hold(write);
  }

  private async hold(write: WaitingWrite): Promise<void> {
    if (this.waiting.length >= MAX_WAITING) return this.refuse(write, 'too many waiting');
    const heldBytes = sumBy([...this.waiting, write], sizeOf);
    if (heldBytes > MAX_HELD_MB * 1024 * 1024) return this.refuse(write, 'too large');
    this.waiting.push(write);
    this.reviewTimer ??= setInterval(() => {
      this.review().catch((error: unknown) => logFault('reviewing held writes', error));
    }, REVIEW_INTERVAL_MS);
    this.browser?.onChange();
  }

  private async pass(requestId: string): Promise<void> {
    await this.session?.send('Fetch.continueRequest', { requestId });
  }

  private async refuse(write: WaitingWrite, why?: StoppedWrite['why']): Promise<void> {
    const { requestId, navigation } = write;
    if (why) this.noteStopped(write, why);
    // A service worker would turn a failure into an error page. A 204 leaves the page as it is.
    if (navigation === 'forwarded') {
      await this.session?.send('Fetch.fulfillRequest', { requestId, responseCode: 204, body: '' });
      return;
    }
    // An aborted navigation also leaves the page as it is.
    const errorReason = navigation ? 'Aborted' : 'BlockedByClient';
    await this.session?.send('Fetch.failRequest', { requestId, errorReason });
  }

  /** Copies only the fields for the report, so that the body is not kept in memory. */
  private noteStopped(write: Omit<StoppedWrite, 'why'>, why: StoppedWrite['why']): void {
    const { method, url, operation, tab, agent, navigation, madeAt } = write;
    const stopped = { method, url, operation, tab, agent, navigation, madeAt, why };
    this.stopped = [...this.stopped.slice(-MAX_UNREPORTED), stopped];
  }

  /** The browser does not say which frame opens a socket. */
  private noteSocket(url: string, why: StoppedWrite['why']): void {
    const { hostname } = new URL(url);
    const users = this.browser?.tabs.open.filter(({ network }) => network.hosts.has(hostname));
    const source = sourceAmong(users ?? []);
    this.noteStopped({ ...source, method: 'WebSocket', url, madeAt: Date.now() }, why);
  }

  private take(ids: string[]): WaitingWrite[] {
    const [taken, rest] = partition(this.waiting, ({ id }) => ids.includes(id));
    this.waiting = rest;
    if (!rest.length) {
      clearInterval(this.reviewTimer);
      this.reviewTimer = undefined;
    }
    if (taken.length) this.browser?.onChange();
    return taken;
  }

  /** Resolves to the writes that were sent. The page may have aborted some in the meantime. */
  async send(ids: string[]): Promise<WaitingWrite[]> {
    const sent: WaitingWrite[] = [];
    for (const write of this.take(ids))
      await this.pass(write.requestId).then(
        () => sent.push(write),
        () => undefined,
      );
    return sent;
  }

  /** Fails held writes. With `why`, they are reported in the agent's next result. */
  async fail(ids: string[], why?: StoppedWrite['why']): Promise<void> {
    await Promise.allSettled(this.take(ids).map((write) => this.refuse(write, why)));
  }

  /** Fails the held writes that have timed out, or that their page has abandoned. */
  async review(): Promise<void> {
    for (const write of this.waiting) {
      if (Date.now() - write.madeAt > deadlineMs('APPROVAL'))
        await this.fail([write.id], 'no answer');
      else if (await this.isAbandoned(write)) await this.fail([write.id], 'abandoned');
    }
  }

  private async isAbandoned({ requestId, tab, document }: WaitingWrite): Promise<boolean> {
    // Beacons and service workers' requests outlive their page, so check the page too.
    const hasNavigated = document !== undefined && tab?.watch.latest?.document !== document;
    if (hasNavigated || tab?.closed) return true;
    // The browser sends no event for a dropped request, but a query about one fails.
    const answer = await this.session
      ?.send('Fetch.getResponseBody', { requestId })
      .catch(messageOf);
    return /Invalid InterceptionId/.test(String(answer));
  }

  /** Removes and returns the stopped writes that match. */
  takeStopped(isWanted: (write: StoppedWrite) => boolean): StoppedWrite[] {
    const [taken, rest] = partition(this.stopped, isWanted);
    this.stopped = rest;
    return taken;
  }
}
