import { AgentError } from '../../contract/errors';
import { text } from '../../contract/text';
import { stringFlag } from '../command/declaration';
import { done } from '../command/outcome';
import type { MatchBy } from '../model/choose-option';
import { defineVerb, type TabCall } from './define';
import { checkedLater, controlAt, unlessModal, type Control } from './support/fields';
import { pickDrawn, pickNative, type Picked } from './support/options';

async function pick(
  call: TabCall,
  control: Control,
  wanted: string,
  matchBy: MatchBy,
): Promise<Picked> {
  if (control.kind === 'select') return pickNative(call, control, [wanted], matchBy);
  if (control.kind !== 'popup' && control.kind !== 'typeahead')
    throw new AgentError(
      text`That element is not a select with options. Click it, then click the option that appears.`,
    );
  const picked = await pickDrawn(call, control, wanted, matchBy);
  if (picked.miss) throw new AgentError(picked.miss);
  return picked;
}

export const select = defineVerb({
  name: 'select',
  needsTab: true,
  kind: 'act',
  touches: 'itself',
  onlyEdits: () => true,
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
    const control = await controlAt(call, targets[0]);
    const isStocks = control.kind === 'select' && !label;
    const [picked, narrated] = await Promise.all([
      unlessModal(call, () =>
        pick(call, control, label ?? request.args[1], label ? 'label' : 'value or label'),
      ),
      isStocks ? stock.narrate(request, control.subject.located) : undefined,
    ]);
    const outcome = narrated ?? done(...stock.codeSections(picked?.code ?? []));
    return checkedLater(outcome, control, picked?.readBack, { checkOnlyReads: true });
  },
});
