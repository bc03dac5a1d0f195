import type { Ledger, WorkKind } from './ledger';

/** A longer timer is a clock or an expiry, not a debounce. */
const SHORT_TIMER_MS = 1_000;
/** Stock never waits longer than this after an action. */
const RELEVANT_TIMER_MS = 6_000;

/** What the traps know about requests and timers beyond the ledger. */
interface Traffic {
  claimedUrls: Set<string>;
  wrote: boolean;
  shortIntervals: Set<unknown>;
}

type After = (result: unknown, args: unknown[], self: unknown) => unknown;

/**
 * Runs `after` once the real function has returned. A proxy keeps the function's name, length and native look,
 * the page's callbacks are never wrapped, and a fault of ours stays ours.
 */
export function trap(owner: object | undefined, name: string, after: After, part: 'value' | 'get' = 'value'): void {
  const descriptor = owner && Object.getOwnPropertyDescriptor(owner, name);
  if (typeof descriptor?.[part] !== 'function') return;
  const proxy = new Proxy(descriptor[part], {
    apply(target, self, args) {
      const result = Reflect.apply(target, self, args);
      try {
        return after(result, args, self) ?? result;
      } catch {
        return result;
      }
    },
  });
  Object.defineProperty(owner, name, { ...descriptor, [part]: proxy });
}

const prototypeOf = (name: string): object | undefined =>
  (window as unknown as Record<string, { prototype: object } | undefined>)[name]?.prototype;

function begin(ledger: Ledger, kind: WorkKind): ReturnType<Ledger['start']> {
  return ledger.start(`${kind.delay} ${new Error().stack}`, kind);
}

function trapTimers(ledger: Ledger, traffic: Traffic): void {
  const timers = new Map<unknown, ((cancelled: boolean) => void)[]>();
  const remember = (id: unknown, ...works: ReturnType<Ledger['start']>[]): void => {
    if (timers.size > 5_000) timers.clear();
    timers.set(
      id,
      works.map(({ finish }) => finish),
    );
  };
  const cancel = (id: unknown): void => {
    timers.get(id)?.forEach((finish) => finish(true));
    timers.delete(id);
    traffic.shortIntervals.delete(id);
  };
  const timer = (delay: number): WorkKind => ({ label: `a ${Math.round(delay)} ms timer`, firm: delay < SHORT_TIMER_MS, delay });
  const delayIn = (args: unknown[]): number => Math.max(Number(args[1]) || 0, 0);

  trap(
    window,
    'setTimeout',
    (id, args) => void (delayIn(args) <= RELEVANT_TIMER_MS && remember(id, begin(ledger, timer(delayIn(args))))),
  );
  trap(window, 'setInterval', (id, args) => {
    const delay = delayIn(args);
    if (delay <= 600) traffic.shortIntervals.add(id);
    if (delay < SHORT_TIMER_MS) remember(id, begin(ledger, timer(delay)), begin(ledger, { label: '', firm: false }));
  });
  trap(window, 'requestAnimationFrame', (id) =>
    remember(`frame ${id}`, begin(ledger, { label: 'an animation frame', firm: true, delay: 0 })),
  );
  trap(window, 'requestIdleCallback', (id) => remember(`idle ${id}`, begin(ledger, { label: '', firm: true, delay: 30 })));
  for (const name of ['clearTimeout', 'clearInterval']) trap(window, name, (_, [id]) => cancel(id));
  trap(window, 'cancelAnimationFrame', (_, [id]) => cancel(`frame ${id}`));
  trap(window, 'cancelIdleCallback', (_, [id]) => cancel(`idle ${id}`));
  // Frameworks slice long renders with it.
  trap(prototypeOf('MessagePort'), 'postMessage', () => void begin(ledger, { label: '', firm: true, delay: 0 }));
}

