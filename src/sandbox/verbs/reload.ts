import { defineVerb } from './define';
import { visit } from '../actions/navigation';
import { loadAgain, RESEND_FLAGS } from '../actions/resend';

export const reload = defineVerb({
  name: 'reload',
  needsTab: true,
  kind: 'navigate',
  flags: RESEND_FLAGS,
  // A tab whose page was replaced is blank, so visit the URL that it remembers.
  run: (call) => (call.tab.restoreUrl ? visit(call) : loadAgain(call)),
});
