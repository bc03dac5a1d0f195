import { Failure } from '../../shared/text/errors';
import { text } from '../../shared/text/text';
import { mayMeanLoss } from '../stock/runtime/errors';
import { until } from '../system/waiting';
import type { Browser } from './browser';
import type { Tab } from './tabs/tab';

/** An error can arrive this long before the crash or close event that explains it. */
const EVENT_DELAY_MS = 300;

function isGone({ stock: { context } }: Browser): boolean {
  return context.isClosed() || context.browser()?.isConnected() === false;
}

/** The failure to report, if the page or the browser has died during this command. */
export async function lossOf(
  browser: Browser,
  tab: Tab | undefined,
  sign?: Error | 'tab closed',
): Promise<Failure | undefined> {
  const isLost = (): boolean => isGone(browser) || tab?.state.crashed === true;
  const mayBeLost = sign === 'tab closed' || (sign !== undefined && mayMeanLoss(sign));
  if (mayBeLost) await until(isLost, { timeoutMs: EVENT_DELAY_MS });
  if (!isLost()) return undefined;
  const what = isGone(browser) ? text`browser` : text`page`;
  return new Failure(
    'BROWSER_LOST',
    text`The ${what} ended during this command. The command was not repeated.`,
  );
}
