import { resolve } from 'node:path';
import { AgentError } from '../../shared/text/errors';
import { text, word } from '../../shared/text/text';
import { defineVerb } from './define';

export const upload = defineVerb({
  name: 'upload',
  needsTab: true,
  kind: 'act',
  capability: 'upload',
  argsAre: 'files',
  expectsEffect: () => true,

  async run({ tab, stock, request, browser, cwd }) {
    for (const file of request.args) browser.typed.noteFile(resolve(cwd, file));
    if (tab.hasModal) return stock.run(request);
    const file = word(request.args[0] ?? '<file>');
    throw new AgentError(
      text`No file chooser is open.`,
      text`For a file field or a drop zone, run: playwright-cli fill-form <target> ${file}`,
    );
  },
});
