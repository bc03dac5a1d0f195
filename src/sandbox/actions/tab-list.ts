import type { Page } from 'playwright-core';
import { joined, lines, own, text, type Wording } from '../../shared/text/text';
import type { Tab } from '../browser/tabs/tab';
import { done, type Outcome, resultSection } from '../command/outcome';
import { deadlineMs } from '../system/deadlines';
import { valueOr } from '../system/waiting';
import type { Call } from './call';

const TITLE_TIMEOUT_MS = 300;

/** The browser's history has the title, and can be read even while the page is busy. */
async function titleInHistory(page: Page): Promise<string> {
  const session = await page.context().newCDPSession(page);
  try {
    const { entries, currentIndex } = await session.send('Page.getNavigationHistory');
    return entries[currentIndex].title;
  } finally {
    // Not awaited, since detaching waits for the page.
    session.detach().catch(() => undefined);
  }
}

async function titleOf({ page, restoreUrl, hasModal }: Tab): Promise<string> {
  if (restoreUrl || hasModal) return '';
  const fromPage = await valueOr(undefined, TITLE_TIMEOUT_MS, page.title());
  return fromPage ?? valueOr('', deadlineMs('PAGE_BEFORE'), titleInHistory(page));
}

/** The stock tab list. The text format adds each tab's id, label and owner. */
export async function tabLines({ browser: { tabs }, caller, request }: Call): Promise<Wording> {
  const current = tabs.current(caller.agent);
  const lineFor = async (tab: Tab, index: number): Promise<Wording> => {
    const facts = [text`- ${index}:`];
    if (tab === current) facts.push(text`(current)`);
    facts.push(text`[${await titleOf(tab)}](${tab.url})`);
    if (request.format === 'text') {
      facts.push(own(`id=${tab.id}`));
      if (tab.label) facts.push(text`label=${tab.label}`);
      facts.push(own(`owner=${tab.owner}`));
    }
    return joined(facts, ' ');
  };
  if (!tabs.open.length) return text`No open tabs. Navigate to a URL to create one.`;
  return lines(await Promise.all(tabs.open.map(lineFor)));
}

export async function listTabs(call: Call): Promise<Outcome> {
  return done(resultSection(await tabLines(call)));
}
