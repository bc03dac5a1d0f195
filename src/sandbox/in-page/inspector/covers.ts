import { placesOfWords } from './text-target';

const NAME = 'agentxin-secret';
const GREY = '#808080';
const OVER_WORDS = `::highlight(${NAME}) { color: transparent; background: ${GREY}; text-shadow: none }`;
/** Zero contrast turns everything opaque into the same grey. */
const OVER_ELEMENT = { filter: 'contrast(0)', boxShadow: `inset 0 0 0 100vmax ${GREY}` };

/**
 * Masks secrets during a screenshot. It does not mutate the DOM, so the page's observers do not
 * fire.
 */
export class Covers {
  private readonly animations: Animation[] = [];
  private readonly roots = new Set<Document | ShadowRoot>();
  private sheet?: CSSStyleSheet;

  add(element: Element, words: string | undefined): void {
    if (element.matches('input[type=password]')) return;
    const ranges = words ? placesOfWords(element, words).flat() : [];
    // Highlights do not apply to options or to CSS-generated content.
    if (!ranges.length || element.closest('select')) return this.restyle(element);
    for (const range of ranges) {
      const parent = range.startContainer.parentElement;
      if (parent instanceof SVGElement) this.restyle(parent);
      else this.highlight(range);
    }
  }

  removeAll(): void {
    for (const animation of this.animations.splice(0)) animation.cancel();
    CSS.highlights.delete(NAME);
    for (const root of this.roots)
      root.adoptedStyleSheets = root.adoptedStyleSheets.filter((sheet) => sheet !== this.sheet);
    this.roots.clear();
  }

  private restyle(element: Element): void {
    // An SVG element has no CSS box to fill.
    const style = element instanceof SVGElement ? { opacity: 0 } : OVER_ELEMENT;
    this.animations.push(element.animate([style, style], { fill: 'both' }));
  }

  private highlight(range: Range): void {
    CSS.highlights.set(NAME, (CSS.highlights.get(NAME) ?? new Highlight()).add(range));
    const root = range.startContainer.getRootNode() as Document | ShadowRoot;
    if (this.roots.has(root)) return;
    this.sheet ??= new CSSStyleSheet();
    this.sheet.replaceSync(OVER_WORDS);
    root.adoptedStyleSheets = [...root.adoptedStyleSheets, this.sheet];
    this.roots.add(root);
  }
}
