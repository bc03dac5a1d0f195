import { stringFlag, switchFlag } from '../command/declaration';
import { consoleTotals } from '../stock/wording';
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

  run({ stock, request }) {
    const level = request.flags.level?.toLowerCase();
    const args = level ? [LEVEL_NAMES.get(level) ?? level] : request.args;
    return stock.run(
      { ...request, args },
      { editResult: request.flags.count ? consoleTotals : undefined },
    );
  },
});
