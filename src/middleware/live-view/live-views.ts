import pLimit from 'p-limit';
import { linkIdOf, type ViewLink, type ViewState } from '../../shared/protocol/live-view';
import { SideChannel } from '../side-channel';
import type { ViewerRequest } from './read-request';
import { type Audit, type Turns, WatchedBrowser } from './watched-browser';

const MAX_LINKS = 2_000;
/** A sandbox says when its link ends, but not later than this. */
const MAX_LIFETIME_MS = 24 * 60 * 60_000;

export type ViewerAnswer = (ViewState & { expiresInMs: number }) | 404 | 429;

/** The links that this process serves. They are kept in its memory alone. */
export class LiveViews {
  /** Set by a host with several replicas, which must know where each link lives. */
  announce?: (id: string, lifetimeMs: number) => Promise<unknown>;
  private readonly byId = new Map<string, WatchedBrowser>();
  private readonly turns = new Map<unknown, Turns>();

  async add(link: ViewLink, channel: SideChannel, audit: Audit): Promise<void> {
    this.dropEnded();
    const id = linkIdOf(link.token);
    if (this.byId.has(id)) return;
    const sandbox = channel.sandbox.id ?? '';
    const turns = this.turns.get(sandbox) ?? { frames: pLimit(1), input: pLimit(1) };
    this.turns.set(sandbox, turns);
    const expiresAt = Math.min(link.expiresAt, Date.now() + MAX_LIFETIME_MS);
    this.byId.set(id, new WatchedBrowser({ ...link, expiresAt }, channel, turns, audit));
    await this.announce?.(id, expiresAt - Date.now());
  }

  async answer(request: ViewerRequest): Promise<ViewerAnswer> {
    // It is looked up by its hash, so the time that this takes tells nothing about a token.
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

  private dropEnded(): void {
    for (const [id, { link }] of this.byId) {
      if (link.expiresAt <= Date.now() || this.byId.size >= MAX_LINKS) this.byId.delete(id);
    }
    if (!this.byId.size) this.turns.clear();
  }
}
