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
const MAX_LEVELS_TO_GROUP = 5;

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

/**
 * The smallest box with all the radio buttons of this one's name, which may be laid out in several
 * rows. Undefined if it has other toggles too, or a repeated value, as two groups of one name do.
 */
function boxOfNamesakes(control: Element): Element | undefined {
  if (!(control instanceof HTMLInputElement) || control.type !== 'radio' || !control.name)
    return undefined;
  const selector = `input[type=radio][name="${CSS.escape(control.name)}"]`;
  const scope = control.form ?? (control.getRootNode() as ParentNode);
  const radios = [...scope.querySelectorAll<HTMLInputElement>(selector)];
  if (radios.length < 3 || new Set(radios.map(({ value }) => value)).size < radios.length)
    return undefined;
  const box = nearAncestors(control, MAX_LEVELS_TO_GROUP).find(
    (around) => hasBox(around) && radios.every((radio) => around.contains(radio)),
  );
  if (!box || box.matches('body, form')) return undefined;
  return box.querySelectorAll(TOGGLES).length === radios.length ? box : undefined;
}

/**
 * The group that a field belongs to: the declared one, that of its name, or else the smallest box
 * around it with another member.
 */
export function groupAround({ widget, control }: PageField): PageField | undefined {
  if (!widget.isCheckable) return undefined;
  const selector = control.matches(TOGGLES) ? TOGGLES : control.localName;
  const countIn = (box: Element): number =>
    sizeUpTo(box, MAX_GROUP_SIZE) > MAX_GROUP_SIZE ? Infinity : queryAll(box, selector).length;
  const own = 1 + countIn(control);
  const root = nearAncestors(control, MAX_LEVELS_TO_GROUP).find(
    (around) => hasBox(around) && countIn(around) > own,
  );
  if (!root || root.matches('body, form')) return undefined;
  // The checkboxes of a list select its records, and are separate fields.
  if (root.matches('ul, ol') && !isRadio(control)) return undefined;
  const declared = closest(root, '[role=radiogroup], [role=group], fieldset');
  const declaredGroup = declared && groupIn(declared);
  if (declaredGroup) return declaredGroup;
  const wider = boxOfNamesakes(control);
  return (wider && groupIn(wider)) ?? groupIn(root);
}
