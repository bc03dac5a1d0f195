/** Reads what an action did: its writes, the page's message and the new address. */
import { setTimeout as sleep } from 'node:timers/promises';
import { uniq } from 'es-toolkit';
import type { Mask } from '../../../../shared/secrets/mask';
import { clip } from '../../../../shared/text/print';
import { isUrl } from '../../../../shared/text/url';
import type { Browser } from '../../../browser/browser';
import { hasFailed } from '../../../browser/network/sent-writes';
import { shownText, shownValue } from '../../../browser/network/shown-request';
import type { Tab } from '../../../browser/tabs/tab';
import { type Effect, type EffectWrite, MAX_EFFECT_FIELDS } from '../../../session/steps';
import { linesIn, messageBetween } from '../../../snapshot/lasting';
import type { Look } from '../../../snapshot/look';
import { modalOf } from '../../../stock/runtime/page-state';
import { deadlineMs } from '../../../system/deadlines';
import { valueOr } from '../../../system/waiting';
import type { SentWrite } from '../record';
import { isUnanswered, waitForResponses } from '../responses';
import { siteOf } from '../site';
import { isLikeMessage, oneLine, routeOf, type ValuePair } from './patterns';
import { isSaving } from './saving-writes';

const MAX_WRITES = 50;
const MAX_VALUE_CHARS = 500;
const MAX_TEXT_CHARS = 2_000;
const MAX_MESSAGES = 5;
/** How long after an action, or after its response, a message may still appear. */
const MESSAGE_TIMEOUT_MS = 2_000;
const POLL_INTERVAL_MS = 250;
const PROGRESS = /(…|\.\.\.)$/;

/** The example that a replayed step is compared with. */
export interface Expected {
  example: Effect;
  values: ValuePair[];
}

/** An action that has run. */
export interface Action {
  browser: Browser;
  tab: Tab;
  /** The page's URL before the action, followed by the URLs of the frames that it acted in. */
  startUrls: string[];
  lookBefore?: Look;
  /** Absent for a command with `--quiet`. */
  lookAfter?: Look;
  writes: SentWrite[];
  /** Whether a new URL counts as an effect. False for a navigation, whose URL is an argument. */
  mayMove: boolean;
  /** Whether pages often show a message after such an action. True for a click, false for a hover. */
  expectsMessage: boolean;
}

/** For each tab and document, the number of the last announcement that an action has claimed. */
const lastClaimed = new WeakMap<Tab, Map<string, number>>();

/** For each browser and agent, the watch on the latest action. */
const latestWatches = new WeakMap<Browser, Map<string, EffectWatch>>();

export function latestWatchOf(browser: Browser, agent: string): EffectWatch | undefined {
  return latestWatches.get(browser)?.get(agent);
}

export function setLatestWatch(browser: Browser, agent: string, watch?: EffectWatch): void {
  const watches = latestWatches.get(browser) ?? new Map<string, EffectWatch>();
  latestWatches.set(browser, watches);
  if (watch) watches.set(agent, watch);
  else watches.delete(agent);
}

/** Masks a URL, but keeps a path such as `/admin/` even if a password is that plain word. */
export function maskedUrl(browser: Browser, url: string): string {
  const masked = shownText(browser, url, MAX_TEXT_CHARS);
  // Masking may have put a tag in the host's name.
  if (!isUrl(masked)) return 'about:blank';
  const { pathname } = new URL(url);
  if (masked === url || browser.typed.hasTypedPassword(pathname)) return masked;
  return browser.mask(Object.assign(new URL(masked), { pathname }).href);
}

function canRead(tab: Tab): boolean {
  return !tab.closed && !tab.hasModal && !tab.network.navigatingTo;
}

function takeLook(tab: Tab): Promise<Look> {
  return tab.looks.look({ scope: { kind: 'summary' } });
}

/** Reads the agent's page before a quiet action, so that any text which the action adds is noticed. */
export async function lookBeforeAction({ tabs }: Browser, agent: string): Promise<void> {
  const tab = tabs.current(agent);
  if (tab && canRead(tab)) await valueOr(undefined, deadlineMs('LOOK'), takeLook(tab));
}

/** One action's effect. It can be read repeatedly, as late responses and messages arrive. */
export class EffectWatch {
  private readonly announced: string[] = [];
  private readonly savingWrites: SentWrite[];
  private lookAfter?: Look;
  private dialog?: string;
  private endedAt = Date.now();
  private wasRead = false;

  constructor(private readonly action: Action) {
    this.lookAfter = action.lookAfter;
    this.savingWrites = action.writes
      .slice(0, MAX_WRITES)
      .filter((write) => isSaving(this.masked(write)));
  }

  /** With `expected`, the page is searched for the example's message if it has announced nothing. */
  async read(mask: Mask, expected?: Expected): Promise<Effect> {
    const { browser, tab } = this.action;
    if (!tab.closed) this.dialog ??= modalOf(browser.stock, tab.page)?.dialog?.message();
    await this.claimAnnouncements();
    const writes = this.action.writes.slice(0, MAX_WRITES).map((write) => this.masked(write));
    const messages = uniq(await this.messages(writes.some(isSaving), expected))
      .slice(-MAX_MESSAGES)
      .map((words) => oneLine(browser.typed.hidePasswords(mask(words))))
      .map((words) => clip(words, MAX_TEXT_CHARS));
    const url = this.newUrl(expected);
    return {
      writes,
      message: messages.join('\n') || undefined,
      url: url && maskedUrl(browser, url),
      isPending: this.savingWrites.some(isUnanswered) || undefined,
    };
  }

