/** The browser's own inputs whose value has a fixed form. */

import { type PageWidget, single } from '../../in-page/inspector/fields/widget';

const PICKER_TYPES = /^(date|time|datetime-local|month|week|color|range)$/;

export const nativePicker: PageWidget = {
  kind: 'native-picker',
  hasOwnValue: true,
  recognise: (control) =>
    control instanceof HTMLInputElement && PICKER_TYPES.test(control.type)
      ? single(control)
      : undefined,
  read: ({ control }) => ({ values: [(control as HTMLInputElement).value] }),
};
