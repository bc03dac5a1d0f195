/** Proxies that stock's tools receive instead of the real context and tab. */
import { AgentError } from '../../../shared/text/errors';
import { text } from '../../../shared/text/text';
import type { StockContext, StockTab } from './shapes';

/**
 * A proxy of `target` with `overrides`. Methods are bound to `target`, so state stays in one place.
 */
function view<T extends object>(target: T, overrides: Record<string, unknown>): T {
  return new Proxy(target, {
    get(_, key) {
      const isOverridden = typeof key === 'string' && Object.hasOwn(overrides, key);
      const value: unknown = isOverridden ? overrides[key] : Reflect.get(target, key);
      return typeof value === 'function' ? value.bind(target) : value;
    },
  });
}

/**
 * Escapes line breaks, so that a page cannot forge further messages. Indented lines, such as stack
 * frames, are kept.
 */
function asOneEntry(message: { toString(): string }): { toString(): string } {
  const entry = message.toString().replace(/\r\n?(?! )|[\n\u2028\u2029](?! )/g, '\\n');
  return { ...message, toString: () => entry };
}

/** Resolves when `work` does, or as soon as a dialog or a file chooser opens. With one open, `work` is not run. */
export async function raceAgainstModal(tab: StockTab, work: () => Promise<unknown>): Promise<void> {
  if (tab.modalStates().length) return;
  let onModal = (): void => undefined;
  const modalOpens = new Promise<void>((resolve) => (onModal = resolve));
  tab.once('modalState', onModal);
  try {
    await Promise.race([work(), modalOpens]);
  } finally {
    tab.off('modalState', onModal);
  }
}

/** The tab without stock's fixed delays after an action. */
export function tabView(tab: StockTab, overrides: Partial<StockTab> = {}): StockTab {
  return view(tab, {
    waitForCompletion: (action: () => Promise<unknown>) => raceAgainstModal(tab, action),
    consoleMessages: async (...filters: unknown[]) =>
      (await tab.consoleMessages(...filters)).map(asOneEntry),
    ...overrides,
  });
}

let lastFileTime = 0;

/** Files are named by the millisecond, so concurrent tabs must never get the same date. */
function uniqueDate(): Date {
  lastFileTime = Math.max(Date.now(), lastFileTime + 1);
  return new Date(lastFileTime);
}

/** A context with at most one tab, since stock asks every tab for its title and awaits them all. */
export function contextView(
  context: StockContext,
  tab: StockTab | undefined,
  writesExactFiles = false,
): StockContext {
  const requireTab = (): StockTab => {
    if (!tab) throw new AgentError(text`You have no tab. Run: playwright-cli tab-new <url>`);
    return tab;
  };
  return view(context, {
    tabs: () => (tab ? [tab] : []),
    currentTab: () => tab,
    currentTabOrDie: requireTab,
    redactSecrets: (content: string) =>
      writesExactFiles ? content : context.redactSecrets(content),
    ensureTab: async () => requireTab(),
    outputFile: (template: object, options: unknown) =>
      context.outputFile({ date: uniqueDate(), ...template }, options),
  });
}
