/** Runs in a page's isolated world, and borrows the checks that Playwright makes before an action. */
import type { Point } from '../model/protocol';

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
  private interceptor?: Interceptor;

  constructor(private readonly injected: InjectedChecks) {}

  isEnabled(element: Element): boolean {
    return this.injected.elementState(element, 'enabled').matches;
  }

  /** Until `endGuard`, a press that lands on anything else does not reach the page. */
  guard(element: Element): void {
    const started = this.injected.setupHitTargetInterceptor(element, 'mouse', undefined, false);
    this.interceptor = typeof started === 'string' ? undefined : started;
  }

  /** True when a press was stopped. */
  endGuard(): boolean {
    const verdict = this.interceptor?.stop() ?? 'done';
    this.interceptor = undefined;
    return verdict !== 'done';
  }
}
