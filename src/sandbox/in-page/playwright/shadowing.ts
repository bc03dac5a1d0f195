/** Changes what Playwright's code sees of the DOM in the isolated world. The page sees no difference. */
import { PASSWORD_MASK } from '../protocol/reading';
import { NO_SCRIPTS } from '../protocol/watcher';

const LABELLED = [
  HTMLInputElement,
  HTMLButtonElement,
  HTMLSelectElement,
  HTMLTextAreaElement,
  HTMLMeterElement,
  HTMLOutputElement,
  HTMLProgressElement,
];

type LabelsById = Map<string, HTMLLabelElement[]>;

/** A cache that exists only during a tree build, while the DOM cannot change. */
let labelsByRoot: Map<Node, LabelsById> | undefined;

/** Fields that show a secret in a form that masking would miss, such as truncated or grouped. */
export const secretElements = new WeakSet<Element>();

function wrapGetter<Self, Value>(
  prototype: object,
  name: string,
  get: (self: Self, real: () => Value) => Value,
): void {
  const descriptor = Object.getOwnPropertyDescriptor(prototype, name) as PropertyDescriptor;
  Object.defineProperty(prototype, name, {
    ...descriptor,
    get(this: Self) {
      return get(this, () => descriptor.get?.call(this) as Value);
    },
  });
}

function indexLabels(root: ParentNode): LabelsById {
  const byId: LabelsById = new Map();
  for (const label of root.querySelectorAll<HTMLLabelElement>('label[for]'))
    byId.set(label.htmlFor, [...(byId.get(label.htmlFor) ?? []), label]);
  return byId;
}

/** The browser scans the whole document for each control's labels, which makes a snapshot quadratic. */
function labelsOf(control: HTMLElement, scan: () => unknown): unknown {
  const wrapping = control.closest<HTMLLabelElement>('label:not([for])');
  if (!control.id) return wrapping?.control === control ? [wrapping] : [];
  if (!labelsByRoot) return scan();
  const root = control.getRootNode();
  if (!labelsByRoot.has(root)) labelsByRoot.set(root, indexLabels(root as ParentNode));
  const pointing = labelsByRoot.get(root)?.get(control.id) ?? [];
  if (wrapping && pointing.length) return scan();
  return (wrapping ? [wrapping] : pointing).filter((label) => label.control === control);
}

/**
 * Playwright guards `tap` with blocking touch listeners on the window. Chromium then works out
 * touch regions in every frame, which triples the cost of drawing a long form.
 */
function ignoreTouchListeners(): void {
  const listen = EventTarget.prototype.addEventListener;
  EventTarget.prototype.addEventListener = function (type, listener, options): void {
    if (!type.startsWith('touch')) listen.call(this, type, listener, options);
  };
}

export function shadowDom(): void {
  if (!navigator.maxTouchPoints) ignoreTouchListeners();
  // In a frame that forbids scripts, Playwright's listeners would log an error for each event.
  if (matchMedia(NO_SCRIPTS).matches) EventTarget.prototype.addEventListener = () => undefined;
  for (const { prototype } of LABELLED) wrapGetter(prototype, 'labels', labelsOf);
  // A value is also part of the names of the cells and labels around it.
  wrapGetter(HTMLInputElement.prototype, 'value', (input: HTMLInputElement, real: () => string) =>
    labelsByRoot && (input.type === 'password' || secretElements.has(input)) && real()
      ? PASSWORD_MASK
      : real(),
  );
}

/** Runs `read` with labels cached and passwords masked. */
export function duringBuild<T>(read: () => T): T {
  const outer = labelsByRoot;
  labelsByRoot ??= new Map();
  try {
    return read();
  } finally {
    labelsByRoot = outer;
  }
}

/** Caches the result for each element during one tree build. */
export function oncePerBuild<Answer>(
  work: (element: Element) => Answer,
): (element: Element) => Answer {
  const byBuild = new WeakMap<object, Map<Element, Answer>>();
  return (element) => {
    if (!labelsByRoot) return work(element);
    const known = byBuild.get(labelsByRoot) ?? new Map<Element, Answer>();
    byBuild.set(labelsByRoot, known);
    if (!known.has(element)) known.set(element, work(element));
    return known.get(element) as Answer;
  };
}
