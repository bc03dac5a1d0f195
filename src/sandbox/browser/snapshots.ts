import type { Mask } from '../../contract/mask';
import { parseSnapshot, type Node } from '../snapshot/tree';
import { SNAPSHOT_SYNTAX } from '../stock/wording';
import type { PageWatch } from './page-watch';

/** Above this, a snapshot takes long enough to be worth reusing while the page has not changed. */
const LARGE_SNAPSHOT_CHARS = 100_000;
const MAX_VIEWERS = 4;

/** One snapshot, twice: as it is for matching, and masked for all that is made of it to be shown. */
export class Snapshot {
  private parsed?: Node[];
  private masked?: Node[];

  constructor(
    readonly text: string,
    readonly version: { document?: number; revision?: number },
    private readonly mask: Mask,
  ) {}

  get realNodes(): Node[] {
    return (this.parsed ??= parseSnapshot(this.text));
  }

  /** In the same order as `realNodes`. Their lines can be cut without showing a part of a secret. */
  get shownNodes(): Node[] {
    if (this.masked) return this.masked;
    const lines = this.text.split('\n').map((line) => this.mask(line, { spare: SNAPSHOT_SYNTAX }));
    const maskedText = lines.join('\n');
    this.masked = maskedText === this.text ? this.realNodes : parseSnapshot(maskedText);
    return this.masked;
  }

  shownFor(realNodes: Node[]): Node[] {
    const wanted = new Set(realNodes);
    return this.shownNodes.filter((_, index) => wanted.has(this.realNodes[index]));
  }
}

/** What one agent has been shown of a page. */
export interface View {
  /** By any command. */
  seen?: Snapshot;
  /** As a whole, by `snapshot` or after a navigation. */
  listed?: Snapshot;
  editors?: string;
}

/** The snapshots of one page. */
export class Snapshots {
  private latest?: Snapshot;
  private readonly views = new Map<string, View>();

  constructor(
    private readonly watch: PageWatch,
    private readonly mask: Mask,
  ) {}

  viewOf(agent: string): View {
    const view = this.views.get(agent) ?? {};
    // The map keeps its order of use, so the first key is the longest unused.
    this.views.delete(agent);
    this.views.set(agent, view);
    const [longestUnused] = this.views.keys();
    if (this.views.size > MAX_VIEWERS) this.views.delete(longestUnused);
    return view;
  }

  markListed(agent: string, snapshot: Snapshot): void {
    Object.assign(this.viewOf(agent), { seen: snapshot, listed: snapshot });
  }

  /** For a snapshot that was just taken of a part of the page, or with boxes. */
  wrap(text: string): Snapshot {
    return new Snapshot(text, { ...this.watch.latest }, this.mask);
  }

  /** For a snapshot that was just taken of the whole page. */
  remember(text: string): Snapshot {
    this.latest = this.wrap(text);
    return this.latest;
  }

  async takeFresh(): Promise<Snapshot> {
    return this.remember(await this.watch.page.ariaSnapshot({ mode: 'ai' }));
  }

  async current(): Promise<Snapshot> {
    const { latest, watch } = this;
    const isWorthReusing = latest && latest.text.length > LARGE_SNAPSHOT_CHARS;
    if (!isWorthReusing || watch.page.frames().length > 1) return this.takeFresh();
    const [{ document, revision }] = await watch.ask('ping');
    const isUnchanged =
      latest.version.document === document && latest.version.revision === revision;
    return isUnchanged ? latest : this.takeFresh();
  }
}
