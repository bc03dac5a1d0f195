import { changeDigest, pageDigest } from '../snapshot/digest';
import { editorNotes } from '../verbs/editors';
import { hugePageDigest } from '../verbs/huge-page';
import type { Call } from './call';
import type { Tab } from './tab';

/** Their result is their value, so a page that did not change is not worth a line. */
const QUIET_WHEN_UNCHANGED = /^(eval|run-code|wait|scroll)$/;

/** The page, or what has changed on it since this agent last saw it. */
export async function describePage(
  { command, caller, notes }: Call,
  tab: Tab,
  alreadyTaken: boolean,
  navigates: boolean,
): Promise<string | undefined> {
  if (tab.isHuge)
    return `### ${navigates ? 'Page content' : 'Changes'}\n${await hugePageDigest(tab, navigates)}`;
  const view = tab.viewOf(caller.agent);
  const before = view.seen;
  const after = alreadyTaken && tab.latest ? tab.latest : await tab.snapshot();
  view.seen = after;
  const editors = editorNotes(tab);
  if (navigates || editors.join() !== view.editors) notes.push(...editors);
  view.editors = editors.join();
  if (navigates || before?.document !== after.document || !before) {
    view.listed = after;
    return `### Page content\n${pageDigest(after.nodes)}`;
  }
  const changes = before.text === after.text ? undefined : changeDigest(before.nodes, after.nodes);
  return changes || !QUIET_WHEN_UNCHANGED.test(command.verb.name)
    ? `### Changes\n${changes ?? '(none)'}`
    : undefined;
}
