import type { WorkTracker } from './work-tracker';
import { begin, trap, type Traffic } from './trap';

export function trapRequests(tracker: WorkTracker, traffic: Traffic): void {
  const request = (method: unknown, address: unknown): ReturnType<WorkTracker['start']> => {
    const url = new URL(String(address), document.baseURI).href.replace(/#.*/, '');
    const verb = String(method).toUpperCase();
    const work = begin(tracker, {
      label: `${verb} ${url.replace(/\?.*/, '')}`,
      sureToEnd: true,
      url,
    });
    if (tracker.active) traffic.claimedUrls.add(url);
    traffic.sentWrite ||= work.foreground && verb !== 'GET';
    return work;
  };
  // Returns a new promise, since a handler on the original would hide its unhandled rejection.
  const until = (
    promise: unknown,
    { finish }: ReturnType<WorkTracker['start']>,
  ): Promise<unknown> => (promise as Promise<unknown>).finally(() => finish());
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
        begin(tracker, {
          label: `the body of ${url.replace(/\?.*/, '')}`,
          sureToEnd: true,
          url: `body ${url}`,
        }),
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
