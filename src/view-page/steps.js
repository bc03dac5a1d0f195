// Lists the agent's steps, the latest first.
import { part } from './parts.js';
import { itemOf } from './step-item.js';

/** One press of "Show earlier steps" adds at least so many. */
const EARLIER_STEPS = 200;

/** `fetchBefore` resolves to the few steps before a number, or to undefined when the host does not answer. */
export function stepList(fetchBefore) {
  const list = part('steps');
  let isEnded = false;

  /** Adds earlier steps below an item, until the one with the number `lowest` is there. */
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
      // A view that was hidden for long gets only the latest steps at first.
      if (latest && items.length) fillBelow(items[0], latest.value + 1);
      showHints();
    },
    clear() {
      isEnded = true;
      list.replaceChildren();
    },
  };
}
