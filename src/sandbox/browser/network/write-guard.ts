/** Enforces `confirmWrites` and `blockedWrites`. It sees each request inside the browser, whichever page, frame or worker makes it. */
import { randomUUID } from 'node:crypto';
import { mapKeys, partition } from 'es-toolkit';
import type { BrowserContext, CDPSession } from 'playwright-core';
import { type Policy, ruleText, type WriteList } from '../../../shared/protocol/settings';
import { Failure, messageOf } from '../../../shared/text/errors';
import { text } from '../../../shared/text/text';
import { type Destination, destinationOf } from '../../command/origin-policy';
import { isCovered, isWrite, type Outgoing } from '../../command/write-policy';
import { deadlineMs } from '../../system/deadlines';

const MAX_WAITING = 50;
const MAX_UNTOLD = 20;

interface PausedRequest {
  requestId: string;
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
export interface WaitingWrite extends Outgoing {
  id: string;
  /** What the browser shows of its body. */
  shownBody: Buffer;
  isNavigation: boolean;
  /** The command that was running. */
  action?: string;
  requestId: string;
}

export interface StoppedWrite {
  method: string;
  url: string;
  why: 'blockedWrites' | 'cannot be judged' | 'too many waiting' | 'no answer';
  at: number;
}

interface Surroundings {
  isPersonInControl(): boolean;
  currentAction(): string | undefined;
  /** Some writes have begun or ceased to wait. */
  onChange(): void;
}

export class WriteGuard {
  waiting: WaitingWrite[] = [];
  private stopped: StoppedWrite[] = [];
  /** The sockets whose whole addresses have been judged, and that are about to connect. */
  private readonly admittedSockets: string[] = [];
  private session?: CDPSession;
  private around?: Surroundings;

  constructor(private readonly lists: NonNullable<Policy['writes']>) {}

  async watch(context: BrowserContext, around: Surroundings): Promise<void> {
    this.around = around;
    this.session = await context.browser()?.newBrowserCDPSession();
    if (!this.session)
      throw new Failure(
        'POLICY_UNENFORCEABLE',
        text`This browser does not let its requests be checked.`,
      );
    // A request that is not answered stays in the browser, so a fault here lets nothing out.
    this.session.on(
      'Fetch.requestPaused',
      (paused) => void this.judge(paused).catch(() => undefined),
    );
    await this.session.send('Fetch.enable', { patterns: [{ urlPattern: '*' }] });
    await this.watchSocketPaths(context);
  }

  private async judge({ requestId, request, resourceType }: PausedRequest): Promise<void> {
    const { method, url, hasPostData, postDataEntries: parts = [] } = request;
    const destination = destinationOf(url);
    const covers = (lists: WriteList[]): boolean =>
      destination !== undefined && isCovered(lists, destination, new URL(url));
    const isBlocked = covers(this.lists.blocked);
    const needsYes = covers(this.lists.confirmed) && !this.around?.isPersonInControl();
    if (!isBlocked && !needsYes) return this.pass(requestId);

    const shownBody = Buffer.concat(parts.map(({ bytes = '' }) => Buffer.from(bytes, 'base64')));
    const isWhole =
      parts.every(({ bytes }) => bytes !== undefined) && (parts.length > 0 || !hasPostData);
    const headers = mapKeys(request.headers, (_, name) => name.toLowerCase());
    const outgoing = { method, url, headers, body: isWhole ? shownBody : undefined };
    if (!isWrite(outgoing)) return this.pass(requestId);

    const action = this.around?.currentAction();
    const write = {
      ...outgoing,
      id: randomUUID(),
      requestId,
      shownBody,
      action,
      isNavigation: resourceType === 'Document',
    };
    if (isBlocked) return this.refuse(write, 'blockedWrites');
    if (this.waiting.length >= MAX_WAITING) return this.refuse(write, 'too many waiting');
    this.waiting.push(write);
    this.around?.onChange();
    setTimeout(() => {
      if (this.take([write.id]).length) this.refuse(write, 'no answer').catch(() => undefined);
    }, deadlineMs('APPROVAL'));
  }

  private async pass(requestId: string): Promise<void> {
    await this.session?.send('Fetch.continueRequest', { requestId });
  }

  private async refuse(
    { requestId, isNavigation, method, url }: WaitingWrite,
    why?: StoppedWrite['why'],
  ): Promise<void> {
    if (why) this.noteStopped({ method, url, why });
    // An aborted navigation leaves the page as it is.
    await this.session?.send('Fetch.failRequest', {
      requestId,
      errorReason: isNavigation ? 'Aborted' : 'BlockedByClient',
    });
  }

  private noteStopped(write: Omit<StoppedWrite, 'at'>): void {
    this.stopped = [...this.stopped.slice(-MAX_UNTOLD), { ...write, at: Date.now() }];
  }

  private take(ids: string[]): WaitingWrite[] {
    const [taken, rest] = partition(this.waiting, ({ id }) => ids.includes(id));
    this.waiting = rest;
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

  async fail(ids: string[]): Promise<void> {
    await Promise.allSettled(this.take(ids).map((write) => this.refuse(write)));
  }

  /** The browser says that it has dropped a request only when it is asked about it. */
  async forgetAbandoned(): Promise<void> {
    for (const { id, requestId } of this.waiting) {
      const answer = await this.session
        ?.send('Fetch.getResponseBody', { requestId })
        .catch(messageOf);
      if (/Invalid InterceptionId/.test(String(answer))) this.take([id]);
    }
  }

  /** Hands over, once, those that `isWanted` picks. */
  takeStopped(isWanted: (write: StoppedWrite) => boolean): StoppedWrite[] {
    const [taken, rest] = partition(this.stopped, isWanted);
    this.stopped = rest;
    return taken;
  }

  private get allLists(): WriteList[] {
    return [
      ...this.lists.blocked,
      ...(this.around?.isPersonInControl() ? [] : this.lists.confirmed),
    ];
  }

  /** Our proxy sees only a socket's host. Where a path decides, the page's own call is judged first. */
  private async watchSocketPaths(context: BrowserContext): Promise<void> {
    const rules = [...this.lists.blocked, ...this.lists.confirmed].flatMap(
      ({ sites, exceptions }) => [...sites, ...exceptions],
    );
    if (!rules.some(({ path }) => path)) return;
    const isOnListedHost = (url: URL): boolean =>
      isCovered(this.allLists, destinationOf(url.href) as Destination);
    await context.routeWebSocket(isOnListedHost, (socket) => {
      const url = socket.url();
      const destination = destinationOf(url) as Destination;
      if (isCovered(this.allLists, destination, new URL(url))) {
        this.noteStopped({ method: 'WebSocket', url, why: 'cannot be judged' });
        return socket.close({ code: 1008 });
      }
      this.admittedSockets.push(ruleText(destination));
      socket.connectToServer();
    });
  }

  /** For the proxy, through which every WebSocket goes. */
  admitsSocket(destination: Destination): boolean {
    if (!isCovered(this.allLists, destination)) return true;
    const place = this.admittedSockets.indexOf(ruleText(destination));
    if (place >= 0) this.admittedSockets.splice(place, 1);
    else
      this.noteStopped({
        method: 'WebSocket',
        url: `ws://${ruleText(destination)}`,
        why: 'cannot be judged',
      });
    return place >= 0;
  }
}
