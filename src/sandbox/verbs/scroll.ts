import { AgentError } from '../../shared/text/errors';
import { text } from '../../shared/text/text';
import { stringFlag } from '../command/declaration';
import { done } from '../command/outcome';
import type { Direction } from '../in-page/protocol/acting';
import { defineVerb } from './define';
import { ACTION_TIMEOUT } from '../actions/targets/obstacles';
import { scrollPane } from '../actions/pointer/scroll';
import { locateTarget } from '../actions/targets/resolve';

const DIRECTIONS = ['up', 'down', 'left', 'right', 'top', 'bottom'];
const FLAGS = { within: stringFlag('scroll this pane, or the one that holds this element') };

export const scroll = defineVerb({
  name: 'scroll',
  help: {
    args: '<where>',
    summary: 'scroll up, down, left, right, to the top, to the bottom or to a target',
  },
  needsTab: true,
  kind: 'act',
  touches: 'nothing',
  returnsValue: true,

  runsOnUnseenPage: () => true,
  flags: FLAGS,

  async run(call) {
    const { request, stock } = call;
    const [where] = request.args;
    if (DIRECTIONS.includes(where))
      return {
        ...(await scrollPane(call, where as Direction, request.flags.within)),
        hasScrolled: true,
      };
    if (request.flags.within)
      throw new AgentError(text`--within goes with a direction. To scroll to a target, drop it.`);
    const { locator, code } = await locateTarget(call, where);
    await locator.scrollIntoViewIfNeeded(ACTION_TIMEOUT);
    const sections = stock.codeSections([`await page.${code}.scrollIntoViewIfNeeded();`]);
    return { ...done(...sections), hasScrolled: true };
  },
});
