import { AgentError } from '../../shared/text/errors';
import { withoutLookalikes } from '../../shared/text/print';
import { own, text, word } from '../../shared/text/text';
import type { TabCall } from '../actions/call';
import { readAll, readMore } from '../actions/reading/all-rows';
import { asCsv, embeddedPdfNotes, onePart, wholePage } from '../actions/reading/content';
import { elementToRead } from '../actions/reading/element-to-read';
import {
  type FoundRows,
  likeliestAmong,
  onlyTableAmong,
  partialNotes,
  rowSetsOf,
} from '../actions/reading/row-sets';
import { printedOrSaved } from '../actions/reading/saved-text';
import type { PageElement } from '../actions/targets/element';
import { integerFlag, stringFlag, switchFlag } from '../command/declaration';
import { done, type Outcome } from '../command/outcome';
import { blindSpotNotes } from '../snapshot/describe-page';
import { markdownOf } from '../snapshot/markdown';
import { named } from '../snapshot/naming';
import { outlineOf } from '../snapshot/sections';
import { flatten } from '../snapshot/tree';
import { defineVerb } from './define';
import { FILE_FLAGS, namesFile, readFileVerb } from './read-file';

const FLAGS = {
  outline: switchFlag('only the headings, with their refs'),
  csv: switchFlag('a table or a grid, as CSV'),
  links: switchFlag('with the addresses of links'),
  all: switchFlag('every row of a list, grid or editor, by scrolling'),
  next: stringFlag('the same over all pages, by pressing this target'),
  limit: integerFlag('stop after this many rows, 10000 by default'),
  more: switchFlag('go on where the last --all stopped'),
  save: {
    ...stringFlag('write a private file, as in --save=orders.csv'),
    mayBeEmpty: true,
  },
  ...FILE_FLAGS,
};

type ReadCall = TabCall<typeof FLAGS>;

async function asMarkdown(
  call: ReadCall,
  element: PageElement | undefined,
  sets: FoundRows[],
): Promise<Outcome> {
  const { nodes, skipsChrome, notes } = await (element
    ? onePart(call, element, sets)
    : wholePage(call, sets));
  const all = flatten(nodes);
  const resultOf = (content: string): Outcome =>
    done(printedOrSaved(call, call.request.flags.save, { content, extension: 'md' }));
  if (call.request.flags.outline) return resultOf(outlineOf(all) || '(no headings)');
  const showsLinks = call.request.flags.links;
  const markdown =
    markdownOf(nodes, { skipsChrome, showsLinks }) ||
    markdownOf(nodes, { showsLinks }) ||
    '(no text)';
  const pdfNotes = await embeddedPdfNotes(call, all);
  return {
    ...resultOf(withoutLookalikes(markdown)),
    notes: [
      ...notes,
      ...partialNotes(call, sets),
      ...(pdfNotes.length ? pdfNotes : blindSpotNotes(all)),
    ],
  };
}

export const read = defineVerb({
  name: 'read',
  help: {
    args: '[target]',
    summary: "print the page's main content, one element, or a PDF, workbook or CSV file",
    details: 'A heading as the target gives its section.',
  },
  needsTab: true,
  kind: 'read',
  printsFile: true,
  showsPage: true,
  resolvesOwnTargets: true,
  flags: FLAGS,
  insteadFor: ([target]) => (namesFile(target ?? '') ? readFileVerb : undefined),

  async run(call) {
    const { args, flags } = call.request;
    const fileFlag = Object.keys(FILE_FLAGS).find((name) => name in flags);
    if (fileFlag)
      throw new AgentError(
        text`--${own(fileFlag)} is for a file. Give its path, as in ./report.xlsx`,
      );
    const wantsAll = flags.all || flags.next !== undefined || flags.limit !== undefined;
    if (flags.outline && (flags.csv || wantsAll))
      throw new AgentError(text`Give --outline alone, without --csv or --all.`);
    if (flags.more) return readMore(call, flags);
    const element = args.length ? await elementToRead(call, args[0]) : undefined;
    const sets = flags.outline ? [] : await rowSetsOf(call, element);
    const set = flags.csv ? onlyTableAmong(sets) : likeliestAmong(sets);
    const outcome =
      set &&
      wantsAll &&
      (await readAll(call, set, { ...flags, isCsv: flags.csv === true, showsLinks: flags.links }));
    if (outcome) {
      if (!element && !flags.csv)
        outcome.notes.push(
          text`These are the rows of ${named(set)}, without the rest of the page.`,
        );
      return outcome;
    }
    if (flags.next)
      throw new AgentError(
        text`There is no list or table there. Name it, as in: playwright-cli read <target> --next=${word(flags.next)}`,
      );
    return set && flags.csv ? asCsv(call, set, flags.save) : asMarkdown(call, element, sets);
  },
});
