/** Detects struck-through, inserted and superscript text from markup or style. */

import type { Mark } from '../protocol/words';

const MAX_RAISED_SIZE = 0.9;

function isRaised(style: CSSStyleDeclaration, parentStyle?: CSSStyleDeclaration): boolean {
  if (!parentStyle || style.fontSize === parentStyle.fontSize) return false;
  const { verticalAlign, position, top, display } = style;
  const isLifted =
    /^(super|top|text-top)$/.test(verticalAlign) ||
    parseFloat(verticalAlign) > 0 ||
    (position === 'relative' && parseFloat(top) < 0);
  const isSmall = parseFloat(style.fontSize) <= MAX_RAISED_SIZE * parseFloat(parentStyle.fontSize);
  return isLifted && isSmall && display.startsWith('inline');
}

export function markOf(
  element: Element,
  style: CSSStyleDeclaration,
  around: { mark?: Mark; parentStyle?: CSSStyleDeclaration },
): Mark | undefined {
  const { localName } = element;
  if (localName === 'del' || style.textDecorationLine.includes('line-through')) return 'struck';
  if (localName === 'ins') return 'inserted';
  if (localName === 'sup' || isRaised(style, around.parentStyle)) return 'raised';
  // A text decoration does not extend into an inline block.
  return around.mark && !style.display.startsWith('inline-') ? around.mark : undefined;
}

/** Tracks marks from one run of text to the next. */
export class Marks {
  private previous?: Mark;

  /** Returns the mark to print for `words`, and the white space to put before them. */
  next(mark: Mark | undefined, gap: string, words: string): { mark?: Mark; gap: string } {
    const { previous } = this;
    const replacesStruck = mark === 'inserted' && previous === 'struck' && !gap.includes('\n');
    // A raised symbol such as ¥ or [1] needs no mark: it cannot be misread as part of its
    // neighbour.
    const isSign =
      mark === 'raised' && previous !== 'raised' && !/^[-+−]?[\p{L}\p{N}]/u.test(words);
    if (replacesStruck) return { gap };
    this.previous = isSign ? undefined : mark;
    const endsRaised = previous === 'raised' && mark !== 'raised' && /^[\da-z]/i.test(words);
    return { mark: this.previous, gap: endsRaised ? gap || ' ' : gap };
  }
}
