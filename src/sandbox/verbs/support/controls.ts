import type { Locator } from 'playwright-core';
import { AgentError } from '../../../contract/errors';
import { text } from '../../../contract/text';
import { isNotEditable } from '../../stock/errors';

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
