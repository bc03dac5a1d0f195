// Turns the person's mouse and keyboard events into input for the remote page.
const TEXT_CHUNK = 2000;
const LINE_PX = 40;
/** Keeps the text box non-empty, since phone keyboards report Backspace only if it deletes text. */
const FILLER = '\u200b';
const NAMED_KEY = /^(Enter|Tab|Backspace|Delete|Escape|Home|End|Page(Up|Down)|Arrow\w+)$/;

const clampFraction = (fraction) => Math.min(Math.max(fraction, 0), 0.9999);

/** An event's position as fractions of the screenshot's width and height. */
export function positionOn(screen, { clientX, clientY }) {
  const { left, top, width, height } = screen.getBoundingClientRect();
  return { x: clampFraction((clientX - left) / width), y: clampFraction((clientY - top) / height) };
}

/** The remote page runs on Linux, so a Mac's Command is sent as Control. */
function modifiersOf({ ctrlKey, altKey, shiftKey, metaKey }) {
  // Windows reports AltGr as Control+Alt.
  const hasControl = (ctrlKey && !altKey) || metaKey;
  return [hasControl && 'Control', altKey && 'Alt', shiftKey && 'Shift'].filter(Boolean);
}

export function forwardPointer(screen, keys, send) {
  let isPressed = false;
  const pressOf = (event) => ({
    ...positionOn(screen, event),
    clicks: Math.min(event.detail, 3) || 1,
    modifiers: modifiersOf(event),
  });
  screen.addEventListener('mousedown', (event) => {
    if (event.button) return;
    event.preventDefault();
    isPressed = true;
    send({ type: 'down', ...pressOf(event) });
    if (matchMedia('(pointer: fine)').matches) keys.focus({ preventScroll: true });
  });
  addEventListener('mousemove', (event) => {
    if (isPressed || event.target === screen) send({ type: 'move', ...positionOn(screen, event) });
  });
  addEventListener('mouseup', (event) => {
    if (isPressed) send({ type: 'up', ...pressOf(event) });
    isPressed = false;
  });
  screen.addEventListener('wheel', (event) => {
    const unit = event.deltaMode ? LINE_PX : 1;
    const isSent = send({
      type: 'wheel',
      ...positionOn(screen, event),
      dx: event.deltaX * unit,
      dy: event.deltaY * unit,
    });
    if (isSent) event.preventDefault();
  });
}

/** `handleViewKey` returns true for a key that the view itself has handled. */
export function forwardKeys(keys, handleViewKey, send) {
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
    const modifiers = modifiersOf(event);
    // Other shortcuts, such as paste, are left to the person's own browser.
    const isShortcut = modifiers.includes('Control') && /^[acxyz]$/i.test(event.key);
    if (!isShortcut && !NAMED_KEY.test(event.key)) return;
    event.preventDefault();
    const key = [...modifiers, isShortcut ? event.key.toLowerCase() : event.key].join('+');
    if (!handleViewKey(key)) send({ type: 'key', key });
  });
}
