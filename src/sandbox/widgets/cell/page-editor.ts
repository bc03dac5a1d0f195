/** Finds the editor that a cell has opened: inside it, over it, or in a popover beside it. */

import { backdropOver } from '../../in-page/inspector/fields/backdrop';
import { isUnseenControl } from '../../in-page/inspector/fields/boxes';
import { DECLARED } from '../../in-page/inspector/fields/controls';
import { fieldsIn } from '../../in-page/inspector/fields/fields-in';
import { isNear } from '../../in-page/inspector/fields/popups';
import { isControl } from '../../in-page/inspector/fields/recognise';
import type { PageField, PageTools } from '../../in-page/inspector/fields/widget';
import {
  closest,
  focusedElement,
  isWithin,
  queryAll,
  selfAndAncestors,
} from '../../in-page/perception/flat-tree';
import { boxOf, elementAtPoint, middleOfBox } from '../../in-page/perception/geometry';
import { ROW } from '../../in-page/perception/table-markup';
import { wordsIn } from '../../in-page/perception/text';
import { isDrawn, isInHiddenContent } from '../../in-page/perception/visibility';
import { editControlIn, PRESSABLE, spotIn } from './page-surface';
import type { CellState } from './protocol';

export const CELL = 'td, [role=cell], [role=gridcell]';
export const MAX_CELL_FIELDS = 8;
const FIELD = `${DECLARED}, [contenteditable]`;
const CONFIRMS = /^(ok|save|apply|done|confirm|确\s?定|保\s?存|确\s?认|[✓✔])$/i;
const ALIGNED_PX = 16;

/** Excludes the invisible text area that some grids use to capture keys. */
function isShown(control: Element): boolean {
  return isDrawn(control) && !isUnseenControl(control) && !isInHiddenContent(control);
}

/** False for a field that is parked behind the grid. */
function isOnTop({ root }: PageField): boolean {
  const topmost = elementAtPoint(middleOfBox(boxOf(root)));
  return topmost !== undefined && (isWithin(topmost, root) || !closest(topmost, CELL));
}

/** Compares corners, since an editor may be larger than its cell. */
function liesOver(editor: DOMRect, cell: DOMRect): boolean {
  const isAligned = (side: 'left' | 'right' | 'top' | 'bottom'): boolean =>
    Math.abs(editor[side] - cell[side]) < Math.min(ALIGNED_PX, cell.height / 2);
  return (isAligned('left') || isAligned('right')) && (isAligned('top') || isAligned('bottom'));
}

function nameOf(control: Element): string {
  return (
    control.ariaLabel ||
    wordsIn(control) ||
    (control as HTMLInputElement).value ||
    (control.getAttribute('title') ?? '')
  );
}

export class OpenCell {
  private box: DOMRect;
  private readonly shownBefore: Set<Element>;
  /** Once an editor has been seen on the cell itself, one beside it belongs to a neighbour. */
  private opensInPlace = false;

  constructor(private cell: Element) {
    this.box = boxOf(cell);
    this.shownBefore = new Set(queryAll(document.body, FIELD).filter(isShown));
  }

  /** After a re-render, finds the element that has replaced the cell. */
  private follow(): void {
    if (this.cell.isConnected) {
      this.box = boxOf(this.cell);
      return;
    }
    const { x, y } = middleOfBox(this.box);
    const topmost = elementAtPoint({ x, y });
    const selector = this.cell.matches(CELL) ? CELL : this.cell.localName;
    this.cell = (topmost && closest(topmost, selector)) ?? this.cell;
  }

  private isCovered(): boolean {
    const modal = [...document.querySelectorAll(':modal')].at(-1);
    if (modal && !isWithin(this.cell, modal)) return true;
    return this.cell.isConnected && backdropOver(this.cell) !== undefined;
  }

  /** The field's outermost positioned ancestor that does not contain the cell. */
  private layerOf({ root }: PageField): Element | undefined {
    return [...selfAndAncestors(root)].findLast(
      (box) => !isWithin(this.cell, box) && /absolute|fixed/.test(getComputedStyle(box).position),
    );
  }

