import { own, text, type Wording } from '../../shared/text/text';
import { done, type Outcome } from '../command/outcome';
import { type ChangeOptions, changeSummary } from './changes';
import { Familiar } from './familiar';
import type { Look } from './look';
import type { RepeatedErrors } from './repeated-errors';
import { rowHintNotes } from './row-hint';
import { openDialogIn, pageSummary } from './summary';
import { keyOf, type PageNode } from './tree';

/** What one agent has been shown of a page. */
export interface View {
  /** The last look that any command reported. */
  seen?: Look;
  /** The last look that was reported in full, by `snapshot` or after a navigation. */
  listed?: Look;
  /** The summary of this page showed only a dialog. */
  sawOnlyDialog?: boolean;
  /** For each document, the number of the last announcement that was reported. */
  lastReported: Map<string, number>;
  /** Announcements that were reported in a note, and may still be on the page. */
  reportedInNotes: Set<string>;
  /** The URL and title lines, as last reported. */
  pageLines?: string[];
  /** The links and menus seen on earlier pages. */
  familiar: Familiar;
  repeatedErrors: RepeatedErrors;
  /** The row controls for which a `row=` target has been offered. */
  offeredRowControls?: Set<string>;
}

interface DescribeOptions extends Pick<ChangeOptions, 'setFields' | 'listsSetFields'> {
  /** The command has just loaded the page, so all of it is new. */
  isNewPage: boolean;
  /** Print nothing if the page has not changed. */
  quietWhenUnchanged: boolean;
  /** The command has scrolled, so report what has come into view. */
  showsView?: boolean;
  /** Identifies the action, so that a repeat of it can be recognised. */
  action?: string;
}

/** Notes that suggest a screenshot for canvases and unreadable parts, except those in `earlier`. */
export function blindSpotNotes(nodes: PageNode[], earlier?: Look): Wording[] {
  const known = new Set(
    earlier?.realNodes.filter(({ isCanvas, unreadable }) => isCanvas || unreadable).map(keyOf),
  );
  const refsOf = (isWanted: (node: PageNode) => unknown): string =>
    nodes
      .filter((node) => isWanted(node) && !known.has(keyOf(node)))
      .slice(0, 3)
      .map(({ ref, role }) => ref ?? role)
      .join(', ');
  const canvases = refsOf(({ isCanvas, fieldPart }) => isCanvas && !fieldPart);
  const unreadable = refsOf((node) => node.unreadable && (node.inView || node.role !== 'iframe'));
  const notes: Wording[] = [];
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

/** The page, or what has changed on it since this agent last saw it. */
export function describePage(view: View, after: Look, options: DescribeOptions): Outcome {
  const { isNewPage, quietWhenUnchanged, listsSetFields, action } = options;

  const hasDialog = openDialogIn(after.realNodes) !== undefined;
  // A page that arrived behind a dialog has not been shown yet.
  const isRevealed = view.sawOnlyDialog && !hasDialog;
  const isUnseen = isNewPage || isRevealed || view.seen?.document !== after.document;
  const before = isUnseen ? undefined : view.seen;
  // After an explicit load, show the whole page again, since its refs are new.
  const isAskedAgain = isNewPage && view.seen?.document !== after.document;
  const earlier = isAskedAgain ? undefined : view.seen;
  view.seen = after;
  if (isUnseen) view.sawOnlyDialog = hasDialog;
  const notes = blindSpotNotes(after.realNodes, before);
  const offered = (view.offeredRowControls ??= new Set());
  if (!before) {
    view.listed = after;
    view.repeatedErrors.reset(after.shownNodes, action);
    const summary = pageSummary(after, earlier, view.familiar);
    notes.push(...rowHintNotes(after.shownNodes, summary, offered));
    return { ...done({ title: 'Page content', body: own(summary) }), notes };
  }
  const wasReported = (words: string): boolean =>
    words !== '' && [...view.reportedInNotes].some((reported) => reported.includes(words));
  const changes = changeSummary(before, after, { ...options, wasReported });
  view.reportedInNotes.clear();
  notes.push(...view.repeatedErrors.notesAfter(after.shownNodes, action, changes ?? ''));
  if (changes) notes.push(...rowHintNotes(after.shownNodes, changes, offered));
  if (!changes && (quietWhenUnchanged || listsSetFields)) return { ...done(), notes };
  return { ...done({ title: 'Changes', body: own(changes ?? '(none)') }), notes };
}
