import { own, text, type Text } from '../../contract/text';
import { done, type Outcome } from '../command/outcome';
import { changeSummary } from '../model/changes';
import type { Look } from '../model/look';
import { openDialogIn, pageSummary } from '../model/summary';
import { keyOf, type Node } from '../model/tree';
import type { Tab } from './tab';

export interface DescribeOptions {
  agent: string;
  /** The command has just loaded the page, so all of it is news. */
  isNewPage: boolean;
  /** A page that did not change is not worth a line. */
  quietWhenUnchanged: boolean;
  /** The command has scrolled, so what has come into view is news. */
  showsView?: boolean;
}

/** Advice on the parts that text cannot show, for those that are not in `earlier`. */
export function blindSpotNotes(nodes: Node[], earlier?: Look): Text[] {
  const known = new Set(
    earlier?.realNodes.filter(({ isCanvas, unreadable }) => isCanvas || unreadable).map(keyOf),
  );
  const refsOf = (isWanted: (node: Node) => unknown): string =>
    nodes
      .filter((node) => isWanted(node) && !known.has(keyOf(node)))
      .slice(0, 3)
      .map(({ ref, role }) => ref ?? role)
      .join(', ');
  const canvases = refsOf(({ isCanvas }) => isCanvas);
  const unreadable = refsOf((node) => node.unreadable && (node.inView || node.role !== 'iframe'));
  const notes: Text[] = [];
  if (canvases)
    notes.push(
      text`What a canvas shows (${own(canvases)}) is not text. To see it, run: playwright-cli screenshot`,
    );
  if (unreadable)
    notes.push(
      text`A part of the page could not be read (${own(unreadable)}), and is marked [unreadable]. To see it, run: playwright-cli screenshot`,
    );
  return notes;
}

/** As much of the page as fits in a result. */
export async function pageContent(tab: Tab): Promise<Text> {
  return own(pageSummary(await tab.sight.look({ scope: { kind: 'summary' } })));
}

/** Reads what `describePage` needs. */
export function lookForNews({ sight }: Tab, { agent, isNewPage }: DescribeOptions): Promise<Look> {
  const { seen } = sight.viewOf(agent);
  if (isNewPage || !seen) return sight.look({ scope: { kind: 'summary' } });
  return sight.look({ scope: { kind: 'changes' }, baselines: seen.baselines });
}

/** The page, or what has changed on it since this agent last saw it. */
export function describePage(tab: Tab, after: Look, options: DescribeOptions): Outcome {
  const { agent, isNewPage, quietWhenUnchanged, showsView } = options;
  const view = tab.sight.viewOf(agent);
  const hasDialog = openDialogIn(after.realNodes) !== undefined;
  // A page that arrived behind a dialog has not been shown yet.
  const isRevealed = view.sawOnlyDialog && !hasDialog;
  const isUnseen = isNewPage || isRevealed || view.seen?.document !== after.document;
  const before = isUnseen ? undefined : view.seen;
  view.seen = after;
  if (isUnseen) view.sawOnlyDialog = hasDialog;
  const notes = blindSpotNotes(after.realNodes, before);
  if (!before) {
    view.listed = after;
    return { ...done({ title: 'Page content', body: own(pageSummary(after)) }), notes };
  }
  const wasTold = (words: string): boolean =>
    words !== '' && [...view.toldInNotes].some((told) => told.includes(words));
  const changes = changeSummary(before, after, { showsView, wasTold });
  view.toldInNotes.clear();
  if (!changes && quietWhenUnchanged) return { ...done(), notes };
  return { ...done({ title: 'Changes', body: own(changes ?? '(none)') }), notes };
}

/** The page as if it had just been loaded, whatever this agent has seen of it. */
export async function describeAfresh(tab: Tab, agent: string): Promise<Outcome> {
  const options = { agent, isNewPage: true, quietWhenUnchanged: false };
  return describePage(tab, await lookForNews(tab, options), options);
}
