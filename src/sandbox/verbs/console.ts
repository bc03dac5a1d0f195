import { text } from '../../shared/text/text';
import { stringFlag, switchFlag } from '../command/declaration';
import { consoleTotals } from '../stock/runtime/wording';
import { defineVerb } from './define';

const LEVEL_NAMES = new Map([
  ['warn', 'warning'],
  ['log', 'info'],
]);

export const consoleMessages = defineVerb({
  name: 'console',
  needsTab: true,
  kind: 'read',
  flags: {
    count: switchFlag('only the totals'),
    level: stringFlag('the lowest level to show: error, warning, info or debug'),
  },

  async run({ stock, tab, request }) {
    const level = request.flags.level?.toLowerCase();
    const args = level ? [LEVEL_NAMES.get(level) ?? level] : request.args;
    const dropped = await tab.history.droppedMessages();
    const outcome = await stock.run(
      { ...request, args },
      { editResult: request.flags.count ? consoleTotals : undefined },
    );
    if (!dropped || request.stockFlags.clear) return outcome;
    const note = text`${dropped} earlier messages were dropped to save memory, and are not counted.`;
    return { ...outcome, notes: [note] };
  },
});
