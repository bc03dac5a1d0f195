/** Answers the host's requests for a live view. Nothing runs between them, and no picture touches the disk. */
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
import { linkWithId } from '../../session/links';
import { shownStepsAfter } from '../../session/steps';
import { valueOr } from '../../system/waiting';
import { StepLog } from '../record-step';
import { PersonInput, shownTab } from './person-input';
import { Prompts } from './prompts';

const PICTURE_PATIENCE_MS = 1_500;
const TITLE_PATIENCE_MS = 150;
const MAX_TABS = 30;
const MAX_TEXT_CHARS = 300;
const MAX_VIEWERS = 50;

async function pictureOf(tab: Tab, { quality, has }: ViewRequest): Promise<ViewState['picture']> {
  // A page with a dialog draws nothing.
  if (!quality || tab.state.modals.some(({ isDialog }) => isDialog)) return undefined;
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
  return id === has?.picture ? { id } : { id, jpeg };
}

export class LiveView {
  private readonly inTurn = pLimit(1);
  private readonly prompts: Prompts;
  private readonly input: PersonInput;
  /** For each viewer, the number of its last input that has been dealt with. */
  private readonly taken = new LRUCache<string, number>({ max: MAX_VIEWERS });

  constructor(
    private readonly browser: Browser,
    private readonly stepLog: StepLog,
    settings: Settings,
  ) {
    this.prompts = new Prompts(browser, settings);
    this.input = new PersonInput(browser, this.prompts);
  }

  async serve(json: string): Promise<ViewState> {
    const request = JSON.parse(json) as ViewRequest;
    const link = linkWithId(this.browser.session, request.link);
    if (!link) return { state: 'ended' };
    const batch = unsealInput(request, link.key);
    const receipt = batch && (await this.inTurn(() => this.takeAll(batch, link.expiresAt)));
    return { ...(await this.state(request)), ...receipt };
  }

  /** Each input runs once and in order, however often it is sent. */
  private async takeAll(
    { viewer, first, inputs }: InputBatch,
    linkEndsAt: number,
  ): Promise<Pick<ViewState, 'taken' | 'hasLostInput'>> {
    let taken = Math.max(this.taken.get(viewer) ?? 0, first - 1);
    let hasLostInput = false;
    for (const input of inputs.slice(taken - first + 1)) {
      const verdict = await this.input.take(input, linkEndsAt);
      if (verdict === 'busy') break;
      hasLostInput ||= verdict === 'lost';
      this.taken.set(viewer, (taken += 1));
    }
    return { taken, hasLostInput };
  }

  private async state(request: ViewRequest): Promise<ViewState> {
    const { tabs, person, mask, downloads } = this.browser;
    const shown = shownTab(this.browser);
    const safe = (words: string): string => clip(mask(words), MAX_TEXT_CHARS);
    const describe = async (tab: Tab): Promise<NonNullable<ViewState['tabs']>[number]> => ({
      id: tab.id,
      title: safe(tab.hasModal ? '' : await valueOr('', TITLE_PATIENCE_MS, tab.page.title())),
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
      tabs: described,
      prompt: prompt && prompt.id === request.has?.prompt ? { id: prompt.id } : prompt,
      downloads: downloads.recent.map(({ name, state }) => ({ name: safe(name), state })),
      steps: request.input ? undefined : shownStepsAfter(this.stepLog.latest, request.has?.step),
      picture,
    };
  }
}
