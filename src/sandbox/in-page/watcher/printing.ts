/**
 * A headless browser cannot print, so `print()` saves a copy of the document, which the daemon
 * turns into a PDF.
 */

import { CHANNEL, type Printout } from '../protocol/watcher';
import { trap } from './trap';

const PRINTED = `${CHANNEL} printed`;
const MAX_WAITING = 3;

function styleWith(sheets: CSSStyleSheet[], inert: Document): HTMLStyleElement {
  const style = inert.createElement('style');
  style.textContent = sheets
    .flatMap(({ cssRules }) => [...cssRules].map(({ cssText }) => cssText))
    .join('\n');
  return style;
}

function pictureOf(canvas: HTMLCanvasElement, inert: Document): Element {
  const picture = inert.createElement('img');
  for (const { name, value } of canvas.attributes) picture.setAttribute(name, value);
  try {
    picture.src = canvas.toDataURL();
  } catch {
    // A canvas with a cross-origin image cannot be read.
  }
  return picture;
}

/** Uses tag names, since `instanceof` fails for a node from another window. */
function copyOf(source: Node, inert: Document): Node {
  const { localName, shadowRoot, value, checked, selected, type, sheet } =
    source as HTMLInputElement & HTMLOptionElement & HTMLStyleElement;
  if (localName === 'script' || localName === 'noscript') return inert.createTextNode('');
  if (localName === 'canvas') return pictureOf(source as HTMLCanvasElement, inert);
  const copy = inert.importNode(source) as Element;
  // A library may add its rules by script, which leaves the element empty.
  if (localName === 'style' && sheet && !source.textContent) return styleWith([sheet], inert);
  if (shadowRoot) {
    const template = inert.createElement('template');
    template.setAttribute('shadowrootmode', 'open');
    template.content.append(
      ...[...shadowRoot.childNodes].map((child) => copyOf(child, inert)),
      styleWith([...shadowRoot.adoptedStyleSheets], inert),
    );
    copy.append(template);
  }
  for (const child of source.childNodes) copy.append(copyOf(child, inert));
  if (localName === 'textarea') copy.textContent = value;
  if (localName === 'option') copy.toggleAttribute('selected', selected);
  if (localName === 'input') copy.toggleAttribute('checked', checked);
  if (localName === 'input' && type !== 'password') copy.setAttribute('value', value);
  return copy;
}

function printoutOf(source: Document): Printout {
  const inert = document.implementation.createHTMLDocument();
  const root = copyOf(source.documentElement, inert) as Element;
  root.append(styleWith([...source.adoptedStyleSheets], inert));
  const doctype = source.doctype ? '<!doctype html>' : '';
  return { title: source.title, url: source.baseURI, html: doctype + root.outerHTML };
}

/**
 * A frame or a popup often closes right after printing, so pass the copy to the outermost reachable
 * window.
 */
function handOver(printout: Printout, from: Window): boolean {
  const outer: Window | null = from.parent === from ? from.opener : from.parent;
  try {
    if (outer && handOver(printout, outer)) return true;
  } catch {
    // The outer window is cross-origin.
  }
  return !from.dispatchEvent(new CustomEvent(PRINTED, { detail: printout, cancelable: true }));
}

function replacePrintOf(owner: Window): void {
  owner.print = (): void => {
    owner.dispatchEvent(new Event('beforeprint'));
    handOver(printoutOf(owner.document), owner);
    owner.dispatchEvent(new Event('afterprint'));
  };
}

/** Returns a function that takes the waiting printouts and clears them. */
export function watchPrinting(): () => Printout[] | undefined {
  const waiting: Printout[] = [];
  addEventListener(PRINTED, (event) => {
    event.preventDefault();
    if (waiting.length < MAX_WAITING) waiting.push((event as CustomEvent<Printout>).detail);
  });
  replacePrintOf(window);
  // A blank popup is written to and printed before any script of ours runs in it.
  trap(window, 'open', (popup) => void (popup && replacePrintOf(popup as Window)));
  return () => (waiting.length ? waiting.splice(0) : undefined);
}
