/** Records the writes that a tab's actions send, and the fields that were set before them. */
import { LRUCache } from 'lru-cache';
import type { Frame, Page, Request } from 'playwright-core';
import { digest } from '../../../shared/secrets/digest';
import { isUrl } from '../../../shared/text/url';
import { withoutQuery } from '../../command/urls';
import { MULTIPART, type OutgoingRequest } from '../../command/request-body';
import { isWrite } from '../../command/write-policy';
import { ChangedFields, type FieldChange, type SetField } from './changed-fields';

/** Excludes beacons, pings and the browser's own reports. */
export const RECORDED_TYPES = new Set(['document', 'fetch', 'xhr']);
const MAX_WRITES = 500;
const MAX_FIELDS = 200;
const MAX_IDLE_PATTERNS = 100;
const PATTERN_BODY_BYTES = 2_000;
/** A request that the page has made this many times between actions is a poll or a heartbeat. */
const POLL_COUNT = 2;

export type WriteResult =
  | { state: 'answered'; status: number; redirectsTo?: string }
  | { state: 'failed'; cause: string }
  /** The page aborted the request, or navigated away. The server may still have acted on it. */
  | { state: 'cancelled' }
  | { state: 'unanswered' };

/** May contain unmasked secrets. */
export interface RecordedWrite extends OutgoingRequest {
  /** Absent for a form that is submitted to a new tab. */
  frame?: Frame;
  startedAt: number;
  result: WriteResult;
  /** Resolves when `result` is final. */
  ended: Promise<void>;
}

export function hasFailed({ result }: Pick<RecordedWrite, 'result'>): boolean {
  return result.state === 'failed' || (result.state === 'answered' && result.status >= 400);
}

/** One URL may serve both reads and writes, so the bodies are compared too. */
export function mayBeSameRequest(one: OutgoingRequest, other: OutgoingRequest): boolean {
  // Playwright omits the content of a blob, which the write guard may see.
  const [body, otherBody] = [one, other].map(({ headers, body }) =>
    body?.length && !MULTIPART.test(headers['content-type'] ?? '') ? body : undefined,
  );
  const bodiesDiffer = body && otherBody && !body.equals(otherBody);
  return one.method === other.method && one.url === other.url && !bodiesDiffer;
}

/** Undefined for a new tab's first request, and for a service worker's. */
export function frameOfRequest(request: Request): Frame | undefined {
  try {
    return request.frame();
  } catch {
    return undefined;
  }
}

function outgoingOf(request: Request): OutgoingRequest {
  return {
    method: request.method(),
    url: request.url(),
    headers: request.headers(),
    body: request.postDataBuffer() ?? undefined,
  };
}

/** The same for requests that differ only in numbers, such as counters and timestamps. */
function patternOf({ method, url, body }: OutgoingRequest): string {
  const start = body?.toString('utf8', 0, PATTERN_BODY_BYTES) ?? '';
  return digest(`${method} ${url} ${start}`.replace(/\d+/g, '0'));
}

/** Undefined if the request never left the browser, as when a guard blocked it. */
export async function resultOf(request: Request): Promise<WriteResult | undefined> {
  const response = await request.response().catch(() => null);
  if (response) {
    const status = response.status();
    const { location } = response.headers();
    const isRedirect = status >= 300 && status < 400 && isUrl(location ?? 'http://', request.url());
    const redirectsTo = isRedirect ? new URL(location, request.url()).href : undefined;
    return { state: 'answered', status, redirectsTo };
  }
  const cause = request.failure()?.errorText ?? 'net::ERR_ABORTED';
  if (cause.includes('ERR_BLOCKED_BY_CLIENT')) return undefined;
  if (!cause.includes('ERR_ABORTED')) return { state: 'failed', cause };
  // Our guards block a form submission by aborting its navigation.
  return request.isNavigationRequest() ? undefined : { state: 'cancelled' };
}

export class SentWrites {
  readonly changes = new ChangedFields();
  private isRecording = false;
  private fieldsByKey = new Map<string, SetField>();
  private fieldsUrl?: string;
  private readonly writes = new Map<Request, RecordedWrite>();
  private readonly idleCounts = new LRUCache<string, number>({ max: MAX_IDLE_PATTERNS });
  private readonly navigatingFrames = new Set<Frame>();
  /** Frames that have loaded a new document. Their requests are not attributed to the action. */
  private readonly newDocuments = new Set<Frame>();

