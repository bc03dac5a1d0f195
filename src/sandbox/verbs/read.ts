import { AgentError } from '../../contract/errors';
import { withoutLookalikes } from '../../contract/print';
import { lines, own, text, type Text } from '../../contract/text';
import { blindSpotNotes } from '../browser/describe-page';
import { switchFlag } from '../command/declaration';
import { done, resultSection, type Outcome } from '../command/outcome';
import { csvOf } from '../model/csv';
import { summaryOf } from '../model/items';
import type { Look } from '../model/look';
import { markdownOf } from '../model/markdown';
import { TABLE_ROLES } from '../model/roles';
import { mainOf, outlineOf, sectionOf } from '../model/sections';
import { openDialogIn } from '../model/summary';
import { ancestorsOf, flatten, isText, keyOf, type Node } from '../model/tree';
import { defineVerb, type TabCall } from './define';
import { locateTarget } from './support/targets';

const FLAGS = {
  outline: switchFlag('only the headings, with their refs'),
  csv: switchFlag('a table or a grid, as CSV'),
};
const MAX_TABLES_LISTED = 8;

interface Selection {
  nodes: Node[];
  /** The page has no main landmark, so its menus and footers are told by their roles. */
  skipsChrome?: boolean;
  notes: Text[];
}

function rootsIn({ shownNodes }: Look): Node[] {
  return shownNodes.filter(({ parent }) => !parent);
}

async function wholePage({ tab, request }: TabCall<typeof FLAGS>): Promise<Selection> {
  const look = await tab.sight.look({ scope: { kind: 'whole' } });
  const main = request.flags.csv || request.flags.outline ? undefined : mainOf(look.shownNodes);
  const dialog = main && openDialogIn(look.shownNodes);
  const notes = dialog?.ref
    ? [text`A dialog is open. To read it, run: playwright-cli read ${own(dialog.ref)}`]
    : [];
  return main ? { nodes: [main], notes } : { nodes: rootsIn(look), skipsChrome: true, notes };
}

async function onePart(call: TabCall<typeof FLAGS>, target: string): Promise<Selection> {
  const { sight } = call.tab;
  const { locator } = await locateTarget(call, target, { takesListed: true });
  const roots = rootsIn(await sight.lookAt(locator));
  if (roots.length !== 1 || roots[0].role !== 'heading') return { nodes: roots, notes: [] };
  const { shownNodes } = await sight.look({ scope: { kind: 'whole' } });
  const heading = shownNodes.find((node) => keyOf(node) === keyOf(roots[0]));
  return { nodes: heading ? sectionOf(heading) : roots, notes: [] };
}

function onlyTableIn(nodes: Node[]): Node {
  const tables = nodes.filter(({ role }) => TABLE_ROLES.has(role));
  const [first] = tables;
  if (!first)
    throw new AgentError(
      text`There is no table or grid there. Run: playwright-cli query role=table`,
    );
  const holdsTheOthers =
    first === nodes[0] && tables.slice(1).every((table) => ancestorsOf(table).includes(first));
  if (tables.length === 1 || holdsTheOthers) return first;
  const listed = tables
    .slice(0, MAX_TABLES_LISTED)
    .map((table) => own(`- ${summaryOf(table, 80)}`));
  throw new AgentError(
    text`There are ${tables.length} tables. Run \`playwright-cli read <ref> --csv\` with one of their refs:`,
    lines(listed),
  );
}

function partialNotes(nodes: Node[]): Text[] {
  return nodes
    .filter(({ partial }) => partial)
    .map(({ role, ref = '' }) => {
      const what = TABLE_ROLES.has(role)
        ? text`grid holds only some of its rows`
        : text`editor holds only some of its lines`;
      return text`The ${what} (${own(ref)}), and draws the rest as it is scrolled. Scroll or page on, and read again.`;
    });
}

function asCsv(nodes: Node[]): Outcome {
  const table = onlyTableIn(nodes);
  const inside = flatten([table]);
  const notes = partialNotes(inside);
  if (inside.some((node) => isText(node) && node.unseen))
    notes.push(text`Text that a person cannot see was left out.`);
  return { ...done(resultSection(own(withoutLookalikes(csvOf(table))))), notes };
}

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
