/** Tells which control an action would press, and what its form holds. */
import { duringBuild } from '../playwright/shadowing';
import type { Press, Touch } from '../protocol/press';
import { fold } from '../protocol/words';
import { DocumentInspector } from './document-inspector';
import { closest, elementAtPoint, focusedElement, selfAndAncestors } from './dom';
import { NATIVE } from './fields/controls';
import { fieldsIn } from './fields/fields-in';
import { labelOfField } from './fields/labels';
import { fieldOfControl, type PageField } from './fields/recognise';
import { contentOfField, isChecked, shownValueOf } from './fields/values';
import { hintFor } from './hints';
import { withoutGlyphs, wordsIn } from './text-flow';

const CONTROL =
  'button, a[href], summary, select, input:is([type=submit], [type=button], [type=image], [type=reset], [type=checkbox], [type=radio]), ' +
  ':is([role=button], [role=link], [role=tab], [role=option], [role=checkbox], [role=switch], [role=radio], [role^=menuitem])';
const SUBMITTER =
  'button[type=submit], button:not([type=button], [type=reset]), input[type=submit], input[type=image]';
const TEXT_FIELD = 'input, textarea, [role=textbox]';
const SURROUNDINGS = 'form, dialog, [role=dialog], [role=alertdialog], tr, [role=row], li, article';
const AMOUNT = /\p{Sc} ?\d[\d.,]*|\d[\d.,]* ?\p{Sc}|\d+[.,]\d\d\b/gu;
const TIME_OF_DAY = /\d+:\d\d(:\d\d)?/g;
const MAX_LABEL_CHARS = 100;
const MAX_VALUES = 40;
const MAX_FIELDS = 2_000;

function hoveredElement(): Element | undefined {
  const deepestIn = (root: ParentNode): Element | undefined => {
    // In a page without a doctype, a bare `:hover` matches only links.
    const element = [...root.querySelectorAll(':not(head):hover')].at(-1);
    return (element?.shadowRoot && deepestIn(element.shadowRoot)) ?? element;
  };
  // A pointer that has never moved is in the corner.
  return deepestIn(document) ?? elementAtPoint({ x: 0, y: 0 });
}

function takesTyping(element: Element): boolean {
  return (
    (element.matches(TEXT_FIELD) && !element.matches(CONTROL)) ||
    (element as HTMLElement).isContentEditable
  );
}

function formOf(element: Element): HTMLFormElement | undefined {
  return (
    (element as HTMLInputElement).form ?? (closest(element, 'form') as HTMLFormElement | undefined)
  );
}

/** The control around a pressed element. A page may make one of any element, with a listener that we cannot see. */
function pressedBy(element: Element, page: DocumentInspector): Element | undefined {
  if (takesTyping(element)) return undefined;
  const labelled = (closest(element, 'label') as HTMLLabelElement | undefined)?.control;
  const control = closest(element, CONTROL) ?? (labelled?.matches(CONTROL) ? labelled : undefined);
  const isLabelSized = (each: Element): boolean =>
    fold(each.textContent ?? '').length <= MAX_LABEL_CHARS;
  const candidates = [...selfAndAncestors(element)]
    .slice(0, 4)
    .filter((each) => !each.matches('html, body, form') && isLabelSized(each));
  const isClickable = (each: Element): boolean =>
    page.watcherNotes.has(each, 'pressed') || getComputedStyle(each).cursor === 'pointer';
  return (
    control ??
    candidates.findLast((each) => isClickable(each) && !each.querySelector(CONTROL)) ??
    candidates[0]
  );
}

/** The button that Enter presses in this field's form. */
function defaultButtonOf(field: Element): Element | undefined {
  const form = formOf(field);
  const belongs = (button: Element): boolean => (button as HTMLButtonElement).form === form;
  const root = form?.getRootNode() as ParentNode | undefined;
  return [...(root?.querySelectorAll(SUBMITTER) ?? [])].find(belongs);
}

