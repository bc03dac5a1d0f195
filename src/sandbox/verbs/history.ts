import { done } from '../command/outcome';
import type { StockOutcome } from '../stock/tools';
import { defineVerb, type TabCall } from './define';

/** Stock would wait for the navigation while the page asks whether it may be left. */
async function travel({ stock, request }: TabCall): Promise<StockOutcome> {
  let outcome: StockOutcome = done();
  await stock.unlessModal(async () => {
    outcome = await stock.run(request);
  });
  return outcome;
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
