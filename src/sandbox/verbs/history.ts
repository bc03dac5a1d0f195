import { done } from '../command/outcome';
import type { StockOutcome } from '../stock/tools';
import { defineVerb, type TabCall } from './define';
import { unlessModal } from './support/fields';

/** Stock would wait for the navigation while the page asks whether it may be left. */
async function travel(call: TabCall): Promise<StockOutcome> {
  return (await unlessModal(call, () => call.stock.run(call.request))) ?? done();
}

export const goBack = defineVerb({
  name: 'go-back',
  needsTab: true,
  kind: 'act',
  touches: 'nothing',
  run: travel,
});

export const goForward = defineVerb({
  name: 'go-forward',
  needsTab: true,
  kind: 'act',
  touches: 'nothing',
  run: travel,
});
