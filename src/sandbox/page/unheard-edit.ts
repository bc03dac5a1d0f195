/**
 * The browser often draws an edit before the daemon asks about it, so that a check waits for a
 * second frame. Scripts need that time, for work that has no trap. Where no script can have heard
 * of the edit, the frame that drew it is enough.
 */
import { nextFrame } from './clock';
import { CHANNEL, HANDOVER } from './protocol';
import { prototypeOf, trap } from './trap';

const EDITS = ['input', 'change'];
/** Every other event of an edit comes after one of these, and passes through the same nodes. */
const LEADING_EVENTS = [
  'pointerout',
  'pointerover',
  'pointermove',
  'click',
  'blur',
  'focus',
  'keydown',
  'beforeinput',
  ...EDITS,
];
const NEVER_SENT_BY_EDIT = new Set<unknown>(['DOMContentLoaded', 'load', CHANNEL, HANDOVER]);
const OBSERVERS = ['MutationObserver', 'ResizeObserver', 'IntersectionObserver'];

let handlerNames: string[] | undefined;

function hasHandler(target: EventTarget): boolean {
  if (target instanceof Element && target.getAttributeNames().some((name) => name.startsWith('on')))
    return true;
  handlerNames ??= Object.keys(HTMLElement.prototype).filter(
    (name) => name.startsWith('on') && !NEVER_SENT_BY_EDIT.has(name.slice(2)),
  );
  return handlerNames.some((name) => Reflect.get(target, name));
}

export class UnheardEdit {
  /** A watcher that comes after the page's scripts has missed their listeners. */
  private hearsEverything = document.documentElement !== null;
  private readonly listening = new WeakSet<object>();
  /** The nodes that this action's events have passed, while none of them has listened. */
  private passed?: Set<EventTarget>;
  private frame?: Promise<void>;

  constructor() {
    for (const type of LEADING_EVENTS) addEventListener(type, (event) => this.follow(event), true);
    trap(EventTarget.prototype, 'addEventListener', (_, [type], target) => {
      if (!NEVER_SENT_BY_EDIT.has(type)) this.listening.add(target ?? window);
    });
    const hearEverything = (): void => void (this.hearsEverything = true);
    for (const name of OBSERVERS) trap(prototypeOf(name), 'observe', hearEverything);
    // A shadow tree keeps some of its events to itself.
    trap(Element.prototype, 'attachShadow', hearEverything);
  }

  begin(): void {
    if (!this.hearsEverything) this.passed = new Set();
  }

  end(): void {
    this.passed = undefined;
    this.frame = undefined;
  }

  /** The frame that draws the action's last edit, unless a script may have heard the action. */
  takeFrame(): Promise<void> | undefined {
    const { frame } = this;
    this.end();
    return frame;
  }

  private follow(event: Event): void {
    const { passed } = this;
    if (!passed) return;
    for (const target of event.composedPath()) {
      if (passed.has(target)) continue;
      if (this.listening.has(target) || hasHandler(target)) return this.end();
      passed.add(target);
    }
    if (EDITS.includes(event.type)) this.frame = nextFrame();
  }
}
