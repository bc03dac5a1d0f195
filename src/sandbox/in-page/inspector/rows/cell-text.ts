/**
 * Reads the visible text of table cells. It is much faster than a full reading, since it computes
 * no roles or names.
 */

import { RunWalk } from '../../perception/text-walk';
import { TreeBuilder } from '../../playwright/tree-builder';
import { queryAll } from '../../perception/flat-tree';
import { isOnCanvas } from '../../perception/table-parts';
import { keepsWhiteSpace, withoutGlyphs } from '../../perception/text-flow';
import { type Appearance, appearanceOf, type Run } from '../../perception/text-walk';
import { TextJudge } from '../../perception/visibility';
import { fold, withMark } from '../../protocol/words';
import { DECLARED, isChecked } from '../fields/controls';
import { fieldsIn } from '../fields/fields-in';
import { MAX_BOXES } from '../fields/input-box';
import { shownValueOf } from '../fields/values';
import { pictureTextOf } from './icons';

/** The text of one cell, with each field replaced by its value. */
class CellWords extends RunWalk {
  protected readonly keepsUnseenText = false;
  private readonly runs: Pick<Run, 'gap' | 'words' | 'mark'>[] = [];

  constructor(
    judge: TextJudge,
    private readonly values: Map<Element, string>,
  ) {
    super(judge);
  }

  read(cell: Element, style: CSSStyleDeclaration, row: Appearance): string {
    this.readElement(cell, style, row);
    return this.runs
      .map(({ gap, words, mark }) => gap + withMark(words, mark))
      .join('')
      .trim();
  }

  protected readElement(element: Element, style: CSSStyleDeclaration, around: Appearance): void {
    const value = this.values.get(element);
    if (value === undefined)
      return this.readContent(element, style, appearanceOf(element, style, around));
    const taken = this.flow.take(` ${withoutGlyphs(value)} `, false);
    if (taken) this.addRun(taken);
  }

  protected addRun(run: Pick<Run, 'gap' | 'words' | 'mark'>): void {
    const last = this.runs.at(-1);
    if (last && last.mark === run.mark) last.words += run.gap + run.words;
    else this.runs.push(run);
  }
}

export class CellReader {
  hasUnseenText = false;
  private readonly judge = new TextJudge();
  /**
   * Style signatures of cells whose `textContent` proved to be their visible text. Caching them
   * skips the slow style checks.
   */
  private readonly plainStyles = new Set<string>();

  constructor(private readonly builder: TreeBuilder) {}

  /** Undefined for a cell with `display: none`. */
  textOf(cell: Element, row: Appearance, isHeading: boolean): string | undefined {
    if (isOnCanvas(cell)) return fold(cell.textContent ?? '');
    const style = getComputedStyle(cell);
    if (style.display === 'none') return undefined;
    const isBare =
      !cell.firstElementChild &&
      !cell.shadowRoot &&
      !row.isHidden &&
      !row.mark &&
      cell.attributes.length === (cell.className ? 1 : 0);
    if (!isBare) return this.readWhole(cell, style, row, isHeading);
    const words = fold(withoutGlyphs(cell.textContent ?? ''));
    const styleKey = [
      cell.localName,
      (cell as HTMLTableCellElement).cellIndex,
      cell.className,
      cell.parentElement?.className,
      style.color,
      style.backgroundColor,
      style.opacity,
      style.fontSize,
      style.visibility,
      style.textDecorationLine,
    ].join();
    if (this.plainStyles.has(styleKey)) return words;
    const text = this.readWhole(cell, style, row, isHeading);
    if (words && text === words && !keepsWhiteSpace(style)) this.plainStyles.add(styleKey);
    return text;
  }

  private readWhole(
    cell: Element,
    style: CSSStyleDeclaration,
    row: Appearance,
    isHeading: boolean,
  ): string {
    const inside = queryAll(cell, '*');
    const fields = inside.some((each) => each.matches(DECLARED)) ? fieldsIn(cell, MAX_BOXES) : [];
    const values = fields
      .filter(({ widget }) => !widget.isCheckable)
      .map((field) => [field.root, shownValueOf(field, this.builder)] as const);
    const words = new CellWords(this.judge, new Map(values));
    const text = words.read(cell, style, row);
    this.hasUnseenText ||= words.unseenTexts > 0;
    if (text || (!inside.length && !cell.ariaChecked)) return text;
    const toggle = fields.find(({ widget }) => widget.isCheckable);
    if (toggle) return isHeading ? '' : String(isChecked(toggle.control));
    return pictureTextOf(cell, this.builder, isHeading);
  }
}
