/** An input with a button at its end that opens a dialog of records. */

import {
  classesOf,
  closest,
  selfAndAncestors,
  selfAndDescendants,
  sizeUpTo,
} from '../../in-page/perception/flat-tree';
import { boxOf } from '../../in-page/perception/geometry';
import { isDrawn } from '../../in-page/perception/visibility';
import { OPENS_LIST } from '../../in-page/inspector/fields/controls';
import type { Match, PageMethods, PageWidget } from '../../in-page/inspector/fields/widget';
import { text } from '../text/page';
import { isShown, newLayer, noteLayers } from './page-layers';
import type { LookupQueries } from './protocol';

const MAX_LEVELS = 3;
const MAX_ELEMENTS_AROUND = 40;
const MAX_GAP_PX = 40;
const MAX_BUTTON_PX = 160;
const PRESSABLE =
  'button, a, img, svg, i, span, [role=button], [onclick], input[type=button], input[type=image]';
const CHOOSES =
  /\b(look ?up|browse|select|choose|pick|value help)\b|选择|選擇|选取|参照|浏览|^(…|⋯|\.\.\.|···|选)$/i;
const CHOOSING_ICON = /look-?up|browse|ellipsis/i;
const SEARCHES = /search|\bfind\b|magnif|搜索|查找|查询|🔍|🔎/iu;
const IS_FOR_OTHER_USE = /\b(files?|all|clear|remove)\b|文件|全选|清除|清空/i;
const SEARCH_BOX = /search|filter|keyword|query|^q$|搜索|查询|筛选|关键/i;

function labelsOf(button: Element): string[] {
  const attributes = ['aria-label', 'title', 'alt', 'value'].map((name) =>
    button.getAttribute(name),
  );
  return [button.textContent, ...attributes].flatMap((label) => label?.trim() || []);
}

/** The classes and attributes that may name a button's icon. */
function iconWordsOf(button: Element): string {
  const attributes = ['id', 'data-icon', 'data-testid', 'name', 'src', 'href'].map((name) =>
    button.getAttribute(name)?.replace(/^(data|blob):.*/s, ''),
  );
  return [classesOf(button), ...attributes].join(' ');
}

function isSearchBox(input: HTMLInputElement): boolean {
  const labels = [...(input.labels ?? [])].map(({ textContent }) => textContent);
  const words = [input.type, input.name, input.id, input.placeholder, input.ariaLabel, ...labels];
  return (
    closest(input, 'search, [role=search]') !== undefined ||
    words.some((each) => SEARCH_BOX.test(each ?? ''))
  );
}

function opensDialog(button: Element, input: HTMLInputElement): boolean {
  const outer = closest(button, 'button');
  const sendsForm = outer instanceof HTMLButtonElement && outer.type === 'submit' && outer.form;
  const labels = labelsOf(button);
  if (sendsForm || labels.some((label) => IS_FOR_OTHER_USE.test(label))) return false;
  const icon = iconWordsOf(button);
  if (button.ariaHasPopup === 'dialog' && input.readOnly) return true;
  if (labels.some((label) => CHOOSES.test(label)) || CHOOSING_ICON.test(icon)) return true;
  if (![icon, ...labels].some((words) => SEARCHES.test(words))) return false;
  // Beside an editable input, a captioned search button submits that text and opens no dialog.
  const hasCaption = /\p{L}/u.test(outer?.textContent ?? button.textContent ?? '');
  return input.readOnly || (!hasCaption && !button.matches('input') && !isSearchBox(input));
}

function isAtEndOf(input: Element, button: Element): boolean {
  const [field, box] = [boxOf(input), boxOf(button)];
  const isInLine = box.top < field.bottom && box.bottom > field.top;
  const isAtEnd = box.left > field.left + field.width / 2 && box.left < field.right + MAX_GAP_PX;
  return isInLine && isAtEnd && box.width <= MAX_BUTTON_PX && isDrawn(button);
}

function openerOf({ control, root, parts }: Match): Element | undefined {
  const isLoneInput = control instanceof HTMLInputElement && parts.length === 1;
  if (!isLoneInput || !/^(text|search)$/.test(control.type) || closest(control, OPENS_LIST))
    return undefined;
  const around = [...selfAndAncestors(root)]
    .slice(0, MAX_LEVELS + 1)
    .findLast((each) => sizeUpTo(each, MAX_ELEMENTS_AROUND) <= MAX_ELEMENTS_AROUND);
  const candidates = around ? [...selfAndDescendants(around)] : [];
  // In a flat form the parent is too large to search, so check the next sibling too.
  if (root.nextElementSibling) candidates.push(...selfAndDescendants(root.nextElementSibling));
  return candidates.find(
    (each) => each.matches(PRESSABLE) && opensDialog(each, control) && isAtEndOf(control, each),
  );
}

function scrollRow(row: Element, _: unknown, edge: 'start' | 'end'): boolean {
  const { top } = boxOf(row);
  row.scrollIntoView({ block: edge, behavior: 'instant' });
  return Math.abs(boxOf(row).top - top) > 1;
}

export const lookup: PageWidget = {
  ...text,
  kind: 'lookup',
  recognise(control, surroundings) {
    const match =
      control instanceof HTMLInputElement ? text.recognise(control, surroundings) : undefined;
    return match && openerOf(match) ? match : undefined;
  },
  queries: {
    opener(element, { fieldAt, refTo }) {
      const opener = openerOf(fieldAt(element));
      return opener && refTo(opener);
    },
    noteLayers,
    newLayer,
    isShown,
    scrollRow,
  } satisfies PageMethods<LookupQueries>,
};
