/** Finds the fields and groups in a box. */

import {
  closest,
  isWithin,
  queryAll,
  selfAndDescendants,
  sizeUpTo,
} from '../../perception/flat-tree';
import { isDrawn } from '../../perception/visibility';
import { hasBox, nearAncestors } from './boxes';
import { isRadio, TOGGLES } from './controls';
import { fieldOfControl, firstMatch, isControl, isField } from './recognise';
import type { PageField } from './widget';

const MAX_GROUP_SIZE = 600;

/** A hidden checkbox, radio button or file input counts while its stand-in is visible. */
function isPresent(control: Element): boolean {
  return (
    isDrawn(control) ||
    (control.matches(`${TOGGLES}, [type=file]`) && isDrawn(fieldOfControl(control).root))
  );
}

/** The fields inside an element, up to one more than `limit`. */
export function fieldsIn(around: Element, limit: number, isCandidate = isControl): PageField[] {
  const fields: PageField[] = [];
  for (const element of selfAndDescendants(around)) {
    if (fields.length > limit) break;
    const isPartOf = ({ root, parts }: PageField): boolean =>
      parts.includes(element) || (root !== around && isWithin(element, root));
    if (!isCandidate(element) || fields.slice(-2).some(isPartOf) || !isPresent(element)) continue;
    const field = fieldOfControl(element);
    // A list after another field is that field's popup.
    const isPopup = field.control.role === 'listbox' && fields.length > 0;
    const isKnown = fields.some(({ control }) => control === field.control);
    if (isField(field) && !isPopup && !isKnown) fields.push(field);
  }
  return fields;
}

/** The single field that all the fields in a box form together, as radio buttons do. */
export function groupIn(root: Element, isCandidate = isControl): PageField | undefined {
  if (sizeUpTo(root, MAX_GROUP_SIZE) > MAX_GROUP_SIZE) return undefined;
  const fields = fieldsIn(root, MAX_GROUP_SIZE, isCandidate);
  return fields.length > 1 ? firstMatch((widget) => widget.gather?.(root, fields)) : undefined;
}

/** The group that a field belongs to: the smallest box around it with another member. */
export function groupAround({ widget, control }: PageField): PageField | undefined {
  if (!widget.isCheckable) return undefined;
  const selector = control.matches(TOGGLES) ? TOGGLES : control.localName;
  const countIn = (box: Element): number =>
    sizeUpTo(box, MAX_GROUP_SIZE) > MAX_GROUP_SIZE ? Infinity : queryAll(box, selector).length;
  const own = 1 + countIn(control);
  const root = nearAncestors(control, 5).find((around) => hasBox(around) && countIn(around) > own);
  if (!root || root.matches('body, form')) return undefined;
  // The checkboxes of a list select its records, and are separate fields.
  if (root.matches('ul, ol') && !isRadio(control)) return undefined;
  const declared = closest(root, '[role=radiogroup], [role=group], fieldset');
  return (declared && groupIn(declared)) ?? groupIn(root);
}
