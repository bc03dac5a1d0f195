import { unlessModal } from '../actions/call';
import { type Entry, fieldAt } from '../actions/fields/field';
import { outcomeOf, setField } from '../widgets/set-field';
import { stringFlag } from '../command/declaration';
import { done } from '../command/outcome';
import { defineVerb } from './define';

export const select = defineVerb({
  name: 'select',
  needsTab: true,
  kind: 'act',
  touches: 'in steps',
  setsField: true,

  flags: {
    label: {
      ...stringFlag('pick the option with this visible text, in place of <val>'),
      replacesArgument: true,
    },
  },

  async run(call) {
    const { request, stock, tab, targets } = call;
    const { label } = request.flags;
    tab.assertNoModal();
    const field = await fieldAt(call, targets[0]);
    const entry: Entry = {
      value: label ?? request.args[1],
      mode: 'option',
      isLabel: label !== undefined,
    };
    // The text is one option's value and another's label, so stock's code could pick either.
    const isAmbiguous =
      field.options?.some(
        (option) => option.value === entry.value && option.label !== entry.value,
      ) && field.options.some((option) => option.label === entry.value);
    const usesStockCode = field.options !== undefined && !label && !isAmbiguous;
    const [attempt, narrated] = await Promise.all([
      unlessModal(call, () => setField(call, field, entry)),
      usesStockCode ? stock.narrate(request, field) : undefined,
    ]);
    return outcomeOf(narrated ?? done(...stock.codeSections(attempt?.editing.code ?? [])), attempt);
  },
});
