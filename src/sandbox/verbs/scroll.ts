import type { TabCall } from '../daemon/call';
import { ACTION_TIMEOUT } from './controls';
import { resolveTarget } from './targets';

export async function scroll(call: TabCall): Promise<void> {
  const {
    step,
    tab,
    command: {
      args: [where],
    },
  } = call;
  if (!/^(up|down|top|bottom)$/.test(where)) {
    const { locator, resolved } = await step.locate(await resolveTarget(call, where));
    await locator.scrollIntoViewIfNeeded(ACTION_TIMEOUT);
    return step.code(`await page.${resolved}.scrollIntoViewIfNeeded();`);
  }
  const { top, end, moved } = await tab.page.evaluate((direction) => {
    const scrolls = (element: Element): boolean => element.scrollHeight > element.clientHeight + 1;
    const area = (element: Element): number => element.clientWidth * element.clientHeight;
    const root = document.scrollingElement ?? document.documentElement;
    // Many applications scroll a pane rather than the page.
    const panes = (): Element[] =>
      [...document.querySelectorAll('*')].filter(
        (element) => scrolls(element) && /auto|scroll/.test(getComputedStyle(element).overflowY),
      );
    const pane = scrolls(root) ? root : (panes().sort((a, b) => area(b) - area(a))[0] ?? root);
    const before = pane.scrollTop;
    const distance = /up|down/.test(direction) ? pane.clientHeight * 0.8 : pane.scrollHeight;
    pane.scrollBy({ top: /up|top/.test(direction) ? -distance : distance, behavior: 'instant' });
    return {
      top: Math.round(pane.scrollTop),
      end: pane.scrollHeight - pane.clientHeight,
      moved: pane.scrollTop !== before,
    };
  }, where);
  step.say(`${moved ? 'Scrolled to' : 'Could not scroll further: at'} ${top} of ${end} px.`);
}