function trapRequests(ledger: Ledger, traffic: Traffic): void {
  const request = (method: unknown, address: unknown): ReturnType<Ledger['start']> => {
    const url = new URL(String(address), document.baseURI).href.replace(/#.*/, '');
    const verb = String(method).toUpperCase();
    const work = begin(ledger, { label: `${verb} ${url.replace(/\?.*/, '').slice(0, 120)}`, firm: true, url });
    if (ledger.active) traffic.claimedUrls.add(url);
    traffic.wrote ||= work.foreground && verb !== 'GET';
    return work;
  };
  // A new promise, because a handler on the page's own would hide its unhandled rejection.
  const until = (promise: unknown, { finish }: ReturnType<Ledger['start']>): Promise<unknown> =>
    (promise as Promise<unknown>).finally(() => finish());
  const foregroundUrls = new WeakMap<object, string>();

  trap(window, 'fetch', (promise, [input, init]) => {
    const given = input instanceof Request ? input : { url: String(input), method: 'GET' };
    const work = request((init as RequestInit | undefined)?.method ?? given.method, given.url);
    if (work.foreground)
      (promise as Promise<Response>).then(
        (response) => foregroundUrls.set(response, response.url),
        () => undefined,
      );
    return until(promise, work);
  });
  for (const name of ['json', 'text', 'blob', 'arrayBuffer', 'bytes', 'formData']) {
    trap(Response.prototype, name, (promise, _, self) => {
      const { url } = self as Response;
      return until(
        promise,
        begin(ledger, { label: `the body of ${url.replace(/\?.*/, '').slice(0, 120)}`, firm: true, url: `body ${url}` }),
      );
    });
  }
  // A stream can be read in too many ways to trap, so the daemon waits for the end of its request instead.
  trap(
    Response.prototype,
    'body',
    (_, __, self) => void traffic.claimedUrls.delete(foregroundUrls.get(self as object) ?? ''),
    'get',
  );

  const opened = new WeakMap<object, unknown[]>();
  trap(XMLHttpRequest.prototype, 'open', (_, args, self) => void opened.set(self as object, args));
  trap(XMLHttpRequest.prototype, 'send', (_, __, self) => {
    const xhr = self as XMLHttpRequest;
    const [method, url] = opened.get(xhr) ?? [];
    const { finish } = request(method, url);
    if (xhr.readyState === XMLHttpRequest.DONE) finish();
    else xhr.addEventListener('loadend', () => finish(), { once: true });
  });
}

function trapOtherWork(ledger: Ledger): void {
  const untilEvent = (target: unknown, label: string, ...events: string[]): void => {
    const { finish } = begin(ledger, { label, firm: true });
    const done = new AbortController();
    done.signal.addEventListener('abort', () => finish());
    for (const event of events) (target as EventTarget).addEventListener(event, () => done.abort(), { signal: done.signal });
  };
  trap(prototypeOf('IDBFactory'), 'open', (request) => untilEvent(request, 'IndexedDB', 'success', 'error'));
  trap(prototypeOf('IDBDatabase'), 'transaction', (transaction) => untilEvent(transaction, 'IndexedDB', 'complete', 'abort'));
  for (const name of ['Text', 'DataURL', 'ArrayBuffer'])
    trap(FileReader.prototype, `readAs${name}`, (_, __, reader) => untilEvent(reader, 'a file', 'loadend'));

  const promised: [object | undefined, string][] = [
    [prototypeOf('SubtleCrypto'), 'digest encrypt decrypt sign verify deriveBits deriveKey generateKey importKey'],
    [Blob.prototype, 'text arrayBuffer'],
    [prototypeOf('Clipboard'), 'writeText readText write read'],
    [prototypeOf('Cache'), 'match put add addAll'],
    [prototypeOf('CacheStorage'), 'open match'],
    [prototypeOf('Scheduler'), 'postTask'],
    [prototypeOf('LockManager'), 'request'],
    [HTMLImageElement.prototype, 'decode'],
    [WebAssembly, 'instantiate compile instantiateStreaming'],
    [window, 'createImageBitmap'],
  ];
  for (const [owner, names] of promised) {
    for (const name of names.split(' ')) {
      trap(owner, name, (promise) => {
        const { finish } = begin(ledger, { label: '', firm: false });
        return (promise as Promise<unknown>).finally(() => finish());
      });
    }
  }

  // Nothing says whether or how often these will be answered, so they get all of stock's sleep.
  const mayBeAnswered = (): void => void begin(ledger, { label: '', firm: false, delay: 480 });
  for (const owner of ['Worker', 'ServiceWorker', 'BroadcastChannel']) trap(prototypeOf(owner), 'postMessage', mayBeAnswered);
  trap(WebSocket.prototype, 'send', mayBeAnswered);
  trap(window, 'open', mayBeAnswered);
  trap(HTMLCanvasElement.prototype, 'toBlob', mayBeAnswered);
  trap(prototypeOf('Geolocation'), 'getCurrentPosition', mayBeAnswered);
  (window as { navigation?: EventTarget }).navigation?.addEventListener('navigate', (event) => {
    if (!(event as Event & { destination: { sameDocument: boolean } }).destination.sameDocument) mayBeAnswered();
  });
  addEventListener(
    'click',
    (event) => {
      const opensSomething = (node: EventTarget): boolean =>
        node instanceof Element &&
        node.matches('a[target], a[download], input[type=file], form[target] [type=submit], form[target] button');
      if (event.composedPath().some(opensSomething)) mayBeAnswered();
    },
    true,
  );
}

export function installTraps(ledger: Ledger): Traffic {
  const traffic: Traffic = { claimedUrls: new Set(), wrote: false, shortIntervals: new Set() };
  trapTimers(ledger, traffic);
  trapRequests(ledger, traffic);
  trapOtherWork(ledger);
  for (const name of ['alert', 'confirm', 'prompt']) trap(window, name, () => ledger.resume());
  return traffic;
}
