import { NOTE_KINDS, ASK_FOR_NOTES, noteEvent, type NoteKind } from '../protocol/watcher';

const HANDLER_ATTRIBUTES: Partial<Record<NoteKind, string>> = {
  pressed: '[onclick], [ondblclick], [onmousedown], [onmouseup], [onpointerdown]',
  keys: '[onkeydown], [onkeypress], [onkeyup]',
  input: '[oninput], [onchange]',
  leaving: '[onblur], [onfocusout], [onchange]',
};

/**
 * What the watcher has seen in the page's main world: listeners, shadow roots and revealed
 * passwords.
 */
export class WatcherNotes {
  private readonly elements = new Map(NOTE_KINDS.map((kind) => [kind, new WeakSet<Element>()]));

  constructor(private readonly onOpenRoot: (root: ShadowRoot) => void) {}

  collect(): void {
    const listening = new AbortController();
    for (const [kind, elements] of this.elements) {
      const take = (event: Event): void => {
        const element = event.composedPath()[0] as Element;
        elements.add(element);
        if (element.shadowRoot) this.onOpenRoot(element.shadowRoot);
      };
      addEventListener(noteEvent(kind), take, { capture: true, signal: listening.signal });
    }
    dispatchEvent(new Event(ASK_FOR_NOTES));
    listening.abort();
  }

  has(element: Element, kind: NoteKind): boolean {
    if (this.elements.get(kind)?.has(element)) return true;
    const attributes = HANDLER_ATTRIBUTES[kind];
    return attributes !== undefined && element.hasAttributes() && element.matches(attributes);
  }
}
