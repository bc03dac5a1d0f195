// Asks the host for pictures, and sends it the person's input. Nothing is asked while the page is hidden.
const TOKEN = location.hash.slice(1);
const VIEWER = crypto.getRandomValues(new Uint32Array(2)).join('-');
const PAUSES_MS = { changing: 15, still: 250, controlled: 80, asleep: 2000, retry: 300 };
const MAX_BATCH = 50;
const MAX_BATCH_BYTES = 36_000;
/** Input that has waited longer would meet a page that the person no longer expects. */
const INPUT_PATIENCE_MS = 20_000;
const ANSWER_PATIENCE_MS = 15_000;

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** `show` gets each state of the browser with the inputs that still wait. `tellLost` is called when some have not reached it. */
export function connect(show, tellLost) {
  /** It keeps each input until the browser has confirmed it. The first has the number `first`. */
  const waiting = [];
  let first = 1;
  let sentCount = 0;
  const has = {};
  let expiresAt = Infinity;
  let isSending = false;
  let hasEnded = false;
  let wake = () => {};

  async function ask(request) {
    const body = JSON.stringify({ token: TOKEN, ...request });
    const response = await fetch(location.pathname, {
      method: 'POST',
      body,
      signal: AbortSignal.timeout(ANSWER_PATIENCE_MS),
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

  async function watch() {
    while (!hasEnded) {
      const woken = new Promise((resolve) => (wake = resolve));
      const view = await ask({ has });
      has.picture = view.picture?.id ?? has.picture;
      has.step = view.steps?.at(-1)?.number ?? has.step;
      show(view, waiting);
      await Promise.race([woken, pause(pauseAfter(view))]);
      if (document.hidden) await new Promise((resolve) => (wake = resolve));
    }
  }

  function nextBatch() {
    let bytes = 0;
    const tooMuchAt = waiting.findIndex((input, index) => {
      bytes += new Blob([JSON.stringify(input)]).size;
      return index === MAX_BATCH || (index > 0 && bytes > MAX_BATCH_BYTES);
    });
    return waiting.slice(0, tooMuchAt < 0 ? waiting.length : tooMuchAt);
  }

  function drop(count) {
    first += count;
    sentCount = Math.max(0, sentCount - count);
    return waiting.splice(0, count);
  }

  async function sendWaiting() {
    isSending = true;
    let movedAt = Date.now();
    while (waiting.length) {
      const inputs = nextBatch();
      sentCount = Math.max(sentCount, inputs.length);
      const view = await ask({ batch: { viewer: VIEWER, first, inputs } });
      const taken = drop(view.taken === undefined ? 0 : view.taken - first + 1);
      if (taken.length) movedAt = Date.now();
      const givesUp =
        hasEnded || view.state === 'closed' || Date.now() - movedAt > INPUT_PATIENCE_MS;
      const dropped = givesUp ? drop(waiting.length) : [];
      if (view.hasLostInput || dropped.some(({ type }) => type !== 'move')) tellLost();
      if (!view.isTooFast) show({ ...view, isAgentBusy: taken.length < inputs.length }, waiting);
      wake();
      if (taken.length < inputs.length) await pause(PAUSES_MS.retry);
    }
    isSending = false;
  }

  document.addEventListener('visibilitychange', () => wake());
  addEventListener('hashchange', () => location.reload());
  watch();

  /** Inputs arrive in order. Of several moves in a row, only the last matters. */
  function send(input) {
    const last = waiting.length > sentCount ? waiting.at(-1) : undefined;
    if (last?.type === 'wheel' && input.type === 'wheel')
      Object.assign(last, { dx: last.dx + input.dx, dy: last.dy + input.dy });
    else if (last?.type === 'move' && input.type === 'move') Object.assign(last, input);
    else waiting.push(input);
    if (!isSending) sendWaiting();
  }

  /** Undefined, after a pause, when the host does not answer. */
  async function fetchStepsBefore(stepsBefore) {
    const { steps } = await ask({ stepsBefore });
    if (!steps) await pause(PAUSES_MS.asleep);
    return steps;
  }

  return { send, fetchStepsBefore };
}
