/** What no kind recognises. It may still take a dropped file. */

import type { PageWidget } from '../../in-page/inspector/fields/widget';
import { boxOf } from '../../in-page/perception/geometry';

const MAX_LINE_PX = 40;

export const none: PageWidget = {
  kind: 'none',
  read: () => ({ values: [] }),
  // A line of words is named by them, and only a larger box by the label before it.
  labelSides: ({ root }) => (boxOf(root).height > MAX_LINE_PX ? ['before'] : []),
  facts: () => ({ outlivesControl: true }),
};
