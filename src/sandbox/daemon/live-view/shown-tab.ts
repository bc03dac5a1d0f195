/** Chooses the tab that the live view shows. */
import { MAIN_AGENT } from '../../../shared/protocol/caller';
import type { Browser } from '../../browser/browser';
import type { Tab } from '../../browser/tabs/tab';

export function hasDialog(tab: Tab): boolean {
  return tab.state.modals.some(({ isDialog }) => isDialog);
}

function firstOpenerOf(tab: Tab): Tab {
  return tab.opener ? firstOpenerOf(tab.opener) : tab;
}

/** A popup comes to the front, as in the person's own browser. */
function frontTab({ person, lastAction, tabs }: Browser): Tab | undefined {
  const popup = tabs.open.find(
    (tab) => person.tab && tab.opener === person.tab && tab.isUntold && !person.hasBeenOn.has(tab),
  );
  const ofPerson = person.isInControl ? [popup, person.tab, person.tab?.opener] : [];
  return [...ofPerson, lastAction?.tab, tabs.current(MAIN_AGENT), ...tabs.open].find(
    (tab) => tab && !tab.closed,
  );
}

/** A dialog also blocks its page's popups and openers, so its tab takes priority over them. */
export function shownTab(browser: Browser): Tab | undefined {
  const front = frontTab(browser);
  if (!front) return undefined;
  const related = browser.tabs.open.filter((tab) => firstOpenerOf(tab) === firstOpenerOf(front));
  return [front, ...related].find(hasDialog) ?? front;
}
