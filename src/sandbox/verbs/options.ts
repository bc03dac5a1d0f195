import type { Frame, Locator } from 'playwright-core';
import { AgentError } from '../../contract/errors';
import type { TabCall } from '../daemon/call';
import { settle } from '../daemon/settle';
import { until } from '../system/waiting';
import { ACTION_TIMEOUT } from './controls';

export const NOT_A_SELECT =
  'That element is not a select with options. Click it, then click the option that appears.';
const MAX_LISTED = 20;
/** A type-ahead may take free text, and then no option ever comes. */
const TYPEAHEAD_PATIENCE_MS = 2_000;

function noOption(wanted: string, labels: string[]): string {
  const listed = labels.slice(0, MAX_LISTED).map((label) => JSON.stringify(label));
  return `No option "${wanted}". Options: ${[...listed, ...(labels.length > MAX_LISTED ? ['…'] : [])].join(', ') || 'none shown'}`;
}

/** The labels of the options that `wanted` names. A miss lists what there is, where Playwright would only time out. */
export async function optionLabels(
  select: Locator,
  wanted: string[],
  byValueToo: boolean,
): Promise<{ label: string }[]> {
  const options = await select.evaluate((element) =>
    [...(((element.closest('label')?.control ?? element) as HTMLSelectElement).options ?? [])].map(
      ({ label, value }) => ({
        label,
        value,
      }),
    ),
  );
  if (!options.length) throw new AgentError(NOT_A_SELECT);
  return wanted.map((text) => {
    const found =
      options.find(({ label }) => label === text) ??
      options.find(
        ({ label, value }) =>
          (byValueToo && value === text) || label.toLowerCase() === text.trim().toLowerCase(),
      );
    if (found) return { label: found.label };
    throw new AgentError(
      noOption(
        text,
        options.map(({ label }) => label),
      ),
    );
  });
}

async function frameOf(field: Locator): Promise<Frame> {
  const handle = await field.elementHandle(ACTION_TIMEOUT);
  const frame = await handle?.ownerFrame();
  void handle?.dispose().catch(() => undefined);
  return frame ?? field.page().mainFrame();
}

/** What a pick ran, as code, and why it chose nothing if it did not. */
interface Picked {
  code: string[];
  miss?: string;
}

/** Opens a drop-down that the page draws itself, by typing or by a click, and clicks the option named `wanted`. */
export async function pickOption(
  { tab, signal }: TabCall,
  { locator, resolved }: { locator: Locator; resolved: string },
  kind: 'popup' | 'typeahead',
  wanted: string,
): Promise<Picked> {
  const literal = JSON.stringify;
  // A widget's late timers would reopen its list, or take the focus back from the next field.
  const rest = (): Promise<unknown> =>
    settle(tab, {
      boundMs: ACTION_TIMEOUT.timeout,
      loadBoundMs: ACTION_TIMEOUT.timeout,
      expectsEffect: false,
      signal,
    });
  const frame = await frameOf(locator);
  const code: string[] = [];
  if (kind === 'typeahead') {
    await locator.fill(wanted, ACTION_TIMEOUT);
    code.push(`await page.${resolved}.fill(${literal(wanted)});`);
  } else if (
    await locator.evaluate((element) => !element.matches('[aria-expanded=true], [role=listbox]'))
  ) {
    await locator.click(ACTION_TIMEOUT);
    code.push(`await page.${resolved}.click();`);
  }
  await rest();
  // Such widgets often keep a native select out of sight, with the same options.
  const drawn = frame.locator(':not(option)');
  const named = { name: wanted, exact: true };
  const option = frame.getByRole('option', named).and(drawn);
  if (
    !(await until(
      () => option.count(),
      kind === 'typeahead' ? TYPEAHEAD_PATIENCE_MS : ACTION_TIMEOUT.timeout,
      50,
    ))
  ) {
    const shown = await frame.getByRole('option').and(drawn).allInnerTexts();
    return {
      code,
      miss: noOption(
        wanted,
        shown.map((text) => text.trim().replace(/\s+/g, ' ')),
      ),
    };
  }
  await option.click(ACTION_TIMEOUT);
  await rest();
  const scope = `page.${/^.*\.contentFrame\(\)\./s.exec(resolved)?.[0] ?? ''}`;
  return {
    code: [
      ...code,
      `await ${scope}getByRole('option', ${literal(named)}).and(${scope}locator(':not(option)')).click();`,
    ],
  };
}
