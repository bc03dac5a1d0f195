/** Selects, and the drop-downs that a page draws itself. */
import { AgentError } from '../../../contract/errors';
import { text, type Text } from '../../../contract/text';
import type { Option } from '../../model/acting';
import { chooseOption, noOption, type MatchBy } from '../../model/choose-option';
import { framePathOf } from '../../stock/wording';
import { until } from '../../system/waiting';
import type { TabCall } from '../define';
import { holdChangeOf } from './approval';
import { currentControl, shownValue, UNTIL_AT_REST, type Control, type ReadsBack } from './fields';
import { ACTION_TIMEOUT, whenUsable } from './obstacles';
import { clickOn } from './pointer';
import { idOf, isRecorded } from './subject';
import { writeText } from './text-fields';

/** Options may be on their way, as after a choice in another field. */
const OPTION_PATIENCE_MS = 2_000;

/** What a pick ran, as code, and how to check it. */
export interface Picked {
  code: string[];
  readBack: ReadsBack;
}

/** Waits a little for every wanted option. An entry of `chosen` is undefined where none came. */
async function awaitOptions(
  { tab, signal }: TabCall,
  control: Control,
  wanted: string[],
  matchBy: MatchBy,
): Promise<{ options: Option[]; chosen: (Option | undefined)[] }> {
  let options = control.options ?? [];
  const choose = (): (Option | undefined)[] =>
    wanted.map((name) => chooseOption(options, name, matchBy));
  const areThere = async (): Promise<boolean> => {
    options = await tab.sight.reader.call(control.frame, 'optionsOf', idOf(control));
    return !choose().includes(undefined);
  };
  if (choose().includes(undefined))
    await until(areThere, { timeoutMs: OPTION_PATIENCE_MS, intervalMs: 100, signal });
  return { options, chosen: choose() };
}

export async function pickNative(
  call: TabCall,
  control: Control,
  wanted: string[],
  matchBy: MatchBy,
): Promise<Picked> {
  const { reader } = call.tab.sight;
  const { options, chosen } = await awaitOptions(call, control, wanted, matchBy);
  if (chosen.includes(undefined))
    throw new AgentError(noOption(wanted[chosen.indexOf(undefined)], options));

  const picks = chosen as Option[];
  const indexes = picks.map((option) => options.indexOf(option));
  await holdChangeOf(
    call,
    control,
    picks.map(({ label }) => label),
  );
  if (isRecorded(call)) {
    await control.subject.located.locator.selectOption(
      indexes.map((index) => ({ index })),
      ACTION_TIMEOUT,
    );
  } else {
    await whenUsable<undefined>(call, control, () =>
      reader.call(control.frame, 'selectOptions', { ...idOf(control), indexes }),
    );
  }

  const specs = picks.map(({ label, value }, index) =>
    value === wanted[index] && matchBy !== 'label' ? { value } : { label },
  );
  const readBack: ReadsBack = async () => {
    const now = await currentControl(call, control);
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
    code: [`await page.${control.subject.located.code}.selectOption(${argument});`],
    readBack,
  };
}

/** Resolves to the code that it ran. */
async function openList(call: TabCall, control: Control, wanted: string): Promise<string[]> {
  const { code } = control.subject.located;
  if (control.kind === 'typeahead') {
    await writeText(call, control, { value: wanted });
    return [`await page.${code}.fill(${JSON.stringify(wanted)});`];
  }
  if (control.isExpanded) return [];
  await clickOn(call, control.subject);
  return [`await page.${code}.click();`];
}

/** Opens the list, by typing or by a click, and clicks the option. `miss` says why it clicked none. */
export async function pickDrawn(
  call: TabCall,
  control: Control,
  wanted: string,
  matchBy: MatchBy,
): Promise<Picked & { miss?: Text }> {
  const { tab, lease } = call;
  const { frame } = control;
  const readBack: ReadsBack = async () => ({});
  await holdChangeOf(call, control);
  await tab.sight.reader.call(frame, 'noteOptions');
  const code = await openList(call, control, wanted);
  await lease.settle(UNTIL_AT_REST);

  const {
    options,
    chosen: [option],
  } = await awaitOptions(call, control, [wanted], matchBy);
  if (!option?.element) return { code, readBack, miss: noOption(wanted, options) };
  // In a list that takes several, a second click would take the choice back.
  const isChosen = option.isSelected && control.type === 'listbox';
  if (!isChosen) await clickOn(call, { ...option.element, frame });
  await lease.settle(UNTIL_AT_REST);

  const scope = `page.${framePathOf(control.subject.located.code)}`;
  const byName = JSON.stringify({ name: option.label, exact: true });
  const optionCode = `getByRole('${option.element.role}', ${byName}).and(${scope}locator(':not(option)'))`;
  return { code: [...code, `await ${scope}${optionCode}.click();`], readBack };
}
