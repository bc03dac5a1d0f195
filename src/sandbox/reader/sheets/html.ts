/** Reads an HTML page as one sheet, as Excel does: its tables and other text, top to bottom. */
import { type DefaultTreeAdapterTypes, parse } from 'parse5';
import type { CellRange, Sheet, SheetRow } from '../../session/reader-protocol';
import { assertWithinLimits } from './limits';
import { sheetOf, withoutTextFormula } from './sheet';

type Node = DefaultTreeAdapterTypes.Node;

const NOT_RENDERED = /^(head|script|style|xml|#comment)$/;
const STARTS_LINE = /^(br|p|div|li|h\d)$/;
/** The limit in the HTML standard. */
const MAX_COLUMN_SPAN = 1000;

function childrenOf(node: Node): Node[] {
  if (!('childNodes' in node)) return [];
  return node.childNodes.filter(({ nodeName }) => !NOT_RENDERED.test(nodeName));
}

function attributeOf(node: Node, name: string): string | undefined {
  return 'attrs' in node ? node.attrs.find((each) => each.name === name)?.value : undefined;
}

function isHidden(node: Node): boolean {
  const style = attributeOf(node, 'style') ?? '';
  return attributeOf(node, 'hidden') !== undefined || /display\s*:\s*none/i.test(style);
}

function textOf(node: Node): string {
  if ('value' in node) return node.value.replace(/\s+/g, ' ');
  const shown = childrenOf(node).filter((child) => !isHidden(child));
  const content = shown.map(textOf).join('');
  // Without the ^, 120 with footnote 1 would read as 1201.
  if (node.nodeName === 'sup' && /^-?\d/.test(content)) return `^${content}`;
  return (STARTS_LINE.test(node.nodeName) ? '\n' : '') + content;
}

function containsTable(node: Node): boolean {
  return childrenOf(node).some((child) => child.nodeName === 'table' || containsTable(child));
}

function spanOf(cell: Node, name: string): number {
  return Math.max(parseInt(attributeOf(cell, name) ?? '') || 1, 1);
}

class SheetBuilder {
  readonly rows: SheetRow[] = [];
  readonly merged: CellRange[] = [];
  readonly hiddenLines: number[] = [];
  /** For each column, whether every cell in it is hidden. */
  readonly isColumnHidden: boolean[] = [];
  /** For each column, the last line that a merged cell covers. */
  private coveredUntil: number[] = [];

  add(node: Node, isInHidden: boolean): void {
    const hidden = isInHidden || isHidden(node);
    const isSection = /^(thead|tbody|tfoot)$/.test(node.nodeName);
    if (isSection) this.coveredUntil = [];
    if (isSection || node.nodeName === 'table' || containsTable(node)) {
      // A browser renders `tfoot` last, wherever it is in the source.
      const isFoot = ({ nodeName }: Node): number => Number(nodeName === 'tfoot');
      const children = childrenOf(node).sort((a, b) => isFoot(a) - isFoot(b));
      for (const child of children) this.add(child, hidden);
      return;
    }
    const line = this.rows.length + 1;
    const cells = node.nodeName === 'tr' ? this.cellsOf(node, line) : [textOf(node)];
    if (node.nodeName !== 'tr' && !cells[0].trim()) return;
    this.rows.push({ line, cells });
    if (hidden) this.hiddenLines.push(line);
    assertWithinLimits(line, this.coveredUntil.length);
  }

  private cellsOf(row: Node, line: number): string[] {
    const cells: string[] = [];
    let column = 0;
    for (const cell of childrenOf(row).filter(({ nodeName }) => /^t[dh]$/.test(nodeName))) {
      while (this.coveredUntil[column] >= line) column++;
      const lastLine = line + spanOf(cell, 'rowspan') - 1;
      const lastColumn = column + Math.min(spanOf(cell, 'colspan'), MAX_COLUMN_SPAN) - 1;
      if (lastLine > line || lastColumn > column)
        this.merged.push({ firstLine: line, lastLine, firstColumn: column, lastColumn });
      cells[column] = withoutTextFormula(
        textOf(cell)
          .replace(/ *\n */g, '\n')
          .trim(),
      );
      if (lastColumn === column)
        this.isColumnHidden[column] = (this.isColumnHidden[column] ?? true) && isHidden(cell);
      while (column <= lastColumn) this.coveredUntil[column++] = lastLine;
    }
    return cells;
  }
}

export function htmlSheet(html: string): Sheet {
  const builder = new SheetBuilder();
  builder.add(parse(html), false);
  const { rows, merged, hiddenLines, isColumnHidden } = builder;
  const hiddenColumns = isColumnHidden.flatMap((hidden, column) => (hidden ? [column] : []));
  return sheetOf(rows, { merged, hiddenLines, hiddenColumns });
}
