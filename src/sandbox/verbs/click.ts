import { text } from '../../shared/text/text';
import { integerFlag, switchFlag } from '../command/declaration';
import { resultSection } from '../command/outcome';
import { defineVerb, type Verb } from './define';
import { clickAndNarrate, narratePointer } from '../actions/pointer/click';
import { AT_FLAG, placedAt } from '../actions/targets/points';
import { reach } from '../actions/pointer/reach';
import { elementOf } from '../actions/targets/element';

/** `click` and `dblclick` differ only in the count. */
export function clickVerb(name: string, clickCount: 1 | 2): Verb {
  return defineVerb({
    name,
    needsTab: true,
    kind: 'act',
    touches: 'in steps',
    usesPointer: true,
    flags: {
      at: AT_FLAG,
      force: switchFlag('click even if the element is covered or moving'),
      trial: switchFlag('check that it can be clicked, without clicking'),
      timeout: integerFlag('milliseconds to wait for the element'),
    },
    expectsEffect: ({ flags }) => !flags.trial,

    async run(call) {
      const { request, targets } = call;
      const { at, force, trial, timeout: timeoutMs } = request.flags;
      const element = await elementOf(call, placedAt(targets[0], at), timeoutMs);
      if (!trial) return clickAndNarrate(call, element, { clickCount, force, timeoutMs });

      const outcome = await narratePointer(call, element);
      await reach(call, element, {
        needsEnabled: !force,
        ignoresCover: force,
        avoidsControls: true,
        timeoutMs,
      });
      return {
        ...outcome,
        sections: [resultSection(text`The element can be clicked. Nothing was clicked.`)],
      };
    },
  });
}

export const click = clickVerb('click', 1);
