/** Leaving a form's last field, and sending the form from it. */

import { text } from '../../../shared/text/text';
import type { StockOutcome } from '../../stock/runtime/tools';
import { holdIfNeeded, keyTouch } from '../approval';
import type { ActionOutcome, TabCall } from '../call';
import { idOf } from '../targets/element';
import {
  type Field,
  currentField,
  type ReadBack,
  type ReadsBack,
  UNTIL_AT_REST,
  withVerdict,
} from './field';

/** Lets the page run its own checks, some of which wait until the field is left. */
export async function letPageCheck({ tab, lease, stock }: TabCall, last: Field): Promise<void> {
  await stock.unlessModal(async () => {
    await lease.settle(UNTIL_AT_REST);
    if (tab.hasModal || tab.network.navigatingTo || last.frame.isDetached()) return;
    if (await tab.looks.inspector.call(last.frame, 'commit', idOf(last)))
      await lease.settle(UNTIL_AT_REST);
  });
}

/** False when the field is gone, as when the page has sent its form by itself. */
export async function pressEnterIn(call: TabCall, field: Field): Promise<boolean> {
  const { tab, stock } = call;
  const now = await currentField(call, field);
  if (!now || !(await tab.looks.inspector.call(now.frame, 'focus', idOf(now)))) return false;
  await holdIfNeeded(call, keyTouch('Enter'));
  await stock.unlessModal(() => tab.page.keyboard.press('Enter'));
  return true;
}

/** A page may correct a value on Enter. Many empty the field instead, which is no news. */
async function changeByEnter(
  { tab }: TabCall,
  field: Field,
  readBack: ReadsBack | undefined,
): Promise<ReadBack> {
  if (field.kind !== 'text' || field.frame.isDetached()) return {};
  const held = await tab.looks.inspector.call(field.frame, 'fieldContent', idOf(field));
  const problem = held?.value.trim() ? (await readBack?.())?.problem : undefined;
  return problem ? { remark: text`changed after Enter. It ${problem}` } : {};
}

/** Presses Enter in a field that has just been set, if it holds its value. `narrate` gives the code that ran. */
export async function submitFrom(
  call: TabCall,
  field: Field,
  readBack: ReadsBack | undefined,
  narrate: (isSent: boolean) => Promise<StockOutcome>,
): Promise<ActionOutcome> {
  const notSent = text`Enter was not pressed.`;
  await letPageCheck(call, field);
  const verdict =
    readBack && !call.tab.hasModal ? await readBack() : { problem: text`opened a dialog.` };
  const { problem, remark } = verdict;
  const isSent = !problem && (await pressEnterIn(call, field));
  const outcome = await narrate(isSent);
  if (isSent) {
    const sent = withVerdict(outcome, field, verdict);
    return {
      ...sent,
      check: async () => withVerdict(sent, field, await changeByEnter(call, field, readBack)),
    };
  }
  if (problem) return withVerdict(outcome, field, { problem: text`${problem} ${notSent}` });
  return withVerdict(outcome, field, {
    remark: text`${remark ?? text`has lost the focus.`} ${notSent}`,
  });
}
