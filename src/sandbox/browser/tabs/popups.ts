import { own, text, type Wording } from '../../../shared/text/text';
import { shortUrl } from '../../command/urls';
import { Tab } from './tab';
import { Tabs } from './tabs';

/**
 * Reports each popup that this tab has opened, once. Popups that have already closed are skipped.
 */
export function popupNotes(tabs: Tabs, opener: Tab): Wording[] {
  const popups = tabs.open.filter((tab) => tab.opener === opener && tab.isUntold);
  return popups.map((popup) => {
    popup.isUntold = false;
    const id = own(popup.id);
    return text`A popup opened as tab ${id} (${shortUrl(popup.url)}). Use it with --tab=${id}, or: playwright-cli tab-select ${id}`;
  });
}
