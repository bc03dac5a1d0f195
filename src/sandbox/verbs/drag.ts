import { stringFlag } from '../command/declaration';
import { defineVerb } from './define';
import { dragAndCheck } from '../actions/pointer/drag';
import { elementOf } from '../actions/targets/element';
import { AT_FLAG, placedAt, pointInFlag } from '../actions/targets/points';
import { resolveTarget } from '../actions/targets/resolve';

const FLAGS = {
  at: AT_FLAG,
  by: {
    ...stringFlag('move by this many pixels, such as 100,-20, in place of <endTarget>'),
    replacesArgument: true,
  },
};

export const drag = defineVerb({
  name: 'drag',
  needsTab: true,
  kind: 'act',
  touches: 'in steps',
  usesPointer: true,
  resolvesOwnTargets: true,
  flags: FLAGS,
  expectsEffect: () => true,

  async run(call) {
    const { args, flags } = call.request;
    call.tab.assertNoModal();
    const start = await resolveTarget(call, args[0], { hovers: true, prefers: 'draggable' });
    const end =
      flags.by === undefined
        ? await resolveTarget(call, args[1], { hovers: true })
        : pointInFlag('by', flags.by);
    const source = await elementOf(call, placedAt(start, flags.at));
    return dragAndCheck(call, source, end);
  },
});
