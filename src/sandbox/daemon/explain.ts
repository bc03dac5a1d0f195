import { Failure } from '../../contract/errors';
import { until } from '../system/waiting';
import type { Browser } from './call';
import type { Tab } from './tab';

/** Playwright's call log repeats itself for as long as it retried. */
export function shorten(error: string): string {
  const [head, log] = error.split(/^(?=Call log:)/m);
  return log
    ? head +
        [...new Set(log.split('\n').map((line) => line.replace(/^\s*(\d+ × |- )/, '  - ')))]
          .filter((line) => !/- (waiting \d+ms|retrying|scrolling|done scrolling)/.test(line))
          .join('\n')
    : error;
}

/** Throws when a command failed because its page or browser died. The error can arrive a moment before that news. */
export async function explainLoss(
  { stock }: Browser,
  tab: Tab | undefined,
  error: string,
): Promise<void> {
  const lost = (): string | undefined =>
    stock.context.isClosed() ? 'browser' : tab?.state.crashed ? 'page' : undefined;
  const what = await until(lost, /crashed|has been closed/.test(error) ? 300 : 0);
  if (what)
    throw new Failure(
      'BROWSER_LOST',
      `The ${what} ended during this command. The command was not repeated.`,
    );
}
