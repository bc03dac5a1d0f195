import { own, text, word, type Text } from '../../contract/text';
import { done, type Outcome } from '../command/outcome';
import { changeDigest, pageDigest } from '../snapshot/digest';
import { hugePageChanges, hugePageStart } from './huge-page';
import type { Snapshot } from './snapshots';
import type { Tab } from './tab';

interface DescribeOptions {
  agent: string;
  /** The command has just loaded the page, so all of it is news. */
  isNewPage: boolean;
  /** A page that did not change is not worth a line. */
  quietWhenUnchanged: boolean;
  /** One that was taken after the action. */
  snapshot?: Snapshot;
}

/** A rich-text editor without a role looks like plain text in a snapshot, so the agent is told how to reach it. */
export function editorNotes(tab: Tab): Text[] {
  return (tab.watch.latest?.editors ?? []).map(
    (selector) =>
      text`A rich-text editor is here too. Its target for fill or click: ${word(selector)}`,
  );
}

/** As much of the page as fits in a result. */
export async function pageContent(tab: Tab): Promise<Text> {
  if (tab.isHuge) return hugePageStart(tab);
  return own(pageDigest((await tab.snapshots.current()).shownNodes));
}

/** The page, or what has changed on it since this agent last saw it. */
export async function describePage(tab: Tab, options: DescribeOptions): Promise<Outcome> {
  const { agent, isNewPage, quietWhenUnchanged } = options;
  if (tab.isHuge && isNewPage)
    return done({ title: 'Page content', body: await hugePageStart(tab) });
  if (tab.isHuge) return done({ title: 'Changes', body: hugePageChanges(tab) });

  const after = options.snapshot ?? (await tab.snapshots.current());
  const view = tab.snapshots.viewOf(agent);
  const before = view.seen;
  view.seen = after;
  const editors = tab.watch.latest?.editors.join() ?? '';
  const notes = isNewPage || editors !== view.editors ? editorNotes(tab) : [];
  view.editors = editors;

  if (isNewPage || !before || before.version.document !== after.version.document) {
    view.listed = after;
    return { ...done({ title: 'Page content', body: own(pageDigest(after.shownNodes)) }), notes };
  }
  const isSame = before.text === after.text;
  const changes = isSame ? undefined : changeDigest(before.shownNodes, after.shownNodes);
  if (!changes && quietWhenUnchanged) return { ...done(), notes };
  return { ...done({ title: 'Changes', body: own(changes ?? '(none)') }), notes };
}
