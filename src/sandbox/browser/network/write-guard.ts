/** Enforces `confirmWrites` and `blockedWrites`. It sees each request inside the browser, whichever page, frame or worker makes it. */
import { randomUUID } from 'node:crypto';
import { mapKeys, partition, sumBy } from 'es-toolkit';
import type { BrowserContext, CDPSession } from 'playwright-core';
import type { Policy, WriteList } from '../../../shared/protocol/settings';
import { Failure, messageOf } from '../../../shared/text/errors';
import { text } from '../../../shared/text/text';
import { destinationOf } from '../../command/origin-policy';
import { type BodyCalls, callsIn, type Outgoing } from '../../command/request-body';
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
const MAX_UNTOLD = 200;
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

/** A request that the browser has made, and not sent. */
export interface WaitingWrite extends Outgoing, WriteSource {
  id: string;
  /** What the browser shows of its body. */
  shownBody: Buffer;
  operation?: Operation;
  /** The changed fields whose form it saves, once a card has been made for it. */
  saves?: FieldChange[];
  /** It loads a page, by itself or through a service worker. */
  navigation?: 'direct' | 'forwarded';
  requestId: string;
  madeAt: number;
  /** The document that its tab showed when the agent was told of it. */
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

interface Surroundings {
  tabs: Tabs;
  isPersonInControl(): boolean;
  /** Some writes have begun or ceased to wait. */
  onChange(): void;
}

function sizeOf({ url, shownBody }: WaitingWrite): number {
  return url.length + shownBody.length;
}

export class WriteGuard {
  waiting: WaitingWrite[] = [];
  readonly sockets: SocketGuard;
  /** Each running job adds one. It resolves to true for a write that the user has approved in advance. */
  readonly approvers = new Set<(write: WaitingWrite) => Promise<boolean>>();
  private stopped: StoppedWrite[] = [];
  private session?: CDPSession;
  private around?: Surroundings;
  private sources?: WriteSources;
  private reviewTimer?: NodeJS.Timeout;

  constructor(private readonly lists: NonNullable<Policy['writes']>) {
    this.sockets = new SocketGuard({
      ...lists,
      isPersonInControl: () => this.around?.isPersonInControl() ?? false,
      onStopped: (url, why) => this.noteSocket(url, why),
    });
  }

  async watch(context: BrowserContext, around: Surroundings): Promise<void> {
    this.around = around;
    this.session = await context.browser()?.newBrowserCDPSession();
    if (!this.session)
      throw new Failure(
        'POLICY_UNENFORCEABLE',
        text`This browser does not let its requests be checked.`,
      );
    this.sources = new WriteSources(around.tabs, this.session);
    // A request that is not answered stays in the browser, so a fault here lets nothing out.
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
    const confirmed = this.around?.isPersonInControl() ? [] : this.lists.confirmed;
    const covers = (lists: WriteList[], calls: BodyCalls): boolean =>
      destination !== undefined && isCovered(lists, destination, new URL(url), calls);
    // Most requests pass whatever their bodies hold.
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
    this.around?.onChange();
  }

  private async pass(requestId: string): Promise<void> {
    await this.session?.send('Fetch.continueRequest', { requestId });
  }

  private async refuse(write: WaitingWrite, why?: StoppedWrite['why']): Promise<void> {
    const { requestId, navigation } = write;
    if (why) this.noteStopped(write, why);
    // A service worker would turn a failure into an error page. "No Content" leaves the page as it is.
    if (navigation === 'forwarded') {
      await this.session?.send('Fetch.fulfillRequest', { requestId, responseCode: 204, body: '' });
      return;
    }
    // So does an aborted navigation.
    const errorReason = navigation ? 'Aborted' : 'BlockedByClient';
    await this.session?.send('Fetch.failRequest', { requestId, errorReason });
  }

  /** Keeps no body. */
  private noteStopped(write: Omit<StoppedWrite, 'why'>, why: StoppedWrite['why']): void {
    const { method, url, operation, tab, agent, navigation, madeAt } = write;
    const stopped = { method, url, operation, tab, agent, navigation, madeAt, why };
    this.stopped = [...this.stopped.slice(-MAX_UNTOLD), stopped];
  }

  /** The browser does not say which frame opens a socket. */
  private noteSocket(url: string, why: StoppedWrite['why']): void {
    const { hostname } = new URL(url);
    const users = this.around?.tabs.open.filter(({ network }) => network.hosts.has(hostname));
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
    if (taken.length) this.around?.onChange();
    return taken;
  }

  /** Resolves to those that have left. The page may have given one up meanwhile. */
  async send(ids: string[]): Promise<WaitingWrite[]> {
    const sent: WaitingWrite[] = [];
    for (const write of this.take(ids))
      await this.pass(write.requestId).then(
        () => sent.push(write),
        () => undefined,
      );
    return sent;
  }

  /** With `why`, the agent's next result tells of them. */
  async fail(ids: string[], why?: StoppedWrite['why']): Promise<void> {
    await Promise.allSettled(this.take(ids).map((write) => this.refuse(write, why)));
  }

  /** Ends the writes that have waited too long, or whose page no longer wants them. */
  async review(): Promise<void> {
    for (const write of this.waiting) {
      if (Date.now() - write.madeAt > deadlineMs('APPROVAL'))
        await this.fail([write.id], 'no answer');
      else if (await this.isAbandoned(write)) await this.fail([write.id], 'abandoned');
    }
  }

  private async isAbandoned({ requestId, tab, document }: WaitingWrite): Promise<boolean> {
    // A beacon, or a request that a service worker sends, outlives its page.
    const isLeft = document !== undefined && tab?.watch.latest?.document !== document;
    if (isLeft || tab?.closed) return true;
    // The browser says that it has dropped a request only when it is asked about it.
    const answer = await this.session
      ?.send('Fetch.getResponseBody', { requestId })
      .catch(messageOf);
    return /Invalid InterceptionId/.test(String(answer));
  }

  /** Hands over, once, those that `isWanted` picks. */
  takeStopped(isWanted: (write: StoppedWrite) => boolean): StoppedWrite[] {
    const [taken, rest] = partition(this.stopped, isWanted);
    this.stopped = rest;
    return taken;
  }
}
