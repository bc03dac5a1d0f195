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

/** The browsed page runs on Linux, where Control does the work of a Mac's Command. */
function modifiersOf({ ctrlKey, altKey, shiftKey, metaKey }) {
  // Control with Alt is how Windows reports AltGr.
  const hasControl = (ctrlKey && !altKey) || metaKey;
  return [hasControl && 'Control', altKey && 'Alt', shiftKey && 'Shift'].filter(Boolean);
}

export function followPointer(screen, keys, send) {
  let isPressed = false;
  const pressOf = (event) => ({
    ...placeOn(screen, event),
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
    if (isPressed || event.target === screen) send({ type: 'move', ...placeOn(screen, event) });
  });
  addEventListener('mouseup', (event) => {
    if (isPressed) send({ type: 'up', ...pressOf(event) });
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

/** `takesKey` is true for a key that the view has used itself. */
export function followKeys(keys, takesKey, send) {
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
    // Any other shortcut, such as the one that pastes, stays with the person's own browser.
    const isShortcut = modifiers.includes('Control') && /^[acxyz]$/i.test(event.key);
    if (!isShortcut && !NAMED_KEY.test(event.key)) return;
    event.preventDefault();
    const key = [...modifiers, isShortcut ? event.key.toLowerCase() : event.key].join('+');
    if (!takesKey(key)) send({ type: 'key', key });
  });
}
