import { own, text } from '../../contract/text';
import { done, resultSection } from '../command/outcome';
import { defineVerb } from './define';
import { ACTION_TIMEOUT } from './support/controls';
import { locateTarget } from './support/targets';

const DIRECTIONS = ['up', 'down', 'top', 'bottom'];

/** Runs in the page. */
function scrollPage(direction: string): { top: number; end: number; moved: boolean } {
  const overflows = (element: Element): boolean => element.scrollHeight > element.clientHeight + 1;
  const area = (element: Element): number => element.clientWidth * element.clientHeight;
  const largestPane = (): Element | undefined =>
    [...document.querySelectorAll('*')]
      .filter(
        (element) => overflows(element) && /auto|scroll/.test(getComputedStyle(element).overflowY),
      )
      .sort((a, b) => area(b) - area(a))[0];
  const root = document.scrollingElement ?? document.documentElement;
  // Many applications scroll a pane rather than the page.
  const pane = overflows(root) ? root : (largestPane() ?? root);

  const before = pane.scrollTop;
  const distance = /up|down/.test(direction) ? pane.clientHeight * 0.8 : pane.scrollHeight;
  pane.scrollBy({ top: /up|top/.test(direction) ? -distance : distance, behavior: 'instant' });
  const end = pane.scrollHeight - pane.clientHeight;
  return { top: Math.round(pane.scrollTop), end, moved: pane.scrollTop !== before };
}

export const scroll = defineVerb({
  name: 'scroll',
  help: { args: '<where>', summary: 'scroll up, down, to the top, to the bottom or to a target' },
  needsTab: true,
  kind: 'act',
  returnsValue: true,
  movesView: true,
  runsOnUnseenPage: true,

  async run(call) {
    const { request, stock, tab } = call;
    const [where] = request.args;
    if (DIRECTIONS.includes(where)) {
      const { top, end, moved } = await tab.page.evaluate(scrollPage, where);
      const verdict = own(moved ? 'Scrolled to' : 'Could not scroll further: at');
      return done(resultSection(text`${verdict} ${Number(top)} of ${Number(end)} px.`));
    }
    const { locator, code } = await locateTarget(call, where);
    await locator.scrollIntoViewIfNeeded(ACTION_TIMEOUT);
    return done(...stock.codeSections([`await page.${code}.scrollIntoViewIfNeeded();`]));
  },
});
