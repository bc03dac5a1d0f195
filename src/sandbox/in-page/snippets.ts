import type { IndexedDbCopier, PageReport, WatcherRequest } from './protocol/watcher';

/**
 * Small functions that are serialised and run in a page. Each may use only its argument and the
 * page's globals.
 */

export function viewportInPage(): {
  width: number;
  height: number;
  scrollX: number;
  scrollY: number;
} {
  return { width: innerWidth, height: innerHeight, scrollX, scrollY };
}

export function factsInPage(): { title: unknown; offersTools: boolean } {
  return {
    title: document.title,
    offersTools: 'modelContext' in document || 'modelContext' in navigator,
  };
}

type Entries = { name: string; value: string }[];

export function localStorageInPage(): {
  origin: string;
  localStorage: Entries;
  sessionStorage: Entries;
} {
  const [local, session] = [localStorage, sessionStorage].map((store) =>
    Object.entries(store).map(([name, value]) => ({ name, value: String(value) })),
  );
  return { origin: location.origin, localStorage: local, sessionStorage: session };
}

export function setSessionStorageInPage({
  origin,
  entries,
}: {
  origin: string;
  entries: Entries;
}): void {
  if (location.origin !== origin || window !== top) return;
  sessionStorage.clear();
  for (const { name, value } of entries) sessionStorage.setItem(name, value);
}

export async function databasesInPage(): Promise<string[]> {
  return (await indexedDB.databases()).map(({ name = '' }) => name);
}

export function callCopierInPage([method, argument]: [keyof IndexedDbCopier, unknown]): unknown {
  return Reflect.get(globalThis, 'indexedDbCopier')[method](argument);
}

/** Downloads the page if it is a PDF, and returns whether it was. */
export function downloadIfPdfInPage(): boolean {
  if (document.contentType !== 'application/pdf') return false;
  Object.assign(document.createElement('a'), {
    href: location.href,
    download: 'document.pdf',
  }).click();
  return true;
}

/**
 * The argument and the result are JSON text, which is faster than Playwright's own serialisation.
 */
export async function callInspectorInPage([name, method, argument]: string[]): Promise<
  string | undefined
> {
  const inspector = Reflect.get(globalThis, name);
  if (!inspector?.isReady) return undefined;
  return JSON.stringify({ result: await inspector[method](JSON.parse(argument) ?? undefined) });
}

/**
 * A page that forbids scripts has no watcher, so the only thing to wait for there is its loading.
 */
export function askWatcherInPage(asked: {
  channel: string;
  noScripts: string;
  question: WatcherRequest;
}): PageReport | undefined {
  const detail: { question: WatcherRequest; answer?: PageReport } = { question: asked.question };
  dispatchEvent(new CustomEvent(asked.channel, { detail }));
  if (detail.answer || !matchMedia(asked.noScripts).matches) return detail.answer;

  const loading = { label: 'the page is still loading', sureToEnd: true };
  return {
    document: performance.timeOrigin,
    pending: document.readyState === 'complete' ? [] : [loading],
    changedJustNow: false,
    changed: false,
    ticking: false,
    polling: false,
    sentWrite: false,
    claimedUrls: [],
  };
}
