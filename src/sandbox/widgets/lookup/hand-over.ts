/** A field that seemed to be a drop-down is a look-up once it opens a dialog. */

import type { Editing } from '../../actions/fields/editing';
import type { Popup } from '../../in-page/protocol/fields';
import { HandOver, statePerAttempt } from '../driver';
import { type Opened, watchForDialog } from './dialog';

/** A popup window is no work of the page, so settling does not wait for it. */
const WINDOW_PATIENCE_MS = 500;

interface Watch {
  openedSince?: Awaited<ReturnType<typeof watchForDialog>>;
  opened?: Opened;
}

export const watchOf = statePerAttempt<Watch>(() => ({}));

/** Call it before the field gets the focus or a press. */
export async function expectDialog(editing: Editing): Promise<void> {
  watchOf(editing).openedSince ??= await watchForDialog(editing.call, editing.field.frame);
}

function offersRecords(opened: Opened, popup: Popup, { field }: Editing): boolean {
  if ('popup' in opened) return true;
  const { holds, isModal, isNumeric } = opened.layer;
  if (holds.frame) return true;
  if (isNumeric || (holds.listbox && popup.options.length)) return false;
  if (holds.table && holds.button && !field.takesText) return true;
  // A popup is only what floats at the field.
  const standsApart = isModal || !popup.isShown;
  return standsApart && (holds.table || holds.button || !popup.options.length);
}

/** `popup` is what a drop-down would make of it. */
export async function handOverIfDialog(
  editing: Editing,
  popup: Popup,
  patienceMs = WINDOW_PATIENCE_MS,
): Promise<void> {
  const watch = watchOf(editing);
  const mayComeLate = !popup.isShown && !editing.field.takesText;
  const opened = await watch.openedSince?.(mayComeLate ? patienceMs : 0);
  if (!opened || !offersRecords(opened, popup, editing)) return;
  watch.opened = opened;
  throw new HandOver('lookup');
}
