/** Reads what the page says after a row's step has failed. */
import { uniq } from 'es-toolkit';
import type { Call } from '../actions/call';
import { isLikeMessage, type ValuePair } from '../actions/sent/effects/patterns';
import type { Tab } from '../browser/tabs/tab';
import { ERROR_WORDS } from '../in-page/protocol/key-words';
import { isText, labelOf } from '../snapshot/tree';
import { valueOr } from '../system/waiting';
import type { RanStep, Scene } from './judge-failure';
import { isShort } from './parameters';

const LOOK_TIMEOUT_MS = 5_000;
const MAX_COMPLAINTS = 3;
/** A longer text is the page's content, and no message. */
const MAX_MESSAGE_CHARS = 200;

type PageFacts = Pick<Scene, 'complaints' | 'fieldErrors' | 'rejectsValue' | 'asksForPassword'>;

async function factsOf(tab: Tab, values: ValuePair[]): Promise<PageFacts> {
  const { shownNodes } = await tab.looks.look({ scope: { kind: 'summary' } });
  const invalid = shownNodes.filter(({ error }) => error);
  const fieldErrors = invalid.map((node) =>
    [labelOf(node) || node.column, node.error].filter(Boolean).join(': '),
  );
  const entered = values.map(([, value]) => value).filter((value) => !isShort(value));
  const isStillFilled = shownNodes.some(({ value = '' }) => entered.includes(value));
  const notices = shownNodes
    .filter((node) => isText(node) && !node.unseen)
    .map(({ text = '' }) => text)
    .filter((words) => words.length <= MAX_MESSAGE_CHARS && ERROR_WORDS.test(words));
  const counts = await Promise.all(
    tab.page.frames().map((frame) => frame.locator('input[type=password]:visible').count()),
  );
  return {
    complaints: fieldErrors.length ? fieldErrors : notices,
    fieldErrors: fieldErrors.slice(0, MAX_COMPLAINTS),
    rejectsValue: invalid.some(({ value }) => Boolean(value) || isStillFilled),
    asksForPassword: counts.some(Boolean),
  };
}

export async function sceneAfter(
  { browser, caller, signal }: Call,
  { step, effect }: RanStep,
  values: ValuePair[],
): Promise<Scene> {
  const tab = browser.tabs.current(caller.agent);
  const dialogs = tab?.state.modals.map(({ description }) => description) ?? [];
  const unread: PageFacts = {
    complaints: dialogs,
    fieldErrors: [],
    rejectsValue: false,
    asksForPassword: false,
  };
  const canBeRead = tab && !tab.hasModal && !tab.network.navigatingTo && !signal.aborted;
  const facts = canBeRead ? await valueOr(unread, LOOK_TIMEOUT_MS, factsOf(tab, values)) : unread;

  const messages = effect.message?.split('\n') ?? [];
  const complaints = uniq(messages.length ? messages : facts.complaints);
  // "Order 7 saved, but the email failed" is no refusal.
  const clauses = complaints.flatMap((each) => [each, ...each.split(/[,;，；。]|\. /)]);
  const withoutStop = (words: string): string => words.replace(/[.!。！]\s*$/, '');
  const reportsSuccess = (step.effect.message?.split('\n') ?? []).some((line) =>
    clauses.some((each) => isLikeMessage(withoutStop(line), withoutStop(each), values)),
  );
  // A message may report success in new words, and a redirect usually follows a success.
  const isRedirected = effect.writes.some(({ status = 0 }) => status >= 300 && status < 400);
  const expectsProof = Boolean(step.effect.message);
  const rejectsValue = facts.rejectsValue && expectsProof && !messages.length && !isRedirected;
  return {
    ...facts,
    complaints: complaints.slice(0, MAX_COMPLAINTS),
    rejectsValue,
    reportsSuccess,
  };
}
