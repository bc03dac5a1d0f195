import { AgentError } from '../../shared/text/errors';
import { withoutLookalikes } from '../../shared/text/print';
import { own, text } from '../../shared/text/text';
import { blindSpotNotes } from '../snapshot/describe-page';
import { switchFlag } from '../command/declaration';
import { done, resultSection } from '../command/outcome';
import { markdownOf } from '../snapshot/markdown';
import { outlineOf } from '../snapshot/sections';
import { flatten } from '../snapshot/tree';
import { defineVerb } from './define';
import { asCsv, onePart, partialNotes, wholePage } from '../actions/reading/content';

const FLAGS = {
  outline: switchFlag('only the headings, with their refs'),
  csv: switchFlag('a table or a grid, as CSV'),
};
export const read = defineVerb({
  name: 'read',
  help: {
    args: '[target]',
    summary: "print the page's main content, or one element, as Markdown",
    details: 'A heading as the target gives its section.',
  },
  needsTab: true,
  kind: 'read',
  printsFile: true,
  showsPage: true,
  resolvesOwnTargets: true,
  flags: FLAGS,

  async run(call) {
    const { args, flags } = call.request;
    if (flags.csv && flags.outline) throw new AgentError(text`Give --csv or --outline, not both.`);
    const { nodes, skipsChrome, notes } = await (args.length
      ? onePart(call, args[0])
      : wholePage(call));
    const all = flatten(nodes);
    if (flags.csv) return asCsv(all);
    if (flags.outline) return done(resultSection(own(outlineOf(all) || '(no headings)')));
    const markdown = markdownOf(nodes, { skipsChrome }) || markdownOf(nodes) || '(no text)';
    return {
      ...done(resultSection(own(withoutLookalikes(markdown)))),
      notes: [...notes, ...partialNotes(all), ...blindSpotNotes(all)],
    };
  },
});
