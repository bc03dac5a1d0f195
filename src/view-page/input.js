// Turns the person's mouse and keys into input for the browsed page.
const TEXT_CHUNK = 2000;
const LINE_PX = 40;
/** A phone's keyboard reports a backspace only when there is something to delete. */
const FILLER = '\u200b';
const NAMED_KEY = /^(Enter|Tab|Backspace|Delete|Escape|Home|End|Page(Up|Down)|Arrow\w+)$/;

const within = (share) => Math.min(Math.max(share, 0), 0.9999);

/** As shares of the picture. */
export function placeOn(screen, { clientX, clientY }) {
  const { left, top, width, height } = screen.getBoundingClientRect();
  return { x: within((clientX - left) / width), y: within((clientY - top) / height) };
}

export function followPointer(screen, keys, send) {
  let isPressed = false;
  screen.addEventListener('mousedown', (event) => {
    if (event.button) return;
    event.preventDefault();
    isPressed = true;
    send({ type: 'down', ...placeOn(screen, event), clicks: Math.min(event.detail, 3) || 1 });
    if (matchMedia('(pointer: fine)').matches) keys.focus({ preventScroll: true });
  });
  addEventListener('mousemove', (event) => {
    if (isPressed || event.target === screen) send({ type: 'move', ...placeOn(screen, event) });
  });
  addEventListener('mouseup', (event) => {
    if (isPressed)
      send({ type: 'up', ...placeOn(screen, event), clicks: Math.min(event.detail, 3) || 1 });
    isPressed = false;
  });
  screen.addEventListener('wheel', (event) => {
    const unit = event.deltaMode ? LINE_PX : 1;
    const isSent = send({
      type: 'wheel',
      ...placeOn(screen, event),
      dx: event.deltaX * unit,
      dy: event.deltaY * unit,
    });
    if (isSent) event.preventDefault();
  });
}

export function followKeys(keys, leave, send) {
  function sendTyped() {
    const characters = [...keys.value.replaceAll(FILLER, '')];
    if (!keys.value) send({ type: 'key', key: 'Backspace' });
    for (let start = 0; start < characters.length; start += TEXT_CHUNK)
      send({ type: 'text', text: characters.slice(start, start + TEXT_CHUNK).join('') });
    keys.value = FILLER;
  }

  keys.addEventListener('focus', () => (keys.value = FILLER));
  keys.addEventListener('blur', () => (keys.value = ''));
  keys.addEventListener('input', (event) => event.isComposing || sendTyped());
  keys.addEventListener('compositionend', sendTyped);
  keys.addEventListener('paste', (event) => {
    const text = event.clipboardData.getData('text/plain');
    if (!text || text.length > TEXT_CHUNK) return;
    event.preventDefault();
    send({ type: 'paste', text });
  });
  keys.addEventListener('keydown', (event) => {
    if (event.isComposing) return;
    const hasControl = (event.ctrlKey && !event.altKey) || event.metaKey;
    // Any other shortcut, such as the one that pastes, stays with the person's own browser.
    const isShortcut = hasControl && /^[azy]$/.test(event.key);
    if (!isShortcut && !NAMED_KEY.test(event.key)) return;
    event.preventDefault();
    if (event.key === 'Escape' && event.shiftKey) return leave();
    const modifiers = [
      hasControl && 'Control',
      event.altKey && 'Alt',
      event.shiftKey && 'Shift',
    ].filter(Boolean);
    send({ type: 'key', key: [...modifiers, event.key].join('+') });
  });
}
