import pLimit from 'p-limit';
import { linkIdOf, type ViewLink } from '../../shared/protocol/live-view';
import { SideChannel } from '../side-channel';
import { WatchedBrowser, type Audit, type Turns } from './watched-browser';

const MAX_LINKS = 2_000;
/** A sandbox says when its link ends, but not later than this. */
const MAX_LIFETIME_MS = 24 * 60 * 60_000;

/** The links that this process serves. They are kept in its memory alone. */
export class LiveViews {
  private readonly byId = new Map<string, WatchedBrowser>();
  private readonly turns = new Map<unknown, Turns>();

  add(link: ViewLink, channel: SideChannel, audit: Audit): void {
    this.dropEnded();
    const id = linkIdOf(link.token);
    if (this.byId.has(id)) return;
    const sandbox = channel.sandbox.id ?? '';
    const turns = this.turns.get(sandbox) ?? { frames: pLimit(1), input: pLimit(1) };
    this.turns.set(sandbox, turns);
    const expiresAt = Math.min(link.expiresAt, Date.now() + MAX_LIFETIME_MS);
    this.byId.set(id, new WatchedBrowser({ ...link, expiresAt }, channel, turns, audit));
  }

  /** It is looked up by its hash, so the time that this takes tells nothing about a token. */
  find(token: string): WatchedBrowser | undefined {
    const watched = this.byId.get(linkIdOf(token));
    return watched && watched.link.expiresAt > Date.now() ? watched : undefined;
  }

  remove(token: string): void {
    this.byId.delete(linkIdOf(token));
  }

  private dropEnded(): void {
    for (const [id, { link }] of this.byId) {
      if (link.expiresAt <= Date.now() || this.byId.size >= MAX_LINKS) this.byId.delete(id);
    }
    if (!this.byId.size) this.turns.clear();
  }
}
