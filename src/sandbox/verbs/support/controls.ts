import type { Locator } from 'playwright-core';
import { AgentError } from '../../../contract/errors';
import { text } from '../../../contract/text';
import type { Node } from '../../snapshot/tree';
import { isNotEditable } from '../../stock/errors';
import type { StockTools } from '../../stock/tools';

export const ACTION_TIMEOUT = { timeout: 5_000 };

/** A `popup` and a `typeahead` are drop-downs that the page draws itself; the second takes text. */
export type ControlKind =
  'text' | 'toggle' | 'select' | 'multiple' | 'file' | 'group' | 'popup' | 'typeahead';

/** Runs in the page. */
function classify(given: HTMLElement | SVGElement): ControlKind {
  const isControl = given.matches('input, select, textarea, [contenteditable], [role]:not(label)');
  const element = (isControl ? given : (given.closest('label')?.control ?? given)) as HTMLElement;
  const role = element.getAttribute('role') ?? '';
  if (element instanceof HTMLSelectElement) return element.multiple ? 'multiple' : 'select';
  if (element.matches('input[type=file]')) return 'file';
  if (element.matches('input[type=checkbox], input[type=radio]')) return 'toggle';
  if (['checkbox', 'radio', 'switch'].includes(role)) return 'toggle';
  if (element.matches('input:not([readonly]), textarea') || element.isContentEditable) {
    const isSearchBox = element.closest('search, [role=search]') !== null;
    return role === 'combobox' && !isSearchBox ? 'typeahead' : 'text';
  }
  if (element.querySelector('input[type=radio], [role=radio]')) return 'group';
  const opensList = ['combobox', 'listbox'].includes(role) || element.hasAttribute('aria-haspopup');
  return opensList ? 'popup' : 'text';
}

export function kindOf(field: Locator): Promise<ControlKind> {
  return field.evaluate(classify, undefined, ACTION_TIMEOUT);
}

/** Adds the way forward to Playwright's "not editable". Any other error stays as it is. */
export function explainReadOnly(error: unknown): unknown {
  if (!isNotEditable(error)) return error;
  return new AgentError(
    text`Error: That field is read-only. If it is a picker, click it, then click your choice in what opens.`,
  );
}

/** A styled checkbox hides its input, which then has no ref. This is a target for the label that takes its clicks. */
export async function labelTarget(
  stock: StockTools,
  { role, name, parent }: Node,
): Promise<string | undefined> {
  if (!parent?.ref || (role !== 'checkbox' && role !== 'radio' && role !== 'switch'))
    return undefined;
  const { locator, code } = await stock.locate(parent.ref);
  const input = locator.getByRole(role, { name, exact: true });
  if ((await input.count()) !== 1) return undefined;

  const isWrapped = await input.evaluate(
    (element) => element.closest('label')?.control === element,
  );
  const parentIsInLabel = await locator.evaluate((element) => element.closest('label') !== null);
  if (isWrapped && parentIsInLabel) return parent.ref;
  const selector = `label[for=${JSON.stringify((await input.getAttribute('id')) ?? '')}]`;
  const hasOneLabel = (await locator.locator(selector).count()) === 1;
  return hasOneLabel ? `${code}.locator(${JSON.stringify(selector)})` : undefined;
}
