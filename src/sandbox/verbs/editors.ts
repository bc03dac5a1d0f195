import type { Tab } from '../daemon/tab';

/** A rich-text editor without a role looks like plain text in a snapshot, so the agent is told how to reach it. */
export function editorNotes(tab: Tab): string[] {
  return (tab.watch.latest?.editors ?? []).map(
    (selector) => `A rich-text editor is here too. Its target for fill or click: '${selector}'`,
  );
}
