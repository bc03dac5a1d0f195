import { defineVerb } from './define';
import { clickAndNarrate } from '../actions/pointer/click';
import { AT_FLAG, placedAt } from '../actions/targets/points';
import { elementOf } from '../actions/targets/element';

export const dblclick = defineVerb({
  name: 'dblclick',
  needsTab: true,
  kind: 'act',
  touches: 'in steps',
  usesPointer: true,
  flags: { at: AT_FLAG },
  expectsEffect: () => true,

  async run(call) {
    const { request, targets } = call;
    const element = await elementOf(call, placedAt(targets[0], request.flags.at));
    return clickAndNarrate(call, element, { clickCount: 2 });
  },
});
