/** A native file input. */

import { isUnseenControl } from '../../in-page/inspector/fields/boxes';
import { accessibleNameOf } from '../../in-page/inspector/fields/labels';
import { type PageWidget, single } from '../../in-page/inspector/fields/widget';
import { closest, parentOf } from '../../in-page/perception/flat-tree';

export const file: PageWidget = {
  kind: 'file',
  hasOwnValue: true,
  listsParts: true,
  recognise(control) {
    if (!(control instanceof HTMLInputElement) || control.type !== 'file') return undefined;
    if (!isUnseenControl(control)) return single(control);
    return single(control, closest(control, 'label') ?? parentOf(control));
  },
  read: ({ control }) => ({
    values: [...((control as HTMLInputElement).files ?? [])].map(({ name }) => name),
  }),
  isPressedByLabel: () => true,
  facts: () => ({ outlivesControl: true }),
  nameOf({ control }, builder) {
    const isLabelled =
      control.matches('[aria-label], [aria-labelledby]') ||
      (control as HTMLInputElement).labels?.length;
    // Without a label, the accessible name is just the browser's "Choose File".
    return isLabelled ? accessibleNameOf(control, builder) : '';
  },
};
