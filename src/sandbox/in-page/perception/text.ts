/** An element's rendered text. */

import { fold } from '../protocol/words';
import { keepsWhiteSpace, separatorOf, withoutGlyphs } from './text-flow';
import { TextWalk } from './text-walk';
import { isDrawn } from './visibility';

/** An editor's placeholder or drawn cursor. */
function isDecoration(element: Element): boolean {
  if (element.matches('[aria-hidden=true]')) return true;
  return (
    element.matches('[contenteditable=false]') && getComputedStyle(element).pointerEvents === 'none'
  );
}

class PlainText extends TextWalk {
  protected text = '';

  read(root: Element): string {
    const style = getComputedStyle(root);
    this.readElement(root, style);
    const { pending } = this.flow;
    const dropsSpace =
      pending === ' ' && !keepsWhiteSpace(style) && !root.textContent?.endsWith('\u00a0');
    // Drop the line breaks that the flow starts with and that the last block ends with.
    return (this.text + (dropsSpace ? '' : pending)).slice(1).replace(/\n$/, '');
  }

  protected override includes(element: Element): boolean {
    // A text area's child text is only its initial value.
    return !element.matches('textarea') && isDrawn(element);
  }

  protected readElement(element: Element, style: CSSStyleDeclaration): void {
    this.readChildren(element, style, { parentStyle: style });
  }

  protected readText(text: string, _: Element, style: CSSStyleDeclaration): void {
    const isExact = keepsWhiteSpace(style) || text.includes('\u00a0');
    const plain = text.replace(/[\u200b\ufeff]/g, '').replaceAll('\u00a0', ' ');
    const taken = this.flow.take(plain, isExact);
    if (taken) this.text += taken.gap + taken.words + (isExact ? this.spacesAfterWords() : '');
  }

  protected spacesAfterWords(): string {
    return '';
  }
}

/**
 * Reads exactly what was typed: adds no space between adjacent boxes, and keeps trailing spaces.
 */
class EditorText extends PlainText {
  protected override separatorOf: typeof separatorOf = (style, parent) =>
    separatorOf(style, parent) === '\n' ? '\n' : '';

  protected override includes(element: Element): boolean {
    return getComputedStyle(element).display !== 'none' && !isDecoration(element);
  }

  protected override spacesAfterWords(): string {
    return this.flow.takeSpaces();
  }
}

/** Returns one line per block. Includes text that is meant only for screen readers. */
export function drawnTextOf(root: Element, { isEditor = false } = {}): string {
  return (isEditor ? new EditorText() : new PlainText()).read(root);
}

/** The rendered text on one line, for a label or a message. */
export function wordsIn(element: Element): string {
  return fold(withoutGlyphs(drawnTextOf(element)));
}
