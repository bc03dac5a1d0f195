import type { TabCall } from '../daemon/call';
import { stock } from './stock';
import { isRef } from './targets';

export async function click(call: TabCall): Promise<void> {
  const {
    step,
    command: {
      own: { force, trial, timeout },
      args,
    },
    tab,
  } = call;
  // Stock fails at once on a selector that matches nothing yet.
  if (timeout && !isRef(args[0])) {
    for (
      const end = Date.now() + Number(timeout);
      Date.now() < end && !(await step.locate(args[0]).catch(() => undefined));
    )
      await tab.page.waitForTimeout(50);
  }
  await stock(call, {
    ...(force ? { force } : {}),
    ...(trial ? { trial } : {}),
    ...(timeout ? { timeout } : {}),
  });
  if (!trial) return;
  step.code();
  step.say('The element can be clicked. Nothing was clicked.');
}
