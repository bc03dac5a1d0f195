/** Hands an apparent drop-down over to the look-up widget if it opens a dialog. */

import type { Editing } from '../../actions/fields/editing';
import type { Popup } from '../../in-page/protocol/fields';
import { showsCalendar } from '../date/calendar';
import { HandOver, statePerAttempt } from '../driver';
import { type Opened, watchForDialog } from './dialog';

/** How long to wait for a popup window, which settling does not wait for. */
const WINDOW_TIMEOUT_MS = 500;

interface Watch {
  openedSince?: Awaited<ReturnType<typeof watchForDialog>>;
  opened?: Opened;
}

export const watchOf = statePerAttempt<Watch>(() => ({}));

/** Call this before the field is focused or clicked. */
export async function expectDialog(editing: Editing): Promise<void> {
  watchOf(editing).openedSince ??= await watchForDialog(editing.call, editing.field.frame);
}

function offersRecords(opened: Opened, popup: Popup, { field }: Editing): boolean {
  if ('popup' in opened) return true;
  const { contains, isModal, isNumeric } = opened.layer;
  if (contains.frame) return true;
  if (isNumeric || (contains.listbox && popup.options.length)) return false;
  if (contains.table && contains.button && !field.takesText) return true;
  if (popup.search && !isModal && !contains.table && contains.listbox) return false;
  // `popup` covers only what opens next to the field.
  const standsApart = isModal || !popup.isShown;
  return standsApart && (contains.table || contains.button || !popup.options.length);
}

/** `popup` is what the drop-down widget found after the click. */
export async function handOverIfDialog(
  editing: Editing,
  popup: Popup,
  timeoutMs = WINDOW_TIMEOUT_MS,
): Promise<void> {
  const watch = watchOf(editing);
  const mayComeLate = !popup.isShown && !editing.field.takesText;
  const opened = await watch.openedSince?.(mayComeLate ? timeoutMs : 0);
  if (!opened || !offersRecords(opened, popup, editing)) return;
  if (!('popup' in opened) && (await showsCalendar(editing))) return;
  watch.opened = opened;
  throw new HandOver('lookup');
}
