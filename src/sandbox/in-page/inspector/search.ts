/**
 * Finds candidates for a query on a large page, without building its tree. The daemon does the
 * final matching.
 */
import { memoize, sumBy } from 'es-toolkit';
import { isDrawn } from '../perception/visibility';
import type { TreeBuilder } from '../playwright/tree-builder';
import type { Query } from '../protocol/reading';
import { fitting, loosePattern } from '../protocol/words';
import { fieldFor } from './fields/find-field';
import { queryLargePage } from './query-large';

/** The tags that can have each role implicitly. For any other role, every element is checked. */
const TAGS_OF_ROLE: Record<string, string> = {
  button: 'button, input',
  link: 'a, area',
  textbox: 'input, textarea, [contenteditable]',
  searchbox: 'input',
  checkbox: 'input',
  radio: 'input',
  spinbutton: 'input',
  slider: 'input',
  combobox: 'input, select',
  option: 'option',
  heading: 'h1, h2, h3, h4, h5, h6',
  table: 'table',
  row: 'tr',
  cell: 'td, th',
  listitem: 'li',
  dialog: 'dialog',
  canvas: 'canvas',
};
const MAX_CONCEALED = 8;
const FIELDS = 'input, select, textarea';
const NAMED_BY_ATTRIBUTE = `[aria-label], [aria-labelledby], [title], [alt], svg, ${FIELDS}, :is([class], [id]):empty`;

/** The innermost elements whose text matches. */
function elementsWithText(root: ParentNode, pattern: RegExp): Element[] {
  const elements: Element[] = [];
  const stack = [root];
  for (let parent = stack.pop(); parent; parent = stack.pop()) {
    const before = stack.length;
    for (let child = parent.lastElementChild; child; child = child.previousElementSibling) {
      if (pattern.test(child.textContent ?? '')) stack.push(child);
    }
    if (stack.length === before && parent instanceof Element) elements.push(parent);
  }
  return elements;
}

/** Caches its results, so create a new one for each reading. */
export class Search {
  private readonly elementsWith = memoize((name: string): Element[] =>
    this.roots.flatMap((root) => elementsWithText(root, loosePattern(name))),
  );

  /** The elements whose text or name contains the query's words. */
  private readonly looseMatchesOf = memoize(({ role, name = '' }: Query): Element[] => {
    const mayBeNamed = this.nameTest(name);
    if (role) return this.withRole(role, mayBeNamed);
    return [...this.elementsWith(name), ...this.all(NAMED_BY_ATTRIBUTE).filter(mayBeNamed)];
  });

  constructor(
    private readonly builder: TreeBuilder,
    private readonly roots: ParentNode[],
  ) {}

  /** The visible elements that may match: the exact matches, or else the loose ones. */
  candidates(query: Query): Element[] {
    const { role, name, partial } = query;
    if (!name) return role ? this.withRole(role, () => true).filter(isDrawn) : [];

    const found = this.looseMatchesOf(query);
    const fits = fitting({ name, partial });
    const isExactly = (element: Element): boolean =>
      fits(element.textContent ?? '') ||
      ((element.matches(NAMED_BY_ATTRIBUTE) || element.firstElementChild !== null) &&
        fits(this.builder.nameOf(element)));
    const exact = partial ? [] : found.filter(isExactly);
    // Loose matches may still match by value, hint or visible text, but exact ones take precedence.
    return [...new Set(exact.length ? exact : found)].filter(isDrawn);
  }

  /** The fields that the query's text may label visually, without markup that links them. */
  fieldsLabelled(query: Query): Element[] {
    if (!query.name || this.isOnlyOnControls(query)) return [];
    const elements = this.elementsWith(query.name);
    const fields = elements
      .slice(0, MAX_CONCEALED)
      .map((element) => fieldFor(element, this.builder));
    return fields.filter(({ widget }) => widget.kind !== 'none').flatMap(({ parts }) => parts);
  }

  /** Hidden controls that would match if they were visible. */
  concealed({ role, name, partial }: Query): Element[] {
    if (!name) return [];
    const fits = fitting({ name, partial });
    const isWanted = (element: Element): boolean =>
      !isDrawn(element) &&
      (!role || this.builder.roleOf(element) === role) &&
      fits(this.builder.nameOf(element, true));
    return this.all('a, button, input, [role]')
      .filter(this.nameTest(name))
      .filter(isWanted)
      .slice(0, MAX_CONCEALED);
  }

  /**
   * Whether the text occurs only on the matching buttons or links, so that it labels no field.
   * Counting occurrences is much faster than finding their elements.
   */
  private isOnlyOnControls(query: Query): boolean {
    if (query.role !== 'button' && query.role !== 'link') return false;
    const pattern = new RegExp(loosePattern(query.name ?? ''), 'gi');
    const countIn = (node: ParentNode): number =>
      (node === document ? document.documentElement : node).textContent?.match(pattern)?.length ??
      0;
    return sumBy(this.looseMatchesOf(query), countIn) === sumBy(this.roots, countIn);
  }

  /** Tests `passes` first, since computing a role is slow. */
  private withRole(role: string, passes: (element: Element) => boolean): Element[] {
    const hasRole = (element: Element): boolean =>
      this.builder.roleOf(element) === role ||
      element.localName === role ||
      (role === 'textbox' && element.hasAttribute('contenteditable'));
    const selector = TAGS_OF_ROLE[role] ? `${TAGS_OF_ROLE[role]}, [role~=${role}]` : '*';
    const elements = this.roots.flatMap((root) => Array.from(queryLargePage(root, selector)));
    return elements.filter((element) => passes(element) && hasRole(element));
  }

  private all(selector: string): Element[] {
    return this.roots.flatMap((root) => Array.from(root.querySelectorAll(selector)));
  }

  /** A cheap filter that passes every element with this name, and few others. */
  private nameTest(name: string): (element: Element) => boolean {
    const phrase = loosePattern(name);
    const words = name.split(' ').map(loosePattern);
    return (element) => {
      const text = element.textContent ?? '';
      if (phrase.test(text)) return true;
      const isPlain = text && !element.firstElementChild && !element.matches(NAMED_BY_ATTRIBUTE);
      if (isPlain && !element.shadowRoot) return false;
      const isNamedElsewhere =
        element.matches(`[aria-labelledby], ${FIELDS}`) ||
        element.shadowRoot ||
        element.querySelector('slot, input');
      const others = isNamedElsewhere
        ? `${this.builder.nameOf(element)} ${(element as HTMLInputElement).value ?? ''}`
        : '';
      const sources = `${others} ${text} ${element.outerHTML}`;
      if (!words.every((word) => word.test(sources))) return false;
      return words.length === 1 || phrase.test(others) || phrase.test(this.builder.nameOf(element));
    };
  }
}
