/** Decides whether an element becomes a node, and adds what the stock snapshot leaves out. */
import { isInViewport } from '../perception/geometry';
import { cellPlaceOf, TABLE } from '../perception/table-markup';
import { withoutGlyphs } from '../perception/text-flow';
import { isDrawn } from '../perception/visibility';
import { secretElements } from '../playwright/shadowing';
import { TreeBuilder } from '../playwright/tree-builder';
import type { Facts, StockFacts } from '../protocol/reading';
import { CELL_ROLES, CONTROL_ROLES, DIALOG_ROLES, TABLE_ROLES } from '../protocol/roles';
import { fold } from '../protocol/words';
import { isCodeEditor, isEditingHost } from './fields/editors';
import { controlFacts } from './fields/values';
import type { Refs } from './refs';
import { tableLacksRows } from './rows/row-set';
import { pictureOf, type Surroundings, useOf } from './usable';
import type { WatcherNotes } from './watcher-notes';

const MAX_SHAPES_SHOWN = 40;
const SUBMIT_OR_PAGER =
  'form :is(button:not([type]), [type=submit]), a[rel~=next], a[rel~=prev], :is(a, button):is([class*=next i], [class*=prev i]:not([class*=preview i]))';

export interface Sources {
  stockFacts: Map<Element, StockFacts>;
  builder: TreeBuilder;
  refs: Refs;
  watcherNotes: WatcherNotes;
}

function isUnreadable(element: Element, { watcherNotes }: Sources): boolean {
  if (element.matches('embed, object') || watcherNotes.has(element, 'closed host')) return true;
  // A declarative closed shadow root can be detected only by the space that it takes up.
  const isEmptyCustom =
    element.localName.includes('-') && !element.firstChild && !element.shadowRoot;
  if (!isEmptyCustom || !element.checkVisibility()) return false;
  const { width, height } = element.getBoundingClientRect();
  return (
    width > 48 && height > 12 && element.computedStyleMap?.().get('height')?.toString() === 'auto'
  );
}

/** A styled checkbox, radio or file input is often hidden, and its label receives the clicks. */
function hiddenControlOf(element: Element, { stockFacts }: Sources): HTMLInputElement | undefined {
  const control = element instanceof HTMLLabelElement ? element.control : null;
  const isHidden =
    control?.matches('input:is([type=checkbox], [type=radio], [type=file])') &&
    !stockFacts.has(control);
  return isHidden ? (control as HTMLInputElement) : undefined;
}

function refThroughLabel(element: Element, { refs }: Sources): string | undefined {
  const label =
    element instanceof HTMLInputElement ? [...(element.labels ?? [])].find(isDrawn) : undefined;
  return label && refs.refOf(label);
}

function isModal(dialog: Element, box: DOMRect): boolean {
  if (!isInViewport(box) && box.height > 0) return false;
  const coversMiddle =
    box.left < innerWidth / 2 &&
    box.right > innerWidth / 2 &&
    box.top < innerHeight / 2 &&
    box.bottom > innerHeight / 2;
  return (
    dialog.matches(':modal, [aria-modal=true]') ||
    (coversMiddle && !dialog.matches('[aria-modal=false]'))
  );
}

function fillsMuchOfView(element: Element): boolean {
  const { width, height } = element.getBoundingClientRect();
  return width * height > (innerWidth * innerHeight) / 4;
}

/** Role-specific details that `read` and the summary need. */
function structureFacts(element: Element, { role }: Facts, box: DOMRect): Partial<Facts> {
  if (CELL_ROLES.has(role) || role === 'row') return { cell: cellPlaceOf(element) };
  if (TABLE_ROLES.has(role)) return { partial: tableLacksRows(element) || undefined };
  if (DIALOG_ROLES.has(role)) return { isModal: isModal(element, box) || undefined };
  if (element instanceof HTMLOListElement) return { start: element.start };
  if (role !== 'link' && role !== 'button') return {};
  const address =
    element instanceof HTMLAnchorElement && /^(https?|mailto|tel):/.test(element.href)
      ? element.href
      : undefined;
  return { address, finishes: element.matches(SUBMIT_OR_PAGER) || undefined };
}

/** The browser's editing commands insert `b` and `i`, which have no role. */
function emphasisOf(element: Element): string | undefined {
  const role =
    element.localName === 'b' ? 'strong' : element.localName === 'i' ? 'emphasis' : undefined;
  return role && (element as HTMLElement).isContentEditable ? role : undefined;
}

/** Returns undefined for an element that does not become a node. */
export function elementFacts(
  element: Element,
  style: CSSStyleDeclaration,
  around: Surroundings,
  sources: Sources,
): Facts | undefined {
  const stock = sources.stockFacts.get(element);
  const isControl = stock !== undefined && CONTROL_ROLES.has(stock.role);
  const hiddenControl = hiddenControlOf(element, sources);
  const use = hiddenControl
    ? 'clickable'
    : isControl
      ? undefined
      : useOf(element, style, around, sources.watcherNotes);
  const unreadable = isUnreadable(element, sources);
  const isShape =
    (!around.controlRole || around.controlRole === 'img') &&
    (pictureOf(element)?.getElementsByTagName('*').length ?? Infinity) <= MAX_SHAPES_SHOWN &&
    !element.closest('[aria-hidden=true], [role=img]');
  const isDrawing = element instanceof SVGSVGElement && fillsMuchOfView(element);
  const emphasis = emphasisOf(element);
  if (!stock && !use && !unreadable && !isShape && !isDrawing)
    return emphasis ? { role: emphasis } : undefined;

  const isCanvas =
    use !== undefined && element instanceof HTMLCanvasElement && !element.querySelector(TABLE);
  const plainRole = element.matches('img, svg') ? 'img' : 'generic';
  const facts: Facts = stock ?? { role: isCanvas ? 'canvas' : plainRole };
  const box = element.getBoundingClientRect();
  facts.name &&= fold(withoutGlyphs(facts.name)) || undefined;
  if (use || !stock) facts.ref ??= sources.refs.refOf(element);
  if (isControl) facts.ref ??= refThroughLabel(element, sources);
  if (hiddenControl?.checked) facts.checked = true;
  // Stock's `cursor=pointer` already means clickable.
  if (use && !(use === 'clickable' && facts.cursor)) facts.use = use;
  if (unreadable) facts.unreadable = true;
  if (isEditingHost(element) && !isCodeEditor(element) && !secretElements.has(element))
    facts.isRichText = true;
  if (isCanvas) facts.isCanvas = true;
  if (isInViewport(box)) facts.inView = true;
  if (isDrawing)
    Object.assign(facts, { isDrawing: true, hint: facts.name ? undefined : 'drawing' });
  if (isControl || use === 'editable' || facts.role === 'progressbar' || facts.role === 'meter')
    Object.assign(facts, controlFacts(element, facts.role));
  return Object.assign(facts, structureFacts(element, facts, box));
}
