import { AgentError, messageOf } from '../../contract/errors';
import type { TabCall } from '../daemon/call';
import { ACTION_TIMEOUT, kindOf } from './controls';
import { NOT_A_SELECT, optionLabels, pickOption } from './options';
import { stock } from './stock';

async function selectNative(call: TabCall): Promise<void> {
  const {
    step,
    command: { own, args },
  } = call;
  if (own.label === undefined) return stock(call);
  const { locator, resolved } = await step.locate(args[0]);
  const [option] = await optionLabels(locator, [String(own.label)], false);
  await step.unlessModal(() => locator.selectOption(option, ACTION_TIMEOUT));
  step.code(`await page.${resolved}.selectOption({ label: ${JSON.stringify(option.label)} });`);
}

async function selectDrawn(call: TabCall): Promise<void> {
  const {
    step,
    command: { own, args },
  } = call;
  const field = await step.locate(args[0]);
  const kind = await kindOf(field.locator);
  if (kind !== 'popup' && kind !== 'typeahead') throw new AgentError(NOT_A_SELECT);
  await step.unlessModal(async () => {
    const { code, miss } = await pickOption(call, field, kind, String(own.label ?? args[1]));
    if (miss) throw new AgentError(miss);
    step.code(...code);
  });
}

export async function select(call: TabCall): Promise<void> {
  try {
    await selectNative(call);
  } catch (error) {
    const message = messageOf(error);
    if (message !== NOT_A_SELECT && !message.includes('Element is not a <select>')) throw error;
    await selectDrawn(call);
  }
}
