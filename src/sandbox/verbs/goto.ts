import { defineVerb } from './define';
import { visit } from '../actions/navigation';

export const goto = defineVerb({
  name: 'goto',
  needsTab: true,
  kind: 'navigate',
  opensTab: 'unless-owned',
  argsAre: 'url',
  urlToVisit: ({ request }) => request.args[0],
  run: visit,
});
