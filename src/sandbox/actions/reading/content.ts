/** Chooses what `read` prints. */

import { AgentError } from '../../../shared/text/errors';
import { withoutLookalikes } from '../../../shared/text/print';
import { lines, own, text, type Wording } from '../../../shared/text/text';
import { done, type Outcome, resultSection } from '../../command/outcome';
import { csvOf } from '../../snapshot/csv';
import { summaryOf } from '../../snapshot/items';
import type { Look } from '../../snapshot/look';
import { TABLE_ROLES } from '../../in-page/protocol/roles';
import { mainOf, sectionOf } from '../../snapshot/sections';
import { openDialogIn } from '../../snapshot/summary';
import { ancestorsOf, flatten, isText, keyOf, type PageNode } from '../../snapshot/tree';
import { locateTarget } from '../targets/resolve';
import type { TabCall } from '../call';

const MAX_TABLES_LISTED = 8;

interface Selection {
  nodes: PageNode[];
  /** The page has no main landmark, so its menus and footers are told by their roles. */
  skipsChrome?: boolean;
  notes: Wording[];
}

function rootsIn({ shownNodes }: Look): PageNode[] {
  return shownNodes.filter(({ parent }) => !parent);
}

export async function wholePage({ tab, request }: TabCall): Promise<Selection> {
  const look = await tab.looks.look({ scope: { kind: 'whole' } });
  const main = request.flags.csv || request.flags.outline ? undefined : mainOf(look.shownNodes);
  const dialog = main && openDialogIn(look.shownNodes);
  const notes = dialog?.ref
    ? [text`A dialog is open. To read it, run: playwright-cli read ${own(dialog.ref)}`]
    : [];
  return main ? { nodes: [main], notes } : { nodes: rootsIn(look), skipsChrome: true, notes };
}

export async function onePart(call: TabCall, target: string): Promise<Selection> {
  const { looks } = call.tab;
  const { locator } = await locateTarget(call, target, { takesListed: true });
  const roots = rootsIn(await looks.lookAt(locator));
  if (roots.length !== 1 || roots[0].role !== 'heading') return { nodes: roots, notes: [] };
  const { shownNodes } = await looks.look({ scope: { kind: 'whole' } });
  const heading = shownNodes.find((node) => keyOf(node) === keyOf(roots[0]));
  return { nodes: heading ? sectionOf(heading) : roots, notes: [] };
}

function onlyTableIn(nodes: PageNode[]): PageNode {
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

export function partialNotes(nodes: PageNode[]): Wording[] {
  return nodes
    .filter(({ partial }) => partial)
    .map(({ role, ref = '' }) => {
      const what = TABLE_ROLES.has(role)
        ? text`grid holds only some of its rows`
        : text`editor holds only some of its lines`;
      return text`The ${what} (${own(ref)}), and draws the rest as it is scrolled. Scroll or page on, and read again.`;
    });
}

export function asCsv(nodes: PageNode[]): Outcome {
  const table = onlyTableIn(nodes);
  const inside = flatten([table]);
  const notes = partialNotes(inside);
  if (inside.some((node) => isText(node) && node.unseen))
    notes.push(text`Text that a person cannot see was left out.`);
  return { ...done(resultSection(own(withoutLookalikes(csvOf(table))))), notes };
}
