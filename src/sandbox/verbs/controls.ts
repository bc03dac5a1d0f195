import type { Locator } from 'playwright-core';
import type { Step } from '../daemon/internals/step';
import type { Node } from '../snapshot/tree';

export const ACTION_TIMEOUT = { timeout: 5_000 };

/** A `popup` and a `typeahead` are drop-downs that the page draws itself; the second takes text. */
export type ControlKind =
  'text' | 'toggle' | 'select' | 'multiple' | 'file' | 'group' | 'popup' | 'typeahead';

export function kindOf(field: Locator): Promise<ControlKind> {
  return field.evaluate(
    (given): ControlKind => {
      const isControl = given.matches(
        'input, select, textarea, [contenteditable], [role]:not(label)',
      );
      const element = (!isControl && given.closest('label')?.control) || given;
      const role = element.getAttribute('role') ?? '';
      if (element instanceof HTMLSelectElement) return element.multiple ? 'multiple' : 'select';
      if (element.matches('input[type=file]')) return 'file';
      if (
        element.matches('input[type=checkbox], input[type=radio]') ||
        /^(checkbox|radio|switch)$/.test(role)
      )
        return 'toggle';
      if (
        element.matches('input:not([readonly]), textarea') ||
        (element as HTMLElement).isContentEditable
      )
        return role === 'combobox' && !element.closest('search, [role=search]')
          ? 'typeahead'
          : 'text';
      if (element.querySelector('input[type=radio], [role=radio]')) return 'group';
      return /^(combobox|listbox)$/.test(role) || element.hasAttribute('aria-haspopup')
        ? 'popup'
        : 'text';
    },
    undefined,
    ACTION_TIMEOUT,
  );
}

/** A styled checkbox hides its input, which then has no ref. This is a target for the label that takes its clicks. */
export async function labelTarget(
  step: Step,
  { role, name, parent }: Node,
): Promise<string | undefined> {
  if (!parent?.ref || (role !== 'checkbox' && role !== 'radio' && role !== 'switch'))
    return undefined;
  const { locator, resolved } = await step.locate(parent.ref);
  const input = locator.getByRole(role, { name, exact: true });
  if ((await input.count()) !== 1) return undefined;
  const wrapped = await input.evaluate((element) => element.closest('label')?.control === element);
  if (wrapped && (await locator.evaluate((element) => element.closest('label') !== null)))
    return parent.ref;
  const selector = `label[for=${JSON.stringify((await input.getAttribute('id')) ?? '')}]`;
  return (await locator.locator(selector).count()) === 1
    ? `${resolved}.locator(${JSON.stringify(selector)})`
    : undefined;
}
