// Asks the host for pictures, and sends it the person's input. Nothing is asked while the page is hidden.
const LINK = location.pathname.replace(/\/$/, '');
const PAUSES_MS = { changing: 15, still: 250, controlled: 80, asleep: 2000 };
const MAX_BATCH = 50;
const MAX_BATCH_CHARS = 8000;

export function connect(show) {
  const waiting = [];
  let pictureId = '';
  let expiresAt = Infinity;
  let isSending = false;
  let hasEnded = false;
  let wake = () => {};

  async function ask(path, options) {
    const response = await fetch(`${LINK}/${path}`, { ...options, cache: 'no-store' });
    hasEnded ||= response.status === 404;
    if (hasEnded) return { state: Date.now() + 2000 >= expiresAt ? 'expired' : 'closed' };
    if (!response.ok) throw new Error(`The host answered ${response.status}.`);
    const view = await response.json();
    expiresAt = Date.now() + view.expiresInMs;
    return view;
  }

  function pauseAfter(view) {
    if (view.state !== 'live') return PAUSES_MS.asleep;
    if (view.picture?.jpeg) return PAUSES_MS.changing;
    return view.isControlled ? PAUSES_MS.controlled : PAUSES_MS.still;
  }

  async function watch() {
    while (!hasEnded) {
      const woken = new Promise((resolve) => (wake = resolve));
      const view = await ask(`frame?has=${pictureId}`).catch(() => ({ state: 'offline' }));
      pictureId = view.picture?.id ?? pictureId;
      show(view);
      await Promise.race([woken, new Promise((resolve) => setTimeout(resolve, pauseAfter(view)))]);
      if (document.hidden) await new Promise((resolve) => (wake = resolve));
    }
  }

  function nextBatch() {
    let chars = 0;
    const tooMuchAt = waiting.findIndex((input, index) => {
      chars += JSON.stringify(input).length;
      return index === MAX_BATCH || (index > 0 && chars > MAX_BATCH_CHARS);
    });
    return waiting.splice(0, tooMuchAt < 0 ? waiting.length : tooMuchAt);
  }

  async function sendWaiting() {
    isSending = true;
    while (waiting.length && !hasEnded) {
      const body = JSON.stringify(nextBatch());
      show(await ask('input', { method: 'POST', body }).catch(() => ({ state: 'offline' })));
      wake();
    }
    isSending = false;
  }

  document.addEventListener('visibilitychange', () => wake());
  watch();

  /** Inputs arrive in order. Of several moves in a row, only the last matters. */
  return function send(input) {
    const last = waiting.at(-1);
    if (last?.type === 'wheel' && input.type === 'wheel')
      Object.assign(last, { dx: last.dx + input.dx, dy: last.dy + input.dy });
    else if (last?.type === 'move' && input.type === 'move') Object.assign(last, input);
    else waiting.push(input);
    if (!isSending) sendWaiting();
  };
}