  private editorInside(focused: Element | undefined): PageField | undefined {
    const fields = this.cell.isConnected ? fieldsIn(this.cell, MAX_CELL_FIELDS) : [];
    const isNew = ({ control, widget }: PageField): boolean =>
      !widget.isCheckable || !this.shownBefore.has(control);
    const editors = fields.filter(isNew).filter(({ root }) => isShown(root));
    return editors.find(({ root }) => focused && isWithin(focused, root)) ?? editors[0];
  }

  /** False for a dialog or a panel that a click on the row has opened. */
  private isPopover(field: PageField): boolean {
    const layer = this.layerOf(field);
    if (this.opensInPlace || !layer || closest(field.root, CELL)) return false;
    const isModal = this.isCovered();
    const card = [...selfAndAncestors(field.root)].find((box) => isNear(boxOf(box), this.box));
    const isBeside =
      card !== undefined && isWithin(card, layer) && boxOf(layer).height < innerHeight / 2;
    return !isModal && isBeside && fieldsIn(layer, 2).length === 1;
  }

  private editor(focused: Element | undefined, fresh: PageField[]): PageField | undefined {
    const isOverCell = (field: PageField): boolean =>
      !closest(field.root, CELL) &&
      [field.root, this.layerOf(field) ?? field.root].some((box) => liesOver(boxOf(box), this.box));
    const inPlace = this.editorInside(focused) ?? fresh.find(isOverCell);
    this.opensInPlace ||= inPlace !== undefined;
    return inPlace ?? fresh.find((field) => this.isPopover(field));
  }

  private isUnder(focused: Element): boolean {
    if (closest(focused, CELL) || isWithin(this.cell, focused) || !isShown(focused)) return false;
    const topmost = elementAtPoint(middleOfBox(this.box));
    return (
      topmost !== undefined && isWithin(topmost, focused) && liesOver(boxOf(focused), this.box)
    );
  }

  private confirmOf(editor: PageField): Element | undefined {
    const around = isWithin(editor.root, this.cell) ? this.cell : this.layerOf(editor);
    const controls = around ? queryAll(around, PRESSABLE).filter(isDrawn) : [];
    return controls.find((each) => each.matches('[type=submit]') || CONFIRMS.test(nameOf(each)));
  }

  state({ refTo, fieldAt }: PageTools): CellState {
    this.follow();
    const cell = this.cell.isConnected ? this.cell : undefined;
    const focused = focusedElement();
    const fresh = queryAll(document.body, FIELD)
      .filter((control) => !this.shownBefore.has(control) && isControl(control) && isShown(control))
      .sort((one, other) => Number(other === focused) - Number(one === focused))
      .slice(0, 10 * MAX_CELL_FIELDS)
      .map(fieldAt)
      .filter((field) => field.widget.kind !== 'none' && isOnTop(field));
    const editor = this.editor(focused, fresh);
    const row = cell && closest(cell, ROW);
    const isNeighbour = ({ root, widget }: PageField): boolean =>
      !widget.isCheckable && !isWithin(root, this.cell);
    const ref = (element: Element | undefined): CellState['cell'] => element && refTo(element);
    return {
      cell: ref(cell),
      spot: cell && spotIn(cell),
      editControl: ref(cell && editControlIn(cell)),
      editor: ref(editor?.control),
      confirm: ref(editor && this.confirmOf(editor)),
      isRowOpen:
        row !== undefined && fresh.some((field) => isWithin(field.root, row) && isNeighbour(field)),
      isInGrid: closest(this.cell, '[role=grid], [role=treegrid]') !== undefined,
      isFocusOnCell: focused === this.cell && !queryAll(this.cell, PRESSABLE).length,
      isCovered: !editor && this.isCovered(),
      isUnderFocus: focused !== undefined && this.isUnder(focused),
      isInNewEditor: fresh.some(
        (field) => focused && isWithin(focused, field.root) && isNear(boxOf(field.root), this.box),
      ),
    };
  }
}
