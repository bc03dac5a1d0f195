/** Answers the host's requests for a live view. Nothing runs between them, and no picture touches the disk. */
import pLimit from 'p-limit';
import { digest } from '../../shared/secrets/digest';
import { unsealInput, type ViewRequest, type ViewState } from '../../shared/protocol/live-view';
import { clip } from '../../shared/text/print';
import type { Browser } from '../browser/browser';
import { Tab } from '../browser/tabs/tab';
import { keyOfLink } from '../session/links';
import { modalOf } from '../stock/runtime/page-state';
import { valueOr } from '../system/waiting';
import { shownTab, takeInput } from './person-input';

const PICTURE_PATIENCE_MS = 1_500;
const TITLE_PATIENCE_MS = 150;
const MAX_TABS = 30;
const MAX_TEXT_CHARS = 300;

async function pictureOf(tab: Tab, { quality, has }: ViewRequest): Promise<ViewState['picture']> {
  // A page with a dialog draws nothing.
  if (!quality || tab.hasModal) return undefined;
  const capture = async (): Promise<string | undefined> => {
    const devtools = await tab.openDevtools();
    return (
      await devtools?.send('Page.captureScreenshot', {
        format: 'jpeg',
        quality,
        optimizeForSpeed: true,
      })
    )?.data;
  };
  const jpeg = await valueOr(undefined, PICTURE_PATIENCE_MS, capture());
  if (!jpeg) return undefined;
  const id = digest(jpeg);
  return id === has ? { id } : { id, jpeg };
}

async function stateOfBrowser(browser: Browser, request: ViewRequest): Promise<ViewState> {
  const { tabs, person, lastAction, mask, stock } = browser;
  const shown = shownTab(browser);
  const safe = (words: string): string => clip(mask(words), MAX_TEXT_CHARS);
  const describe = async (tab: Tab): Promise<NonNullable<ViewState['tabs']>[number]> => ({
    id: tab.id,
    title: safe(tab.hasModal ? '' : await valueOr('', TITLE_PATIENCE_MS, tab.page.title())),
    url: safe(tab.url),
    isShown: tab === shown,
  });
  const [picture, ...described] = await Promise.all([
    shown && pictureOf(shown, request),
    ...tabs.open.slice(-MAX_TABS).map(describe),
  ]);
  const modal = shown && modalOf(stock, shown.page);
  return {
    state: 'live',
    isControlled: person.isInControl,
    tabs: described,
    lastAction: lastAction && safe(`${lastAction.verb} ${lastAction.control ?? ''}`.trim()),
    dialog: modal && { type: modal.type, message: safe(modal.message) },
    picture,
  };
}

export class LiveView {
  private readonly inTurn = pLimit(1);

  constructor(private readonly browser: Browser) {}

  async serve(json: string): Promise<ViewState> {
    const { browser } = this;
    const request = JSON.parse(json) as ViewRequest;
    const key = keyOfLink(browser.session, request.link);
    if (!key) return { state: 'ended' };

    const takeAll = async (): Promise<boolean> => {
      let isTaken = true;
      for (const input of unsealInput(request, key))
        isTaken = (await takeInput(browser, input)) && isTaken;
      return isTaken;
    };
    const isAgentBusy = request.input && !(await this.inTurn(takeAll));
    return { ...(await stateOfBrowser(browser, request)), isAgentBusy };
  }
}
