import { defineVerb } from './define';
import { clickAndNarrate } from './support/pointer';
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
    return clickAndNarrate(call, subject, { clickCount: 2 });
  },
});
