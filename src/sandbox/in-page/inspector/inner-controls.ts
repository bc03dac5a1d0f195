/** Keeps a click on a row, card or other container from landing on a control inside it. */
import { selfAndAncestors, selfAndDescendants, sizeUpTo } from '../perception/flat-tree';
import { middleOfBox } from '../perception/geometry';
import { textNodesIn } from '../perception/seen-text';
import { ROW } from '../perception/table-markup';
import { isDrawn } from '../perception/visibility';
import type { Point } from '../protocol/reading';
import { fold } from '../protocol/words';
import type { DocumentInspector } from './document-inspector';

const LINK = 'a[href], [role=link]';
const PRESSED_CONTROL = `button, a, summary, label:has(input), [role=button], [role=link], [role=switch], [role=checkbox], [role=radio], [role=menuitem], input:is([type=button], [type=submit], [type=reset], [type=image], [type=checkbox], [type=radio])`;
const FIELD = 'input, select, textarea, [role=combobox], [role=textbox]';
const CELL = 'td, th, [role=cell], [role=gridcell], [role=rowheader], [role=columnheader]';
/** Single controls, whose descendants are not separate controls. */
const ONE_CONTROL = `button, label, ${FIELD}, [role=checkbox], [role=radio], [role=switch], [role=option]`;
const ITEM = `${ROW}, li, [role=listitem], [role=treeitem], article`;
const MAX_TEXTS = 40;
const MAX_WRAPPER_SIZE = 30;

/** A list item may reveal more controls on hover. */
export function isListItem(element: Element): boolean {
  return element.matches(ITEM);
}

export class InnerControls {
  constructor(
    private readonly container: Element,
    private readonly page: DocumentInspector,
  ) {}

  /** The inner control that would receive a press on `hit` instead of the container. */
  at(hit: Element): Element | undefined {
    const { container } = this;
    if (hit === container || container.matches(ONE_CONTROL)) return undefined;
    const path = [...selfAndAncestors(hit)];
    const inside = path.slice(0, Math.max(path.indexOf(container), 0));
    const control = inside.findLast((element) => this.isControl(element));
    return control && !this.onlyWraps(control) ? control : undefined;
  }

  /** The centres of the container's texts, where a person would click. */
  textPoints(): Point[] {
    const range = new Range();
    return textNodesIn(this.container, MAX_TEXTS)
      .slice(0, MAX_TEXTS)
      .flatMap((node) => {
        range.selectNodeContents(node);
        const [box] = range.getClientRects();
        return box ? middleOfBox(box) : [];
      });
  }

  private isControl(element: Element): boolean {
    if (element.matches(PRESSED_CONTROL)) return true;
    if (!isListItem(this.container)) return false;
    if (element.matches(`${FIELD}, ${ROW}, [role=treeitem]`)) return true;
    return !element.matches(CELL) && this.isScripted(element);
  }

  /** Whether a script has turned an icon or a word into a button. */
  private isScripted(element: Element): boolean {
    const { container, page } = this;
    const isMostOfIt =
      element.getBoundingClientRect().width > container.getBoundingClientRect().width / 2;
    if (isMostOfIt) return false;
    const showsHand = (each: Element): boolean => getComputedStyle(each).cursor === 'pointer';
    return (
      page.watcherNotes.has(element, 'pressed') || (showsHand(element) && !showsHand(container))
    );
  }

  /** Whether the container, such as a cell or a menu item, has nothing in it but this control. */
  private onlyWraps(control: Element): boolean {
    const { container } = this;
    if (container.matches(ROW) && !control.matches(LINK)) return false;
    if (sizeUpTo(container, MAX_WRAPPER_SIZE) > MAX_WRAPPER_SIZE) return false;
    const ownParts = new Set([...selfAndDescendants(control), ...selfAndAncestors(control)]);
    const hasOtherControl = [...selfAndDescendants(container)].some(
      (each) => !ownParts.has(each) && each.matches(PRESSED_CONTROL) && isDrawn(each),
    );
    const wordsOf = (element: Element): string =>
      fold(
        textNodesIn(element)
          .map(({ data }) => data)
          .join(''),
      );
    return !hasOtherControl && wordsOf(container) === wordsOf(control);
  }
}
