import { isEqual } from 'es-toolkit';
import { sizeUpTo } from '../perception/flat-tree';
import { wordsIn } from '../perception/text';
import { withoutGlyphs } from '../perception/text-flow';
import { isDrawn } from '../perception/visibility';
import { duringBuild } from '../playwright/shadowing';
import type { TreeBuilder } from '../playwright/tree-builder';
import type {
  Baseline,
  CodeName,
  ElementFacts,
  ElementId,
  Reading,
  ReadRequest,
  Scope,
} from '../protocol/reading';
import { fold } from '../protocol/words';
import { Announcements } from './announcements';
import { markFields } from './fields/lines';
import { fingerprintOf } from './fingerprint';
import { alwaysRead, errorsAndTotals, firstOf, readInSummary } from './key-parts';
import { Mutations } from './mutations';
import { chooseParts, isLarge, isSmallPart, type Parts, tooDeep, withOnly } from './parts';
import { Popups } from './popups';
import type { Refs } from './refs';
import { Search } from './search';
import { Walk } from './walk';
import { WatcherNotes } from './watcher-notes';
import { type Listing, WholeReading } from './whole-reading';

const MAX_NAME_CHARS = 1_000;
/** The path of a `data:` URL is the entire page. */
const MAX_PATH_CHARS = 1_000;

/** Reads one document. */
export class DocumentInspector {
  readonly document = Math.random().toString(36).slice(2);
  readonly announcements: Announcements;
  readonly mutations: Mutations;
  readonly watcherNotes: WatcherNotes;
  private readonly popups: Popups;
  private wholeReading?: WholeReading;
  /** Set when the latest reading searched a large page by role and name, and found one element. */
  private onlyMatch?: { id: number; role?: string; name?: string };

  constructor(
    readonly builder: TreeBuilder,
    readonly refs: Refs,
  ) {
    this.announcements = new Announcements(refs);
    this.mutations = new Mutations((element, isAdded) =>
      this.announcements.noteChange(element, isAdded),
    );
    this.watcherNotes = new WatcherNotes((root) => this.mutations.watch(root));
    this.popups = new Popups(this.mutations);
  }

  read({ scope, boxes, baselines }: ReadRequest): Reading {
    this.onlyMatch = undefined;
    this.watcherNotes.collect();
    this.mutations.catchUp();
    const root =
      scope.kind === 'element'
        ? this.refs.elementWithId(scope.id)
        : (document.body ?? document.documentElement);
    const baseline = baselines?.[this.document];
    const isWhole = !root || scope.kind === 'whole' || scope.kind === 'element' || !isLarge(root);
    const { parts, unreadMatches } = isWhole
      ? { parts: new Map(), unreadMatches: 0 }
      : duringBuild(() => this.partsFor(root, scope, baseline));
    const isPart = parts.size > 0 || scope.kind === 'element';
    const fingerprint = isPart ? undefined : fingerprintOf(this.document, this.mutations);
    const since = baseline?.revision;
    const mayUpdate = scope.kind === 'changes' && !boxes && since !== undefined;
    const updated =
      root && mayUpdate ? this.updateAfterTyping(root, fingerprint, since) : undefined;
    const listing = updated ?? (root && this.list(root, parts, { boxes, since }));
    this.wholeReading =
      listing && fingerprint && !boxes
        ? new WholeReading(fingerprint, listing, this.mutations.roots)
        : undefined;
    return {
      document: this.document,
      path: location.origin + location.pathname.slice(0, MAX_PATH_CHARS),
      fingerprint,
      revision: this.mutations.revision,
      nodes: listing?.nodes ?? [],
      isPartial: parts.size > 0,
      hasUnreadChanges:
        parts.size > 0 && baseline && this.mutations.isLargeChangeSince(baseline.revision),
      announcements: this.announcements.list(),
      unreadMatches,
      ...this.removalsSince(parts.size ? baseline : undefined),
    };
  }

  /** Runs `work` on the element. Returns undefined if the element is no longer on the page. */
  use<Result>(given: ElementId, work: (element: Element) => Result): Result | undefined {
    const element =
      given.document === this.document ? this.refs.elementWithId(given.id) : undefined;
    return element?.isConnected ? work(element) : undefined;
  }

  identify(element: Element): ElementFacts {
    const { builder, refs } = this;
    return duringBuild(() => {
      const isShort = !element.matches('textarea') && sizeUpTo(element, 50) <= 50;
      const name = builder.nameOf(element) || (isShort ? wordsIn(element) : '');
      return {
        document: this.document,
        id: refs.idOf(element),
        ref: refs.refOf(element),
        role: element.matches('canvas, iframe') ? element.localName : builder.roleOf(element),
        name: fold(withoutGlyphs(name)).slice(0, MAX_NAME_CHARS),
      };
    });
  }

