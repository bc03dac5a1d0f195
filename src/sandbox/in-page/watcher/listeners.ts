/**
 * Tells the inspector what only the page's main world can see, such as event listeners. It passes
 * elements, never text.
 */
import { ASK_FOR_NOTES, noteEvent, type NoteKind } from '../protocol/watcher';
import { watchShownPasswords } from './shown-passwords';
import { trap } from './trap';

const PRESSES = [
  'click',
  'dblclick',
  'mousedown',
  'mouseup',
  'pointerdown',
  'pointerup',
  'touchstart',
  'contextmenu',
];
const KEYS = ['keydown', 'keypress', 'keyup'];
const INPUTS = ['input', 'beforeinput', 'change'];
const LEAVING = ['blur', 'focusout', 'change'];
const EVENTS_OF_KIND: [NoteKind, string[]][] = [
  ['pressed', PRESSES],
  ['keys', KEYS],
  ['input', INPUTS],
  ['leaving', LEAVING],
];

function isWholePage(target: unknown): boolean {
  return target === undefined || target === window || target === document;
}

export function watchListeners(): void {
  const { dispatchEvent } = EventTarget.prototype;
  const known = new WeakMap<Element, Set<NoteKind>>();
  let waiting: { element: WeakRef<Element>; kind: NoteKind }[] = [];
  const note = (element: unknown, kind: NoteKind): void => {
    if (!(element instanceof Element) || known.get(element)?.has(kind)) return;
    known.set(element, (known.get(element) ?? new Set<NoteKind>()).add(kind));
    waiting.push({ element: new WeakRef(element), kind });
  };

  // First, so that its own listeners do not count as the page's.
  watchShownPasswords((input) => note(input, 'shown password'));

  const noteListener = (target: unknown, type: unknown): void => {
    for (const [kind, types] of EVENTS_OF_KIND)
      if (types.includes(type as string))
        note(isWholePage(target) ? document.documentElement : target, kind);
  };

  addEventListener(ASK_FOR_NOTES, () => {
    for (const { element, kind } of waiting) {
      const target = element.deref();
      if (target?.isConnected)
        dispatchEvent.call(target, new Event(noteEvent(kind), { composed: true }));
    }
    waiting = waiting.filter(({ element }) => element.deref()?.isConnected === false);
  });
  trap(EventTarget.prototype, 'addEventListener', (_, [type], self) => noteListener(self, type));
  const isSet = (type: string): boolean =>
    [window, document].some((owner) => Reflect.get(owner, `on${type}`));
  addEventListener(
    ASK_FOR_NOTES,
    () => {
      for (const type of [...KEYS, ...INPUTS].filter(isSet)) noteListener(document, type);
    },
    true,
  );
  for (const type of new Set([...PRESSES, ...KEYS, ...INPUTS, 'blur'])) {
    for (const { prototype } of [HTMLElement, SVGElement])
      trap(
        prototype,
        `on${type}`,
        (_, [handler], self) => handler && noteListener(self, type),
        'set',
      );
  }
  trap(Element.prototype, 'attachShadow', (root, _, host) =>
    note(host, `${(root as ShadowRoot).mode} host`),
  );
}
