import { defineVerb, type Verb } from './define';
import { checkedLater, controlOf } from './support/fields';
import { subjectOf } from './support/subject';
import { setToggle } from './support/toggles';

function toggling(name: string, wanted: boolean): Verb {
  return defineVerb({
    name,
    needsTab: true,
    kind: 'act',
    touches: 'itself',
    usesPointer: true,

    async run(call) {
      const subject = await subjectOf(call, call.targets[0]);
      const [outcome, control] = await Promise.all([
        call.stock.narrate(call.request, subject.located),
        controlOf(call, subject),
      ]);
      return checkedLater(outcome, control, await setToggle(call, control, wanted));
    },
  });
}

export const check = toggling('check', true);

export const uncheck = toggling('uncheck', false);
