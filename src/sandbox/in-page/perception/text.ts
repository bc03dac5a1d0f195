/** The text that an element draws. */

import { fold } from '../protocol/words';
import { childNodesOf } from './flat-tree';
import { keepsWhiteSpace, separatorOf, TextFlow, withoutGlyphs } from './text-flow';
import { isDrawn } from './visibility';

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
