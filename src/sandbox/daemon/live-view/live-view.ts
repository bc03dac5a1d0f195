/** Answers the host's live view requests. Does no background work, and saves no screenshots. */
import { LRUCache } from 'lru-cache';
import pLimit from 'p-limit';
import {
  type InputBatch,
  unsealInput,
  type ViewRequest,
  type ViewState,
} from '../../../shared/protocol/live-view';
import type { Settings } from '../../../shared/protocol/settings';
import { digest } from '../../../shared/secrets/digest';
import { clip } from '../../../shared/text/print';
import type { Browser } from '../../browser/browser';
import { Tab } from '../../browser/tabs/tab';
import { closedViewFor } from '../../session/closed-views';
import { controllerOf } from '../../session/control';
import { linkWithId } from '../../session/links';
import { stepsFor, storedStepsFor } from '../../session/steps';
import { valueOr } from '../../system/waiting';
import { StepLog } from '../record-step';
import { PersonInput } from './person-input';
import { Pickers } from './pickers';
import { Prompts } from './prompts';
import { hasDialog, shownTab } from './shown-tab';

const PICTURE_TIMEOUT_MS = 1_500;
const TITLE_TIMEOUT_MS = 150;
const PICKER_TIMEOUT_MS = 150;
const MAX_TABS = 30;
const MAX_TEXT_CHARS = 300;
const MAX_VIEWERS = 50;

async function pictureOf(tab: Tab, { quality, has }: ViewRequest): Promise<ViewState['picture']> {
  // A page does not render while it has a dialog open.
  if (!quality || hasDialog(tab)) return undefined;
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
  const jpeg = await valueOr(undefined, PICTURE_TIMEOUT_MS, capture());
  if (!jpeg) return undefined;
  const id = digest(jpeg);
  return id === has?.picture ? { id } : { id, jpeg };
}

export class LiveView {
  private readonly inputQueue = pLimit(1);
  private readonly pickers = new Pickers();
  private readonly prompts: Prompts;
  private readonly input: PersonInput;
  /** For each viewer, the number of its last processed input. */
  private readonly lastProcessed = new LRUCache<string, number>({ max: MAX_VIEWERS });

  constructor(
    private readonly browser: Browser,
    private readonly stepLog: StepLog,
    settings: Settings,
  ) {
    this.prompts = new Prompts(browser, this.pickers, settings);
    this.input = new PersonInput(browser, this.prompts, this.pickers);
  }

  async serve(json: string): Promise<ViewState> {
    const request = JSON.parse(json) as ViewRequest;
    const { session } = this.browser;
    const link = linkWithId(session, request.link);
    if (!link) return closedViewFor(session, request);
    if (request.stepsBefore !== undefined)
      return { state: 'live', steps: storedStepsFor(request, session) };
    const batch = unsealInput(request, link.key);
    const receipt = batch && (await this.inputQueue(() => this.applyBatch(batch, link.expiresAt)));
    return { ...(await this.state(request)), ...receipt };
  }

  /** Runs each input once and in order, even if the viewer resends it. */
  private async applyBatch(
    { viewer, first, inputs }: InputBatch,
    linkEndsAt: number,
  ): Promise<Pick<ViewState, 'taken' | 'hasLostInput' | 'copied'>> {
    let taken = Math.max(this.lastProcessed.get(viewer) ?? 0, first - 1);
    let hasLostInput = false;
    for (const input of inputs.slice(taken - first + 1)) {
      const verdict = await this.input.apply(input, viewer, linkEndsAt);
      if (verdict === 'busy') break;
      hasLostInput ||= verdict === 'lost';
      this.lastProcessed.set(viewer, (taken += 1));
    }
    return { taken, hasLostInput, copied: this.input.takeCopied() };
  }

  private async state(request: ViewRequest): Promise<ViewState> {
    const { tabs, person, mask, downloads, session } = this.browser;
    // Ctrl+click opens a tab that has no opener, so give it to the current tab's owner.
    if (person.isInControl && person.tab) tabs.adoptUnknownPages(person.tab.owner);
    const shown = shownTab(this.browser);
    if (shown && person.isInControl && !shown.isLeased)
      await valueOr(undefined, PICKER_TIMEOUT_MS, this.pickers.refresh(shown));
    const safe = (words: string): string => clip(mask(words), MAX_TEXT_CHARS);
    const describe = async (tab: Tab): Promise<NonNullable<ViewState['tabs']>[number]> => ({
      id: tab.id,
      title: safe(tab.hasModal ? '' : await valueOr('', TITLE_TIMEOUT_MS, tab.page.title())),
      url: safe(tab.url),
      isShown: tab === shown,
      isPopup: tab.opener !== undefined,
    });
    const [picture, ...described] = await Promise.all([
      shown && pictureOf(shown, request),
      ...tabs.open.slice(-MAX_TABS).map(describe),
    ]);
    const prompt = shown && this.prompts.shownOn(shown);
    return {
      state: 'live',
      isControlled: person.isInControl,
      controller: controllerOf(session),
      tabs: described,
      prompt: prompt && prompt.id === request.has?.prompt ? { id: prompt.id } : prompt,
      downloads: downloads.recent.map(({ name, state }) => ({ name: safe(name), state })),
      steps: stepsFor(request, this.stepLog.latest),
      picture,
    };
  }
}
