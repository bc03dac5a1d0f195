/**
 * Asks the person in the chat before a `confirm` or a `handover` runs. A resumed run repeats all of
 * this, and nothing of the shell command has run until it returns.
 */
import { randomUUID } from 'node:crypto';
import { traitsOf } from '../package/verbs';
import type { JournalEntry } from '../shared/protocol/journal';
import { linkUrlOf, type ViewLink } from '../shared/protocol/live-view';
import type { Question, QuestionKind, QuestionRequest } from '../shared/protocol/questions';
import type { Settings } from '../shared/protocol/settings';
import { maskOf } from '../shared/secrets/credentials';
import { digest } from '../shared/secrets/digest';
import type { CommandFacts } from '../shell/read-command';
import { confirmCard, handoverCard } from './approval-cards';
import { emitPersonStep } from './audit';
import { showLiveView } from './card';
import { type Host, speaksChinese, textOf } from './host';
import type { Identity } from './identity';
import { type ApprovalCard, pauseWith, type Reply } from './interrupt';
import { SideChannel } from './side-channel';
import type { ToolRequest } from './types';

export interface Asking {
  host: Host;
  request: ToolRequest;
  identity: Identity;
  settings: Settings;
  channel: SideChannel;
}

export function questionKindOf({ alone }: CommandFacts): QuestionKind | undefined {
  return alone && traitsOf(alone.words[0])?.asksPerson;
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

/** Resolves to the person's reason, if they said no and gave one. */
export async function askPerson(
  asking: Asking,
  kind: QuestionKind,
  { words, session }: NonNullable<CommandFacts['alone']>,
): Promise<string | undefined> {
  const { host, request, identity, channel } = asking;
  const { toolCall, runtime } = request;
  const key = digest(
    `${textOf(runtime?.configurable?.checkpoint_ns) ?? randomUUID()} ${toolCall.id}`,
    24,
  );
  const tell = (step: QuestionRequest): Promise<Question | 'cut' | undefined> =>
    channel.request<Question>('question', session, step);
  if (kind === 'handover' && words.length !== 2) return undefined;

  const question = await tell({ step: 'ask', kind, key });
  if (typeof question !== 'object' || !(question.held || question.link)) {
    host.questions.close(identity, key);
    return undefined;
  }
  const isFree = host.questions.open(identity, key);
  const reply: Reply = isFree
    ? pauseWith(await cardFor(asking, question, words[1]), runtime)
    : { answer: 'busy' };
  host.questions.close(identity, key);

  // An answer that comes without a pause was given to some earlier question.
  const answer = question.isNew && reply.answer !== 'cannot ask' ? 'busy' : reply.answer;
  await tell({ step: 'answer', key, answer });
  if (answer === 'busy') return undefined;
  const origins = question.held?.origins ?? [];
  const verb = question.held?.verb;
  emitPersonStep(host, identity.actor, {
    step: kind,
    outcome: answer === 'yes' ? 'ok' : 'refused',
    verb,
    origins,
  });
  return reply.reason;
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
