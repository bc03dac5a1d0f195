/**
 * Asks the person in the chat before a `confirm` or a `handover` runs. A resumed run repeats all of
 * this, and nothing of the shell command has run until it returns.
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
import { showLiveView } from './card';
import { type Host, speaksChinese, textOf } from './host';
import type { Identity } from './identity';
import { type ApprovalCard, pauseWith } from './interrupt';
import { findModelMessage } from './model-message';
import { SideChannel } from './side-channel';
import type { ToolRequest } from './types';

/** More than the model is shown, and well within the length of a shell command. */
const MAX_STORED_REASON_CHARS = 8_000;

export interface Asking {
  host: Host;
  request: ToolRequest;
  identity: Identity;
  settings: Settings;
  channel: SideChannel;
}

/** A command that the person must be asked about. */
export type Subject = NonNullable<CommandFacts['alone']> & { kind: QuestionKind };

export function subjectOf({ alone }: CommandFacts): Subject | undefined {
  const kind = alone && traitsOf(alone.words[0])?.asksPerson;
  const lacksReason = kind === 'handover' && alone?.words.length !== 2;
  return alone && kind && !lacksReason ? { ...alone, kind } : undefined;
}

/** Serves the link, and shows it in the chat. */
async function offerLink(
  { host, request, identity, settings, channel }: Asking,
  link: ViewLink,
): Promise<string> {
  const url = linkUrlOf(settings.viewUrl ?? '', link);
  await host.views.add(link, channel, (facts) => emitPersonStep(host, identity.actor, facts));
  await showLiveView(url, request);
  return url;
}

async function cardFor(
  asking: Asking,
  { held, link, isNew }: Question,
  reason: string,
): Promise<ApprovalCard> {
  const inChinese = speaksChinese(asking.request.runtime);
  if (held) return confirmCard(held, inChinese);
  // When the run is resumed, no card is shown.
  return handoverCard(
    maskOf(asking.settings)(reason),
    isNew && link ? await offerLink(asking, link) : '',
    inChinese,
  );
}

/** The same in `afterModel` and in the tool call. Undefined where the state does not name the call's message. */
export function messageKeyOf(request: ToolRequest): string | undefined {
  const id = findModelMessage(request)?.message.id;
  return id && digest(`${id} ${request.toolCall.id}`, 24);
}

/** The same each time that a paused tool call is run again. */
export function taskKeyOf({ toolCall, runtime }: ToolRequest): string {
  const task = textOf(runtime?.configurable?.checkpoint_ns) ?? randomUUID();
  return digest(`${task} ${toolCall.id}`, 24);
}

/** Applies the answer that the question has already, if any, to this shell call. */
export async function useEarlierReply(
  { channel }: Asking,
  { session }: Subject,
  key: string,
): Promise<Reply | undefined> {
  const request: QuestionRequest = { step: 'use', key };
  const reply = await channel.request<Partial<Reply>>('question', session, request);
  return typeof reply === 'object' && reply.answer ? (reply as Reply) : undefined;
}

/** Resolves to undefined when there is nothing to ask. Unless it `mayPause`, the answer is `busy`. */
export async function askPerson(
  asking: Asking,
  { kind, words, session }: Subject,
  { key, mayPause }: { key: string; mayPause: boolean },
): Promise<Reply | undefined> {
  const { host, request, identity, channel } = asking;
  const tell = (step: QuestionRequest): Promise<Question | 'cut' | undefined> =>
    channel.request<Question>('question', session, step);

  const question = await tell({ step: 'ask', kind, key });
  if (typeof question !== 'object' || !(question.held || question.link)) {
    host.questions.close(identity, key);
    return undefined;
  }
  const isFree = mayPause && host.questions.open(identity, key);
  const reply: Reply = isFree
    ? pauseWith(await cardFor(asking, question, words[1]), request.runtime)
    : { answer: 'busy' };
  host.questions.close(identity, key);

  // An answer that comes without a pause was given to some earlier question.
  const answer = question.isNew && reply.answer !== 'cannot ask' ? 'busy' : reply.answer;
  const reason = answer === 'no' ? reply.reason?.slice(0, MAX_STORED_REASON_CHARS) : undefined;
  await tell({ step: 'answer', key, answer, reason });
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

/** Acts on the links and the holds that a shell call has made. */
export async function notePersonSteps(asking: Asking, entries: JournalEntry[]): Promise<void> {
  const { host, identity, settings } = asking;
  for (const { link, code, verb, origins } of entries) {
    if (link && settings.viewUrl) await offerLink(asking, link);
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
