/** The shared traversal of an element's rendered text, in reading order. */

import type { Mark } from '../protocol/words';
import { childNodesOf } from './flat-tree';
import { markOf, Marks } from './marks';
import {
  generatedText,
  isLigature,
  keepsWhiteSpace,
  separatorOf,
  TextFlow,
  withoutGlyphs,
} from './text-flow';
import { hidesContent, TextJudge } from './visibility';

/** The state that an element passes down to its children. */
export interface Appearance {
  parentStyle?: CSSStyleDeclaration;
  isHidden?: boolean;
  mark?: Mark;
}

export function appearanceOf(
  element: Element,
  style: CSSStyleDeclaration,
  around: Appearance,
): Appearance {
  return {
    parentStyle: style,
    isHidden: around.isHidden || hidesContent(element, style),
    mark: markOf(element, style, around),
  };
}

/**
 * Records line breaks and gaps in `flow`. Subclasses decide what to do with each element and text.
 */
export abstract class TextWalk<Context extends Appearance = Appearance> {
  protected readonly flow = new TextFlow();

  protected abstract readElement(
    element: Element,
    style: CSSStyleDeclaration,
    around: Context,
  ): void;

  /** Text that a style sheet generates has no `node`. */
  protected abstract readText(
    text: string,
    holder: Element,
    style: CSSStyleDeclaration,
    own: Context,
    node?: Text,
  ): void;

  protected includes(element: Element, style: CSSStyleDeclaration): boolean {
    return style.display === 'contents' || element.checkVisibility();
  }

  protected separatorOf = separatorOf;

  protected visit(element: Element, around: Context): void {
    const style = getComputedStyle(element);
    if (!this.includes(element, style)) return;
    if (element.localName === 'br') return this.flow.breakLine();
    const separator = this.separatorOf(style, around.parentStyle);
    this.flow.separate(separator);
    this.readElement(element, style, around);
    this.flow.separate(separator);
  }

  protected readChildren(element: Element, style: CSSStyleDeclaration, own: Context): void {
    for (const child of childNodesOf(element)) {
      if (child instanceof Element) this.visit(child, own);
      else if (child instanceof Text) this.readText(child.data, element, style, own, child);
    }
  }
}

export interface Run {
  /** The white space before the words. */
  gap: string;
  words: string;
  mark?: Mark;
  holder: Element;
  style: CSSStyleDeclaration;
  keepsLayout: boolean;
  isUnseen: boolean;
}

/** Reads as a person does: includes generated text and marks, and leaves out icon fonts. */
export abstract class RunWalk<Context extends Appearance = Appearance> extends TextWalk<Context> {
  /** The words that an icon font renders as pictures. */
  protected readonly ligatures: string[] = [];
  protected abstract readonly keepsUnseenText: boolean;
  unseenTexts = 0;
  private readonly marks = new Marks();

  constructor(private readonly judge = new TextJudge()) {
    super();
  }

  protected abstract addRun(run: Run, own: Context): void;

  protected readContent(element: Element, style: CSSStyleDeclaration, own: Context): void {
    if (element.matches('input, textarea, iframe, frame')) return;
    this.readText(generatedText(element, '::before'), element, style, own);
    this.readChildren(element, style, own);
    this.readText(generatedText(element, '::after'), element, style, own);
  }

  protected readText(
    text: string,
    holder: Element,
    style: CSSStyleDeclaration,
    own: Context,
  ): void {
    // The browser renders an option natively, whatever its computed style.
    const isOption = holder.localName === 'option';
    if (!text || (style.visibility !== 'visible' && !isOption)) return;
    if (isLigature(text, style)) return void this.ligatures.push(text.trim());
    const plain = withoutGlyphs(text);
    const isUnseen =
      plain.trim() !== '' && !isOption && (own.isHidden || this.judge.isUnseen(holder, style));
    if (isUnseen) this.unseenTexts += 1;
    if (isUnseen && !this.keepsUnseenText) return;
    const keepsLayout = keepsWhiteSpace(style) && !isOption;
    const taken = this.flow.take(plain, keepsLayout);
    if (!taken) return;
    const { gap, mark } = this.marks.next(own.mark, taken.gap, taken.words);
    this.addRun({ gap, words: taken.words, mark, holder, style, keepsLayout, isUnseen }, own);
  }
}
