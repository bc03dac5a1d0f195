/** An element that no widget recognises. It may still accept a dropped file. */

import type { PageWidget } from '../../in-page/inspector/fields/widget';
import { boxOf } from '../../in-page/perception/geometry';

const MAX_LINE_PX = 40;

export const none: PageWidget = {
  kind: 'none',
  read: () => ({ values: [] }),
  // A line of text is named by that text. Only a taller box takes the label before it.
  labelSides: ({ root }) => (boxOf(root).height > MAX_LINE_PX ? ['before'] : []),
  facts: () => ({ outlivesControl: true }),
};
