import type { WaitingWrite } from '../browser/network/write-guard';
import type { TabCall } from './call';

/**
 * Returns a function that says whether one of the tab's writes has been held since this call. An
 * earlier write may end as a new one is held, so their count would not show it.
 */
export function watchForHeldWrite({ browser, tab }: TabCall): () => boolean {
  const heldNow = (): WaitingWrite[] =>
    browser.writes?.waiting.filter((write) => (write.tab ?? tab) === tab) ?? [];
  const before = heldNow();
  return () => heldNow().some((write) => !before.includes(write));
}
