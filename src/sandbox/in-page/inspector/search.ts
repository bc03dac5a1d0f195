/** Finds what may match a query on a large page, without building its tree. The daemon then decides. */
import { memoize, sumBy } from 'es-toolkit';
import { isDrawn } from '../perception/visibility';
import type { TreeBuilder } from '../playwright/tree-builder';
import type { Query } from '../protocol/reading';
import { fitting, loosePattern } from '../protocol/words';
import { fieldFor } from './fields/find-field';

/** The elements that can have a role without naming it. Any other role is looked for everywhere. */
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
function holdersOfText(root: ParentNode, pattern: RegExp): Element[] {
  const holders: Element[] = [];
  const waiting = [root];
  for (let parent = waiting.pop(); parent; parent = waiting.pop()) {
    const before = waiting.length;
    for (let child = parent.lastElementChild; child; child = child.previousElementSibling) {
      if (pattern.test(child.textContent ?? '')) waiting.push(child);
    }
    if (waiting.length === before && parent instanceof Element) holders.push(parent);
  }
  return holders;
}

/** It remembers what it has found, so use it for one reading. */
export class Search {
  private readonly holdersOf = memoize((name: string): Element[] =>
    this.roots.flatMap((root) => holdersOfText(root, loosePattern(name))),
  );

  /** Those whose text or name has the words somewhere in it. */
  private readonly looseMatchesOf = memoize(({ role, name = '' }: Query): Element[] => {
    const mayBeNamed = this.nameTest(name);
    if (role) return this.withRole(role, mayBeNamed);
    return [...this.holdersOf(name), ...this.all(NAMED_BY_ATTRIBUTE).filter(mayBeNamed)];
  });

  constructor(
    private readonly builder: TreeBuilder,
    private readonly roots: ParentNode[],
  ) {}

  /** The likeliest come first. */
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
    // Others may still match by a value, a hint or the words that they show, but they are not counted.
    return [...new Set(exact.length ? exact : found)].filter(isDrawn);
  }

  /** The fields that these words may be the label of, where no markup says so. */
  fieldsLabelled(query: Query): Element[] {
    if (!query.name || this.isOnlyOnControls(query)) return [];
    const holders = this.holdersOf(query.name);
    const fields = holders.slice(0, MAX_CONCEALED).map((holder) => fieldFor(holder, this.builder));
    return fields.filter(({ widget }) => widget.kind !== 'none').flatMap(({ parts }) => parts);
  }

  /** Controls that would match if they were drawn. */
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

  /** The words of a button or a link label no field. Counting them is far quicker than finding their holders. */
  private isOnlyOnControls(query: Query): boolean {
    if (query.role !== 'button' && query.role !== 'link') return false;
    const pattern = new RegExp(loosePattern(query.name ?? ''), 'gi');
    const countIn = (node: ParentNode): number =>
      (node === document ? document.documentElement : node).textContent?.match(pattern)?.length ??
      0;
    return sumBy(this.looseMatchesOf(query), countIn) === sumBy(this.roots, countIn);
  }

  /** `passes` is asked first, since a role takes long to work out. */
  private withRole(role: string, passes: (element: Element) => boolean): Element[] {
    const hasRole = (element: Element): boolean =>
      this.builder.roleOf(element) === role ||
      element.localName === role ||
      (role === 'textbox' && element.hasAttribute('contenteditable'));
    const selector = TAGS_OF_ROLE[role] ? `${TAGS_OF_ROLE[role]}, [role~=${role}]` : '*';
    return this.all(selector).filter((element) => passes(element) && hasRole(element));
  }

  private all(selector: string): Element[] {
    return this.roots.flatMap((root) => Array.from(root.querySelectorAll(selector)));
  }

  /** A quick test that lets every element with this name pass, and few others. */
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
