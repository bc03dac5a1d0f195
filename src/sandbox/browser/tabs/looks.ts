import { LRUCache } from 'lru-cache';
import type { Frame, Locator, Page } from 'playwright-core';
import type { Mask } from '../../../shared/secrets/mask';
import { AgentError } from '../../../shared/text/errors';
import { text } from '../../../shared/text/text';
import type { Outcome } from '../../command/outcome';
import type {
  ElementFacts,
  ElementId,
  Reading,
  ReadRequest,
  TextTarget,
} from '../../in-page/protocol/reading';
import { describePage, type View } from '../../snapshot/describe-page';
import { Familiar } from '../../snapshot/familiar';
import { type PageAnnouncement, Look } from '../../snapshot/look';
import { severalElementsError } from '../../snapshot/naming';
import { RepeatedErrors } from '../../snapshot/repeated-errors';
import { type PageNode, treeOf } from '../../snapshot/tree';
import { wasNavigatedAway } from '../../stock/runtime/errors';
import type { NameRef } from '../../stock/runtime/tools';
import { valueOr } from '../../system/waiting';
import { FrameInspector } from './frame-inspector';

/** A slow or frozen frame, such as an advertisement, must not block its page. */
const SUBFRAME_TIMEOUT_MS = 3_000;
const ELEMENT_TIMEOUT = { timeout: 5_000 };
const MAX_VIEWERS = 4;
const MAX_NAVIGATIONS = 3;

/** Reads one page and its frames as a `Look`. Each look reads afresh, so none is stale. */
export class Looks {
  readonly inspector: FrameInspector;
  /** The latest look. `latestOverview` is the latest one that covers the whole viewport. */
  latest?: Look;
  latestOverview?: Look;
  private frames = new Map<string, Frame>();
  private readonly views = new LRUCache<string, View>({ max: MAX_VIEWERS });

  constructor(
    private readonly page: Page,
    script: string,
    private readonly mask: Mask,
  ) {
    this.inspector = new FrameInspector(script);
    page.on('domcontentloaded', () => {
      for (const view of this.views.values()) view.pageLines = undefined;
      // Install early, to catch a toast that is gone before the first look.
      this.inspector.install(page.mainFrame()).catch(() => undefined);
    });
  }

  viewOf(agent: string): View {
    const view = this.views.get(agent) ?? {
      lastReported: new Map(),
      reportedInNotes: new Set(),
      familiar: new Familiar(),
      repeatedErrors: new RepeatedErrors(),
    };
    this.views.set(agent, view);
    return view;
  }

  /** Frees the looks of a closed tab, since the tab itself is kept for a while. */
  forget(): void {
    this.views.clear();
    this.latest = undefined;
    this.latestOverview = undefined;
  }

  markListed(agent: string, look: Look): void {
    Object.assign(this.viewOf(agent), { seen: look, listed: look, sawOnlyDialog: false });
  }

  async look(request: ReadRequest): Promise<Look> {
    for (let navigations = 0; ; navigations++) {
      try {
        return await this.lookFrom(this.page.mainFrame(), request);
      } catch (error) {
        if (!wasNavigatedAway(error) || navigations === MAX_NAVIGATIONS) throw error;
      }
    }
  }

  /** Reads what `describePage` needs. */
  lookForNews(agent: string, isNewPage: boolean): Promise<Look> {
    const { seen } = this.viewOf(agent);
    if (isNewPage || !seen) return this.look({ scope: { kind: 'summary' } });
    return this.look({ scope: { kind: 'changes' }, baselines: seen.baselines });
  }

  /**
   * Whether the page and its frames still have this look's fingerprints. False for a partial look.
   * `skippedDocument` is one whose fingerprint the caller checks itself.
   */
  async hasSameContent({ readings, realNodes }: Look, skippedDocument: string): Promise<boolean> {
    const hasUnreadFrame = realNodes.some(
      ({ role, unreadable }) => role === 'iframe' && unreadable,
    );
    if (hasUnreadFrame || readings.some(({ fingerprint }) => !fingerprint)) return false;
    const others = readings.filter(({ document }) => document !== skippedDocument);
    const asking = others.map((reading) =>
      valueOr('', SUBFRAME_TIMEOUT_MS, this.inspector.call(this.frameOf(reading), 'fingerprint')),
    );
    const now = await Promise.all(asking);
    return others.every(({ fingerprint }, index) => fingerprint === now[index]);
  }

  /** Describes the page as if it had just loaded, regardless of what this agent has seen. */
  async describeAfresh(agent: string): Promise<Outcome> {
    const look = await this.lookForNews(agent, true);
    return describePage(this.viewOf(agent), look, { isNewPage: true, quietWhenUnchanged: false });
  }

