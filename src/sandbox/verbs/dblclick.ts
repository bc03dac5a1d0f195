import { defineVerb } from './define';
import { clickOn, mouseOptionsIn, narratePointer } from './support/pointer';
import { AT_FLAG, placedAt } from './support/points';
import { subjectOf } from './support/subject';

export const dblclick = defineVerb({
  name: 'dblclick',
  needsTab: true,
  kind: 'act',
  touches: 'itself',
  usesPointer: true,
  flags: { at: AT_FLAG },
  expectsEffect: () => true,

  async run(call) {
    const { request, targets } = call;
    const subject = await subjectOf(call, placedAt(targets[0], request.flags.at));
    const outcome = await narratePointer(call, subject);
    await clickOn(call, subject, { ...mouseOptionsIn(request), clickCount: 2 });
    return outcome;
  },
});
