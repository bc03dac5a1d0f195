import { joined, lines, own, text, type Wording } from '../../shared/text/text';
import type { Tab } from '../browser/tabs/tab';
import { done, type Outcome, resultSection } from '../command/outcome';
import { valueOr } from '../system/waiting';
import type { Call } from './call';

const TITLE_PATIENCE_MS = 300;

/** A page that is busy has no title, rather than holding up the list. */
async function titleOf(tab: Tab): Promise<string> {
  return tab.restoreUrl || tab.hasModal ? '' : valueOr('', TITLE_PATIENCE_MS, tab.page.title());
}

/** Stock's list, with each tab's id, label and owner unless a program is reading. */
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
