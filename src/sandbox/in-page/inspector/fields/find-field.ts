/** Finds the field for an element, which may be its control, a part, its label or its wrapper. */

import {
  classesOf,
  closest,
  isWithin,
  query,
  selfAndDescendants,
  sizeUpTo,
} from '../../perception/flat-tree';
import { boxOf } from '../../perception/geometry';
import { seenTextsIn } from '../../perception/seen-text';
import { wordsIn } from '../../perception/text';
import { isDrawn } from '../../perception/visibility';
import { TreeBuilder } from '../../playwright/tree-builder';
import { fitting } from '../../protocol/words';
import { childBoxesOf, hasBox, isUnseenControl, nearAncestors, shareRow } from './boxes';
import { isBackstage, TOGGLES } from './controls';
import { isEditor } from './editors';
import { fieldsIn, groupAround, groupIn } from './fields-in';
import { labelOfField, MAX_GAP_ABOVE_PX, mayBeLabel } from './labels';
import { fieldOfControl, isControl, isField, mayBeControl, noField } from './recognise';
import type { PageField } from './widget';

const MAX_WRAPPER_SIZE = 5_000;
const MAX_LEVELS_TO_FIELD = 7;
const MAX_FIELDS_BESIDE_LABEL = 60;

function isSearchable(box: Element): boolean {
  return sizeUpTo(box, MAX_WRAPPER_SIZE) <= MAX_WRAPPER_SIZE;
}

function onlyFieldIn(wrapper: Element, isCandidate = isControl): PageField | undefined {
  if (!isSearchable(wrapper)) return undefined;
  const fields = fieldsIn(wrapper, 4, isCandidate);
  const withToolbar = fields.filter(({ widget }) => widget.hasToolbar);
  const hasInput = fields.some(
    ({ widget, control }) => widget.hasTextValue && control.matches('input'),
  );
  if (withToolbar.length === 1 && !hasInput) return withToolbar[0];
  return fields.length === 1 ? fields[0] : groupIn(wrapper, isCandidate);
}

/** The field whose box or label contains this element. */
function fieldNear(
  element: Element,
  builder: TreeBuilder,
  isCandidate: typeof isControl,
): PageField | undefined {
  const isItsLabel = (field: PageField): boolean => {
    const { holder, words } = labelOfField(field, builder);
    if (holder) return isWithin(holder, element) || isWithin(element, holder);
    return words !== '' && fitting({ name: words, partial: false })(wordsIn(element));
  };
  for (const around of nearAncestors(element, MAX_LEVELS_TO_FIELD)) {
    if (!isSearchable(around)) return undefined;
    const fields = fieldsIn(around, MAX_FIELDS_BESIDE_LABEL, isCandidate);
    const containing = fields.find(({ root }) => isWithin(element, root));
    if (containing) return containing;
    const inOrder = [...selfAndDescendants(around)];
    const later = new Set(inOrder.slice(inOrder.indexOf(element)));
    const next = fields.find(({ root }) => later.has(root));
    const group = next && groupAround(next);
    const labelled = [group ?? [], fields].flat().find(isItsLabel);
    if (labelled || fields.length > 1) return labelled;
  }
  return undefined;
}

/**
 * Finds the smallest ancestor that has a field, its child that starts with this label, and the next
 * child.
 */
function rowOfLabel(element: Element): { row: Element; own: Element; next: Element } | undefined {
  const label = element.matches('fieldset') ? query(element, 'legend') : element;
  const [first] = label && isSearchable(label) ? seenTextsIn(label) : [];
  if (!label || !first || !mayBeLabel(first.words, first.holder)) return undefined;
  const hasField = (box: Element): boolean =>
    !isSearchable(box) || fieldsIn(box, 0, mayBeControl).length > 0;
  const row = nearAncestors(label, MAX_LEVELS_TO_FIELD).filter(hasBox).find(hasField);
  if (!row || !isSearchable(row)) return undefined;
  const boxes = childBoxesOf(row).filter((box) => !isUnseenControl(box));
  const at = boxes.findIndex((box) => isWithin(first.holder, box));
  const [own, next] = [boxes[at], boxes[at + 1]];
  // A description may follow the label in its box, but nothing comes before it.
  return own && next && seenTextsIn(own)[0]?.node === first.node ? { row, own, next } : undefined;
}

