// Polls the host for frames, and sends it the person's input. Polling pauses while hidden.
const TOKEN = location.hash.slice(1);
const VIEWER = crypto.getRandomValues(new Uint32Array(2)).join('-');
const PAUSES_MS = { changing: 15, still: 250, controlled: 80, asleep: 2000, retry: 300 };
const MAX_BATCH = 50;
const MAX_BATCH_BYTES = 36_000;
/** Input that is stuck for longer is dropped, since the page may have changed by then. */
const INPUT_TIMEOUT_MS = 20_000;
const REQUEST_TIMEOUT_MS = 15_000;

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** `show` receives each browser state and the queued inputs. `onLostInput` reports dropped ones. */
export function connect(show, onLostInput) {
  /** Inputs stay queued until the browser confirms them. `first` is the number of `queue[0]`. */
  const queue = [];
  let first = 1;
  let sentCount = 0;
  const has = {};
  let expiresAt = Infinity;
  let isSending = false;
  let hasEnded = false;
  let wake = () => {};

  async function post(request) {
    const body = JSON.stringify({ token: TOKEN, ...request });
    const response = await fetch(location.pathname, {
      method: 'POST',
      body,
      signal: AbortSignal.timeout(REQUEST_TIMEOUT_MS),
    }).catch(() => undefined);
    hasEnded ||= response?.status === 404 || (!response?.ok && Date.now() >= expiresAt);
    if (hasEnded) return { state: 'expired' };
    const view = response?.ok && (await response.json().catch(() => undefined));
    if (!view) return { state: 'offline', isTooFast: response?.status === 429 };
    expiresAt = Date.now() + view.expiresInMs;
    return { ...view, isController: view.controller === VIEWER };
  }

  function pauseAfter(view) {
    if (view.picture?.jpeg || view.steps?.length) return PAUSES_MS.changing;
    if (view.state === 'closed') return view.expiresInMs;
    if (view.state !== 'live') return PAUSES_MS.asleep;
    return view.isControlled ? PAUSES_MS.controlled : PAUSES_MS.still;
  }

  async function poll() {
    while (!hasEnded) {
      const woken = new Promise((resolve) => (wake = resolve));
      const view = await post({ has });
      has.picture = view.picture?.id ?? has.picture;
      has.step = view.steps?.at(-1)?.number ?? has.step;
      show(view, queue);
      await Promise.race([woken, pause(pauseAfter(view))]);
      if (document.hidden) await new Promise((resolve) => (wake = resolve));
    }
  }

  function nextBatch() {
    let bytes = 0;
    const tooMuchAt = queue.findIndex((input, index) => {
      bytes += new Blob([JSON.stringify(input)]).size;
      return index === MAX_BATCH || (index > 0 && bytes > MAX_BATCH_BYTES);
    });
    return queue.slice(0, tooMuchAt < 0 ? queue.length : tooMuchAt);
  }

  function drop(count) {
    first += count;
    sentCount = Math.max(0, sentCount - count);
    return queue.splice(0, count);
  }

  async function flushQueue() {
    isSending = true;
    let progressedAt = Date.now();
    while (queue.length) {
      const inputs = nextBatch();
      sentCount = Math.max(sentCount, inputs.length);
      const view = await post({ batch: { viewer: VIEWER, first, inputs } });
      const taken = drop(view.taken === undefined ? 0 : view.taken - first + 1);
      if (taken.length) progressedAt = Date.now();
      const givesUp =
        hasEnded || view.state === 'closed' || Date.now() - progressedAt > INPUT_TIMEOUT_MS;
      const dropped = givesUp ? drop(queue.length) : [];
      if (view.hasLostInput || dropped.some(({ type }) => type !== 'move')) onLostInput();
      if (!view.isTooFast) show({ ...view, isAgentBusy: taken.length < inputs.length }, queue);
      wake();
      if (taken.length < inputs.length) await pause(PAUSES_MS.retry);
    }
    isSending = false;
  }

  document.addEventListener('visibilitychange', () => wake());
  addEventListener('hashchange', () => location.reload());
  poll();

  /** Queues an input. Consecutive unsent moves, or wheel events, are merged into one. */
  function send(input) {
    const last = queue.length > sentCount ? queue.at(-1) : undefined;
    if (last?.type === 'wheel' && input.type === 'wheel')
      Object.assign(last, { dx: last.dx + input.dx, dy: last.dy + input.dy });
    else if (last?.type === 'move' && input.type === 'move') Object.assign(last, input);
    else queue.push(input);
    if (!isSending) flushQueue();
  }

  /** Resolves to undefined, after a delay, if the host does not answer. */
  async function fetchStepsBefore(stepsBefore) {
    const { steps } = await post({ stepsBefore });
    if (!steps) await pause(PAUSES_MS.asleep);
    return steps;
  }

  return { send, fetchStepsBefore };
}
