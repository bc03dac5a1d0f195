/** Sets a native `<select>`. */

import { xor } from 'es-toolkit';
import { AgentError } from '../../../shared/text/errors';
import { text } from '../../../shared/text/text';
import type { Option } from '../../in-page/protocol/fields';
import { named } from '../../snapshot/naming';
import { until } from '../../system/waiting';
import { holdChangeOf } from '../../actions/approval';
import { isRecorded } from '../../actions/targets/element';
import { ACTION_TIMEOUT, whenUsable } from '../../actions/targets/obstacles';
import { Editing } from '../../actions/fields/editing';
import { ACCEPTED, refused, shownValue } from '../../actions/fields/field';
import { chooseOption, noOption, splitChoices } from '../../actions/fields/values/choose-option';
import { CHOOSING, type Driver, pageCaller, statePerAttempt } from '../driver';
import type { SelectActions } from './protocol';
import { actedElsewhere } from '../elsewhere';

/** Options may still be loading, as after a choice in another field. */
const OPTION_TIMEOUT_MS = 2_000;

const actOnPage = pageCaller<SelectActions>('select', 'widgetAction');

/** The values of the options that were selected. The page may replace the options afterwards. */
const selectionOf = statePerAttempt<{ values?: string[] }>(() => ({}));

function namesIn({ field, entry }: Editing): string[] {
  if (entry.choices) return entry.choices;
  const known = (field.options ?? []).flatMap(({ label, value }) => [label, value]);
  return field.isMultiple ? splitChoices(entry.value, known) : [entry.value];
}

/** An entry is undefined where the select has no such option. */
function requestedOptions(editing: Editing): (Option | undefined)[] {
  const matchBy = editing.entry.isLabel ? 'label' : 'value or label';
  return namesIn(editing).map((name) => chooseOption(editing.field.options ?? [], name, matchBy));
}

async function awaitOptions(editing: Editing): Promise<Option[]> {
  const areThere = (): boolean => !requestedOptions(editing).includes(undefined);
  const haveArrived = async (): Promise<boolean> => (await editing.reread()) && areThere();
  if (!areThere())
    await until(haveArrived, {
      timeoutMs: OPTION_TIMEOUT_MS,
      intervalMs: 100,
      signal: editing.call.signal,
    });
  const requested = requestedOptions(editing);
  if (areThere()) return requested as Option[];
  throw new AgentError(
    noOption(namesIn(editing)[requested.indexOf(undefined)], editing.field.options ?? []),
  );
}

async function select(editing: Editing): Promise<void> {
  const { call } = editing;
  const options = await awaitOptions(editing);
  const { field } = editing;
  const labels = options.map(({ label }) => label);
  await holdChangeOf(call, field, labels);
  const specs = options.map(({ label, value }) =>
    namesIn(editing).includes(value) && !editing.entry.isLabel ? { value } : { label },
  );
  if (isRecorded(call)) {
    await field.locator.selectOption(
      options.map(({ value }) => ({ value })),
      ACTION_TIMEOUT,
    );
  } else {
    const { isDone } = await whenUsable(
      call,
      field,
      async () => (await actOnPage(editing, 'select', field, options)) ?? { kind: 'gone' as const },
    );
    if (!isDone)
      throw new AgentError(
        text`${named(field)} has other options now, and nothing was picked. Run the command again.`,
      );
  }
  editing.hasPicked = true;
  selectionOf(editing).values = options.map(({ value }) => value);
  editing.code.push(
    `await page.${field.code}.selectOption(${JSON.stringify(specs.length === 1 ? specs[0] : specs)});`,
  );
}

function hasSelected({ field }: Editing, values: (string | undefined)[]): boolean {
  const selected = (field.options ?? []).filter(({ isSelected }) => isSelected);
  return !xor(
    selected.map(({ value }) => value),
    values,
  ).length;
}

export const selectDriver: Driver = {
  takes: CHOOSING,
  asksForApproval: true,
  isRight: (editing) =>
    hasSelected(
      editing,
      requestedOptions(editing).map((option) => option?.value),
    ),
  strategies: () => [select],
  async judge(editing) {
    const { field, entry } = editing;
    const values =
      selectionOf(editing).values ?? requestedOptions(editing).map((option) => option?.value);
    if (hasSelected(editing, values)) return ACCEPTED;
    const label =
      editing.before.options?.find(({ value }) => value === values[0])?.label ?? entry.value;
    return (
      (await actedElsewhere(editing, label)) ??
      refused(text`was set, and the page then changed it to ${shownValue(field.values)}.`)
    );
  },
  entryFor: ({ values }) => ({ value: values.join(', '), choices: values }),
};
