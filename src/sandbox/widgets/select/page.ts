/** A native `<select>`. */

import { nativeOptionsOf } from '../../in-page/inspector/fields/controls';
import {
  type PageMethods,
  type PageTools,
  type PageWidget,
  single,
} from '../../in-page/inspector/fields/widget';
import { isDrawn } from '../../in-page/perception/visibility';
import { type Option } from '../../in-page/protocol/fields';
import { type Obstacle } from '../../in-page/protocol/obstacle';
import { fold } from '../../in-page/protocol/words';
import { type SelectActions } from './protocol';

function selectOptions(
  select: HTMLSelectElement,
  { checks }: PageTools,
  wanted: Option[],
): { isDone: boolean } | Obstacle {
  if (!checks.isEnabled(select)) return { kind: 'disabled' };
  if (!isDrawn(select)) return { kind: 'hidden' };
  const options = wanted.flatMap(
    ({ value, label }) =>
      [...select.options].find(
        (option) => option.value === value && fold(option.label) === label,
      ) ?? [],
  );
  if (options.length < wanted.length) return { isDone: false };
  select.focus({ preventScroll: true });
  select.selectedIndex = -1;
  for (const option of options) option.selected = true;
  select.dispatchEvent(new Event('input', { bubbles: true, composed: true }));
  select.dispatchEvent(new Event('change', { bubbles: true }));
  return { isDone: true };
}

export const select: PageWidget = {
  kind: 'select',
  hasOwnValue: true,
  listsParts: true,
  recognise: (control) => (control instanceof HTMLSelectElement ? single(control) : undefined),
  read: ({ control }) => ({
    values: [...(control as HTMLSelectElement).selectedOptions].map(({ label }) => fold(label)),
  }),
  facts: ({ control }) => ({ options: nativeOptionsOf(control as HTMLSelectElement) }),
  actions: {
    select: (element, tools, options) =>
      selectOptions(element as HTMLSelectElement, tools, options),
  } satisfies PageMethods<SelectActions>,
};
