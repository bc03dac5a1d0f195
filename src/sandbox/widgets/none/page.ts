/** What no kind recognises. It may still take a dropped file. */

import { type PageWidget } from '../../in-page/inspector/fields/widget';

export const none: PageWidget = {
  kind: 'none',
  read: () => ({ values: [] }),
  facts: () => ({ outlivesControl: true }),
};