  /** Takes a new look first, since a message in plain text is not announced. */
  async readAgain(mask: Mask): Promise<Effect> {
    if (this.canReadPage) this.lookAfter = await takeLook(this.action.tab);
    return this.read(mask);
  }

  async waitForResponses(signal: AbortSignal): Promise<void> {
    if (!this.savingWrites.some(isUnanswered)) return;
    await waitForResponses(this.action.tab, this.savingWrites, deadlineMs('COMMAND') / 2, signal);
    this.endedAt = Date.now();
  }

  /** Repeats `read` until its effect is final, or until a message can no longer be expected. */
  async poll(
    read: () => Promise<Effect>,
    isFinal: (effect: Effect) => boolean,
    signal: AbortSignal,
  ): Promise<Effect> {
    for (;;) {
      const isLastRead = Date.now() >= this.endedAt + MESSAGE_TIMEOUT_MS;
      const effect = await read();
      if (isLastRead || isFinal(effect)) return effect;
      await sleep(POLL_INTERVAL_MS, undefined, { signal });
    }
  }

  /** Whether the action tried to save, and every such write failed. */
  get isRejected(): boolean {
    return this.savingWrites.length > 0 && this.savingWrites.every(hasFailed);
  }

  private get canReadPage(): boolean {
    return canRead(this.action.tab);
  }

  private async claimAnnouncements(): Promise<void> {
    if (!this.canReadPage) return;
    const { tab, lookBefore, lookAfter } = this.action;
    const all =
      lookAfter && !this.wasRead ? lookAfter.announcements : await tab.looks.announcements();
    this.wasRead = true;
    const claimed = lastClaimed.get(tab);
    const old = lookBefore?.announcements ?? [];
    const fresh = all.filter(
      ({ document, number }) =>
        number > (claimed?.get(document) ?? 0) &&
        !old.some((each) => each.document === document && each.number >= number),
    );
    if (all.length)
      lastClaimed.set(tab, new Map(all.map(({ document, number }) => [document, number])));
    for (const { isGone, isStatus, text } of fresh) {
      // A status line that has been replaced, or that ends in dots, only reported progress.
      const isProgress = (isGone && isStatus) || PROGRESS.test(text);
      if (!isProgress) this.announced.push(text);
    }
  }

  private async messages(saves: boolean, expected?: Expected): Promise<string[]> {
    const { lookBefore, expectsMessage } = this.action;
    const { lookAfter } = this;
    if (this.dialog) return [this.dialog];
    if (!expectsMessage && !saves) return [];
    if (this.announced.length) return this.announced;
    if (expected) return this.searchPage(expected, saves);
    // Without a write, a new plain text is more often data than a message.
    const message = lookAfter && messageBetween(lookBefore, lookAfter, { mayBePlain: saves });
    return message ? [message] : [];
  }

  /** The example's message may be plain text, or the same as the one that the page was showing. */
  private async searchPage({ example, values }: Expected, saves: boolean): Promise<string[]> {
    const { lookBefore } = this.action;
    // Where the example saved in silence, a new line of text may be a refusal.
    if (!(example.message ?? saves) || !this.canReadPage) return [];
    const look = await takeLook(this.action.tab);
    const shown = linesIn(look);
    const found = (example.message?.split('\n') ?? []).flatMap((line) =>
      shown.filter((each) => isLikeMessage(line, each, values)).slice(-1),
    );
    const old = lookBefore?.document === look.document ? linesIn(lookBefore) : [];
    if (found.some((line) => !old.includes(line))) return found;
    // An earlier success may still be on the page, beside this action's refusal.
    const fresh = messageBetween(lookBefore, look, { mayBePlain: true });
    return fresh ? [fresh] : found;
  }

  private masked({ method, url, fields, result, carries }: SentWrite): EffectWrite {
    const { browser, startUrls } = this.action;
    const isToOwnSite = startUrls.map(siteOf).includes(siteOf(url));
    return {
      method,
      url: maskedUrl(browser, url),
      fields: fields
        .slice(0, MAX_EFFECT_FIELDS)
        .map((field) => [
          shownText(browser, field[0], MAX_VALUE_CHARS),
          shownValue(browser, field, MAX_VALUE_CHARS),
        ]),
      status: result.state === 'answered' ? result.status : undefined,
      isThirdParty: (!carries.size && !isToOwnSite) || undefined,
    };
  }

  private newUrl(expected?: Expected): string | undefined {
    const { tab, startUrls, mayMove } = this.action;
    const [before, after] = [startUrls[0], tab.url];
    if (!mayMove || tab.closed || !isUrl(before) || !isUrl(after)) return undefined;
    const hasMoved =
      new URL(before).origin !== new URL(after).origin || routeOf(before) !== routeOf(after);
    // A replay may start at the address where the example ended.
    return hasMoved || expected?.example.url ? after : undefined;
  }
}
