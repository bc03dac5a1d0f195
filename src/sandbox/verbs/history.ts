import { done } from '../command/outcome';
import type { StockOutcome } from '../stock/runtime/tools';
import { defineVerb } from './define';
import { type TabCall, unlessModal } from '../actions/call';
import { loadAgain, RESEND_FLAGS } from '../actions/resend';

/** Stops at a `beforeunload` dialog, where stock would keep waiting for the navigation. */
async function navigateHistory(call: TabCall<typeof RESEND_FLAGS>): Promise<StockOutcome> {
  return (await unlessModal(call, () => loadAgain(call))) ?? done();
}

export const goBack = defineVerb({
  name: 'go-back',
  needsTab: true,
  kind: 'act',
  touches: 'nothing',
  flags: RESEND_FLAGS,
  run: navigateHistory,
});

export const goForward = defineVerb({
  name: 'go-forward',
  needsTab: true,
  kind: 'act',
  touches: 'nothing',
  flags: RESEND_FLAGS,
  run: navigateHistory,
});
