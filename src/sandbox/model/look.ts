import type { Mask } from '../../contract/mask';
import type { Announcement, Baseline, Reading } from './protocol';
import { flatten, type Node } from './tree';

const OUTSIDE_TEXTS = [
  'name',
  'text',
  'value',
  'url',
  'address',
  'placeholder',
  'hint',
  'column',
] as const;

export interface Heard extends Announcement {
  document: string;
}

function masked(nodes: Node[], mask: Mask): Node[] {
  const allText = nodes
    .flatMap((node) => OUTSIDE_TEXTS.flatMap((field) => node[field] ?? []))
    .join('\n');
  if (mask(allText) === allText) return nodes;
  const twins = new Map<Node | undefined, Node>();
  return nodes.map((node) => {
    const twin: Node = { ...node, parent: twins.get(node.parent), children: [] };
    for (const field of OUTSIDE_TEXTS) twin[field] &&= mask(twin[field]);
    twin.parent?.children.push(twin);
    twins.set(node, twin);
    return twin;
  });
}

/** One look at a page and its frames, twice: as it is for matching, and masked for all that is shown. */
export class Look {
  readonly realNodes: Node[];
  private maskedNodes?: Node[];

  /** The first reading is the main frame's. */
  constructor(
    roots: Node[],
    readonly readings: Omit<Reading, 'nodes'>[],
    private readonly mask: Mask,
  ) {
    this.realNodes = flatten(roots);
  }

  /** In the same order as `realNodes`. Their texts can be cut without showing a part of a secret. */
  get shownNodes(): Node[] {
    return (this.maskedNodes ??= masked(this.realNodes, this.mask));
  }

  shownFor(realNodes: Node[]): Node[] {
    if (this.shownNodes === this.realNodes) return realNodes;
    const wanted = new Set(realNodes);
    return this.shownNodes.filter((_, index) => wanted.has(this.realNodes[index]));
  }

  get document(): string {
    return this.readings[0].document;
  }

  /** Some of a large page was not read. */
  get isPartial(): boolean {
    return this.readings.some(({ isPartial }) => isPartial);
  }

  get announcements(): Heard[] {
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
