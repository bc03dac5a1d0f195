import { maxBy } from 'es-toolkit';
import type { Frame } from 'playwright-core';
import { AgentError } from '../../../shared/text/errors';
import { inline, lines, own, text, Wording } from '../../../shared/text/text';
import type { ElementId } from '../../in-page/protocol/reading';
import type { RowSetFacts } from '../../in-page/protocol/rows';
import { named } from '../../snapshot/naming';
import { valueOr } from '../../system/waiting';
import type { TabCall } from '../call';
import { idOf, type PageElement } from '../targets/element';

/** Finds the tables, lists and editors that a `read` is about. */

const FRAME_TIMEOUT_MS = 3_000;
const MAX_LISTED = 8;

export interface FoundRows extends RowSetFacts {
  frame: Frame;
}

/**
 * Runs `ask` in the element's frame, in the frame that an iframe element contains, or else in every
 * frame.
 */
export async function inFrames<Found>(
  { tab }: TabCall,
  element: PageElement | undefined,
  ask: (frame: Frame, within?: ElementId) => Promise<Found[]>,
): Promise<Found[]> {
  const { page, looks } = tab;
  const inner =
    element?.role === 'iframe' ? await looks.frameInside(element.frame, element.ref) : undefined;
  if (element && !inner) return ask(element.frame, idOf(element));
  const [first, ...others] = inner ? [inner] : page.frames().filter((frame) => frame.url());
  const asking = others.map((frame) => valueOr([], FRAME_TIMEOUT_MS, ask(frame)));
  return (await Promise.all([ask(first), ...asking])).flat();
}

/** The tables, lists and editors in an element, or on the whole page. */
export function rowSetsOf(
  call: TabCall,
  element?: PageElement,
  likeness?: string,
): Promise<FoundRows[]> {
  return inFrames(call, element, async (frame, within) => {
    const sets = await call.tab.looks.inspector.call(frame, 'rowSets', { within, likeness });
    return sets.map((set) => ({ ...set, frame }));
  });
}

export function onlyTableAmong(sets: FoundRows[]): FoundRows {
  const tables = sets.filter(({ kind }) => kind === 'table');
  if (!tables.length)
    throw new AgentError(
      text`There is no table or grid there. For a list, drop --csv. To find a table, run: playwright-cli query role=table`,
    );
  if (tables.length === 1) return tables[0];
  const withData = tables.filter(({ isNavigation }) => !isNavigation);
  if (withData.length === 1 && withData[0].hasHeadings) return withData[0];
  const listed = tables
    .slice(0, MAX_LISTED)
    .map((table) => text`- ${named(table)}: ${inline(table.preview, { maxChars: 80 })}`);
  throw new AgentError(
    text`There are ${tables.length} tables. Run \`playwright-cli read <ref> --csv\` with one of their refs:`,
    lines(listed),
  );
}

/** The set with the highest weight, preferring those that are only partly rendered. */
export function likeliestAmong(sets: FoundRows[]): FoundRows | undefined {
  const partial = sets.filter(({ lacksRows, lacksColumns }) => lacksRows || lacksColumns);
  return maxBy(partial.length ? partial : sets, ({ weight }) => weight);
}

export function foldedNote({ ref }: FoundRows): Wording {
  return text`Some rows of ${own(ref)} are folded, and that part was not read. For their controls: playwright-cli snapshot --within=${own(ref)} --interactive-only`;
}

/** Notes on rows that are not rendered or are collapsed. */
export function partialNotes({ request }: TabCall, sets: FoundRows[]): Wording[] {
  const undrawn = sets
    .filter(({ lacksRows, lacksColumns }) => lacksRows || lacksColumns)
    .map(({ kind, ref, lacksRows, lacksColumns }) => {
      const lacking = [lacksRows && (kind === 'code' ? 'lines' : 'rows'), lacksColumns && 'columns']
        .filter(Boolean)
        .join(' and ');
      const flags = request.flags.csv ? '--csv --all' : '--all';
      return own(
        `The ${kind === 'code' ? 'editor' : kind} holds only some of its ${lacking}. For all of them, run: playwright-cli read ${ref} ${flags}`,
      );
    });
  return [...undrawn, ...sets.filter(({ hasFoldedRows }) => hasFoldedRows).map(foldedNote)];
}
