import type { WorkTracker } from './work-tracker';
import { trap, prototypeOf, begin } from './trap';

export function trapOtherWork(tracker: WorkTracker): void {
  const untilEvent = (target: unknown, label: string, ...events: string[]): void => {
    const { finish } = begin(tracker, { label, sureToEnd: true });
    const done = new AbortController();
    done.signal.addEventListener('abort', () => finish());
    for (const event of events)
      (target as EventTarget).addEventListener(event, () => done.abort(), { signal: done.signal });
  };
  trap(prototypeOf('IDBFactory'), 'open', (request) =>
    untilEvent(request, 'IndexedDB', 'success', 'error'),
  );
  trap(prototypeOf('IDBDatabase'), 'transaction', (transaction) =>
    untilEvent(transaction, 'IndexedDB', 'complete', 'abort'),
  );
  for (const name of ['Text', 'DataURL', 'ArrayBuffer'])
    trap(FileReader.prototype, `readAs${name}`, (_, __, reader) =>
      untilEvent(reader, 'a file', 'loadend'),
    );

  const promised: [object | undefined, string][] = [
    [
      prototypeOf('SubtleCrypto'),
      'digest encrypt decrypt sign verify deriveBits deriveKey generateKey importKey',
    ],
    [Blob.prototype, 'text arrayBuffer'],
    [prototypeOf('Clipboard'), 'writeText readText write read'],
    [prototypeOf('Cache'), 'match put add addAll'],
    [prototypeOf('CacheStorage'), 'open match'],
    [prototypeOf('Scheduler'), 'postTask'],
    [prototypeOf('LockManager'), 'request'],
    [prototypeOf('ServiceWorkerContainer'), 'register'],
    [HTMLImageElement.prototype, 'decode'],
    [WebAssembly, 'instantiate compile instantiateStreaming'],
    [window, 'createImageBitmap'],
  ];
  for (const [owner, names] of promised) {
    for (const name of names.split(' ')) {
      trap(owner, name, (promise) => {
        const { finish } = begin(tracker, { label: '', sureToEnd: false });
        return (promise as Promise<unknown>).finally(() => finish());
      });
    }
  }

  // These may never get a reply, so wait about as long as the stock CLI would sleep.
  const mayBeAnswered = (): void =>
    void begin(tracker, { label: '', sureToEnd: false, delay: 480 });
  for (const owner of ['Worker', 'ServiceWorker', 'BroadcastChannel'])
    trap(prototypeOf(owner), 'postMessage', mayBeAnswered);
  trap(WebSocket.prototype, 'send', mayBeAnswered);
  trap(window, 'open', mayBeAnswered);
  trap(HTMLCanvasElement.prototype, 'toBlob', mayBeAnswered);
  trap(prototypeOf('Geolocation'), 'getCurrentPosition', mayBeAnswered);
  (window as { navigation?: EventTarget }).navigation?.addEventListener('navigate', (event) => {
    if (!(event as Event & { destination: { sameDocument: boolean } }).destination.sameDocument)
      mayBeAnswered();
  });
  addEventListener(
    'click',
    (event) => {
      const opensSomething = (node: EventTarget): boolean =>
        node instanceof Element &&
        node.matches(
          'a[target], a[download], input[type=file], [formtarget], form[target] [type=submit], form[target] button',
        );
      if (event.composedPath().some(opensSomething)) mayBeAnswered();
    },
    true,
  );
}
