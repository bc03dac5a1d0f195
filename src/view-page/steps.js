// Lists the agent's steps, newest first.
import { part } from './parts.js';
import { itemOf } from './step-item.js';

/** How many steps one click on "Show earlier steps" loads. */
const EARLIER_STEPS = 200;

/**
 * `fetchBefore` resolves to a page of steps before a number, or undefined if the host is offline.
 */
export function stepList(fetchBefore) {
  const list = part('steps');
  let isEnded = false;

  /** Loads earlier steps below `item`, down to step number `lowest`. */
  async function fillBelow(item, lowest) {
    let last = item;
    while (last.value > lowest && !isEnded) {
      const earlier = await fetchBefore(last.value);
      if (!earlier) continue;
      const items = earlier.filter(({ number }) => number >= lowest).map(itemOf);
      if (!items.length) break;
      last.after(...items.toReversed());
      last = items[0];
    }
  }

  function showHints() {
    part('no-steps').hidden = list.childElementCount > 0;
    part('earlier').hidden = (list.lastElementChild?.value ?? 1) <= 1;
  }

  part('earlier').addEventListener('click', async () => {
    const oldest = list.lastElementChild;
    part('earlier').disabled = true;
    await fillBelow(oldest, Math.max(1, oldest.value - EARLIER_STEPS));
    part('earlier').disabled = false;
    showHints();
  });

  return {
    add(steps) {
      const latest = list.firstElementChild;
      const items = steps.filter(({ number }) => number > (latest?.value ?? 0)).map(itemOf);
      list.prepend(...items.toReversed());
      // A view that was hidden for a while receives only the latest steps, so fill the gap.
      if (latest && items.length) fillBelow(items[0], latest.value + 1);
      showHints();
    },
    clear() {
      isEnded = true;
      list.replaceChildren();
    },
  };
}