  /** The one element that a locator finds, and its frame. Undefined when there is none. */
  async identify(locator: Locator): Promise<(ElementFacts & { frame: Frame }) | undefined> {
    const [found, ...others] = await this.inspector.identify(locator);
    if (others.length) throw severalElementsError([found, ...others]);
    return found && { ...found, frame: await this.findFrame(found.document) };
  }

  async lookAt(locator: Locator, boxes?: boolean): Promise<Look> {
    const found = await this.identify(locator);
    if (!found) throw new AgentError(text`That element is gone. Run: playwright-cli snapshot`);
    return this.lookFrom(found.frame, { scope: { kind: 'element', id: found.id }, boxes });
  }

  lookAtElement(element: ElementId): Promise<Look> {
    return this.lookFrom(this.frameOf(element), { scope: { kind: 'element', id: element.id } });
  }

  frameOf({ document }: Pick<PageNode, 'document'>): Frame {
    return this.frames.get(document) ?? this.page.mainFrame();
  }

  async frameInside(outer: Frame, ref: string): Promise<Frame | null> {
    const element = await outer.locator(`aria-ref=${ref}`).elementHandle(ELEMENT_TIMEOUT);
    return element.contentFrame().finally(() => void element.dispose().catch(() => undefined));
  }

  textTarget(node: PageNode, words: string): Promise<TextTarget | undefined> {
    return this.inspector.call(this.frameOf(node), 'textTarget', { id: node.id as number, words });
  }

  nameOfRef(ref: string): ReturnType<NameRef> {
    return this.inspector.call(this.page.mainFrame(), 'codeNameOf', ref).catch(() => undefined);
  }

  /** The live region messages of the main frame, and of the frames that have been looked at. */
  async announcements(): Promise<PageAnnouncement[]> {
    const frames = new Set([this.page.mainFrame(), ...this.frames.values()]);
    const asking = [...frames].map((frame) =>
      valueOr(undefined, SUBFRAME_TIMEOUT_MS / 10, this.inspector.call(frame, 'announcements')),
    );
    const answers = (await Promise.all(asking)).filter((answer) => answer !== undefined);
    return answers.flatMap(({ document, announcements }) =>
      announcements.map((each) => ({ ...each, document })),
    );
  }

  private async findFrame(document: string): Promise<Frame> {
    const ask = async (frame: Frame): Promise<Frame> => {
      const answer = await this.inspector.call(frame, 'announcements');
      if (answer.document !== document) throw new Error('It is another frame.');
      return frame;
    };
    const known = this.frames.get(document);
    if (known) return known;
    const frames = this.page.frames();
    return frames.length === 1 ? frames[0] : Promise.any(frames.map(ask));
  }

  private async lookFrom(frame: Frame, request: ReadRequest): Promise<Look> {
    const { roots, readings } = await this.readFrame(frame, request);
    const look = new Look(roots, readings, this.mask);
    const { kind } = request.scope;
    this.latest = look;
    if (kind !== 'element' && !(kind === 'query' && look.isPartial)) this.latestOverview = look;
    return look;
  }

  private async readFrame(
    frame: Frame,
    request: ReadRequest,
  ): Promise<{ roots: PageNode[]; readings: Omit<Reading, 'nodes'>[] }> {
    const reading = await this.inspector.call(frame, 'read', request);
    this.frames = new Map(
      [...this.frames].filter(([, other]) => other !== frame && !other.isDetached()),
    );
    this.frames.set(reading.document, frame);
    const { nodes, roots } = treeOf(reading);
    const inner: ReadRequest =
      request.scope.kind === 'element' ? { ...request, scope: { kind: 'whole' } } : request;
    const hosts = nodes.filter(({ role, ref }) => role === 'iframe' && ref);
    const innerReadings = await Promise.all(
      hosts.map(async (host) => {
        const content = await valueOr(undefined, SUBFRAME_TIMEOUT_MS, this.readInside(host, inner));
        if (!content) host.unreadable = true;
        host.children = content?.roots ?? [];
        for (const root of host.children) root.parent = host;
        return content?.readings ?? [];
      }),
    );
    return {
      roots,
      readings: [
        { ...reading, nodes: undefined } as Omit<Reading, 'nodes'>,
        ...innerReadings.flat(),
      ],
    };
  }

  private async readInside(host: PageNode, request: ReadRequest): ReturnType<Looks['readFrame']> {
    const frame = await this.frameInside(this.frameOf(host), host.ref as string);
    // A lazy frame has no document until it is scrolled into view.
    if (!frame?.url()) throw new Error('The frame has not loaded.');
    return this.readFrame(frame, request);
  }
}
