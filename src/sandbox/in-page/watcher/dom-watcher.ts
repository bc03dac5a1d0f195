import { now } from './clock';
import type { WorkTracker } from './work-tracker';
import type { Pending } from '../protocol/watcher';
import { trap } from './trap';

const LONGEST_TRANSITION_MS = 1_000;
/** A node that changes between actions is ignored for this long, as a clock or a ticker. */
const NOISY_MS = 2_500;
/** A scroll is over once it has not moved for this long. */
const SCROLL_PAUSE_MS = 150;
/** Transitions of these properties reveal nothing, and hover effects would delay every click. */
const PAINT_ONLY =
  /color$|shadow$|^(background|outline|border-.*radius|text-decoration|fill|stroke)/;

function isMoving(animation: Animation): boolean {
  return !PAINT_ONLY.test((animation as CSSTransition).transitionProperty ?? '');
}

/** Watches the DOM and its animations, shadow trees included. */
export class DomWatcher {
  /** Counts the changes that the action may have made. */
  changes = 0;
  hadEffect = false;
  private readonly noisySince = new WeakMap<Node, number>();
  private readonly animatedRoots = new Set<Document | ShadowRoot>([document]);
  private earlier = new WeakSet<Animation>();
  private scrollsUntil = 0;

  constructor(private readonly tracker: WorkTracker) {
    const observer = new MutationObserver((records) =>
      records.forEach(({ target }) => this.note(target)),
    );
    const watch = (root: Document | ShadowRoot): void => {
      observer.observe(root, {
        subtree: true,
        childList: true,
        attributes: true,
        characterData: true,
      });
      for (const name of ['transitionrun', 'animationstart'])
        root.addEventListener(name, () => this.animatedRoots.add(root), true);
    };
    watch(document);
    trap(Element.prototype, 'attachShadow', (root) => watch(root as ShadowRoot));
    trap(Element.prototype, 'animate', (_, __, element) => this.mayAnimate(element));
    for (const name of ['input', 'change', 'toggle', 'scroll'])
      addEventListener(name, ({ target }) => this.note(target as Node), {
        capture: true,
        passive: true,
      });
    addEventListener(
      'scroll',
      ({ target }) => {
        if (this.tracker.active && !this.isNoisy(target as Node))
          this.scrollsUntil = now() + SCROLL_PAUSE_MS;
      },
      { capture: true, passive: true },
    );
    addEventListener('scrollend', () => (this.scrollsUntil = 0), true);
    this.watchSmoothScrolls();
    addEventListener(
      'focusin',
      ({ target }) => {
        if (
          target instanceof HTMLElement &&
          (target.isContentEditable || target.matches('input, textarea, select'))
        )
          this.note(target);
      },
      true,
    );
  }

  /** A smooth scroll sends its first event some frames after its start. */
  private watchSmoothScrolls(): void {
    const expect = (options: unknown, scroller: unknown): void => {
      const panes = [document.documentElement, ...(scroller instanceof Element ? [scroller] : [])];
      const behavior = (options as ScrollOptions | undefined)?.behavior;
      const isSmooth =
        behavior === 'smooth' ||
        (behavior !== 'instant' &&
          panes.some((pane) => getComputedStyle(pane).scrollBehavior === 'smooth'));
      if (isSmooth && this.tracker.active) this.scrollsUntil = now() + SCROLL_PAUSE_MS;
    };
    for (const owner of [window, Element.prototype])
      for (const name of ['scroll', 'scrollTo', 'scrollBy', 'scrollIntoView'])
        trap(owner, name, (_, [options], self) => expect(options, self));
    addEventListener('popstate', () => expect(undefined, undefined));
  }

  private isNoisy(node: Node | null | undefined): boolean {
    return Boolean(node) && now() - (this.noisySince.get(node as Node) ?? -Infinity) < NOISY_MS;
  }

  private note(node: Node): void {
    if (!this.tracker.active) return void this.noisySince.set(node, now());
    if (this.isNoisy(node)) return;
    this.changes += 1;
    this.mayAnimate(node);
    // Without an input event or work started by the action, a background timer made the change.
    this.hadEffect ||=
      window.event instanceof UIEvent ||
      /^(input|change|submit)$/.test(window.event?.type ?? '') ||
      this.tracker.startedWork;
  }

  /**
   * Remembers shadow roots to check. Their animation events come a frame late, and a scripted
   * animation sends none.
   */
  private mayAnimate(target: unknown): void {
    if (!(target instanceof Node)) return;
    const roots = [target.getRootNode(), (target as Element).shadowRoot];
    for (const root of roots) if (root instanceof ShadowRoot) this.animatedRoots.add(root);
  }

  private running(): Animation[] {
    return [...this.animatedRoots].flatMap((root) => {
      const animations = root.getAnimations().filter(({ playState }) => playState === 'running');
      if (!animations.length && root !== document) this.animatedRoots.delete(root);
      return animations;
    });
  }

  begin(): void {
    this.changes = 0;
    this.hadEffect = false;
    this.earlier = new WeakSet(this.running());
  }

  /** The animations that the action has started, and that will end soon. */
  private endingSoon(): Animation[] {
    return this.running().filter((animation) => {
      const effect = animation.effect as KeyframeEffect | null;
      const remaining = Number(effect?.getComputedTiming().endTime) - Number(animation.currentTime);
      return (
        remaining <= LONGEST_TRANSITION_MS &&
        !this.earlier.has(animation) &&
        !this.isNoisy(effect?.target)
      );
    });
  }

  /**
   * Jumps to the end of the animations that `report` would wait for. The page gets their end events
   * in the next frame, as usual. Returns true if there were any.
   */
  finishAnimations(): boolean {
    const moving = this.endingSoon().filter((each) => isMoving(each) && each.playbackRate > 0);
    for (const animation of moving) animation.finish();
    return moving.length > 0;
  }

  /** `painting` means that an animation is running which changes only colours or shadows. */
  report(): { pending: Pending[]; painting: boolean } {
    const endingSoon = this.endingSoon();
    const moving = endingSoon.filter(isMoving);
    return {
      pending:
        moving.length || now() < this.scrollsUntil
          ? [{ label: 'an animation', sureToEnd: true }]
          : [],
      painting: moving.length < endingSoon.length,
    };
  }
}
