/** Reads a popup's options, which are its clickable rows. */

import { takeWhile } from 'es-toolkit';
import {
  classesOf,
  closest,
  focusedElement,
  isWithin,
  parentOf,
  selfAndAncestors,
  selfAndDescendants,
} from '../../perception/flat-tree';
import { boxOf } from '../../perception/geometry';
import { linesOf, type SeenText, seenTextsIn } from '../../perception/seen-text';
import { isDrawn } from '../../perception/visibility';
import type { DrawnOption, Popup } from '../../protocol/fields';
import { stateInClasses } from '../classes';
import { DocumentInspector } from '../document-inspector';
import { childBoxesOf, hasBox, iconsIn, isCalled, isUnseenControl } from './boxes';
import { hasDescendant, isSwitchedOff, TOGGLES } from './controls';
import { refTo } from './facts';
import { Popups } from './popups';

const OPTIONS = '[role=option], [role^=menuitem], [role=treeitem], li, a[href], dd, tr';
const CHECKBOXES = '[type=checkbox], [role=checkbox]';
const NO_RESULTS_CLASS = /(^|[-_\s])(empty|no-?data|no-?results?|not-?found)([-_\s]|$)/i;
const NO_RESULTS_WORDS =
  /^(no|not|nothing|keine?|nichts|aucune?|sin)\b|^(暂?无|暫?無|没有|沒有|未找到|找不到)|見つかりません/i;
/** Unlike `No` or `无`, these are never options. */
const NO_RESULTS_LINE =
  /^(no (matching )?(results?|options?|matches)( found)?|(暂?无|没有)(匹配|搜索)?的?(结果|选项))[.。]?$/i;
const CONFIRM_WORDS = /^(确定|確定|确认|確認|完成|应用|套用|ok|apply|done|confirm)$/i;
const MAX_ROW_PX = 90;

/** Whether the element has two similar children, one below the other. */
function hasRows(element: Element): boolean {
  const [first, ...others] = childBoxesOf(element).filter(
    (child) => boxOf(child).height > 0 && (child.textContent?.trim() || child.shadowRoot),
  );
  const isLikeFirst = (other: Element): boolean =>
    other.localName === first.localName &&
    other.classList[0] === first.classList[0] &&
    boxOf(other).top >= boxOf(first).bottom - 1;
  return others.some(isLikeFirst);
}

/** The widest box around a text that is no higher than a row. */
function rowAround(holder: Element, layers: Element[]): Element {
  let row = holder;
  for (const around of selfAndAncestors(holder)) {
    if (
      layers.includes(around) ||
      boxOf(around).height > MAX_ROW_PX ||
      (around !== holder && hasRows(around))
    )
      break;
    row = around;
  }
  return row;
}

function itemAround(holder: Element, layers: Element[]): Element {
  const declared = closest(holder, OPTIONS);
  const isInPopup =
    declared && (!layers.length || layers.some((layer) => isWithin(declared, layer)));
  return isInPopup ? declared : rowAround(holder, layers);
}

/** The elements from a text's parent up to its item. */
export function pathTo(holder: Element, item: Element): Element[] {
  const around = [...selfAndAncestors(holder)];
  return around.slice(0, around.indexOf(item) + 1);
}

function canBePressed(path: Element[], { watcherNotes }: DocumentInspector): boolean {
  const item = path[path.length - 1];
  // Such as "No results", which a list shows in an option's place.
  if (item.matches('[role=alert], [role=status]')) return false;
  if (NO_RESULTS_LINE.test(item.textContent?.trim() ?? '')) return false;
  if (item.matches('[role=option], [role^=menuitem], [role=treeitem], a[href]')) return true;
  if (path.some((each) => NO_RESULTS_CLASS.test(classesOf(each)))) return false;
  if (path.some((each) => (each as HTMLLabelElement).control?.matches(CHECKBOXES))) return true;
  // The click handler may be delegated to the document, with no pointer cursor.
  if (isCalled(item, /^(option|item)$/) && hasRows(parentOf(item) ?? item)) return true;
  const list = item.matches('li, tr, dd') ? parentOf(item) : undefined;
  const hasListener = [...path, list].some(
    (element) => element && watcherNotes.has(element, 'pressed'),
  );
  return hasListener || /pointer|not-allowed/.test(getComputedStyle(path[0]).cursor);
}

function expanderBefore({ holder, box }: SeenText, layers: Element[]): Element | undefined {
  // An inline wrapper around all the columns of a cascader is only one line high, too.
  const isOwnRow = (around: Element): boolean =>
    boxOf(around).height < 2.4 * box.height &&
    seenTextsIn(around).every(
      (text) => text.box.right > box.left || !/[\p{L}\p{N}]/u.test(text.words),
    );
  const rows = takeWhile([...selfAndAncestors(holder)], isOwnRow);
  const row = rows.findLast((around) => layers.some((layer) => isWithin(around, layer)));
  const isBefore = (icon: Element): boolean =>
    boxOf(icon).right <= box.left + 1 && isDrawn(icon) && !closest(icon, `label, ${TOGGLES}`);
  return row && iconsIn(row).find(isBefore);
}

