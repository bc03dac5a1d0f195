/** Reads what a command's action did: its writes, the page's message and the new address. */
import { uniq } from 'es-toolkit';
import type { Mask } from '../../shared/secrets/mask';
import { clip } from '../../shared/text/print';
import { isUrl } from '../../shared/text/url';
import type { SentWrite } from '../actions/sent/record';
import { isLikeMessage, oneLine, routeOf, type ValuePair } from '../actions/sent/effects/patterns';
import type { Browser } from '../browser/browser';
import { shownText, shownValue } from '../browser/network/shown-request';
import type { Tab } from '../browser/tabs/tab';
import { siteOf } from '../actions/sent/site';
import { type Effect, type EffectWrite, MAX_EFFECT_FIELDS } from '../session/steps';
import { messageBetween, textsIn } from '../snapshot/lasting';
import type { Execution } from './execution';

const MAX_WRITES = 50;
const MAX_VALUE_CHARS = 500;
const MAX_URL_CHARS = 2_000;
const MAX_MESSAGES = 5;
const PROGRESS = /(…|\.\.\.)$/;

/** The example that a replayed step is compared with. */
export interface Expected {
  example: Effect;
  values: ValuePair[];
}

/** For each tab and document, the number of the last announcement that belongs to an earlier action. */
const lastAnnounced = new WeakMap<Tab, Map<string, number>>();
/** An announcement is new only once, so a second call for one command reuses the first's. */
const announcedBy = new WeakMap<Execution, Promise<string[]>>();

function canBeRead(tab: Tab): boolean {
  return !tab.closed && !tab.hasModal && !tab.network.navigatingTo;
}

async function newAnnouncements({ place, call }: Execution): Promise<string[]> {
  if (!place || !canBeRead(place.tab)) return [];
  const { tab, seen: before } = place;
  const { seen } = tab.looks.viewOf(call.caller.agent);
  const all = seen && seen !== before ? seen.announcements : await tab.looks.announcements();
  const known = lastAnnounced.get(tab);
  const fresh = all.filter(
    ({ document, number }) =>
      number > (known?.get(document) ?? 0) &&
      !before?.announcements.some((each) => each.document === document && each.number >= number),
  );
  lastAnnounced.set(tab, new Map(all.map(({ document, number }) => [document, number])));
  // A status line that has been replaced, or that ends in dots, only reported progress.
  return fresh
    .filter(({ isGone, isStatus, text }) => !(isGone && isStatus) && !PROGRESS.test(text))
    .map(({ text }) => text);
}

/** A quiet command takes no look, and a message may be plain text or repeat the one before. */
async function textsLike(tab: Tab, { example, values }: Expected): Promise<string[]> {
  const expected = example.message?.split('\n') ?? [];
  if (!expected.length || !canBeRead(tab)) return [];
  const look = await tab.looks.look({ scope: { kind: 'summary' } });
  const texts = textsIn(look);
  return expected.flatMap((line) => texts.find((each) => isLikeMessage(line, each, values)) ?? []);
}

async function messagesAfter(execution: Execution, expected?: Expected): Promise<string[]> {
  const { verb, call, place } = execution;
  if (!place || !verb.needsTab) return [];
  const reading = announcedBy.get(execution) ?? newAnnouncements(execution);
  announcedBy.set(execution, reading);
  const announced = await reading;
  if (!verb.expectsEffect?.(call.request) && !execution.sent?.writes.length) return [];
  if (announced.length) return announced;
  if (expected) return textsLike(place.tab, expected);
  const { seen } = place.tab.looks.viewOf(call.caller.agent);
  const message = seen && seen !== place.seen ? messageBetween(place.seen, seen) : undefined;
  return message ? [message] : [];
}

/** Masking may put a tag in a host's name. */
export function maskedUrl(browser: Browser, url: string): string {
  const masked = shownText(browser, url, MAX_URL_CHARS);
  return isUrl(masked) ? masked : 'about:blank';
}

function effectWriteOf(execution: Execution, write: SentWrite): EffectWrite {
  const { call, place, touched } = execution;
  const { method, url, fields, result, carries } = write;
  const frameUrls = touched.map((element) => place?.tab.looks.frameOf(element).url() ?? '');
  const ownSites = [place?.url ?? '', ...frameUrls].map(siteOf);
  return {
    method,
    url: maskedUrl(call.browser, url),
    fields: fields
      .slice(0, MAX_EFFECT_FIELDS)
      .map((field) => [
        shownText(call.browser, field[0], MAX_VALUE_CHARS),
        shownValue(call.browser, field, MAX_VALUE_CHARS),
      ]),
    status: result.state === 'answered' ? result.status : undefined,
    isThirdParty: (!carries.size && !ownSites.includes(siteOf(url))) || undefined,
  };
}

function urlAfter({ verb, place }: Execution, expected?: Expected): string | undefined {
  if (!place || place.tab.closed || !verb.needsTab || verb.kind !== 'act') return undefined;
  const [before, after] = [place.url, place.tab.url];
  if (!isUrl(before) || !isUrl(after)) return undefined;
  const hasMoved =
    new URL(before).origin !== new URL(after).origin || routeOf(before) !== routeOf(after);
  // A replay may start at the address where the example ended.
  return hasMoved || expected?.example.url ? after : undefined;
}

/**
 * Call it after the pipeline has run, for every command of a replay, since it notes which messages are old.
 * With `expected`, the page is searched for the example's message if it has announced nothing.
 */
export async function effectOf(
  execution: Execution,
  mask: Mask,
  expected?: Expected,
): Promise<Effect> {
  const { browser } = execution.call;
  const messages = uniq(await messagesAfter(execution, expected))
    .slice(-MAX_MESSAGES)
    .map((words) => clip(oneLine(browser.typed.hidePasswords(mask(words))), MAX_URL_CHARS));
  const url = urlAfter(execution, expected);
  const writes = execution.sent?.writes.slice(0, MAX_WRITES) ?? [];
  return {
    writes: writes.map((write) => effectWriteOf(execution, write)),
    message: messages.join('\n') || undefined,
    url: url && maskedUrl(browser, url),
  };
}