function pressedByKey(
  focused: Element,
  effect: (Touch & { by: 'key' })['effect'],
  page: DocumentInspector,
): Element[] {
  if (effect === 'moves' || focused === document.body) return [];
  const submits =
    effect === 'submits any field' ||
    (effect === 'submits' &&
      focused.matches('input, select') &&
      !focused.matches(`${SUBMITTER}, [type=button], [type=reset]`));
  const activeId = effect === 'types' ? null : focused.getAttribute('aria-activedescendant');
  const active = activeId
    ? (focused.getRootNode() as Document).getElementById(activeId)
    : undefined;
  const button = submits ? defaultButtonOf(focused) : undefined;
  // A form without a submit button is sent by script, as a rule from its last button.
  const scripted =
    submits && !button
      ? [...(formOf(focused)?.querySelectorAll('button, [role=button], [type=button]') ?? [])].at(
          -1,
        )
      : undefined;
  return [active, button, scripted, pressedBy(focused, page)].filter(
    (element) => element instanceof Element,
  );
}

function namesOf(control: Element, page: DocumentInspector): string[] {
  const { name } = page.identify(control);
  if (control instanceof HTMLSelectElement) return [page.builder.nameOf(control)];
  // Words that show only on hover count too.
  const shown = fold(withoutGlyphs(control.textContent ?? '')).slice(0, MAX_LABEL_CHARS);
  const hint = /\p{L}/u.test(name) ? undefined : hintFor(control, []);
  return [name, shown, control.getAttribute('title') ?? '', hint ?? ''].filter(Boolean);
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

function shownValuesOf(fields: PageField[], { builder }: DocumentInspector): Press['values'] {
  const valueOf = (field: PageField): string => {
    if (field.kind !== 'toggle') return shownValueOf(field, builder);
    return isChecked(field.control) ? 'checked' : '';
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
    const filled = fields.filter((field) => valueOf(field) !== '');
    return filled.slice(0, MAX_VALUES).map((field) => [labelOf(field), valueOf(field)]);
  });
}

/** Hidden inputs too, since they are sent all the same. */
function nativeValuesAround(control: Element): unknown[] {
  const scope =
    formOf(control) ??
    closest(control, SURROUNDINGS) ??
    closest(control, 'main, [role=main], body');
  const inputs = [...(scope?.querySelectorAll<HTMLInputElement>('input, select, textarea') ?? [])];
  return inputs.map(({ value, checked }) => [value, checked]);
}

function contextOf(control: Element, fields: PageField[], { builder }: DocumentInspector): string {
  const around = formOf(control) ?? closest(control, SURROUNDINGS);
  const headings = [...document.querySelectorAll('h1')].map(({ textContent }) => textContent);
  const aims = ['href', 'formaction'].map((name) => control.getAttribute(name));
  return JSON.stringify([
    fields.map((field) => contentOfField(field, builder).values),
    nativeValuesAround(control),
    aims,
    formOf(control)?.getAttribute('action'),
    headings,
    around && wordsIn(around).replace(TIME_OF_DAY, ''),
    document.body.innerText.match(AMOUNT),
  ]);
}

function touchedBy({ by }: Touch, given: Element | undefined): Element | undefined {
  if (by === 'button') return hoveredElement();
  return by === 'key' ? focusedElement() : given;
}

function pressedElements(touch: Touch, touched: Element, page: DocumentInspector): Element[] {
  if (touch.by === 'key') return pressedByKey(touched, touch.effect, page);
  const pressed = touch.by === 'change' ? undefined : pressedBy(touched, page);
  return pressed ? [pressed] : [];
}

export function pressOf(touch: Touch, given: Element | undefined, page: DocumentInspector): Press {
  page.watcherNotes.collect();
  const touched = touchedBy(touch, given);
  if (!touched) return { names: [], values: [], context: '' };
  if (touched.matches('iframe, frame'))
    return { innerFrame: page.refs.refOf(touched), names: [], values: [], context: '' };

  const pressed = pressedElements(touch, touched, page);
  const control = pressed[0] ?? touched;
  const fields = fieldsAround(control);
  return {
    control: control === document.body ? undefined : page.identify(control),
    names: pressed.flatMap((element) => namesOf(element, page)),
    values: shownValuesOf(fields, page),
    hasPassword: fields.some((field) => field.control.matches('[type=password]')),
    context: contextOf(control, fields, page),
  };
}
