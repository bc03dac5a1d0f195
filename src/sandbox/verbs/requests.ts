import escapeRegExp from 'escape-string-regexp';
import { integerFlag, stringFlag } from '../command/declaration';
import { latestRequests } from '../stock/wording';
import { defineVerb } from './define';

export const requests = defineVerb({
  name: 'requests',
  needsTab: true,
  kind: 'read',
  flags: {
    limit: integerFlag('only the latest requests'),
    'url-contains': stringFlag('only urls that contain this text'),
  },

  run({ stock, request }) {
    const { limit = Infinity, 'url-contains': contains } = request.flags;
    const stockFlags = { ...request.stockFlags };
    if (contains) {
      // Stock takes one pattern, so both conditions go into it.
      const alsoMatches = stockFlags.filter ? `(?=.*?(?:${stockFlags.filter}))` : '';
      stockFlags.filter = `^(?=.*${escapeRegExp(contains)})${alsoMatches}`;
    }
    return stock.run(
      { ...request, stockFlags },
      { editResult: (result) => latestRequests(result, limit) },
    );
  },
});
