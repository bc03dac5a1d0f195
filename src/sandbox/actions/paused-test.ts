import { text } from '../../shared/text/text';
import { notice, type Outcome } from '../command/outcome';
import { TIMED_OUT, within } from '../system/waiting';
import type { BrowserCall } from './call';

const TEST_ENDED = notice(
  text`The test has ended, and this session with it. Its verdict is in the output of the test run.`,
);
/** The error of a closing browser can come this long before the news that it has closed. */
const NEWS_DELAY_MS = 1_000;

async function stepAndDescribe({ stock, request }: BrowserCall): Promise<Outcome> {
  const outcome = await stock.run(request);
  const sections = await stock.describe();
  return { ...outcome, sections: [...outcome.sections, ...sections] };
}

/** Lets a paused test run on. One that reaches its end closes its browser, which is no failure. */
export async function runUntilPaused(call: BrowserCall): Promise<Outcome> {
  const ended = new Promise<Outcome>((resolve) => {
    call.browser.stock.context.once('close', () => resolve(TEST_ENDED));
  });
  try {
    return await Promise.race([ended, stepAndDescribe(call)]);
  } catch (error) {
    const outcome = await within(NEWS_DELAY_MS, ended);
    if (outcome === TIMED_OUT) throw error;
    return outcome;
  }
}
