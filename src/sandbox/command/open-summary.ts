import { text } from '../../shared/text/text';
import type { Summary } from './outcome';
import type { CommandRequest } from './request';

/** The first line of an `open`, whichever driver ran it. */
export function openSummary({ session, browserWas }: CommandRequest, pid: number): Summary {
  const stories = {
    started: text`opened with pid ${pid}.`,
    'started after a loss': text`opened with pid ${pid}. Its earlier login is gone, because the sandbox lost or pruned its saved state.`,
    restarted: text`opened with pid ${pid}. Its settings changed, so it was restarted without its login.`,
    reused: text`was already open, so it kept its login.`,
  };
  const story = stories[browserWas ?? 'reused'];
  return { text: text`### Browser \`${session}\` ${story}`, fields: { session, pid } };
}
