/** What a person sees in a table's cells. It is far quicker than a reading, since it needs no roles or names. */

import { childNodesOf, selfAndDescendants } from '../../perception/flat-tree';
import { markOf, Marks } from '../../perception/marks';
import { isOnCanvas } from '../../perception/table-parts';
import {
  generatedText,
  isLigature,
  keepsWhiteSpace,
  separatorOf,
  TextFlow,
  withoutGlyphs,
} from '../../perception/text-flow';
import { hidesContent, TextJudge } from '../../perception/visibility';
import { TreeBuilder } from '../../playwright/tree-builder';
import { fold, type Mark, withMark } from '../../protocol/words';
import { DECLARED, isChecked } from '../fields/controls';
import { fieldsIn } from '../fields/fields-in';
import { MAX_BOXES } from '../fields/input-box';
import { shownValueOf } from '../fields/values';
import type { PageField } from '../fields/widget';
import { pictureTextOf } from './icons';

interface Around {
  parentStyle?: CSSStyleDeclaration;
  isHidden?: boolean;
  mark?: Mark;
}

/** Joins the words of one cell. */
class CellWords {
  private readonly flow = new TextFlow();
  private readonly marks = new Marks();
  private readonly runs: { gap: string; words: string; mark?: Mark }[] = [];

  separate(separator: '' | ' ' | '\n'): void {
    this.flow.separate(separator);
  }

  add(raw: string, keepsLayout: boolean, mark?: Mark): void {
    const taken = this.flow.take(withoutGlyphs(raw), keepsLayout);
    if (!taken) return;
    const run = { ...taken, ...this.marks.next(mark, taken.gap, taken.words) };
    const last = this.runs.at(-1);
    if (last && last.mark === run.mark) last.words += run.gap + run.words;
    else this.runs.push(run);
  }

  get text(): string {
    return this.runs
      .map(({ gap, words, mark }) => gap + withMark(words, mark))
      .join('')
      .trim();
  }
}

export class CellReader {
  hasUnseenText = false;
  private readonly judge = new TextJudge();
  /** How those cells look whose text has turned out to be shown as it is. Asking for styles takes most of the time. */
  private readonly plainLooks = new Set<string>();

  constructor(private readonly builder: TreeBuilder) {}

  /** Undefined for a cell that takes no room. */
  textOf(cell: Element, row: Around, isHeading: boolean): string | undefined {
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
    const looks = [
      cell.className,
      cell.parentElement?.className,
      style.color,
      style.backgroundColor,
      style.opacity,
      style.fontSize,
      style.visibility,
      style.textDecorationLine,
    ].join();
    if (this.plainLooks.has(looks)) return words;
    const text = this.readWhole(cell, style, row, isHeading);
    if (words && text === words && !keepsWhiteSpace(style)) this.plainLooks.add(looks);
    return text;
  }

  private readWhole(
    cell: Element,
    style: CSSStyleDeclaration,
    row: Around,
    isHeading: boolean,
  ): string {
    const inside = [...selfAndDescendants(cell)].slice(1);
    const fields = inside.some((each) => each.matches(DECLARED)) ? fieldsIn(cell, MAX_BOXES) : [];
    const words = new CellWords();
    this.visit(
      cell,
      style,
      row,
      words,
      fields.filter(({ widget }) => widget.kind !== 'toggle'),
    );
    const { text } = words;
    if (text || (!inside.length && !cell.ariaChecked)) return text;
    const toggle = fields.find(({ widget }) => widget.kind === 'toggle');
    if (toggle) return isHeading ? '' : String(isChecked(toggle.control));
    return pictureTextOf(cell, this.builder, isHeading);
  }

  private visit(
    element: Element,
    style: CSSStyleDeclaration,
    around: Around,
    words: CellWords,
    fields: PageField[],
  ): void {
    const field = fields.find(({ root }) => root === element);
    if (field) return words.add(` ${shownValueOf(field, this.builder)} `, false);
    const own: Around = {
      parentStyle: style,
      isHidden: around.isHidden || hidesContent(element, style),
      mark: markOf(element, style, around),
    };
    const write = (raw: string): void => {
      if (!raw || style.visibility !== 'visible' || isLigature(raw, style)) return;
      const isUnseen = raw.trim() !== '' && (own.isHidden || this.judge.isUnseen(element, style));
      this.hasUnseenText ||= isUnseen;
      if (!isUnseen) words.add(raw, keepsWhiteSpace(style), own.mark);
    };
    // Asking for generated text is slow, and a style sheet gives it by a class or an attribute.
    const mayGenerate = element.hasAttributes();
    if (mayGenerate) write(generatedText(element, '::before'));
    for (const child of childNodesOf(element)) {
      if (child instanceof Text) write(child.data);
      if (!(child instanceof Element)) continue;
      const childStyle = getComputedStyle(child);
      if (childStyle.display !== 'contents' && !child.checkVisibility()) continue;
      const separator = child.localName === 'br' ? '\n' : separatorOf(childStyle, style);
      words.separate(separator);
      this.visit(child, childStyle, own, words, fields);
      words.separate(separator);
    }
    if (mayGenerate) write(generatedText(element, '::after'));
  }
}
