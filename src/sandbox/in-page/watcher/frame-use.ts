/**
 * Decides whether a check must wait for an animation frame. That takes up to 16 ms, so it is
 * skipped if nothing on the page could react to it.
 */

import { prototypeOf, trap } from './trap';

const OBSERVERS = ['ResizeObserver', 'IntersectionObserver', 'PerformanceObserver'];
/** The browser dispatches these events while it renders a frame. */
const SENT_IN_FRAMES =
  /^(scroll|resize|animation|transition|(mouse|pointer)(over|enter|out|leave|move)|contentvisibility|fullscreen|pagereveal)/;

/** These take effect in the first frame, as does a URL's fragment. */
const AT_FIRST_FRAME = '[autofocus], [loading=lazy]';

export class FrameUse {
  private hasListener = false;
  /** Any other input, such as a key or the wheel, may scroll, which shows only in a frame. */
  private cause: 'load' | 'click or edit' | 'other input' | 'unknown' = 'load';

  /** Create this after adding the watcher's own listeners, so that they do not count. */
  constructor() {
    const note = (): void => void (this.hasListener = true);
    for (const name of OBSERVERS) trap(prototypeOf(name), 'observe', note);
    for (const name of ['requestAnimationFrame', 'requestIdleCallback', 'matchMedia'])
      trap(window, name, note);
    trap(Element.prototype, 'attachShadow', note);
    // These pass through another process or thread, and take effect a moment later.
    trap(MessagePort.prototype, 'postMessage', note);
    for (const name of ['back', 'forward', 'go']) trap(History.prototype, name, note);
    for (const owner of [window, Document.prototype, HTMLElement.prototype])
      for (const name of ['onscroll', 'onresize']) trap(owner, name, note, 'set');
    trap(
      EventTarget.prototype,
      'addEventListener',
      (_, [type]) => void (SENT_IN_FRAMES.test(String(type)) && note()),
    );

    for (const type of ['click', 'input'])
      addEventListener(
        type,
        () => (this.cause = this.cause === 'other input' ? this.cause : 'click or edit'),
        true,
      );
    addEventListener('keydown', () => (this.cause = 'other input'), true);
  }

  begin(): void {
    this.cause = 'unknown';
  }

  get isNeeded(): boolean {
    const isPlainLoad =
      this.cause === 'load' && !location.hash && !document.querySelector(AT_FIRST_FRAME);
    const isPlainCause = isPlainLoad || this.cause === 'click or edit';
    const isAlone = window === top && !frames.length;
    return (
      this.hasListener ||
      !isPlainCause ||
      !isAlone ||
      document.querySelector('[onscroll], [onresize]') !== null
    );
  }
}
