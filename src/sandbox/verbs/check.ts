import { defineVerb, type Verb } from './define';
import { checkedLater, controlAt } from './support/fields';
import { setToggle } from './support/toggles';

function toggling(name: string, wanted: boolean): Verb {
  return defineVerb({
    name,
    needsTab: true,
    kind: 'act',
    touches: 'itself',
    usesPointer: true,
    onlyEdits: () => true,

    async run(call) {
      const control = await controlAt(call, call.targets[0]);
      const [readBack, outcome] = await Promise.all([
        setToggle(call, control, wanted),
        call.stock.narrate(call.request, control.subject.located),
      ]);
      return checkedLater(outcome, control, readBack, { checkOnlyReads: true });
    },
  });
}

export const check = toggling('check', true);

export const uncheck = toggling('uncheck', false);