  codeNameOf(ref: string): CodeName | undefined {
    const element = this.refs.elementOf(ref);
    if (!element?.isConnected) return undefined;
    return duringBuild(() => {
      const unique = isLarge(document.documentElement) ? this.uniqueName(element) : undefined;
      return unique ?? { selector: this.builder.selectorOf(element) };
    });
  }

  private uniqueName(element: Element): CodeName | undefined {
    const [role, name] = [this.builder.roleOf(element), this.builder.nameOf(element)];
    if (isEqual(this.onlyMatch, { id: this.refs.idOf(element), role, name })) return { role, name };
    const namesakes =
      name && name.length < 80
        ? this.search().candidates({ text: '', role, name, partial: false })
        : [];
    return namesakes.length === 1 && namesakes[0] === element ? { role, name } : undefined;
  }

  search(): Search {
    return new Search(this.builder, this.mutations.roots);
  }

  private partsFor(
    root: Element,
    scope: Scope,
    baseline: Baseline | undefined,
  ): { parts: Parts; unreadMatches: number } {
    if (scope.kind === 'query') {
      const search = this.search();
      const candidates = search.candidates(scope.query);
      const { role, name, partial } = scope.query;
      if (candidates.length === 1 && !partial)
        this.onlyMatch = { id: this.refs.idOf(candidates[0]), role, name };
      const elements = [
        ...candidates.slice(0, scope.limit),
        ...search.fieldsLabelled(scope.query),
        ...firstOf('iframe, dialog[open], [aria-modal=true]'),
      ];
      // If nothing matched, read the viewport so that other targets can be suggested.
      const parts = chooseParts(root, { elements, inView: !candidates.length, edges: false });
      return { parts, unreadMatches: Math.max(0, candidates.length - scope.limit) };
    }
    const edges = scope.kind === 'summary' || !baseline;
    const extra = edges ? readInSummary() : this.changedParts(root, baseline);
    const elements = [...alwaysRead(), ...extra].filter((element) => element !== root);
    return { parts: chooseParts(root, { elements, inView: true, edges }), unreadMatches: 0 };
  }

  private changedParts(root: Element, { revision }: Baseline): Element[] {
    const touched = this.mutations.touchedSince(revision);
    const isLargeChange = this.mutations.isLargeChangeSince(revision);
    return isLargeChange ? [...touched, ...errorsAndTotals(root)] : touched;
  }

  /** Returns undefined if the whole page must be read. */
  private updateAfterTyping(
    root: Element,
    fingerprint: string | undefined,
    since: number,
  ): Listing | undefined {
    const { wholeReading, mutations } = this;
    if (!wholeReading || wholeReading.fingerprint !== fingerprint) return undefined;
    if (mutations.editedAt <= since || isSmallPart(root)) return undefined;
    const touched = mutations.touchedSince(since);
    if (mutations.isLargeChangeSince(since) || !touched.every(isSmallPart)) return undefined;
    const elements = [...alwaysRead(), ...touched, ...wholeReading.changedControls()];
    const parts = chooseParts(root, { elements, inView: true, edges: false });
    if (!parts.size) return undefined;
    return wholeReading.updatedWith(this.list(root, parts, { since }), root, parts);
  }

  list(
    root: Element,
    parts: Parts,
    extras: { boxes?: boolean; since?: number },
    unreadable = new Set<Element>(),
  ): Listing {
    const { refs, watcherNotes, mutations } = this;
    const list = (): Listing => {
      const stockFacts = this.builder.build(root, [...parts.keys()]);
      const walk = new Walk({
        stockFacts,
        builder: this.builder,
        refs,
        watcherNotes,
        mutations,
        parts,
        unreadable,
        ...extras,
      });
      const nodes = walk.list(root);
      this.popups.mark(nodes, walk.sources, extras.since);
      markFields(nodes, walk.sources, this.builder, refs);
      return { nodes, sources: walk.sources };
    };
    try {
      return withOnly(parts, () => duringBuild(list));
    } catch (error) {
      const deepest = error instanceof RangeError && !unreadable.size ? tooDeep(root) : [];
      if (!deepest.length) throw error;
      const shallow: Parts = new Map(parts);
      for (const element of deepest) shallow.set(element, []);
      return this.list(root, shallow, extras, new Set(deepest));
    }
  }

  private removalsSince(baseline: Baseline | undefined): Pick<Reading, 'goneIds' | 'removedTexts'> {
    if (!baseline) return { goneIds: [], removedTexts: [] };
    const goneIds = baseline.ids.filter((id) => {
      const element = this.refs.elementWithId(id);
      return !element || !isDrawn(element);
    });
    const known = new Set(goneIds);
    const removed = this.mutations
      .removedSince(baseline.revision)
      .filter(({ element, text }) => text && !known.has(this.refs.idOf(element)));
    return { goneIds, removedTexts: removed.map(({ text }) => text) };
  }
}
