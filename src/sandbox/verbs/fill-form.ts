import { resolve } from 'node:path';
import type { Locator } from 'playwright-core';
import { AgentError, Failure } from '../../contract/errors';
import { nested, own, text, type Text } from '../../contract/text';
import { requireCapability } from '../command/admit';
import { switchFlag } from '../command/declaration';
import { done, resultSection } from '../command/outcome';
import { briefErrorText } from '../stock/errors';
import type { Located } from '../stock/tools';
import { defineVerb, type TabCall } from './define';
import { ACTION_TIMEOUT, explainReadOnly, kindOf, type ControlKind } from './support/controls';
import { explainMiss } from './support/explain-miss';
import { optionLabels, pickOption } from './support/options';
import { locateTarget } from './support/targets';

/** What came of one field. `field` is absent when it could not be set. */
interface FieldResult {
  report: Text;
  code: string[];
  field?: Located & { kind: ControlKind };
  error?: unknown;
}

function asBoolean(value: string): boolean {
  if (/^(true|yes|on|1|checked)$/i.test(value)) return true;
  if (/^(false|no|off|0|unchecked)$/i.test(value)) return false;
  throw new AgentError(text`It is a checkbox or a radio button: give true or false.`);
}

/** Sets one native field, and resolves to the call that did it, as code. */
async function setNativeField(
  call: TabCall,
  field: Locator,
  kind: ControlKind,
  value: string,
): Promise<string> {
  switch (kind) {
    case 'toggle':
      await field.setChecked(asBoolean(value), ACTION_TIMEOUT);
      return `setChecked(${asBoolean(value)})`;
    case 'select':
    case 'multiple': {
      const wanted = kind === 'multiple' ? value.split(',').map((part) => part.trim()) : [value];
      const options = await optionLabels(field, wanted, 'label or value');
      await field.selectOption(options, ACTION_TIMEOUT);
      return `selectOption(${JSON.stringify(options)})`;
    }
    case 'file':
      requireCapability(call.settings, 'upload', 'A file input');
      await field.setInputFiles(resolve(call.cwd, value), ACTION_TIMEOUT);
      return `setInputFiles(${JSON.stringify(value)})`;
    case 'group': {
      const named = { name: value, exact: true };
      await field.getByRole('radio', named).check(ACTION_TIMEOUT);
      return `getByRole('radio', ${JSON.stringify(named)}).check()`;
    }
    default:
      await field.fill(value, ACTION_TIMEOUT);
      return `fill(${JSON.stringify(value)})`;
  }
}

async function setField(call: TabCall, target: string, value: string): Promise<FieldResult> {
  const { args, flags } = call.request;
  const located = await locateTarget(call, target);
  const declaredKind = await kindOf(located.locator);
  // An empty value clears a type-ahead, and a lone one that is submitted is a search box.
  const takesOnlyText = !value || (flags.submit && args.length === 2);
  const kind = declaredKind === 'typeahead' && takesOnlyText ? 'text' : declaredKind;
  const field = { ...located, kind };
  if (kind !== 'popup' && kind !== 'typeahead') {
    const methodCall = await setNativeField(call, located.locator, kind, value);
    return { report: text`set`, code: [`await page.${located.code}.${methodCall};`], field };
  }
  const { code, miss } = await pickOption(call, located, kind, value);
  if (!miss) return { report: text`set`, code, field };
  if (kind === 'popup') return { report: text`FAILED. ${miss}`, code };
  return { report: text`typed, but nothing was picked. ${miss}`, code, field };
}

async function trySetField(call: TabCall, target: string, value: string): Promise<FieldResult> {
  try {
    return await setField(call, target, value);
  } catch (caught) {
    const error = await explainMiss(call, explainReadOnly(caught));
    return { report: text`FAILED. ${nested(briefErrorText(error))}`, code: [], error };
  }
}

function unsetError(
  results: FieldResult[],
  total: number,
  submits: boolean,
): AgentError | undefined {
  const unset = total - results.filter(({ field }) => field).length;
  if (!unset) return undefined;
  const consequence = own(submits ? ', so the form was not submitted' : '');
  const cause = text`${unset} of ${total} fields were not set${consequence}.`;
  const refusal = results.map(({ error }) => error).find((error) => error instanceof Failure);
  return refusal ? new Failure(refusal.code, cause) : new AgentError(cause);
}

export const fillForm = defineVerb({
  name: 'fill-form',
  help: {
    args: '<target> <value> [more...]',
    summary: 'set several fields of any kind',
    details:
      'Give true or false for a checkbox, the label for a select or a radio group, and a path for a file input.',
  },
  needsTab: true,
  kind: 'act',
  resolvesOwnTargets: true,
  flags: { submit: switchFlag('press Enter in the last text field, if every field was set') },
  expectsEffect: ({ flags }) => flags.submit === true,

  async run(call) {
    const { request, stock, tab, signal } = call;
    const { args, flags } = request;
    if (args.length % 2) {
      throw new AgentError(
        text`fill-form takes pairs of a target and a value, and "${args[args.length - 1]}" has no value. Quote a target or a value that has spaces.`,
      );
    }
    const targets = args.filter((_, index) => index % 2 === 0);
    const results: FieldResult[] = [];
    let isInterrupted = false;
    await stock.unlessModal(async () => {
      for (const [index, target] of targets.entries()) {
        if (isInterrupted || signal.aborted || tab.hasModal) return;
        results.push(await trySetField(call, target, args[index * 2 + 1]));
      }
    });
    // The loop goes on once a dialog is answered, and must then set no more fields.
    isInterrupted = true;

    const error = unsetError(results, targets.length, flags.submit === true);
    const code = results.flatMap((result) => result.code);
    const fields = results.flatMap(({ field }) => field ?? []);
    if (flags.submit && !error) {
      const last = fields.findLast(({ kind }) => kind === 'text') ?? fields[fields.length - 1];
      await stock.unlessModal(() => last.locator.press('Enter', ACTION_TIMEOUT));
      code.push(`await page.${last.code}.press('Enter');`);
    }
    const reports = results.map(({ report }, index) => text`- ${targets[index]}: ${report}`);
    const sections = reports.length ? [resultSection(...reports)] : [];
    return { ...done(...sections, ...stock.codeSections(code)), error };
  },
});
