/** Reloads and history navigation. Neither resubmits a form unless the agent passes `--resend`. */

import { Failure } from '../../shared/text/errors';
import { own, text } from '../../shared/text/text';
import { switchFlag } from '../command/declaration';
import { shortUrl } from '../command/urls';
import { isMissingFromCache } from '../stock/runtime/errors';
import type { StockOutcome } from '../stock/runtime/tools';
import { needsApprovals } from './approval';
import type { TabCall } from './call';
import { errorPageShown } from './navigation';

export const RESEND_FLAGS = {
  resend: switchFlag('send the form again, if the page is the answer to one'),
};

type ResendCall = TabCall<typeof RESEND_FLAGS>;

function wouldResend({ request }: ResendCall, url: string): Failure {
  return new Failure(
    'WOULD_RESEND',
    text`\`${own(request.verb)}\` would send a form to ${shortUrl(url)} a second time, so it did not run.`,
  );
}

/** The error for a form's response that is in the history but no longer in the cache. */
function responseNotCached(): Failure {
  return new Failure(
    'WOULD_RESEND',
    text`That page was the answer to a form, and the browser has not kept it. The form was not sent again.`,
    text`Run the same command to go past it. Only if sending it twice is right, run: playwright-cli reload --resend`,
  );
}

export async function loadAgain(call: ResendCall): Promise<StockOutcome> {
  const { tab, stock, request, lease } = call;
  const { resendGuard } = tab;
  if (request.flags.resend && needsApprovals(call))
    throw new Failure(
      'POLICY_DENIED',
      text`--resend would send a form without the user's yes.`,
      text`Go to the form, and send it from there.`,
    );
  // The guard needs CDP, which only Chromium has.
  if (tab.page.context().browser()?.browserType().name() === 'chromium') await resendGuard.arm();
  resendGuard.allowsResend = request.flags.resend === true;
  lease.atEnd(() => (resendGuard.allowsResend = false));
  try {
    return await stock.run(request);
  } catch (error) {
    const stopped = resendGuard.takeStopped();
    if (stopped) throw wouldResend(call, stopped);
    if (!isMissingFromCache(error)) throw error;
    await errorPageShown(tab);
    if (!request.flags.resend) throw responseNotCached();
    return stock.run({ verb: 'reload', args: [] });
  }
}