/**
 * The only field in the box after this label, however far away it is: in the next table cell, at
 * the other end of a settings row, or under a legend.
 */
function fieldAfter(element: Element, builder: TreeBuilder): PageField | undefined {
  const found = rowOfLabel(element);
  if (!found) return undefined;
  const { row, own, next } = found;
  const field = onlyFieldIn(next) ?? onlyFieldIn(next, mayBeControl);
  if (!field) return undefined;
  // The label may belong to an unrecognised widget, and the next box may be the form's next item.
  const { words, holder } = labelOfField(field, builder);
  const isOwnLabel = fitting({ name: words, partial: false });
  const showsLabel = seenTextsIn(next).some(
    (text) => text.holder === holder || isOwnLabel(text.words),
  );
  if (showsLabel) return undefined;
  if (shareRow(boxOf(own), boxOf(next))) return field;

  const isNextItem = own.localName === next.localName && classesOf(own) === classesOf(next);
  if (isNextItem || boxOf(next).top - boxOf(own).bottom > MAX_GAP_ABOVE_PX) return undefined;
  // Text above several unlabelled fields is a title for all of them.
  const isAlsoUnlabelled = (other: PageField): boolean =>
    !isWithin(other.root, next) && !labelOfField(other, builder).words;
  return fieldsIn(row, MAX_FIELDS_BESIDE_LABEL).some(isAlsoUnlabelled) ? undefined : field;
}

/** The custom field that a library renders beside a native control which it has hidden. */
export function drawnInPlaceOf(native: Element): PageField | undefined {
  const drawn = native.nextElementSibling;
  if (!drawn || !native.matches('select, textarea, input:is([type=text], :not([type]))'))
    return undefined;
  if (!isUnseenControl(native) || isEditor(native)) return undefined;
  const field = onlyFieldIn(drawn);
  const isFramedInput = field?.widget.hasTextValue && field.root !== field.control;
  if (!field || !(isFramedInput || field.widget.drawsValue)) return undefined;
  // The element after a hidden input may be the form's next field, with its own label.
  const isOnlyField = seenTextsIn(drawn).every(({ holder }) => isWithin(holder, field.root));
  return native.matches('select') || (isOnlyField && isDrawn(native)) ? field : undefined;
}

export function fieldFor(element: Element, builder: TreeBuilder, alone = false): PageField {
  const named = (closest(element, 'label') as HTMLLabelElement | undefined)?.control;
  // A slider with thumbs of its own may keep a native one only for its label to point at.
  const labelled = named?.matches('[type=range]') && isBackstage(named) ? undefined : named;
  const control = isControl(element) || element.hasAttribute('aria-haspopup') ? element : labelled;
  const own = control && (drawnInPlaceOf(control) ?? fieldOfControl(control, alone));
  if (own && isField(own)) return own;
  const inside = onlyFieldIn(control ?? element);
  if (inside) return inside;
  const around = closest(element, `${TOGGLES}, [role=combobox]`);
  if (around) return fieldOfControl(around);
  return (
    fieldNear(element, builder, isControl) ??
    onlyFieldIn(element, mayBeControl) ??
    fieldNear(element, builder, mayBeControl) ??
    fieldAfter(element, builder) ??
    noField(element)
  );
}

/** The fields inside an element, each group before its members. */
export function fieldsAndGroupsIn(around: Element, limit: number): PageField[] {
  const found: PageField[] = [];
  const grouped = new Set<Element>();
  for (const field of fieldsIn(around, limit)) {
    const group = grouped.has(field.control) ? undefined : groupAround(field);
    for (const part of group?.parts ?? []) grouped.add(part);
    found.push(...(group ? [group, field] : [field]));
  }
  return found;
}
