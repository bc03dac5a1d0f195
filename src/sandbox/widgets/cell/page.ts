/** A cell of a table that shows its value as text, and opens an editor for it. */

import { fieldsIn, groupIn } from '../../in-page/inspector/fields/fields-in';
import { isControl } from '../../in-page/inspector/fields/recognise';
import { type PageMethods, type PageWidget, single } from '../../in-page/inspector/fields/widget';
import { namedCells } from '../../in-page/inspector/records/named-cells';
import { classesOf, closest, focusedElement, isWithin } from '../../in-page/perception/flat-tree';
import { seenTextsIn } from '../../in-page/perception/seen-text';
import { tableAround } from '../../in-page/perception/table';
import { wordsIn } from '../../in-page/perception/text';
import { CELL, MAX_CELL_FIELDS, OpenCell } from './page-editor';
import type { CellQueries } from './protocol';

const INVALID_CLASS = /invalid|validation-(fail|error)|has-error|is-error/i;

let open: OpenCell | undefined;

function headingOf(cell: Element): string | undefined {
  const table = tableAround(cell);
  const row = table?.rowOf(cell);
  if (!table || !row || row.section === 'head') return undefined;
  return table.headings()[table.cellsOf(row).indexOf(cell)]?.at(-1);
}

function labelsFieldOutside(cell: Element): boolean {
  const label = cell.querySelector<HTMLLabelElement>('label[for]');
  if (!label || wordsIn(label) !== wordsIn(cell)) return false;
  const field = (cell.getRootNode() as Document).getElementById(label.htmlFor);
  return field !== null && !isWithin(field, cell);
}

/** False for a cell of a layout table or grid, which may be a field's label. */
function isDataCell(cell: Element): boolean {
  if (labelsFieldOutside(cell)) return false;
  return namedCells.has(cell) || cell.role === 'gridcell' || headingOf(cell) !== undefined;
}

/**
 * Whether the target means the cell rather than a field inside it. A focused field may be the
 * cell's open editor, and then the cell is meant.
 */
function isCellMeant(cell: Element, isNamed: boolean): boolean {
  const [field, ...others] = fieldsIn(cell, MAX_CELL_FIELDS);
  if (!field) return true;
  if (!isNamed || !cell.matches(CELL) || groupIn(cell)) return false;
  if (others.length) return true;
  // A grid may draw the row's checkbox beside the first cell's text.
  if (field.widget.isCheckable)
    return (
      cell.role === 'gridcell' &&
      seenTextsIn(cell).some(({ holder }) => !isWithin(holder, field.root))
    );
  const focused = focusedElement();
  return focused !== undefined && isWithin(focused, field.root);
}

const queries: PageMethods<CellQueries> = {
  fields: (element, { refTo }) =>
    fieldsIn(element, MAX_CELL_FIELDS).map(({ control, widget }) => ({
      ...refTo(control),
      isToggle: widget.isCheckable === true,
    })),
  begin(element, { refTo }) {
    open = new OpenCell(element);
    return refTo(document.documentElement);
  },
  state: (_, tools) => (open as OpenCell).state(tools),
};

export const cell: PageWidget = {
  kind: 'cell',
  recogniseTarget(element) {
    const box = namedCells.has(element) ? element : closest(element, CELL);
    if (!box || isControl(element) || closest(element, 'a[href], button, label')) return undefined;
    return isCellMeant(box, box === element) && isDataCell(box) ? single(box) : undefined;
  },
  read: ({ control }) => ({ values: [wordsIn(control) || (control.ariaChecked ?? '')] }),
  nameOf: ({ control }) => headingOf(control) ?? '',
  labelSides: () => [],
  facts: ({ control }) => ({
    isInvalid: control.ariaInvalid === 'true' || INVALID_CLASS.test(classesOf(control)),
    isDisabled: control.ariaReadOnly === 'true',
    // Reported as active, since focusing it or pressing Enter again would reopen the editor.
    isActive: true,
    hasList: true,
  }),
  queries,
};
