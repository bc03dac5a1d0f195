import type { Mask } from '../../shared/secrets/mask';
import type { Announcement, Baseline, Reading } from '../in-page/protocol/reading';
import { withFields } from './fields';
import { maskedNodes } from './masking';
import { flatten, type PageNode } from './tree';

export interface PageAnnouncement extends Announcement {
  document: string;
}

/**
 * A page and its frames at one moment. `realNodes` are for matching, and `shownNodes`, with secrets
 * masked, are for output.
 */
export class Look {
  readonly realNodes: PageNode[];
  private maskedNodes?: PageNode[];

  /** The first reading is the main frame's. */
  constructor(
    private readonly roots: PageNode[],
    readonly readings: Omit<Reading, 'nodes'>[],
    private readonly mask: Mask,
    showsFields = true,
  ) {
    this.realNodes = flatten(showsFields ? withFields(roots) : roots);
  }

  /** The same look with each field left as its separate elements, as stock lists them. */
  get inParts(): Look {
    return new Look(this.roots, this.readings, this.mask, false);
  }

  /**
   * Masked, in the same order as `realNodes`. Truncating their texts cannot reveal part of a
   * secret.
   */
  get shownNodes(): PageNode[] {
    return (this.maskedNodes ??= maskedNodes(this.realNodes, this.mask));
  }

  shownFor(realNodes: PageNode[]): PageNode[] {
    if (this.shownNodes === this.realNodes) return realNodes;
    const wanted = new Set(realNodes);
    return this.shownNodes.filter((_, index) => wanted.has(this.realNodes[index]));
  }

  get document(): string {
    return this.readings[0].document;
  }

  get path(): string {
    return this.readings[0].path;
  }

  /** Some of a large page was not read. */
  get isPartial(): boolean {
    return this.readings.some(({ isPartial }) => isPartial);
  }

  /** More has changed on a large page than was read. */
  get hasUnreadChanges(): boolean {
    return this.readings.some(({ hasUnreadChanges }) => hasUnreadChanges);
  }

  get announcements(): PageAnnouncement[] {
    return this.readings.flatMap(({ document, announcements }) =>
      announcements.map((each) => ({ ...each, document })),
    );
  }

  get unreadMatches(): number {
    return this.readings.reduce((sum, { unreadMatches }) => sum + unreadMatches, 0);
  }

  get removedTexts(): string[] {
    return this.readings.flatMap(({ removedTexts }) => removedTexts.map((text) => this.mask(text)));
  }

  /** What a later look needs in order to tell what has changed since this one. */
  get baselines(): Record<string, Baseline> {
    const baselines = Object.fromEntries(
      this.readings.map(({ document, revision }) => [document, { revision, ids: [] as number[] }]),
    );
    for (const { document, id } of this.realNodes) if (id) baselines[document].ids.push(id);
    return baselines;
  }
}
