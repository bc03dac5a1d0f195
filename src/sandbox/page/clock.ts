/** Taken before the page, or a fake clock, can replace them. */
const { setTimeout, clearTimeout, requestAnimationFrame } = window;
export const now = performance.now.bind(performance);

/** A hidden frame draws nothing, so a timer stands in for it. */
const HIDDEN_FRAME_MS = 60;

/** Resolves after the next frame and the tasks queued before it, observers' callbacks among them. */
export function nextFrame(): Promise<void> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, HIDDEN_FRAME_MS);
    requestAnimationFrame(() => {
      clearTimeout(timer);
      setTimeout(resolve, 0);
    });
  });
}
