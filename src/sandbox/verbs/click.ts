import { text } from '../../contract/text';
import { integerFlag, switchFlag } from '../command/declaration';
import { resultSection } from '../command/outcome';
import { isRef } from '../stock/wording';
import { until } from '../system/waiting';
import { defineVerb } from './define';

export const click = defineVerb({
  name: 'click',
  needsTab: true,
  kind: 'act',
  flags: {
    force: switchFlag('click even if the element is covered or moving'),
    trial: switchFlag('check that it can be clicked, without clicking'),
    timeout: integerFlag('milliseconds to wait for the element'),
  },
  expectsEffect: ({ flags }) => !flags.trial,

  async run({ request, stock, signal, positions }) {
    const [target] = request.args;
    const { force, trial, timeout } = request.flags;
    // Stock fails at once on a selector that matches nothing yet.
    if (timeout && !isRef(target)) {
      const exists = (): Promise<boolean> => stock.locate(target).then(Boolean, () => false);
      await until(exists, { timeoutMs: timeout, intervalMs: 50, signal });
    }
    const outcome = await stock.run(request, {
      action: { force, trial, position: positions[0], ...(timeout && { timeout }) },
    });
    if (!trial) return outcome;
    const verdict = text`The element can be clicked. Nothing was clicked.`;
    return { ...outcome, sections: [resultSection(verdict)] };
  },
});
