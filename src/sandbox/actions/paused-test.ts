import { text } from '../../shared/text/text';
import { notice, type Outcome } from '../command/outcome';
import { TIMED_OUT, within } from '../system/waiting';
import type { BrowserCall } from './call';

const TEST_ENDED = notice(
  text`The test has ended, and this session with it. Its verdict is in the output of the test run.`,
);
/** An error caused by a closing browser can arrive this long before the `close` event. */
const EVENT_DELAY_MS = 1_000;

async function stepAndDescribe({ stock, request }: BrowserCall): Promise<Outcome> {
  const outcome = await stock.run(request);
  const sections = await stock.describe();
  return { ...outcome, sections: [...outcome.sections, ...sections] };
}

/** Resumes a paused test. A test that finishes closes its browser, which is not a failure. */
export async function runUntilPaused(call: BrowserCall): Promise<Outcome> {
  const ended = new Promise<Outcome>((resolve) => {
    call.browser.stock.context.once('close', () => resolve(TEST_ENDED));
  });
  try {
    return await Promise.race([ended, stepAndDescribe(call)]);
  } catch (error) {
    const outcome = await within(EVENT_DELAY_MS, ended);
    if (outcome === TIMED_OUT) throw error;
    return outcome;
  }
}
