/** Finds the fields and groups in a box. */

import { group } from '../../../widgets/group/page';
import { isControl, isRadio, TOGGLES } from './controls';
import {
  closest,
  selfAndAncestors,
  selfAndDescendants,
  sizeUpTo,
} from '../../perception/flat-tree';
import { isDrawn } from '../../perception/visibility';
import { fieldOfControl } from './recognise';
import type { PageField } from './widget';

const MAX_GROUP_SIZE = 600;

/** A hidden checkbox, select or file input is a field while something is drawn for it. */
function isPresent(control: Element): boolean {
  return (
    isDrawn(control) ||
    (control.matches(`${TOGGLES}, [type=file]`) && isDrawn(fieldOfControl(control).root))
  );
}

/** The fields inside an element, up to one more than `limit`. */
export function fieldsIn(around: Element, limit: number): PageField[] {
  const fields: PageField[] = [];
  for (const element of selfAndDescendants(around)) {
    if (fields.length > limit) break;
    const isKnown = fields
      .slice(-2)
      .some(
        ({ root, parts }) => parts.includes(element) || (root.contains(element) && root !== around),
      );
    if (
      isKnown ||
      !isControl(element) ||
      !isPresent(element) ||
      (element.role === 'listbox' && fields.length)
    )
      continue;
    const field = fieldOfControl(element);
    if (field.widget.kind !== 'none' && !fields.some(({ control }) => control === field.control))
      fields.push(field);
  }
  return fields;
}

/** The radio buttons or checkboxes in an element, if it holds nothing else. */
export function groupIn(root: Element): PageField | undefined {
  if (
    sizeUpTo(root, MAX_GROUP_SIZE) > MAX_GROUP_SIZE ||
    root.querySelector('tr, [role=row], [role=switch]')
  )
    return undefined;
  const fields = fieldsIn(root, MAX_GROUP_SIZE);
  const parts = fields.map(({ control }) => control);

  const isGroup =
    parts.length > 1 &&
    fields.every(
      ({ widget, control }) => widget.kind === 'toggle' && isRadio(control) === isRadio(parts[0]),
    );
  return isGroup ? { widget: group, control: root, root, parts } : undefined;
}

/** The group that a radio button or a checkbox belongs to: the smallest box around it with another one. */
export function groupAround(toggle: Element): PageField | undefined {
  const root = [...selfAndAncestors(toggle)]
    .slice(1, 6)
    .find(
      (around) =>
        around.querySelectorAll(TOGGLES).length > 1 + toggle.querySelectorAll(TOGGLES).length,
    );
  if (!root || root.matches('body, form, ul, ol')) return undefined;
  const declared = closest(root, '[role=radiogroup], [role=group], fieldset');
  return (declared && groupIn(declared)) ?? groupIn(root);
}
