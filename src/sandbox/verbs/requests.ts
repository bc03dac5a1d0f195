import escapeRegExp from 'escape-string-regexp';
import { text } from '../../shared/text/text';
import { integerFlag, stringFlag } from '../command/declaration';
import { NOT_DROPPED } from '../stock/runtime/history';
import { latestRequests } from '../stock/runtime/wording';
import { defineVerb } from './define';

export const requests = defineVerb({
  name: 'requests',
  needsTab: true,
  kind: 'read',
  flags: {
    limit: integerFlag('only the latest requests'),
    'url-contains': stringFlag('only urls that contain this text'),
  },

  async run({ stock, tab, request }) {
    const { limit = Infinity, 'url-contains': contains } = request.flags;
    const stockFlags = { ...request.stockFlags };
    const dropped = await tab.history.droppedRequests();
    if (contains || dropped) {
      // Stock accepts only one pattern, so combine all conditions into it.
      const alsoMatches = stockFlags.filter ? `(?=.*?(?:${stockFlags.filter}))` : '';
      stockFlags.filter = `${NOT_DROPPED}(?=.*${escapeRegExp(contains ?? '')})${alsoMatches}`;
    }
    const outcome = await stock.run(
      { ...request, stockFlags },
      { editResult: (result) => latestRequests(result, limit) },
    );
    if (!dropped || stockFlags.clear) return outcome;
    return { ...outcome, notes: [text`${dropped} earlier requests were dropped to save memory.`] };
  },
});
