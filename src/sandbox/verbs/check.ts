import { unlessModal } from '../actions/call';
import { fieldAt } from '../actions/fields/field';
import { outcomeOf, setField } from '../widgets/set-field';
import { defineVerb, type Verb } from './define';

function toggleVerb(name: string, wanted: boolean): Verb {
  return defineVerb({
    name,
    needsTab: true,
    kind: 'act',
    touches: 'in steps',
    usesPointer: true,
    setsField: true,

    async run(call) {
      const field = await fieldAt(call, call.targets[0]);
      const [attempt, narrated] = await Promise.all([
        unlessModal(call, () => setField(call, field, { value: String(wanted), mode: 'toggle' })),
        call.stock.narrate(call.request, field),
      ]);
      return outcomeOf(narrated, attempt);
    },
  });
}

export const check = toggleVerb('check', true);

export const uncheck = toggleVerb('uncheck', false);
