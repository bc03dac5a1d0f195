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

  private isCollecting = false;

  constructor(private readonly onOpenRoot: (root: ShadowRoot) => void) {}

  private readonly take = (event: Event): void => {
    const kind = NOTE_KINDS.find((each) => noteEvent(each) === event.type);
    if (!kind || !this.isCollecting) return;
    const element = event.composedPath()[0] as Element;
    this.elements.get(kind)?.add(element);
    if (element.shadowRoot) this.onOpenRoot(element.shadowRoot);
  };

  collect(): void {
    // `document.open` removes listeners, and adding one that is there already does nothing.
    for (const kind of NOTE_KINDS) addEventListener(noteEvent(kind), this.take, true);
    this.isCollecting = true;
    dispatchEvent(new Event(ASK_FOR_NOTES));
    this.isCollecting = false;
  }

  has(element: Element, kind: NoteKind): boolean {
    if (this.elements.get(kind)?.has(element)) return true;
    const attributes = HANDLER_ATTRIBUTES[kind];
    return attributes !== undefined && element.hasAttributes() && element.matches(attributes);
  }
}