/** Any other icon before a label may be a decoration, and a click on it would pick the option. */
function isBranch(item: Element, expander: Element): boolean {
  if (item.matches('[aria-expanded]') || hasDescendant(item, '[aria-expanded]')) return true;
  return /switcher|expand/i.test([expander, parentOf(expander) ?? item].map(classesOf).join());
}

/** A button in a popup is a command such as OK or Clear, unless the list is made of buttons. */
function isCommand(holder: Element, item: Element): boolean {
  const button = closest(holder, 'button:not([role])');
  if (!button) return false;
  const list = parentOf(item);
  const fillsRow = boxOf(button).width > 0.8 * boxOf(item).width;
  return !(fillsRow && list && hasRows(list));
}

function takesPointer(element: Element): boolean {
  return hasBox(element) && getComputedStyle(element).pointerEvents !== 'none';
}

function describe(
  item: Element,
  texts: SeenText[],
  layers: Element[],
  page: DocumentInspector,
): DrawnOption {
  const [first] = texts;
  const path = pathTo(first.holder, item);
  const lines = linesOf(texts);
  const label = lines.join(' ');
  const expander =
    item.matches('[role=option]') && !closest(item, '[role=tree]')
      ? undefined
      : expanderBefore(first, layers);
  const { x, y, width, height } = boxOf(item);
  const isTicked = hasDescendant(item, 'input:checked, [aria-checked=true]');
  return {
    label,
    lines,
    value: item.getAttribute('data-value') ?? label,
    isDisabled: isSwitchedOff(path),
    isSelected:
      isTicked ||
      item.matches('[aria-selected=true], [aria-checked=true]') ||
      /selected|checked/.test(stateInClasses(classesOf(item)) ?? ''),
    words: refTo(path.find(takesPointer) ?? path.find(hasBox) ?? item, page),
    indent: first.box.left,
    row: { x, y, width, height },
    expander: expander && refTo(expander, page),
    isBranch: expander !== undefined && isBranch(item, expander),
  };
}

export function confirmAmong(texts: SeenText[]): SeenText | undefined {
  return texts.findLast(({ words }) => CONFIRM_WORDS.test(words.replaceAll(' ', '')));
}

export function popupOf(
  { layers, texts }: ReturnType<Popups['at']>,
  page: DocumentInspector,
): Popup {
  page.watcherNotes.collect();
  const items = [...Map.groupBy(texts, ({ holder }) => itemAround(holder, layers))];
  const pressable = items.filter(
    ([item, [{ holder }]]) => canBePressed(pathTo(holder, item), page) && !isCommand(holder, item),
  );
  const inLayers = (selector: string): Element[] =>
    layers.flatMap((layer) =>
      [...selfAndDescendants(layer)].filter((each) => each.matches(selector)),
    );
  const search = inLayers(
    'input:not([readonly]):is([type=text], [type=search], :not([type]))',
  ).find((input) => !isUnseenControl(input));
  const shown = [...texts.map(({ holder }) => holder), ...(search ? [search] : [])];
  const commands = items.filter((item) => !pressable.includes(item)).flatMap(([, own]) => own);
  const confirm = confirmAmong(commands.filter(({ holder }) => closest(holder, 'button')));
  const focused = focusedElement();
  return {
    isShown: texts.length > 0 || search !== undefined,
    layerIds: layers
      .filter((layer) => shown.some((element) => isWithin(element, layer)))
      .map((layer) => page.refs.idOf(layer)),
    isMultiple:
      inLayers('[aria-multiselectable=true]').length > 0 ||
      (pressable.length > 1 && pressable.every(([item]) => hasDescendant(item, CHECKBOXES))),
    saysNoResults: !pressable.length && texts.some(({ words }) => NO_RESULTS_WORDS.test(words)),
    hasFocus: focused !== undefined && layers.some((layer) => isWithin(focused, layer)),
    options: pressable.map(([item, own]) => describe(item, own, layers, page)),
    search: search && refTo(search, page),
    confirm: confirm && refTo(confirm.holder, page),
  };
}

/** A virtual list renders only its visible rows, so scroll it one page at a time. */
export function scrollOptions(option: Element, to: 'start' | 'next'): boolean {
  const scrolls = (pane: Element): boolean =>
    pane.scrollHeight > pane.clientHeight + 8 &&
    pane.clientHeight > 2 * boxOf(option).height &&
    getComputedStyle(pane).overflowY !== 'visible';
  const around = [...selfAndAncestors(option)];
  const outermost = around.findLastIndex(
    (each) => /absolute|fixed/.test(getComputedStyle(each).position) || each.role === 'listbox',
  );
  const pane = around.slice(0, outermost + 1).find(scrolls);
  if (!pane) return false;
  const before = pane.scrollTop;
  const drawnEnd =
    seenTextsIn(pane).reduce((end, { box }) => Math.max(end, box.top), 0) - boxOf(pane).top;
  pane.scrollTo({
    top: to === 'start' ? 0 : before + Math.max(drawnEnd, pane.clientHeight / 2),
    behavior: 'instant',
  });
  return pane.scrollTop !== before;
}
