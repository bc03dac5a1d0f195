import type { Locator } from 'playwright-core';
import { AgentError } from '../../contract/errors';
import type { TabCall } from '../daemon/call';
import { stock } from './stock';
import { ACTION_TIMEOUT } from './targets';

/** The labels of the options that `wanted` names. A miss lists what there is, where Playwright would only time out. */
export async function optionLabels(select: Locator, wanted: string[], byValueToo: boolean): Promise<{ label: string }[]> {
  const options = await select.evaluate((element) =>
    [...(((element.closest('label')?.control ?? element) as HTMLSelectElement).options ?? [])].map(({ label, value }) => ({
      label,
      value,
    })),
  );
  if (!options.length)
    throw new AgentError('That element is not a select with options. Click it, then click the option that appears.');
  return wanted.map((text) => {
    const found =
      options.find(({ label }) => label === text) ??
      options.find(({ label, value }) => (byValueToo && value === text) || label.toLowerCase() === text.trim().toLowerCase());
    if (found) return { label: found.label };
    throw new AgentError(
      `No option "${text}". Options: ${options
        .slice(0, 20)
        .map(({ label }) => JSON.stringify(label))
        .join(', ')}${options.length > 20 ? ', …' : ''}`,
    );
  });
}

export async function select(call: TabCall): Promise<void> {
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
