import { defineVerb } from './define';
import { narratePointer } from '../actions/pointer/click';
import { AT_FLAG, placedAt } from '../actions/targets/points';
import { reach } from '../actions/pointer/reach';
import { elementOf } from '../actions/targets/element';

export const hover = defineVerb({
  name: 'hover',
  needsTab: true,
  kind: 'act',
  touches: 'nothing',
  usesPointer: true,
  flags: { at: AT_FLAG },

  async run(call) {
    const { request, targets, stock, tab } = call;
    const element = await elementOf(call, placedAt(targets[0], request.flags.at));
    const outcome = await narratePointer(call, element);
    const { point } = await reach(call, element, {});
    await stock.unlessModal(() => tab.page.mouse.move(point.x, point.y));
    return outcome;
  },
});
