import { text } from '../../shared/text/text';
import { stringFlag } from '../command/declaration';
import { failed, resultSection } from '../command/outcome';
import { asAgentError } from '../stock/runtime/errors';
import { defineVerb } from './define';
import { visit } from '../actions/navigation';
import { tabLines } from '../actions/tab-list';

export const tabNew = defineVerb({
  name: 'tab-new',
  needsTab: true,
  kind: 'navigate',
  opensTab: 'always',
  argsAre: 'url',
  flags: { label: stringFlag('a name for --tab') },
  urlToVisit: ({ request }) => request.args[0],

  async run(call) {
    const { tab, request } = call;
    const opened = text`Opened tab ${tab.name}; it is now your current tab.`;
    try {
      const outcome = await visit(call);
      const readsLikeStock = request.format !== 'text' && !tab.label;
      const result = resultSection(readsLikeStock ? await tabLines(call) : opened);
      return { ...outcome, sections: [result, ...outcome.sections] };
    } catch (error) {
      return { ...failed(asAgentError(error)), notes: [opened] };
    }
  },
});
