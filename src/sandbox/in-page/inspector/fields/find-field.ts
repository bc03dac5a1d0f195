/** Tells which field an element stands for: as its control, a part, its label or its wrapper. */

import { closest, isWithin, selfAndAncestors, sizeUpTo } from '../../perception/flat-tree';
import { wordsIn } from '../../perception/text';
import { TreeBuilder } from '../../playwright/tree-builder';
import { fitting } from '../../protocol/words';
import { isUnseenControl } from './boxes';
import { isControl, TOGGLES } from './controls';
import { fieldsIn, groupAround, groupIn } from './fields-in';
import { labelOfField } from './labels';
import { fieldOfControl, noField } from './recognise';
import type { PageField } from './widget';

const MAX_WRAPPER_SIZE = 5_000;
const MAX_LEVELS_TO_FIELD = 8;
const MAX_FIELDS_BESIDE_LABEL = 60;

function onlyFieldIn(wrapper: Element): PageField | undefined {
  if (sizeUpTo(wrapper, MAX_WRAPPER_SIZE) > MAX_WRAPPER_SIZE) return undefined;
  const fields = fieldsIn(wrapper, 4);
  // An editor's toolbar has fields of its own.
  const editors = fields.filter(({ widget }) => widget.kind === 'editor');
  if (
    editors.length === 1 &&
    !fields.some(({ widget, control }) => widget.holdsText && control.matches('input'))
  )
    return editors[0];
  return fields.length === 1 ? fields[0] : groupIn(wrapper);
}

/** The field whose box holds this element, or whose label does. */
function fieldNear(element: Element, builder: TreeBuilder): PageField | undefined {
  const isItsLabel = (field: PageField): boolean => {
    const { holder, words } = labelOfField(field, builder);
    if (holder) return isWithin(holder, element) || isWithin(element, holder);
    return words !== '' && fitting({ name: words, partial: false })(wordsIn(element));
  };
  for (const around of [...selfAndAncestors(element)].slice(1, MAX_LEVELS_TO_FIELD)) {
    if (sizeUpTo(around, MAX_WRAPPER_SIZE) > MAX_WRAPPER_SIZE) return undefined;
    const fields = fieldsIn(around, MAX_FIELDS_BESIDE_LABEL);
    const holding = fields.find(({ root }) => isWithin(element, root));
    if (holding) return holding;
    const next = fields.find(
      ({ root }) => element.compareDocumentPosition(root) & Node.DOCUMENT_POSITION_FOLLOWING,
    );
    const group = next?.widget.kind === 'toggle' ? groupAround(next.control) : undefined;
    const labelled = [group ?? [], fields].flat().find(isItsLabel);
    if (labelled || fields.length > 1) return labelled;
  }
  return undefined;
}

/** A native select that a library has hidden is set through what it has drawn after it. */
export function drawnInPlaceOf(select: Element): PageField | undefined {
  const next = select.nextElementSibling;
  if (!select.matches('select') || !next || !isUnseenControl(select)) return undefined;
  const field = onlyFieldIn(next);
  const isFramedInput = field?.widget.holdsText && field.root !== field.control;
  return isFramedInput || field?.widget.kind === 'choice' ? field : undefined;
}

export function fieldFor(element: Element, builder: TreeBuilder, alone = false): PageField {
  const labelled = (closest(element, 'label') as HTMLLabelElement | undefined)?.control;
  const control = isControl(element) || element.hasAttribute('aria-haspopup') ? element : labelled;
  const own = control && (drawnInPlaceOf(control) ?? fieldOfControl(control, alone));
  if (own && own.widget.kind !== 'none') return own;
  const around = closest(element, `${TOGGLES}, [role=combobox]`);
  return (
    onlyFieldIn(element) ??
    (around ? fieldOfControl(around) : fieldNear(element, builder)) ??
    noField(element)
  );
}

/** The fields inside an element, each group before its members. */
export function fieldsAndGroupsIn(around: Element, limit: number): PageField[] {
  const found: PageField[] = [];
  for (const field of fieldsIn(around, limit)) {
    const isInKnownGroup = found.some(
      ({ widget, parts }) => widget.kind === 'group' && parts.includes(field.control),
    );
    const group =
      field.widget.kind === 'toggle' && !isInKnownGroup ? groupAround(field.control) : undefined;
    found.push(...(group ? [group, field] : [field]));
  }
  return found;
}
