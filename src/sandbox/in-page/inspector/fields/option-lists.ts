/** Finds the options that belong to one select, or to one drop-down that the page draws. */
import type { Obstacle, Option } from '../../protocol/acting';
import { fold } from '../../protocol/words';
import type { Actionability } from '../../playwright/actionability';
import { closest, isDrawn, selfAndDescendants } from '../dom';
import type { DocumentInspector } from '../document-inspector';

const OPTION =
  ':is([role=option], [role=menuitem], [role=menuitemradio], [role=menuitemcheckbox], [role=treeitem]):not(option)';
const LIST = '[role=listbox], [role=menu], [role=tree]';
const POINTS_AT_LIST = '[aria-controls], [aria-owns]';

function listsNamedBy(element: Element): Element[] {
  const root = element.getRootNode() as Document | ShadowRoot;
  const ids = ['aria-controls', 'aria-owns'].flatMap(
    (name) => element.getAttribute(name)?.split(/\s+/) ?? [],
  );
  return ids.flatMap((id) => root.getElementById(id) ?? []);
}

function optionsIn(list: Element): Element[] {
  return [...selfAndDescendants(list)].filter(
    (element) => element.matches(OPTION) && isDrawn(element),
  );
}

export function nativeOptionsOf(select: HTMLSelectElement): Option[] {
  return [...select.options].map((option) => ({
    label: fold(option.label),
    value: option.value,
    isDisabled: option.matches(':disabled'),
    isSelected: option.selected,
  }));
}

export class OptionLists {
  private shownBefore = new WeakSet<Element>();

  constructor(
    private readonly page: DocumentInspector,
    private readonly checks: Actionability,
  ) {}

  noteShown(): void {
    this.shownBefore = new WeakSet(this.allShown());
  }

  optionsOf(field: Element): Option[] {
    if (field instanceof HTMLSelectElement) return nativeOptionsOf(field);
    return this.drawnOptionsOf(field).map((option) => this.describe(option));
  }

  select(select: HTMLSelectElement, indexes: number[]): Obstacle | undefined {
    if (!this.checks.isEnabled(select)) return { kind: 'disabled' };
    if (!isDrawn(select)) return { kind: 'hidden' };
    select.selectedIndex = -1;
    for (const index of indexes) select.options[index].selected = true;
    select.dispatchEvent(new Event('input', { bubbles: true, composed: true }));
    select.dispatchEvent(new Event('change', { bubbles: true }));
    return undefined;
  }

  private all(selector: string): Element[] {
    return this.page.mutations.roots.flatMap((root) => [...root.querySelectorAll(selector)]);
  }

  private allShown(): Element[] {
    return this.all(OPTION).filter(isDrawn);
  }

  private drawnOptionsOf(field: Element): Element[] {
    const combobox = closest(field, '[role=combobox]') ?? field;
    const owners = [field, combobox, ...field.querySelectorAll(POINTS_AT_LIST)];
    const named = owners.flatMap(listsNamedBy);
    const own = [...new Set([combobox, ...named].flatMap(optionsIn))];
    if (own.length || named.length || field.matches(LIST)) return own;

    // The page does not say which list is this field's, so it is the one that has just appeared.
    const others = new Set(this.all(POINTS_AT_LIST).flatMap(listsNamedBy));
    const unclaimed = this.allShown().filter(
      (option) => !others.has(closest(option, LIST) ?? option),
    );
    const fresh = unclaimed.filter((option) => !this.shownBefore.has(option));
    if (fresh.length || !combobox.matches('[aria-expanded=true]')) return fresh;
    const { builder } = this.page;
    const namesOfOurs = ['', builder.nameOf(combobox)];
    return unclaimed.filter((option) => {
      const list = closest(option, LIST);
      return !list || namesOfOurs.includes(builder.nameOf(list));
    });
  }

  private describe(option: Element): Option {
    const element = this.page.identify(option);
    return {
      element,
      label: element.name,
      value: option.getAttribute('data-value') ?? option.getAttribute('value') ?? element.name,
      isDisabled: !this.checks.isEnabled(option),
      isSelected: option.matches('[aria-selected=true], [aria-checked=true]'),
    };
  }
}
