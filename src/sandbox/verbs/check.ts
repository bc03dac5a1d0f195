import { defineVerb, type Verb } from './define';
import { checkedLater, fieldAt } from '../actions/fields/field';
import { setField } from '../actions/fields/set-field';

function toggling(name: string, wanted: boolean): Verb {
  return defineVerb({
    name,
    needsTab: true,
    kind: 'act',
    touches: 'in steps',
    usesPointer: true,

    async run(call) {
      const field = await fieldAt(call, call.targets[0]);
      const [{ readBack }, outcome] = await Promise.all([
        setField(call, field, { value: String(wanted) }, 'toggle'),
        call.stock.narrate(call.request, field),
      ]);
      return checkedLater(outcome, field, readBack);
    },
  });
}

export const check = toggling('check', true);

export const uncheck = toggling('uncheck', false);
