/** Follows the white space between texts as the browser lays it out. */

const ICON_GLYPHS = /\p{Co}/gu;
const INVISIBLE = /[\u200b\u00ad]/g;

export function withoutGlyphs(text: string): string {
  return text.replace(ICON_GLYPHS, '').replace(INVISIBLE, '');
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

  private addSpace(space: string, keepsLayout: boolean): void {
    if (keepsLayout) this.pending += space;
    else if (space) this.pending ||= ' ';
  }
}
