import { resolve } from 'node:path';
import type { Locator } from 'playwright-core';
import { AgentError, messageOf } from '../../contract/errors';
import { requireCapability } from '../command/admit';
import { plainError } from '../command/error-output';
import type { TabCall } from '../daemon/call';
import { ACTION_TIMEOUT, kindOf, type ControlKind } from './controls';
import { explainMiss } from './explain-miss';
import { optionLabels, pickOption } from './options';
import { resolveTarget } from './targets';

function asBoolean(value: string): boolean {
  if (/^(true|yes|on|1|checked)$/i.test(value)) return true;
  if (/^(false|no|off|0|unchecked)$/i.test(value)) return false;
  throw new AgentError('It is a checkbox or a radio button: give true or false.');
}

/** Sets one native field, and resolves to the call that did it, as code. */
async function setField(
  { cwd, deployment }: TabCall,
  field: Locator,
  kind: ControlKind,
  value: string,
): Promise<string> {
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
    default:
      await field.fill(value, ACTION_TIMEOUT);
      return `fill(${literal(value)})`;
  }
}

/** A timeout's cause is in Playwright's call log, which is otherwise too long for one line of the result. */
function reasonIn(error: unknown): string {
  const [head, log = ''] = plainError(messageOf(error)).split('\nCall log:');
  const cause = log.match(/element is (not|outside) .*|<.* intercepts pointer events/g)?.at(-1);
  return cause ? `${head} Cause: ${cause}` : head;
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
  let last: { locator: Locator; resolved: string; kind: ControlKind } | undefined;
  await step.unlessModal(async () => {
    for (
      let index = 0;
      index < args.length && !call.signal.aborted && !call.tab.state.modals.length;
      index += 2
    ) {
      try {
        const found = await step.locate(await resolveTarget(call, args[index]));
        const value = args[index + 1];
        const declared = await kindOf(found.locator);
        // An empty value clears a type-ahead, and a lone one that is submitted is a search box.
        const kind =
          declared === 'typeahead' && (!value || (own.submit && args.length === 2))
            ? 'text'
            : declared;
        let miss: string | undefined;
        if (kind === 'popup' || kind === 'typeahead') {
          const picked = await pickOption(call, found, kind, value);
          code.push(...picked.code);
          miss = picked.miss;
        } else
          code.push(
            `await page.${found.resolved}.${await setField(call, found.locator, kind, value)};`,
          );
        if (miss && kind === 'popup') throw new AgentError(miss);
        if (kind === 'text' || last?.kind !== 'text') last = { ...found, kind };
        lines.push(`- ${args[index]}: ${miss ? `typed, but nothing was picked. ${miss}` : 'set'}`);
      } catch (error) {
        failures += 1;
        const reason = reasonIn(await explainMiss(call, error));
        lines.push(`- ${args[index]}: FAILED. ${reason.replaceAll('\n', '\n  ')}`);
      }
    }
    if (!own.submit || failures || !last) return;
    code.push(`await page.${last.resolved}.press('Enter');`);
    await last.locator.press('Enter', ACTION_TIMEOUT);
  });
  const unset = args.length / 2 - lines.length + failures;
  if (unset)
    step.fail(
      `${unset} of ${args.length / 2} fields were not set${own.submit ? ', so the form was not submitted' : ''}.`,
    );
  step.say(lines.join('\n'));
  step.code(...code);
}
