/** Native inputs whose value has a fixed format. */

import { type PageMethods, type PageWidget, single } from '../../in-page/inspector/fields/widget';
import type { PickerQueries } from './protocol';

const PICKER_TYPES = /^(date|time|datetime-local|month|week|color|range)$/;

export const nativePicker: PageWidget = {
  kind: 'native-picker',
  hasOwnValue: true,
  recognise: (control) =>
    control instanceof HTMLInputElement && PICKER_TYPES.test(control.type)
      ? single(control)
      : undefined,
  read: ({ control }) => ({ values: [(control as HTMLInputElement).value] }),
  queries: {
    isOpen: (control) => CSS.supports('selector(:open)') && control.matches(':open'),
  } satisfies PageMethods<PickerQueries>,
};
