import { defineVerb } from './define';
import { visit } from './support/navigation';

export const reload = defineVerb({
  name: 'reload',
  needsTab: true,
  kind: 'navigate',
  // A tab whose page was replaced is blank, and only remembers its address.
  run: (call) => (call.tab.restoreUrl ? visit(call) : call.stock.run(call.request)),
});
