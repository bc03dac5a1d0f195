// Touch gestures. A tap arrives as mouse events. One finger scrolls, or drags if it starts sideways
// or after a long press. Two fingers zoom and pan.
import { positionOn } from './input.js';

const TAP_SLACK_PX = 8;
const LONG_PRESS_MS = 350;

const middleOf = ([one, other]) => ({
  clientX: (one.clientX + other.clientX) / 2,
  clientY: (one.clientY + other.clientY) / 2,
});
const distanceOf = ([one, other]) =>
  Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);

/** `send` returns false while the person is only watching. One finger then just pans. */
export function forwardTouch(stage, screen, zoom, send) {
  const fingers = new Map();
  let start;
  let gesture;

  function pinch(before, after) {
    const [from, to] = [middleOf(before), middleOf(after)];
    zoom.by(distanceOf(after) / distanceOf(before), to);
    stage.scrollBy(from.clientX - to.clientX, from.clientY - to.clientY);
  }

  function chooseGesture(event) {
    const [dx, dy] = [event.clientX - start.clientX, event.clientY - start.clientY];
    if (Math.hypot(dx, dy) < TAP_SLACK_PX) return undefined;
    const drags = Math.abs(dx) > Math.abs(dy) || event.timeStamp - start.timeStamp > LONG_PRESS_MS;
    return drags && send({ type: 'down', ...positionOn(screen, start) }) ? 'drag' : 'scroll';
  }

  /** Pans the screenshot first, and scrolls the remote page once the screenshot is at its edge. */
  function scroll(before, event) {
    const { scrollTop } = stage;
    const dy = before.clientY - event.clientY;
    stage.scrollBy(before.clientX - event.clientX, dy);
    if (stage.scrollTop === scrollTop)
      send({
        type: 'wheel',
        ...positionOn(screen, start),
        dx: 0,
        dy: (dy * screen.naturalWidth) / screen.clientWidth,
      });
  }

  function endDrag(event) {
    if (gesture === 'drag') send({ type: 'up', ...positionOn(screen, event) });
  }

  screen.addEventListener('pointerdown', (event) => {
    if (event.pointerType !== 'touch') return;
    if (fingers.size) endDrag([...fingers.values()][0]);
    fingers.set(event.pointerId, event);
    start = event;
    gesture = fingers.size > 1 ? 'pinch' : undefined;
  });
  screen.addEventListener('pointermove', (event) => {
    const before = fingers.get(event.pointerId);
    if (!before) return;
    const earlier = [...fingers.values()];
    fingers.set(event.pointerId, event);
    gesture ??= chooseGesture(event);
    if (gesture === 'pinch' && fingers.size === 2) pinch(earlier, [...fingers.values()]);
    if (gesture === 'drag') send({ type: 'move', ...positionOn(screen, event) });
    if (gesture === 'scroll') scroll(before, event);
  });
  for (const type of ['pointerup', 'pointercancel'])
    screen.addEventListener(type, (event) => {
      if (fingers.delete(event.pointerId)) endDrag(event);
    });
}

/** The screenshot starts fitted to the stage, and can be zoomed to twice its natural size. */
export function zoomOf(stage, screen) {
  return {
    /** Zooms around `point`, or around the centre of the stage. */
    by(factor, point) {
      const { left, top, width, height } = stage.getBoundingClientRect();
      const fixed = point ?? { clientX: left + width / 2, clientY: top + height / 2 };
      const { x, y } = positionOn(screen, fixed);
      const wanted = Math.min(
        screen.getBoundingClientRect().width * factor,
        2 * screen.naturalWidth,
      );
      const isZoomed = stage.classList.toggle('zoomed', wanted > width + 1);
      screen.style.width = isZoomed ? `${wanted}px` : '';
      const now = screen.getBoundingClientRect();
      stage.scrollBy(
        now.left + x * now.width - fixed.clientX,
        now.top + y * now.height - fixed.clientY,
      );
    },
  };
}
