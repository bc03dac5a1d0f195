/** Follows the white space between texts as the browser lays it out. */

import { fold } from '../protocol/words';
import { childNodesOf, isDrawn } from './dom';
import { isLigature } from './hints';

const ICON_GLYPHS = /\p{Co}/gu;
const INVISIBLE = /[\u200b\u00ad]/g;

export function withoutGlyphs(text: string): string {
  return text.replace(ICON_GLYPHS, '').replace(INVISIBLE, '');
}

/** The text that a style sheet puts before or after an element. */
export function generatedText(element: Element, pseudo: '::before' | '::after'): string {
  const style = getComputedStyle(element, pseudo);
  const { content } = style;
  if (!content.startsWith('"') || style.display === 'none' || style.visibility === 'hidden')
    return '';
  // Any text after a slash is meant for readers.
  const literal = /"((?:[^"\\]|\\.)*)"$/.exec(content)?.[1] ?? '';
  const text = literal.replace(
    /\\([\da-f]{1,6}) ?|\\(.)/g,
    (_, code?: string, character?: string) =>
      character ?? String.fromCodePoint(parseInt(code ?? '', 16)),
  );
  if (isLigature(text, style)) return '';
  return style.display === 'inline' ? text : ` ${text} `;
}

export function keepsWhiteSpace({ whiteSpace }: CSSStyleDeclaration): boolean {
  return /^(pre|break-spaces)/.test(whiteSpace);
}

/** What parts an element from the text around it. */
export function separatorOf(
  { display }: CSSStyleDeclaration,
  parent?: CSSStyleDeclaration,
): '' | ' ' | '\n' {
  if (display === 'inline' || display === 'contents' || display.startsWith('ruby')) return '';
  const isInRow = parent?.display.endsWith('flex') && parent.flexDirection.startsWith('row');
  return display.startsWith('inline') || isInRow ? ' ' : '\n';
}

export class TextFlow {
  /** The white space since the last word. */
  pending = '\n';

  separate(separator: '' | ' ' | '\n'): void {
    if (separator === ' ') this.pending ||= ' ';
    if (separator === '\n' && !this.pending.endsWith('\n')) this.breakLine();
  }

  breakLine(): void {
    this.pending = `${this.pending === ' ' ? '' : this.pending}\n`;
  }

  /** Returns the words with the white space before them, unless there are no words. */
  take(raw: string, keepsLayout: boolean): { gap: string; words: string } | undefined {
    const text = keepsLayout ? raw : raw.replace(/\s+/g, ' ');
    const words = text.trim();
    const start = words ? text.length - text.trimStart().length : text.length;
    this.addSpace(text.slice(0, start), keepsLayout);
    if (!words) return undefined;
    const gap = this.pending;
    this.pending = '';
    this.addSpace(text.slice(start + words.length), keepsLayout);
    return { gap, words };
  }

  /** The spaces after the latest words, which the end of their line would swallow. */
  takeSpaces(): string {
    const [spaces] = /^[ \t]*/.exec(this.pending) as RegExpExecArray;
    this.pending = this.pending.slice(spaces.length);
    return spaces;
  }

  private addSpace(space: string, keepsLayout: boolean): void {
    if (keepsLayout) this.pending += space;
    else if (space) this.pending ||= ' ';
  }
}

/** A hint that an editor draws while it has no text, or its cursor. */
function isDecoration(element: Element): boolean {
  if (element.matches('[aria-hidden=true]')) return true;
  return (
    element.matches('[contenteditable=false]') && getComputedStyle(element).pointerEvents === 'none'
  );
}

/**
 * The text that an element draws, with one line for each block. An editor's is exactly what was
 * typed, so boxes side by side get no space between them, and a no-break space is a plain one.
 */
export function drawnTextOf(root: Element, { isEditor = false } = {}): string {
  // A text area's content is only what it held at first.
  const isLeftOut = (element: Element): boolean =>
    isEditor ? isDecoration(element) : element.matches('textarea') || !isDrawn(element);
  const flow = new TextFlow();
  let text = '';
  const visit = (element: Element, style: CSSStyleDeclaration): void => {
    for (const child of childNodesOf(element)) {
      if (child instanceof Text) {
        const raw = child.data.replace(/[\u200b\ufeff]/g, '');
        const isExact = keepsWhiteSpace(style) || raw.includes('\u00a0');
        const spaced = isExact ? raw.replaceAll('\u00a0', ' ') : raw;
        const taken = flow.take(spaced, isExact);
        if (taken) text += taken.gap + taken.words + (isExact && isEditor ? flow.takeSpaces() : '');
      }
      if (!(child instanceof Element) || isLeftOut(child)) continue;
      const childStyle = getComputedStyle(child);
      if (childStyle.display === 'none') continue;
      if (child.localName === 'br') flow.breakLine();
      const separator = separatorOf(childStyle, style);
      const apart = separator === ' ' && isEditor ? '' : separator;
      flow.separate(apart);
      visit(child, childStyle);
      flow.separate(apart);
    }
  };
  const rootStyle = getComputedStyle(root);
  visit(root, rootStyle);
  const end =
    flow.pending === ' ' && !keepsWhiteSpace(rootStyle) && !root.textContent?.endsWith('\u00a0')
      ? ''
      : flow.pending;
  // The flow starts on a new line, and the last block ends with one.
  return (text + end).slice(1).replace(/\n$/, '');
}

/** The same on one line, as a label or a message. */
export function wordsIn(element: Element): string {
  return fold(withoutGlyphs(drawnTextOf(element)));
}
