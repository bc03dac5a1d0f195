/** A native file input. */

import { isUnseenControl, nearAncestors } from '../../in-page/inspector/fields/boxes';
import { DECLARED, hasDescendant } from '../../in-page/inspector/fields/controls';
import { accessibleNameOf } from '../../in-page/inspector/fields/labels';
import {
  type PageMethods,
  type PageTools,
  type PageWidget,
  single,
} from '../../in-page/inspector/fields/widget';
import { closest, parentOf, queryAll } from '../../in-page/perception/flat-tree';
import { seenTextsIn } from '../../in-page/perception/seen-text';
import type { ElementRef } from '../../in-page/protocol/fields';
import type { FileQueries } from './protocol';

const MAX_LEVELS = 6;
const FILE_INPUT = 'input[type=file]';

/** The two must be alone in a box whose only words are on buttons. Other words may label another field. */
function hiddenInputOf(display: Element, { refTo }: PageTools): ElementRef | undefined {
  const box = nearAncestors(display, MAX_LEVELS).find((each) => hasDescendant(each, FILE_INPUT));
  if (!box || box.matches('html, body, form')) return undefined;
  const [input, ...others] = queryAll(box, DECLARED).filter((each) => each !== display);
  if (others.length || !input?.matches(FILE_INPUT) || !isUnseenControl(input)) return undefined;
  const isOnButton = (holder: Element): boolean =>
    closest(holder, 'button, [role=button]') !== undefined ||
    (closest(holder, 'label') as HTMLLabelElement | undefined)?.control === input;
  return seenTextsIn(box).every(({ holder }) => isOnButton(holder)) ? refTo(input) : undefined;
}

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
  queries: { hiddenInput: hiddenInputOf } satisfies PageMethods<FileQueries>,
  nameOf({ control }, builder) {
    const isLabelled =
      control.matches('[aria-label], [aria-labelledby]') ||
      (control as HTMLInputElement).labels?.length;
    // Without a label, the accessible name is just the browser's "Choose File".
    return isLabelled ? accessibleNameOf(control, builder) : '';
  },
};
