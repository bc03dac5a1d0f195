import { defineVerb } from './define';
import { narratePointer } from './support/pointer';
import { AT_FLAG, placedAt } from './support/points';
import { reach } from './support/reach';
import { subjectOf } from './support/subject';

export const hover = defineVerb({
  name: 'hover',
  needsTab: true,
  kind: 'act',
  touches: 'nothing',
  usesPointer: true,
  flags: { at: AT_FLAG },

  async run(call) {
    const { request, targets, stock, tab } = call;
    const subject = await subjectOf(call, placedAt(targets[0], request.flags.at));
    const outcome = await narratePointer(call, subject);
    const { point } = await reach(call, subject, {});
    await stock.unlessModal(() => tab.page.mouse.move(point.x, point.y));
    return outcome;
  },
});
