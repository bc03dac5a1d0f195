/** Reads what the page says after a row's step has failed. */
import { uniq } from 'es-toolkit';
import type { Call } from '../actions/call';
import { isLikeMessage, type ValuePair } from '../actions/sent/effects/patterns';
import type { Tab } from '../browser/tabs/tab';
import { ERROR_WORDS } from '../in-page/protocol/key-words';
import { isText, labelOf } from '../snapshot/tree';
import { valueOr } from '../system/waiting';
import type { RanStep, Scene } from './judge-failure';

const LOOK_TIMEOUT_MS = 5_000;
const MAX_COMPLAINTS = 3;
/** A longer text is the page's content, and no message. */
const MAX_MESSAGE_CHARS = 200;

type PageFacts = Pick<Scene, 'complaints' | 'asksForPassword'>;

async function factsOf(tab: Tab): Promise<PageFacts> {
  const { shownNodes } = await tab.looks.look({ scope: { kind: 'summary' } });
  const ofFields = shownNodes.flatMap((node) =>
    node.error ? `${labelOf(node)}: ${node.error}` : [],
  );
  const notices = shownNodes
    .filter((node) => isText(node) && !node.unseen)
    .map(({ text = '' }) => text)
    .filter((words) => words.length <= MAX_MESSAGE_CHARS && ERROR_WORDS.test(words));
  const counts = await Promise.all(
    tab.page.frames().map((frame) => frame.locator('input[type=password]:visible').count()),
  );
  return {
    complaints: ofFields.length ? ofFields : notices,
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
  const unread: PageFacts = { complaints: dialogs, asksForPassword: false };
  const canBeRead = tab && !tab.hasModal && !tab.network.navigatingTo && !signal.aborted;
  const facts = canBeRead ? await valueOr(unread, LOOK_TIMEOUT_MS, factsOf(tab)) : unread;

  const messages = effect.message?.split('\n') ?? [];
  const complaints = uniq(messages.length ? messages : facts.complaints);
  // "Order 7 saved, but the email failed" is no refusal.
  const clauses = complaints.flatMap((each) => [each, ...each.split(/[,;，；。]|\. /)]);
  const withoutStop = (words: string): string => words.replace(/[.!。！]\s*$/, '');
  const reportsSuccess = (step.effect.message?.split('\n') ?? []).some((line) =>
    clauses.some((each) => isLikeMessage(withoutStop(line), withoutStop(each), values)),
  );
  return { ...facts, complaints: complaints.slice(0, MAX_COMPLAINTS), reportsSuccess };
}
