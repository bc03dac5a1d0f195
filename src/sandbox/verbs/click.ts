import { text } from '../../contract/text';
import { integerFlag, switchFlag } from '../command/declaration';
import { resultSection } from '../command/outcome';
import { defineVerb } from './define';
import { clickAndNarrate, narratePointer } from './support/pointer';
import { AT_FLAG, placedAt } from './support/points';
import { reach } from './support/reach';
import { subjectOf } from './support/subject';

export const click = defineVerb({
  name: 'click',
  needsTab: true,
  kind: 'act',
  touches: 'itself',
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
    const subject = await subjectOf(call, placedAt(targets[0], at), timeoutMs);
    if (!trial) return clickAndNarrate(call, subject, { force, timeoutMs });

    const outcome = await narratePointer(call, subject);
    await reach(call, subject, { needsEnabled: !force, ignoresCover: force, timeoutMs });
    return {
      ...outcome,
      sections: [resultSection(text`The element can be clicked. Nothing was clicked.`)],
    };
  },
});
