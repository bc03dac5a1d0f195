import { stringFlag } from '../command/declaration';
import { done } from '../command/outcome';
import { defineVerb } from './define';
import { unlessModal } from '../actions/call';
import { checkedLater, fieldAt } from '../actions/fields/field';
import { setField } from '../actions/fields/set-field';

export const select = defineVerb({
  name: 'select',
  needsTab: true,
  kind: 'act',
  touches: 'in steps',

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
    const entry = { value: label ?? request.args[1], isLabel: label !== undefined };
    const isStocks = field.kind === 'select' && !label;
    const [set, narrated] = await Promise.all([
      unlessModal(call, () => setField(call, field, entry, 'option')),
      isStocks ? stock.narrate(request, field) : undefined,
    ]);
    const outcome = narrated ?? done(...stock.codeSections(set?.code ?? []));
    return checkedLater(outcome, field, set?.readBack);
  },
});
