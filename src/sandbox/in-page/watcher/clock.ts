/** Saved before the page or a fake clock can replace them. */
const { setTimeout, clearTimeout, requestAnimationFrame } = window;
export const now = performance.now.bind(performance);

/** A hidden frame gets no animation frames, so a timer is the fallback. */
const HIDDEN_FRAME_MS = 60;

function nextTask(): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, 0));
}

function frameStart(): Promise<void> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, HIDDEN_FRAME_MS);
    requestAnimationFrame(() => {
      clearTimeout(timer);
      resolve();
    });
  });
}

/** Resolves after the tasks that are queued, and those that they queue. */
export async function nextTasks(): Promise<void> {
  await nextTask();
  await nextTask();
}

/** Resolves after the next frame and the observer callbacks that it triggers. */
export async function nextFrame(): Promise<void> {
  await frameStart();
  // Intersection observers are queued at the frame's end, behind the first of these tasks.
  await nextTasks();
}
