/** Runs in a page's isolated world, and borrows the checks that Playwright makes before an action. */
import type { Point } from '../protocol/reading';

interface Interceptor {
  stop(): 'done' | object;
}

export interface InjectedChecks {
  elementState(element: Element, state: 'enabled'): { matches: boolean };
  setupHitTargetInterceptor(
    element: Element,
    action: 'mouse',
    point: Point | undefined,
    blocksAll: boolean,
  ): Interceptor | string;
}

export class Actionability {
  /** Whether the latest guarded press was seen to reach its element. */
  pressLands = Promise.resolve(false);
  private interceptor?: Interceptor;
  private stopListening?: () => void;

  constructor(private readonly injected: InjectedChecks) {}

  isEnabled(element: Element): boolean {
    return this.injected.elementState(element, 'enabled').matches;
  }

  /** Until a press lands on it, or `endGuard`, one that lands on anything else does not reach the page. */
  guard(element: Element): void {
    this.endGuard();
    const started = this.injected.setupHitTargetInterceptor(element, 'mouse', undefined, false);
    this.interceptor = typeof started === 'string' ? undefined : started;
    this.pressLands = new Promise((resolve) => {
      // Playwright's listener runs first, and keeps a press that it stops from this one too.
      const notePress = ({ isTrusted }: Event): void => {
        if (!isTrusted) return;
        resolve(true);
        this.endGuard();
      };
      addEventListener('pointerdown', notePress, true);
      this.stopListening = (): void => {
        removeEventListener('pointerdown', notePress, true);
        resolve(false);
      };
    });
  }

  /** True when a press was stopped. */
  endGuard(): boolean {
    const verdict = this.interceptor?.stop() ?? 'done';
    this.interceptor = undefined;
    this.stopListening?.();
    return verdict !== 'done';
  }
}
