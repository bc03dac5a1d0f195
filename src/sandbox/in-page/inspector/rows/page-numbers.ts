/** Finds a pager that is a run of page numbers, and its current page. */

import { takeWhile } from 'es-toolkit';
import { classesOf, parentOf, selfAndAncestors, textContentOf } from '../../perception/flat-tree';
import type { Surroundings } from '../../protocol/rows';

const PRESSABLE = 'a, button, input, select, [role=button], [role=link], [onclick]';
const PAGE_NUMBER = /^[\s[(|第]*(\d{1,6})[\s\])|页頁]*$/;
/** Text allowed between two page numbers: punctuation, and labels for screen readers. */
const FILLER = /^[^\p{L}\p{N}]*(current|page|current page)?[^\p{L}\p{N}]*$/iu;
const CURRENT_CLASS = /(?<![a-z])(active|current|selected|checked)(?![a-z])/i;
const MAX_WRAPPERS = 5;
/** A run that starts at this number or above is probably a list of years. */
const MAX_FIRST_NUMBER = 1_900;

interface PageNumber {
  number: number;
  /** The elements that contain this number and no other, innermost first. */
  wrappers: Element[];
  /** The parent of the outermost wrapper, which all the numbers of one pager share. */
  container?: Element;
}

export function isPressable(element: Element): boolean {
  return element.matches(PRESSABLE) || getComputedStyle(element).cursor === 'pointer';
}

function wrappersOf(text: Text): Element[] {
  const digitsOf = (words: string): string => words.replace(/\D/g, '');
  const around = [...selfAndAncestors(parentOf(text) as Element)].slice(0, MAX_WRAPPERS);
  return takeWhile(around, (element) => digitsOf(textContentOf(element)) === digitsOf(text.data));
}

/**
 * Groups the texts into runs of rising numbers that share a container, with no words between them.
 */
function runsIn(texts: Text[]): PageNumber[][] {
  const runs: PageNumber[][] = [[]];
  for (const text of texts.filter(({ data }) => !FILLER.test(data))) {
    const number = Number(PAGE_NUMBER.exec(text.data)?.[1]);
    const wrappers = number ? wrappersOf(text) : [];
    const container = parentOf(wrappers.at(-1) ?? text);
    const last = runs[runs.length - 1].at(-1);
    const followsOn = last && number > last.number && container === last.container;
    if (!followsOn) runs.push([]);
    if (number) runs[runs.length - 1].push({ number, wrappers, container });
  }
  return runs;
}

function leadsToPage({ wrappers }: PageNumber): boolean {
  return wrappers.some(isPressable);
}

function isPager(run: PageNumber[]): boolean {
  const numbers = run.map(({ number }) => number);
  const steps = numbers.filter((number) => numbers.includes(number + 1)).length;
  const leastSteps = numbers[0] === 1 ? 1 : 2;
  return steps >= leastSteps && numbers[0] < MAX_FIRST_NUMBER && run.some(leadsToPage);
}

function styleKeyOf({ wrappers }: PageNumber): string {
  return wrappers
    .map((element) => getComputedStyle(element))
    .map(({ color, backgroundColor, fontWeight }) => `${color} ${backgroundColor} ${fontWeight}`)
    .join();
}

/**
 * The one number that differs from the rest: by its class, else by not being clickable, else by its
 * style.
 */
function currentIn(run: PageNumber[]): PageNumber | undefined {
  const styles = run.map(styleKeyOf);
  const marked = [
    run.filter(({ wrappers }) => wrappers.some((each) => CURRENT_CLASS.test(classesOf(each)))),
    run.filter((each) => !leadsToPage(each)),
    run.filter((_, at) => styles.filter((style) => style === styles[at]).length === 1),
  ];
  return marked.find(({ length }) => length === 1)?.[0];
}

/** `texts` and `elements` are those around a list, nearest first. */
export function pageNumbersIn(
  texts: Text[],
  elements: Element[],
): Pick<Surroundings, 'currentPage' | 'highestPage'> {
  const declared = elements.find(
    (element) =>
      element.matches('[aria-current=page], [aria-current=true]') &&
      /^\d+$/.test(textContentOf(element)),
  );
  const run = runsIn(texts).find(isPager) ?? [];
  return {
    currentPage: declared ? Number(textContentOf(declared)) : currentIn(run)?.number,
    // Use the last clickable number, since a plain total may follow the page numbers.
    highestPage: run.findLast(leadsToPage)?.number,
  };
}
