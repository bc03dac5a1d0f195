/**
 * Asks the person in the chat before a `confirm` or a `handover` runs. LangGraph reruns all of this
 * when a paused run resumes, so the shell command starts only afterwards.
 */
import { randomUUID } from 'node:crypto';
import { traitsOf } from '../package/verbs';
import type { JournalEntry } from '../shared/protocol/journal';
import { linkUrlOf, type ViewLink } from '../shared/protocol/live-view';
import type { Question, QuestionKind, QuestionRequest, Reply } from '../shared/protocol/questions';
import type { Settings } from '../shared/protocol/settings';
import { maskOf } from '../shared/secrets/credentials';
import { digest } from '../shared/secrets/digest';
import type { CommandFacts } from '../shell/read-command';
import { confirmCard, handoverCard } from './approval-cards';
import { emitPersonStep } from './audit';
import { showLiveView } from './chat-cards';
import { type Host, speaksChinese, textOf } from './host';
import type { Identity } from './identity';
import { type ApprovalCard, pauseWith } from './interrupt';
import { findModelMessage } from './model-message';
import { SideChannel } from './side-channel';
import type { ToolRequest } from './types';

/** More than the model is shown, and well within the length of a shell command. */
const MAX_STORED_REASON_CHARS = 8_000;

export interface AskContext {
  host: Host;
  request: ToolRequest;
  identity: Identity;
  settings: Settings;
  channel: SideChannel;
}

/** A `confirm` or `handover` that is alone in its shell call. */
export type QuestionCommand = NonNullable<CommandFacts['alone']> & { kind: QuestionKind };

export function questionCommandIn({ alone }: CommandFacts): QuestionCommand | undefined {
  const kind = alone && traitsOf(alone.words[0])?.asksPerson;
  const lacksReason = kind === 'handover' && alone?.words.length !== 2;
  return alone && kind && !lacksReason ? { ...alone, kind } : undefined;
}

/** Starts serving the live view's link, and shows it in the chat. */
async function offerLink(
  { host, request, identity, settings, channel }: AskContext,
  link: ViewLink,
): Promise<string> {
  const url = linkUrlOf(settings.viewUrl ?? '', link);
  await host.views.add(link, channel, (facts) => emitPersonStep(host, identity.actor, facts));
  await showLiveView(url, request);
  return url;
}

async function cardFor(
  askContext: AskContext,
  { held, link, isNew }: Question,
  reason: string,
): Promise<ApprovalCard> {
  const inChinese = speaksChinese(askContext.request.runtime);
  if (held) return confirmCard(held, inChinese);
  // A resumed run shows no card, so it needs no link.
  return handoverCard(
    maskOf(askContext.settings)(reason),
    isNew && link ? await offerLink(askContext, link) : '',
    inChinese,
  );
}

/**
 * A question key that is the same in `afterModel` and in the tool call. Undefined if the call's
 * message is not in the graph's state, or has no id.
 */
export function messageKeyOf(request: ToolRequest): string | undefined {
  const id = findModelMessage(request)?.message.id;
  return id && digest(`${id} ${request.toolCall.id}`, 24);
}

/** A question key that stays the same when LangGraph reruns a paused tool call. */
export function taskKeyOf({ toolCall, runtime }: ToolRequest): string {
  const task = textOf(runtime?.configurable?.checkpoint_ns) ?? randomUUID();
  return digest(`${task} ${toolCall.id}`, 24);
}

/** If the question is already answered, binds that answer to this shell call. */
export async function useEarlierReply(
  { channel }: AskContext,
  { session }: QuestionCommand,
  key: string,
): Promise<Reply | undefined> {
  const request: QuestionRequest = { step: 'use', key };
  const reply = await channel.request<Partial<Reply>>('question', session, request);
  return typeof reply === 'object' && reply.answer ? (reply as Reply) : undefined;
}

/** Resolves to undefined if there is nothing to ask. Without `mayPause`, the answer is `busy`. */
export async function askPerson(
  askContext: AskContext,
  { kind, words, session }: QuestionCommand,
  { key, mayPause }: { key: string; mayPause: boolean },
): Promise<Reply | undefined> {
  const { host, request, identity, channel } = askContext;
  const sendStep = (step: QuestionRequest): Promise<Question | 'cut' | undefined> =>
    channel.request<Question>('question', session, step);

  const question = await sendStep({ step: 'ask', kind, key });
  if (typeof question !== 'object' || !(question.held || question.link)) {
    host.questions.close(identity, key);
    return undefined;
  }
  const canAskNow = mayPause && host.questions.open(identity, key);
  const reply: Reply = canAskNow
    ? pauseWith(await cardFor(askContext, question, words[1]), request.runtime)
    : { answer: 'busy' };
  host.questions.close(identity, key);

  // If a new question gets an answer without pausing, that answer was meant for an earlier one.
  const answer = question.isNew && reply.answer !== 'cannot ask' ? 'busy' : reply.answer;
  const reason = answer === 'no' ? reply.reason?.slice(0, MAX_STORED_REASON_CHARS) : undefined;
  await sendStep({ step: 'answer', key, answer, reason });
  if (answer === 'busy') return { answer };
  const origins = question.held?.origins ?? [];
  const verb = question.held?.verb;
  emitPersonStep(host, identity.actor, {
    step: kind,
    outcome: answer === 'yes' ? 'ok' : 'refused',
    verb,
    origins,
  });
  return { answer, reason };
}

/** Shows the live-view links that a shell call created, and audits its held actions. */
export async function reportLinksAndHolds(
  askContext: AskContext,
  entries: JournalEntry[],
): Promise<void> {
  const { host, identity, settings } = askContext;
  for (const { link, code, verb, origins } of entries) {
    if (link && settings.viewUrl) await offerLink(askContext, link);
    if (code === 'APPROVAL_NEEDED')
      emitPersonStep(host, identity.actor, {
        step: 'hold',
        outcome: 'refused',
        verb,
        origins,
        code,
      });
  }
}
