import { AgentError } from '../../shared/text/errors';
import { own, text } from '../../shared/text/text';
import { integerFlag } from '../command/declaration';
import { done, resultSection } from '../command/outcome';
import { until, within } from '../system/waiting';
import { defineVerb } from './define';
import {
  conditionFor,
  CONDITIONS,
  isMetNow,
  describePageState,
} from '../actions/reading/conditions';
import { waitForDownload } from '../actions/wait-for-download';

const DEFAULT_TIMEOUT_MS = 10_000;
/** An export is often built only when it is asked for. */
const DOWNLOAD_TIMEOUT_MS = 30_000;
/** Even with a short --timeout, the page gets this long to answer once. */
const MIN_ANSWER_MS = 2_000;

export const wait = defineVerb({
  name: 'wait',
  help: {
    args: '<condition>',
    summary: 'wait until the page meets a condition',
    details: CONDITIONS,
  },
  needsTab: true,
  kind: 'act',
  touches: 'nothing',
  returnsValue: true,
  // On a page that was loaded afresh, whatever was under way is gone without having ended.
  runsOnUnseenPage: ({ args }) => !/^(gone:|network-idle|download)/.test(args[0]),
  flags: {
    timeout: integerFlag(
      `milliseconds, ${DEFAULT_TIMEOUT_MS} by default, and ${DOWNLOAD_TIMEOUT_MS} for a download`,
    ),
  },

  async run(call) {
    const { tab, stock, signal, request } = call;
    const [condition] = request.args;
    const timeoutMs = request.flags.timeout ?? DEFAULT_TIMEOUT_MS;
    if (condition === 'download')
      return waitForDownload(call, request.flags.timeout ?? DOWNLOAD_TIMEOUT_MS);
    const check = conditionFor(call, condition);
    const started = Date.now();
    let isMet = false;
    const isOver = async (): Promise<boolean> => {
      if (tab.closed || tab.hasModal) return true;
      const remainingMs = Math.max(started + timeoutMs - Date.now(), MIN_ANSWER_MS);
      isMet = (await within(remainingMs, isMetNow(check))) === true;
      return isMet;
    };
    await stock.unlessModal(() => until(isOver, { timeoutMs, intervalMs: 50, signal }));

    if (isMet)
      return done(resultSection(text`${condition} holds after ${Date.now() - started} ms.`));
    if (tab.closed) {
      throw new AgentError(
        text`Tab ${own(tab.id)} closed before ${condition} held. Run: playwright-cli tab-list`,
      );
    }
    if (tab.hasModal)
      return { ...done(), error: new AgentError(text`A dialog opened before ${condition} held.`) };
    throw new AgentError(
      text`Timed out after ${timeoutMs} ms waiting for ${condition}.`,
      await describePageState(tab),
    );
  },
});
