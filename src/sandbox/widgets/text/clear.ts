import type { Editing } from '../../actions/fields/editing';
import { reach } from '../../actions/pointer/reach';
import { elementIn } from '../../actions/targets/element';
import { pageCaller } from '../driver';
import type { TextQueries } from './protocol';

const askPage = pageCaller<TextQueries>('text');

/** Empties a field with its own button, which may show only under the pointer. */
export async function pressClearButton(editing: Editing): Promise<boolean> {
  const { call, field, entry } = editing;
  if (entry.value || field.isDisabled || !field.values.some(Boolean)) return false;
  const box = elementIn(field.frame, { ...field.root, role: field.role, name: field.name });
  const { point } = await reach(call, box, { ignoresCover: true });
  await call.tab.page.mouse.move(point.x, point.y);
  await editing.settle();
  const button = await askPage(editing, 'clearButton', field.root);
  if (!button) return false;
  if (!editing.hasShownPopup) await editing.ask('noteShown');
  await editing.press(button);
  // The press may have opened the field too.
  await editing.popup();
  return true;
}
