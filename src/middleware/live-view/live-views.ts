import pLimit from 'p-limit';
import { linkIdOf, type ViewLink, type ViewState } from '../../shared/protocol/live-view';
import { SideChannel } from '../side-channel';
import type { ViewerRequest } from './read-request';
import { type Audit, type RequestQueues, WatchedBrowser } from './watched-browser';

const MAX_LINKS = 2_000;
/** Caps the expiry time that a sandbox reports for a link. */
const MAX_LIFETIME_MS = 24 * 60 * 60_000;

export type ViewerAnswer = (ViewState & { expiresInMs: number }) | 404 | 429;

/** The links that this process serves. They are kept only in memory. */
export class LiveViews {
  /** Set by a host with several replicas, which must know which replica serves each link. */
  announce?: (id: string, lifetimeMs: number) => Promise<unknown>;
  private readonly byId = new Map<string, WatchedBrowser>();
  private readonly queues = new Map<unknown, RequestQueues>();

  async add(link: ViewLink, channel: SideChannel, audit: Audit): Promise<void> {
    this.dropExpired();
    const id = linkIdOf(link.token);
    if (this.byId.has(id)) return;
    const sandbox = channel.sandbox.id ?? '';
    const queues = this.queues.get(sandbox) ?? { frames: pLimit(1), input: pLimit(1) };
    this.queues.set(sandbox, queues);
    const expiresAt = Math.min(link.expiresAt, Date.now() + MAX_LIFETIME_MS);
    this.byId.set(id, new WatchedBrowser({ ...link, expiresAt }, channel, queues, audit));
    await this.announce?.(id, expiresAt - Date.now());
  }

  async answer(request: ViewerRequest): Promise<ViewerAnswer> {
    // Look up by hash, so that timing reveals nothing about a token.
    const id = linkIdOf(request.token);
    const watched = this.byId.get(id);
    if (!watched || watched.link.expiresAt <= Date.now()) return 404;
    const view = await watched.answer(request);
    if (!view) return 429;
    if (view.state !== 'ended')
      return { ...view, expiresInMs: watched.link.expiresAt - Date.now() };
    this.byId.delete(id);
    return 404;
  }

  private dropExpired(): void {
    for (const [id, { link }] of this.byId) {
      if (link.expiresAt <= Date.now() || this.byId.size >= MAX_LINKS) this.byId.delete(id);
    }
    if (!this.byId.size) this.queues.clear();
  }
}
