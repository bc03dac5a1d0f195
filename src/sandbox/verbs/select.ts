import { AgentError } from '../../contract/errors';
import { stringFlag } from '../command/declaration';
import { done, type Outcome } from '../command/outcome';
import { isNotASelect } from '../stock/errors';
import { defineVerb, type TabCall } from './define';
import { ACTION_TIMEOUT, kindOf } from './support/controls';
import { NotASelectError, optionLabels, pickOption } from './support/options';

async function selectByLabel({ stock, request }: TabCall, label: string): Promise<Outcome> {
  const { locator, code } = await stock.locate(request.args[0]);
  const [option] = await optionLabels(locator, [label], 'label');
  await stock.unlessModal(() => locator.selectOption(option, ACTION_TIMEOUT));
  const codeLine = `await page.${code}.selectOption({ label: ${JSON.stringify(option.label)} });`;
  return done(...stock.codeSections([codeLine]));
}

async function selectInDrawnList(call: TabCall, wanted: string): Promise<Outcome> {
  const { stock, request } = call;
  const field = await stock.locate(request.args[0]);
  const kind = await kindOf(field.locator);
  if (kind !== 'popup' && kind !== 'typeahead') throw new NotASelectError();
  let codeLines: string[] = [];
  await stock.unlessModal(async () => {
    const { code, miss } = await pickOption(call, field, kind, wanted);
    if (miss) throw new AgentError(miss);
    codeLines = code;
  });
  return done(...stock.codeSections(codeLines));
}

export const select = defineVerb({
  name: 'select',
  needsTab: true,
  kind: 'act',
  flags: {
    label: {
      ...stringFlag('pick the option with this visible text, in place of <val>'),
      replacesArgument: true,
    },
  },

  async run(call) {
    const { request, stock } = call;
    const { label } = request.flags;
    try {
      return await (label ? selectByLabel(call, label) : stock.run(request));
    } catch (error) {
      if (!(error instanceof NotASelectError) && !isNotASelect(error)) throw error;
      return selectInDrawnList(call, label ?? request.args[1]);
    }
  },
});
