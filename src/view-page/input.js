// Turns the person's mouse, finger and keys into input for the browsed page.
const TAP_SLACK_PX = 8;
const TEXT_CHUNK = 2000;
const LINE_PX = 40;
/** A phone's keyboard reports a backspace only when there is something to delete. */
const FILLER = '\u200b';
const NAMED_KEY = /^(Enter|Tab|Backspace|Delete|Escape|Home|End|Page(Up|Down)|Arrow\w+)$/;

export function followPointer(screen, keys, send) {
  const within = (share) => Math.min(Math.max(share, 0), 0.9999);
  function placeOf({ clientX, clientY }) {
    const { left, top, width, height } = screen.getBoundingClientRect();
    return { x: within((clientX - left) / width), y: within((clientY - top) / height) };
  }

  let isPressed = false;
  screen.addEventListener('mousedown', (event) => {
    if (event.button) return;
    event.preventDefault();
    isPressed = true;
    send({ type: 'down', ...placeOf(event), clicks: Math.min(event.detail, 3) || 1 });
    if (matchMedia('(pointer: fine)').matches) keys.focus({ preventScroll: true });
  });
  addEventListener('mousemove', (event) => {
    if (isPressed || event.target === screen) send({ type: 'move', ...placeOf(event) });
  });
  addEventListener('mouseup', (event) => {
    if (isPressed) send({ type: 'up', ...placeOf(event), clicks: Math.min(event.detail, 3) || 1 });
    isPressed = false;
  });
  screen.addEventListener('wheel', (event) => {
    const unit = event.deltaMode ? LINE_PX : 1;
    const isSent = send({
      type: 'wheel',
      ...placeOf(event),
      dx: event.deltaX * unit,
      dy: event.deltaY * unit,
    });
    if (isSent) event.preventDefault();
  });

  // A tap arrives as the mouse events above. A swipe scrolls.
  let finger;
  screen.addEventListener(
    'pointerdown',
    (event) => (finger = event.pointerType === 'touch' ? event : undefined),
  );
  screen.addEventListener('pointermove', (event) => {
    if (!finger || event.pointerId !== finger.pointerId) return;
    const [dx, dy] = [finger.clientX - event.clientX, finger.clientY - event.clientY];
    if (Math.hypot(dx, dy) < TAP_SLACK_PX) return;
    const scale = screen.naturalWidth / screen.clientWidth;
    send({ type: 'wheel', ...placeOf(finger), dx: dx * scale, dy: dy * scale });
    finger = event;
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
  keys.addEventListener('keydown', (event) => {
    if (event.isComposing) return;
    const hasControl = (event.ctrlKey && !event.altKey) || event.metaKey;
    // Any other shortcut, such as the one that pastes, stays with the person's own browser.
    const isShortcut = hasControl && /^[azy]$/.test(event.key);
    if (!isShortcut && !NAMED_KEY.test(event.key)) return;
    event.preventDefault();
    if (event.key === 'Escape' && event.shiftKey) return leave();
    const modifiers = [hasControl && 'Control', event.shiftKey && 'Shift'].filter(Boolean);
    send({ type: 'key', key: [...modifiers, event.key].join('+') });
  });
}
