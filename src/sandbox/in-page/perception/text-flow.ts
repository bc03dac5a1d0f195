/** Tracks the white space between texts as the browser lays it out. */

const ICON_GLYPHS = /\p{Co}/gu;
const INVISIBLE = /[\u200b\u00ad]/g;
const ICON_FONT = /icon|symbols|awesome|glyph/i;

/** An icon font may draw a word such as `delete` as a picture. */
export function isLigature(text: string, style: CSSStyleDeclaration): boolean {
  return /^\s*[a-z][a-z\d_]+\s*$/.test(text) && ICON_FONT.test(style.fontFamily.split(',')[0]);
}

export function withoutGlyphs(text: string): string {
  return text.replace(ICON_GLYPHS, '').replace(INVISIBLE, '');
}

/** The text of a `::before` or `::after` pseudo-element. */
export function generatedText(element: Element, pseudo: '::before' | '::after'): string {
  const style = getComputedStyle(element, pseudo);
  const { content } = style;
  if (!content.startsWith('"') || style.display === 'none' || style.visibility === 'hidden')
    return '';
  // In `content: "★" / "Starred"`, take the alternative text after the slash.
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

/** The white space that separates an element from the text around it. */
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

  /** Returns the trimmed text and the white space before it, or undefined for blank text. */
  take(raw: string, keepsLayout: boolean): { gap: string; words: string } | undefined {
    const text = keepsLayout ? raw : raw.replace(/\s+/g, ' ');
    const words = text.trim();
    const start = words ? text.length - text.trimStart().length : text.length;
    this.addSpace(text.slice(0, start), keepsLayout);
    if (!words) return undefined;
    const gap = this.takePending();
    this.addSpace(text.slice(start + words.length), keepsLayout);
    return { gap, words };
  }

  takePending(): string {
    const { pending } = this;
    this.pending = '';
    return pending;
  }

  /** Takes the spaces after the last words, which a line break would otherwise drop. */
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
