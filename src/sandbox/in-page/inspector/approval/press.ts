/** Works out which control an action would press. */
import { closest, focusedElement, selfAndAncestors } from '../../perception/flat-tree';
import { elementAtPoint } from '../../perception/geometry';
import { wordsIn } from '../../perception/text';
import { isDrawn } from '../../perception/visibility';
import type { Press, Touch } from '../../protocol/press';
import { fold } from '../../protocol/words';
import { DocumentInspector } from '../document-inspector';
import { namesOf } from './names';
import { formOf } from './scene';

const CONTROL =
  'button, a[href], summary, select, input:is([type=submit], [type=button], [type=image], [type=reset], [type=checkbox], [type=radio]), ' +
  ':is([role=button], [role=link], [role=tab], [role=option], [role=checkbox], [role=switch], [role=radio], [role^=menuitem])';
const SUBMITTER =
  'button[type=submit], button:not([type=button], [type=reset]), input[type=submit], input[type=image]';
const BUTTONS = 'button, [role=button], [type=button], [type=submit]';
const TEXT_FIELD = 'input, textarea, [role=textbox]';
const PROSE = 'p, h1, h2, h3, h4, h5, h6, th, label, [role=columnheader]';
const MAX_LABEL_CHARS = 100;
const MAX_BUTTONS_OF_FIELD = 6;

function hoveredElement(): Element | undefined {
  const deepestIn = (root: ParentNode): Element | undefined => {
    // In a page without a doctype, a bare `:hover` matches only links.
    const element = [...root.querySelectorAll(':not(head):hover')].at(-1);
    return (element?.shadowRoot && deepestIn(element.shadowRoot)) ?? element;
  };
  // A pointer that has never moved is at (0, 0).
  return deepestIn(document) ?? elementAtPoint({ x: 0, y: 0 });
}

export function takesTyping(element: Element): boolean {
  return (
    (element.matches(TEXT_FIELD) && !element.matches(CONTROL)) ||
    (element as HTMLElement).isContentEditable
  );
}

/**
 * The control that a click on this element activates. With a delegated listener, any element can be
 * one.
 */
function pressedBy(element: Element, { watcherNotes }: DocumentInspector): Element | undefined {
  if (takesTyping(element)) return undefined;
  const labelled = (closest(element, 'label') as HTMLLabelElement | undefined)?.control;
  const control = closest(element, CONTROL) ?? (labelled?.matches(CONTROL) ? labelled : undefined);
  if (control)
    return control.matches('[role=tab]') || closest(control, '[aria-sort]') ? undefined : control;
  if (closest(element, 'th, [role=columnheader]')) return undefined;

  const around = [...selfAndAncestors(element)];
  const isLabelSized = (each: Element): boolean =>
    fold(each.textContent ?? '').length <= MAX_LABEL_CHARS;
  const candidates = around
    .slice(0, 4)
    .filter((each) => !each.matches('html, body, form') && isLabelSized(each));
  const hasListener = (each: Element): boolean => watcherNotes.has(each, 'pressed');
  const isClickable = (each: Element): boolean =>
    hasListener(each) || getComputedStyle(each).cursor === 'pointer';
  const mayBeDelegated = around.some(hasListener) && !candidates[0]?.matches(PROSE);
  return (
    candidates.findLast((each) => isClickable(each) && !each.querySelector(CONTROL)) ??
    (mayBeDelegated ? candidates[0] : undefined)
  );
}

/**
 * The submit button that Enter activates. Without one, a script may trigger any nearby button's
 * action.
 */
function buttonsSentBy(field: Element): Element[] {
  const form = formOf(field);
  const root = form?.getRootNode() as ParentNode | undefined;
  const submitter = [...(root?.querySelectorAll(SUBMITTER) ?? [])].find(
    (button) => (button as HTMLButtonElement).form === form,
  );
  if (submitter) return [submitter];
  const buttonsIn = (box: Element): Element[] =>
    [...box.querySelectorAll(BUTTONS)].filter(
      (button) =>
        isDrawn(button) &&
        [form, undefined].includes(formOf(button)) &&
        wordsIn(button) + (button.ariaLabel ?? '') !== '',
    );
  const nearest =
    [...selfAndAncestors(form ?? field)]
      .slice(0, 5)
      .map(buttonsIn)
      .find(({ length }) => length) ?? [];
  return form?.contains(nearest[0]) || nearest.length <= MAX_BUTTONS_OF_FIELD ? nearest : [];
}

function pressedByKey(
  focused: Element,
  effect: (Touch & { by: 'key' })['effect'],
  page: DocumentInspector,
): Element[] {
  if (effect === 'moves' || focused === document.body) return [];
  const isEnter = effect.startsWith('submits');
  // A key may pick any option of a closed select.
  if (focused instanceof HTMLSelectElement && !isEnter)
    return [focused, ...[...focused.options].filter(({ selected }) => !selected)];
  if (effect === 'steps') return [];
  const listensForKeys = [...selfAndAncestors(focused)].some((each) =>
    page.watcherNotes.has(each, 'keys'),
  );
  const sendsForm =
    focused.matches('input, select') &&
    !focused.matches(`${BUTTONS}, [type=reset]`) &&
    formOf(focused) !== undefined;
  const submits =
    effect === 'submits any field' ||
    (isEnter && (sendsForm || (takesTyping(focused) && listensForKeys)));
  const activeId = isEnter ? focused.getAttribute('aria-activedescendant') : null;
  const active = activeId
    ? (focused.getRootNode() as Document).getElementById(activeId)
    : undefined;
  return [active, ...(submits ? buttonsSentBy(focused) : []), pressedBy(focused, page)].filter(
    (element) => element instanceof Element,
  );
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
  if (!touched) return { names: [] };
  if (touched.matches('iframe, frame')) return { innerFrame: page.refs.refOf(touched), names: [] };

  const pressed = pressedElements(touch, touched, page);
  const control = pressed[0] ?? touched;
  return {
    control: control === document.body ? undefined : page.identify(control),
    names: pressed.flatMap((element) => namesOf(element, page)),
    isWordless: pressed.length > 0 && !/\p{L}/u.test(wordsIn(control)),
  };
}
