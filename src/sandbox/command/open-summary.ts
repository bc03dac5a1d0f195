import { text } from '../../shared/text/text';
import type { Summary } from './outcome';
import type { CommandRequest } from './request';

/** The first line of the result of `open`, for both our daemon and the stock client. */
export function openSummary({ session, browserWas }: CommandRequest, pid: number): Summary {
  const descriptions = {
    started: text`opened with pid ${pid}.`,
    'started after a loss': text`opened with pid ${pid}. Its earlier login is gone, because the sandbox lost or pruned its saved state.`,
    restarted: text`opened with pid ${pid}. Its settings changed, so it was restarted without its login.`,
    reused: text`was already open, so it kept its login.`,
  };
  const description = descriptions[browserWas ?? 'reused'];
  return { text: text`### Browser \`${session}\` ${description}`, fields: { session, pid } };
}
