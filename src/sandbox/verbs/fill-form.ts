import { resolve } from 'node:path';
import type { Locator } from 'playwright-core';
import { AgentError, messageOf } from '../../contract/errors';
import { requireCapability } from '../command/admit';
import type { TabCall } from '../daemon/call';
import { optionLabels } from './select';
import { ACTION_TIMEOUT, explainMiss, resolveTarget } from './targets';

type Kind = 'text' | 'toggle' | 'select' | 'multiple' | 'file' | 'group' | 'popup';

function kindOf(field: Locator): Promise<Kind> {
  return field.evaluate(
    (given): Kind => {
      const element = given instanceof HTMLLabelElement ? (given.control ?? given) : given;
      const role = element.getAttribute('role') ?? '';
      if (element instanceof HTMLSelectElement) return element.multiple ? 'multiple' : 'select';
      if (element.matches('input[type=file]')) return 'file';
      if (element.matches('input[type=checkbox], input[type=radio]') || /^(checkbox|radio|switch)$/.test(role)) return 'toggle';
      if (element.matches('input:not([readonly]), textarea') || (element as HTMLElement).isContentEditable) return 'text';
      return element.querySelector('input[type=radio], [role=radio]')
        ? 'group'
        : /^(combobox|listbox)$/.test(role) || element.hasAttribute('aria-haspopup')
          ? 'popup'
          : 'text';
    },
    undefined,
    ACTION_TIMEOUT,
  );
}

function asBoolean(value: string): boolean {
  if (/^(true|yes|on|1|checked)$/i.test(value)) return true;
  if (/^(false|no|off|0|unchecked)$/i.test(value)) return false;
  throw new AgentError('It is a checkbox or a radio button: give true or false.');
}

/** Sets one field, and resolves to the call that did it, as code. */
async function setField({ tab, cwd, deployment }: TabCall, field: Locator, kind: Kind, value: string): Promise<string> {
  const literal = JSON.stringify;
  const named = { name: value, exact: true };
  switch (kind) {
    case 'toggle':
      await field.setChecked(asBoolean(value), ACTION_TIMEOUT);
      return `setChecked(${asBoolean(value)})`;
    case 'select':
    case 'multiple': {
      const options = await optionLabels(
        field,
        kind === 'multiple' ? value.split(',').map((part) => part.trim()) : [value],
        true,
      );
      await field.selectOption(options, ACTION_TIMEOUT);
      return `selectOption(${literal(options)})`;
    }
    case 'file':
      requireCapability(deployment.settings, 'upload', 'A file input');
      await field.setInputFiles(resolve(cwd, value), ACTION_TIMEOUT);
      return `setInputFiles(${literal(value)})`;
    case 'group':
      await field.getByRole('radio', named).check(ACTION_TIMEOUT);
      return `getByRole('radio', ${literal(named)}).check()`;
    case 'popup':
      await field.click(ACTION_TIMEOUT);
      await tab.page.getByRole('option', named).click(ACTION_TIMEOUT);
      return `click();\nawait page.getByRole('option', ${literal(named)}).click()`;
    default:
      await field.fill(value, ACTION_TIMEOUT);
      return `fill(${literal(value)})`;
  }
}

export async function fillForm(call: TabCall): Promise<void> {
  const {
    step,
    command: { args, own },
  } = call;
  if (args.length % 2)
    throw new AgentError(
      `fill-form takes pairs of a target and a value, and "${args.at(-1)}" has no value. Quote a target or a value that has spaces.`,
    );
  const lines: string[] = [];
  const code: string[] = [];
  let failures = 0;
  let last: { locator: Locator; resolved: string; kind: Kind } | undefined;
  await step.unlessModal(async () => {
    for (let index = 0; index < args.length && !call.signal.aborted && !call.tab.state.modals.length; index += 2) {
      try {
        const found = await step.locate(await resolveTarget(call, args[index]));
        const kind = await kindOf(found.locator);
        code.push(`await page.${found.resolved}.${await setField(call, found.locator, kind, args[index + 1])};`);
        if (kind === 'text' || last?.kind !== 'text') last = { ...found, kind };
        lines.push(`- ${args[index]}: set`);
      } catch (error) {
        failures += 1;
        const [reason] = messageOf(await explainMiss(call, error)).split('\nCall log:');
        lines.push(`- ${args[index]}: FAILED. ${reason.replaceAll('\n', '\n  ')}`);
      }
    }
    if (!own.submit || failures || !last) return;
    code.push(`await page.${last.resolved}.press('Enter');`);
    await last.locator.press('Enter', ACTION_TIMEOUT);
  });
  const unset = args.length / 2 - lines.length + failures;
  if (unset)
    step.fail(`${unset} of ${args.length / 2} fields were not set${own.submit ? ', so the form was not submitted' : ''}.`);
  step.say(lines.join('\n'));
  step.code(...code);
}
