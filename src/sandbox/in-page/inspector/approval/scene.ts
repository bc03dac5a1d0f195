/** Reads the context that a person needs in order to approve a click. */

import {
  closest,
  isWithin,
  parentOf,
  selfAndAncestors,
  selfAndDescendants,
  sizeUpTo,
} from '../../perception/flat-tree';
import { textNodesIn } from '../../perception/seen-text';
import { ROW } from '../../perception/table-markup';
import { isHeadingRow } from '../../perception/table-parts';
import { wordsIn } from '../../perception/text';
import { isDrawn } from '../../perception/visibility';
import { duringBuild } from '../../playwright/shadowing';
import type { PageScene, Scene } from '../../protocol/press';
import { PASSWORD_MASK } from '../../protocol/reading';
import { withoutClocks } from '../../protocol/words';
import { DocumentInspector } from '../document-inspector';
import { isChecked, NATIVE, TOGGLES } from '../fields/controls';
import { fieldsIn } from '../fields/fields-in';
import { labelOfField } from '../fields/labels';
import { fieldOfControl } from '../fields/recognise';
import { contentOfField, shownValueOf } from '../fields/values';
import type { PageField } from '../fields/widget';
import { isPasswordField } from '../password-fields';

const SURROUNDINGS = 'form, dialog, [role=dialog], [role=alertdialog], tr, [role=row], li, article';
const MAX_FIELDS = 2_000;
const MAX_TOTAL_CHARS = 120;
const MAX_TOTALS = 50;
/** Words that label a total or an amount. */
const TOTAL =
  /\b((sub)?totals?|sum|amount|balance|due|to pay|price)\b|[合总總共小]\s?[计計]|[总總金]额|[总總]价|金額|[应應实實需待]付/i;

export function formOf(element: Element): HTMLFormElement | undefined {
  return (
    (element as HTMLInputElement).form ?? (closest(element, 'form') as HTMLFormElement | undefined)
  );
}

/**
 * The control's row, form or dialog, or else the nearest ancestor with text outside its buttons and
 * links.
 */
export function surroundingsOf(control: Element): Element {
  const hasOwnText = (box: Element): boolean =>
    textNodesIn(box, 200).some(
      ({ parentElement }) =>
        parentElement &&
        !closest(parentElement, 'button, a, [role=button]') &&
        !isWithin(parentElement, control),
    );
  const declared =
    closest(control, 'tr, [role=row]') ?? formOf(control) ?? closest(control, SURROUNDINGS);
  const from = declared ?? control;
  return (
    [...selfAndAncestors(from)].find(
      (box) =>
        box === document.body || hasOwnText(box) || (box === declared && box.querySelector(NATIVE)),
    ) ?? document.body
  );
}

function fieldsAround(control: Element): PageField[] {
  const form = formOf(control);
  const scope =
    form ?? closest(control, SURROUNDINGS) ?? closest(control, 'main, [role=main], body');
  const attached = form
    ? [...(form.getRootNode() as ParentNode).querySelectorAll<HTMLInputElement>('[form]')].filter(
        (field) => field.form === form && field.matches(NATIVE) && !form.contains(field),
      )
    : [];
  return [
    ...(scope ? fieldsIn(scope, MAX_FIELDS) : []),
    ...attached.map((field) => fieldOfControl(field)),
  ];
}

function shownValuesOf(fields: PageField[], page: DocumentInspector): Scene['values'] {
  const { builder } = page;
  const valueOf = (field: PageField): string => {
    if (isPasswordField(field.control, page)) return shownValueOf(field, builder) && PASSWORD_MASK;
    if (!field.widget.isCheckable) return shownValueOf(field, builder);
    return isChecked(field.control) ? '✓' : '';
  };
  const labelOf = (field: PageField): string => {
    const { control } = field;
    return (
      labelOfField(field, builder).words ||
      builder.nameOf(control, true) ||
      control.getAttribute('name') ||
      control.id ||
      control.localName
    );
  };
  return duringBuild(() => {
    const isTick = ({ widget, control }: PageField): boolean =>
      widget.isCheckable === true && closest(control, ROW) !== undefined;
    const filled = fields.filter((field) => valueOf(field) !== '' && !isTick(field));
    return filled.map((field) => [labelOf(field), valueOf(field)]);
  });
}

export function sceneOf(control: Element, page: DocumentInspector): Scene {
  page.watcherNotes.collect();
  const fields = fieldsAround(control);
  const box = surroundingsOf(control);
  const scope = formOf(control) ?? closest(control, SURROUNDINGS) ?? document.body;
  const inputs = [...selfAndDescendants(scope)].filter((each) =>
    each.matches('input, select, textarea'),
  ) as HTMLInputElement[];
  const around = wordsIn(box);
  const unshown = [
    fields.map((field) => contentOfField(field, page.builder).values),
    inputs.map(({ value, checked }) => [value, checked]),
    ['href', 'formaction'].map((name) => control.getAttribute(name)),
    formOf(control)?.getAttribute('action'),
    [...document.querySelectorAll('h1')].map(({ textContent }) => withoutClocks(textContent ?? '')),
    withoutClocks(around),
  ];
  return {
    values: shownValuesOf(fields, page),
    hasPassword: fields.some((field) => isPasswordField(field.control, page)),
    around,
    unshown: JSON.stringify(unshown),
  };
}

/** The text of the smallest box around the word that also contains a number. */
function totalAt(word: Text): string | undefined {
  const holder = parentOf(word);
  if (!holder || closest(holder, 'thead, [role=columnheader], option')) return undefined;
  const boxes = [...selfAndAncestors(holder)]
    .slice(0, 4)
    .filter((box) => sizeUpTo(box, 30) <= 30)
    .map(wordsIn);
  const line = boxes.find((words) => /\d/.test(withoutClocks(words)));
  return line && line.length <= MAX_TOTAL_CHARS ? line : undefined;
}

export function tickedRows(): string[] {
  const elements = [...selfAndDescendants(document.body)];
  const isTicked = (element: Element): boolean =>
    element.matches(':is(tr, [role=row])[aria-selected=true]') ||
    (element.matches(TOGGLES) && element.role !== 'switch' && isChecked(element));
  const rows = elements
    .filter(isTicked)
    .flatMap((element) => closest(element, ROW) ?? [])
    .filter((row) => isDrawn(row) && !isHeadingRow(row));
  return [...new Set(rows)].map(wordsIn);
}

export function pageScene(): PageScene {
  const totals = textNodesIn(document.body)
    .filter(({ data }) => TOTAL.test(data))
    .slice(0, MAX_TOTALS)
    .flatMap((word) => totalAt(word) ?? []);
  return {
    title: document.title,
    tickedRows: tickedRows(),
    totals: [...new Set(totals)],
  };
}
