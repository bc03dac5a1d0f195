/** Runs in the isolated world, and reuses Playwright's actionability checks. */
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
  /** Whether the latest guarded click reached its element. */
  pressLands = Promise.resolve(false);
  private interceptor?: Interceptor;
  private stopListening?: () => void;

  constructor(private readonly injected: InjectedChecks) {}

  isEnabled(element: Element): boolean {
    return this.injected.elementState(element, 'enabled').matches;
  }

  /** Blocks clicks on any other element, until one reaches this element or `endGuard` is called. */
  guard(element: Element): void {
    this.endGuard();
    const started = this.injected.setupHitTargetInterceptor(element, 'mouse', undefined, false);
    this.interceptor = typeof started === 'string' ? undefined : started;
    this.pressLands = new Promise((resolve) => {
      // Playwright's listener runs first, so a click that it blocks never gets here.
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

  /** Returns true if a click was blocked. */
  endGuard(): boolean {
    const verdict = this.interceptor?.stop() ?? 'done';
    this.interceptor = undefined;
    this.stopListening?.();
    return verdict !== 'done';
  }
}
