/** Explains to the agent why a write was not sent. */
import type { Policy } from '../../shared/protocol/settings';
import { inline, text, type Wording } from '../../shared/text/text';
import { MAX_HELD_MB, type StoppedWrite } from '../browser/network/write-guard';
import { MAX_EXCEPTION_CHARS, suggestException } from '../command/suggest-exception';
import { withoutQuery } from '../command/urls';

const CAUSES: Record<StoppedWrite['why'], Wording> = {
  blockedWrites: text`was stopped by blockedWrites.`,
  'cannot be judged': text`was refused, since what it sends cannot be judged.`,
  'control has ended': text`was closed when the person's control ended, since what it sends cannot be judged. What the page sends over it is lost.`,
  'too many waiting': text`was not sent, since too many writes wait for a yes.`,
  'too large': text`was not sent, since the writes that wait for a yes may hold ${MAX_HELD_MB} MB in all. Have the others answered first, or send less at once.`,
  'no answer': text`was not sent, since nobody approved it in time.`,
  abandoned: text`was not sent, since its page was left or gave it up before a yes.`,
};

function advice({ method, url, operation }: StoppedWrite, { writes }: Policy): Wording {
  const lists = writes ? [...writes.blocked, ...writes.confirmed] : [];
  const exception = suggestException(url, lists, operation);
  if (exception)
    return text`If it only reads, an admin can add the exception ${inline(exception, { maxChars: MAX_EXCEPTION_CHARS })}`;
  if (method === 'WebSocket')
    return text`If it only reads, an admin can add an exception for its path, if it has one of its own.`;
  return text`No exception is suggested, since no one entry would tell it from the site's other writes.`;
}

export function whyStopped(write: StoppedWrite, policy: Policy): Wording {
  const { method, url, why } = write;
  const what = inline(`${method} ${withoutQuery(url)}`, { maxChars: 130 });
  const sentence = text`${what} ${CAUSES[why]}`;
  const isByRule = why === 'blockedWrites' || why === 'cannot be judged';
  return isByRule ? text`${sentence} ${advice(write, policy)}` : sentence;
}
