/** The parts of a large page that are read even when they are outside the viewport. */
import { ERROR_WORDS, TOTAL_WORDS } from '../protocol/key-words';
import { queryLargePage } from './query-large';

const POPUPS_AND_ALERTS =
  'dialog[open], [role=dialog], [role=alertdialog], [role=alert], [role=status]';
const LANDMARKS = 'h1, main, [role=main], [type=submit], a[rel~=next]';
const ERRORS = '[aria-invalid=true], [class*=error i]';
const MAX_OF_A_KIND = 20;

export function firstOf(selector: string): Element[] {
  return Array.prototype.slice.call(queryLargePage(document, selector), 0, MAX_OF_A_KIND);
}

export function alwaysRead(): Element[] {
  return firstOf(POPUPS_AND_ALERTS);
}

export function readInSummary(): Element[] {
  return [LANDMARKS, ERRORS, 'tfoot'].flatMap(firstOf);
}

/** What to read when a change is too large to read whole. */
export function errorsAndTotals(root: Element): Element[] {
  const errors: Element[] = [];
  const totals: Element[] = [];
  const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  for (let text = texts.nextNode(); text; text = texts.nextNode()) {
    const words = text.nodeValue ?? '';
    if (ERROR_WORDS.test(words)) errors.push(text.parentElement as Element);
    else if (TOTAL_WORDS.test(words)) totals.push(text.parentElement as Element);
  }
  return [
    ...errors.slice(0, MAX_OF_A_KIND),
    ...totals.slice(0, MAX_OF_A_KIND),
    ...totals.slice(-MAX_OF_A_KIND),
    ...[ERRORS, 'tfoot'].flatMap(firstOf),
  ];
}
