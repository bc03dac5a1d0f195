import type { Frame, Locator } from 'playwright-core';
import { AgentError } from '../../../contract/errors';
import { joined, quoted, text, type Text } from '../../../contract/text';
import type { Located } from '../../stock/tools';
import { framePathOf } from '../../stock/wording';
import { TIMED_OUT, until } from '../../system/waiting';
import type { TabCall } from '../define';
import { ACTION_TIMEOUT } from './controls';

const MAX_LISTED = 20;
/** A type-ahead may take free text, and then no option ever comes. */
const TYPEAHEAD_PATIENCE_MS = 2_000;
/** A widget's late timers would reopen its list, or take the focus back from the next field. */
const UNTIL_WIDGET_RESTS = {
  boundMs: ACTION_TIMEOUT.timeout,
  loadBoundMs: ACTION_TIMEOUT.timeout,
  expectsEffect: false,
};

export class NotASelectError extends AgentError {
  constructor() {
    super(
      text`That element is not a select with options. Click it, then click the option that appears.`,
    );
  }
}

function noOption(wanted: string, labels: string[]): Text {
  const listed = labels.slice(0, MAX_LISTED).map((label) => quoted(label));
  if (labels.length > MAX_LISTED) listed.push(text`…`);
  return text`No option "${wanted}". Options: ${listed.length ? joined(listed, ', ') : text`none shown`}`;
}

/** The labels of the options that `wanted` names. A miss lists what there is, where Playwright would only time out. */
export async function optionLabels(
  select: Locator,
  wanted: string[],
  matchBy: 'label' | 'label or value',
): Promise<{ label: string }[]> {
  const options = await select.evaluate((element) => {
    const control = (element.closest('label')?.control ?? element) as HTMLSelectElement;
    return [...(control.options ?? [])].map(({ label, value }) => ({ label, value }));
  });
  if (!options.length) throw new NotASelectError();
  const labels = options.map(({ label }) => label);
  return wanted.map((name) => {
    const isClose = ({ label, value }: (typeof options)[number]): boolean =>
      (matchBy === 'label or value' && value === name) ||
      label.toLowerCase() === name.trim().toLowerCase();
    const label = labels.includes(name) ? name : options.find(isClose)?.label;
    if (label === undefined) throw new AgentError(noOption(name, labels));
    return { label };
  });
}

async function frameOf(field: Locator): Promise<Frame> {
  const handle = await field.elementHandle(ACTION_TIMEOUT);
  const frame = await handle?.ownerFrame();
  handle?.dispose().catch(() => undefined);
  return frame ?? field.page().mainFrame();
}

/** What a pick ran, as code, and why it chose nothing if it did not. */
interface Picked {
  code: string[];
  miss?: Text;
}

/** Resolves to the code that it ran. */
async function openList(
  field: Located,
  kind: 'popup' | 'typeahead',
  wanted: string,
): Promise<string[]> {
  const { locator, code } = field;
  if (kind === 'typeahead') {
    await locator.fill(wanted, ACTION_TIMEOUT);
    return [`await page.${code}.fill(${JSON.stringify(wanted)});`];
  }
  const isOpen = await locator.evaluate((element) =>
    element.matches('[aria-expanded=true], [role=listbox]'),
  );
  if (isOpen) return [];
  await locator.click(ACTION_TIMEOUT);
  return [`await page.${code}.click();`];
}

/** Opens a drop-down that the page draws itself, by typing or by a click, and clicks the option named `wanted`. */
export async function pickOption(
  { lease }: Pick<TabCall, 'lease'>,
  field: Located,
  kind: 'popup' | 'typeahead',
  wanted: string,
): Promise<Picked> {
  const frame = await frameOf(field.locator);
  const code = await openList(field, kind, wanted);
  await lease.settle(UNTIL_WIDGET_RESTS);

  // Such widgets often keep a native select out of sight, with the same options.
  const drawn = frame.locator(':not(option)');
  const named = { name: wanted, exact: true };
  const option = frame.getByRole('option', named).and(drawn);
  const timeoutMs = kind === 'typeahead' ? TYPEAHEAD_PATIENCE_MS : ACTION_TIMEOUT.timeout;
  const appeared = await until(async () => (await option.count()) > 0, {
    timeoutMs,
    intervalMs: 50,
  });
  if (appeared === TIMED_OUT) {
    const shown = await frame.getByRole('option').and(drawn).allInnerTexts();
    const labels = shown.map((label) => label.trim().replace(/\s+/g, ' '));
    return { code, miss: noOption(wanted, labels) };
  }
  await option.click(ACTION_TIMEOUT);
  await lease.settle(UNTIL_WIDGET_RESTS);
  const scope = `page.${framePathOf(field.code)}`;
  const optionCode = `getByRole('option', ${JSON.stringify(named)}).and(${scope}locator(':not(option)'))`;
  return { code: [...code, `await ${scope}${optionCode}.click();`] };
}
