/** Selects, and the drop-downs that a page draws itself. */
import { AgentError } from '../../../shared/text/errors';
import { text, type Wording } from '../../../shared/text/text';
import type { Option } from '../../in-page/protocol/acting';
import { chooseOption, type MatchBy, noOption } from './choose-option';
import { framePathOf } from '../../stock/runtime/wording';
import { until } from '../../system/waiting';
import { holdChangeOf } from '../approval';
import type { TabCall } from '../call';
import { elementIn, idOf, isRecorded } from '../targets/element';
import {
  type Field,
  currentField,
  type Entry,
  type ReadsBack,
  shownValue,
  UNTIL_AT_REST,
  type Written,
} from './field';
import { ACTION_TIMEOUT, whenUsable } from '../targets/obstacles';
import { clickOn } from '../pointer/click';
import { writeText } from './text';

/** Options may be on their way, as after a choice in another field. */
const OPTION_PATIENCE_MS = 2_000;

/** Waits a little for every wanted option. An entry of `chosen` is undefined where none came. */
async function awaitOptions(
  { tab, signal }: TabCall,
  field: Field,
  wanted: string[],
  matchBy: MatchBy,
): Promise<{ options: Option[]; chosen: (Option | undefined)[] }> {
  let options = field.options ?? [];
  const choose = (): (Option | undefined)[] =>
    wanted.map((name) => chooseOption(options, name, matchBy));
  const areThere = async (): Promise<boolean> => {
    options = await tab.looks.inspector.call(field.frame, 'optionsOf', idOf(field));
    return !choose().includes(undefined);
  };
  if (choose().includes(undefined))
    await until(areThere, { timeoutMs: OPTION_PATIENCE_MS, intervalMs: 100, signal });
  return { options, chosen: choose() };
}

export async function pickNative(
  call: TabCall,
  field: Field,
  wanted: string[],
  { isLabel }: Entry,
): Promise<Written> {
  const matchBy = isLabel ? 'label' : 'value or label';
  const { inspector } = call.tab.looks;
  const { options, chosen } = await awaitOptions(call, field, wanted, matchBy);
  if (chosen.includes(undefined))
    throw new AgentError(noOption(wanted[chosen.indexOf(undefined)], options));

  const picks = chosen as Option[];
  const indexes = picks.map((option) => options.indexOf(option));
  await holdChangeOf(
    call,
    field,
    picks.map(({ label }) => label),
  );
  if (isRecorded(call)) {
    await field.locator.selectOption(
      indexes.map((index) => ({ index })),
      ACTION_TIMEOUT,
    );
  } else {
    await whenUsable<undefined>(call, field, () =>
      inspector.call(field.frame, 'selectOptions', { ...idOf(field), indexes }),
    );
  }

  const specs = picks.map(({ label, value }, index) =>
    value === wanted[index] && matchBy !== 'label' ? { value } : { label },
  );
  const readBack: ReadsBack = async () => {
    const now = await currentField(call, field);
    const selected = now?.options?.filter(({ isSelected }) => isSelected) ?? picks;
    const valuesOf = (list: Option[]): string =>
      [...new Set(list.map(({ value }) => value))].sort().join();
    if (valuesOf(selected) === valuesOf(picks)) return {};
    return {
      problem: text`was set, and the page then changed it to ${shownValue(selected.map(({ label }) => label).join(', '))}.`,
    };
  };
  const argument = JSON.stringify(specs.length === 1 ? specs[0] : specs);
  return {
    code: [`await page.${field.code}.selectOption(${argument});`],
    readBack,
  };
}

/** Resolves to the code that it ran. */
async function openList(call: TabCall, field: Field, wanted: string): Promise<string[]> {
  const { code } = field;
  if (field.kind === 'typeahead') {
    await writeText(call, field, { value: wanted });
    return [`await page.${code}.fill(${JSON.stringify(wanted)});`];
  }
  if (field.isExpanded) return [];
  await clickOn(call, { ...field, id: field.namedId });
  return [`await page.${code}.click();`];
}

/** Opens the list, by typing or by a click, and clicks the option. `miss` says why it clicked none. */
export async function pickDrawn(
  call: TabCall,
  field: Field,
  { value: wanted, isLabel }: Entry,
): Promise<Written & { miss?: Wording }> {
  const matchBy = isLabel ? 'label' : 'value or label';
  const { tab, lease } = call;
  const { frame } = field;
  const readBack: ReadsBack = async () => ({});
  await holdChangeOf(call, field);
  await tab.looks.inspector.call(frame, 'noteOptions');
  const code = await openList(call, field, wanted);
  await lease.settle(UNTIL_AT_REST);

  const {
    options,
    chosen: [option],
  } = await awaitOptions(call, field, [wanted], matchBy);
  if (!option?.element) return { code, readBack, miss: noOption(wanted, options) };
  // In a list that takes several, a second click would take the choice back.
  const isChosen = option.isSelected && field.type === 'listbox';
  if (!isChosen) await clickOn(call, elementIn(frame, option.element));
  await lease.settle(UNTIL_AT_REST);

  const scope = `page.${framePathOf(field.code)}`;
  const byName = JSON.stringify({ name: option.label, exact: true });
  const optionCode = `getByRole('${option.element.role}', ${byName}).and(${scope}locator(':not(option)'))`;
  return { code: [...code, `await ${scope}${optionCode}.click();`], readBack };
}