  constructor(private readonly page: Page) {
    page.on('request', (request) => this.noteRequest(request));
    page.on('framenavigated', (frame) => {
      if (this.navigatingFrames.has(frame)) this.newDocuments.add(frame);
    });
  }

  /** The current action's writes so far. */
  get recorded(): RecordedWrite[] {
    return [...this.writes.values()];
  }

  /** The fields that have been set on this page since they were last saved. */
  get fields(): SetField[] {
    return [...this.fieldsByKey.values()];
  }

  /** The changed fields, except those whose document has been replaced. */
  get changesOnPage(): FieldChange[] {
    return this.changes.all.filter(({ frame }) => !this.newDocuments.has(frame));
  }

  begin(): void {
    const url = withoutQuery(this.page.url());
    if (url !== this.fieldsUrl) this.fieldsByKey.clear();
    this.forgetFields(this.fields.filter(({ frame }) => this.newDocuments.has(frame)));
    this.changes.forget((frame) => url !== this.fieldsUrl || this.newDocuments.has(frame));
    this.fieldsUrl = url;
    this.navigatingFrames.clear();
    this.newDocuments.clear();
    this.isRecording = true;
  }

  stop(): void {
    this.isRecording = false;
  }

  /**
   * Records approved writes that the page made between actions, such as retries. `inFlight` is the
   * page's open requests. Returns the writes that match no request of the page, such as a worker's.
   */
  include<Write extends OutgoingRequest>(approved: Write[], inFlight: Request[]): Write[] {
    const candidates = new Set([...this.writes.keys(), ...inFlight]);
    return approved.filter((write) => {
      const request = [...candidates].find(
        (each) =>
          RECORDED_TYPES.has(each.resourceType()) && mayBeSameRequest(write, outgoingOf(each)),
      );
      if (!request) return true;
      candidates.delete(request);
      if (!this.writes.has(request)) this.record(request, outgoingOf(request), patternOf(write));
      return false;
    });
  }

  /** Removes and returns the recorded writes. Held ones stay for a later action. */
  take(isHeld: (write: RecordedWrite) => boolean): RecordedWrite[] {
    const taken = [...this.writes].filter(([, write]) => !isHeld(write));
    for (const [request] of taken) this.writes.delete(request);
    return taken.map(([, write]) => write);
  }

  /** Resolves when each recorded write that is not held has its result. */
  async whenEnded(isHeld: (write: RecordedWrite) => boolean): Promise<void> {
    const leaving = [...this.writes.values()].filter((write) => !isHeld(write));
    await Promise.all(leaving.map(({ ended }) => ended));
  }

  noteField(field: SetField): void {
    if (!field.isInner) this.changes.note(field);
    const before = this.fieldsByKey.get(field.key)?.before ?? field.before;
    this.fieldsByKey.set(field.key, { ...field, before });
    if (this.fieldsByKey.size > MAX_FIELDS) this.forgetFields(this.fields.slice(0, 1));
  }

  forgetFields(fields: SetField[]): void {
    for (const { key } of fields) this.fieldsByKey.delete(key);
  }

  noteRequest(request: Request): void {
    if (!RECORDED_TYPES.has(request.resourceType())) return;
    const frame = frameOfRequest(request);
    const isNavigation = request.isNavigationRequest();
    if (frame && isNavigation) this.navigatingFrames.add(frame);
    const outgoing = outgoingOf(request);
    if (!isWrite(outgoing)) return;

    // A 307 redirect resends the same write to another URL.
    const earlier = request.redirectedFrom();
    if (earlier) this.writes.delete(earlier);
    const pattern = patternOf(outgoing);
    const idleCount = this.idleCounts.get(pattern) ?? 0;
    if (!this.isRecording) return void this.idleCounts.set(pattern, idleCount + 1);
    const isBackground = idleCount >= POLL_COUNT || (frame && this.newDocuments.has(frame));
    if (isNavigation || !isBackground) this.record(request, outgoing, pattern);
  }

  private record(request: Request, outgoing: OutgoingRequest, pattern: string): void {
    if (this.writes.size >= MAX_WRITES) return;
    const write: RecordedWrite = {
      ...outgoing,
      frame: frameOfRequest(request),
      startedAt: Date.now(),
      result: { state: 'unanswered' },
      ended: resultOf(request).then((result) => {
        if (result) write.result = result;
        else this.writes.delete(request);
        // Retries of a failed write must not be mistaken for polling.
        if (hasFailed(write)) this.idleCounts.set(pattern, -Infinity);
      }),
    };
    this.writes.set(request, write);
  }
}
