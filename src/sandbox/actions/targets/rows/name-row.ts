/** Gives the `row=` target of an element's record. */

import type { Frame } from 'playwright-core';
import { joined, text, word, type Wording } from '../../../../shared/text/text';
import type { ElementId } from '../../../in-page/protocol/reading';
import { CELL_ROLES } from '../../../in-page/protocol/roles';
import type { Look } from '../../../snapshot/look';
import { labelOf, type PageNode } from '../../../snapshot/tree';
import type { TabCall } from '../../call';
import { nameOfColumn } from './columns';
import { type Place, placeOf, recordListsOf } from './record-list';
import { rowKeyAmong } from './row-key';
import { partText } from './syntax';

const MAX_OFFERED = 3;

interface RecordName {
  /** Such as `row=SO-1090`. */
  row: string;
  /** Such as `column=Qty`, for an element under a heading or a label. */
  column?: string;
}

function columnPartOf({ headings, column }: Place): string | undefined {
  if (column === undefined || !headings.length) return undefined;
  const name = nameOfColumn(headings, column);
  return name === `#${column + 1}` ? `column=${name}` : partText('column', name);
}

/**
 * The words that name an element's record, and no other on the page. It never gives a position.
 * Undefined if the element is in no record, or nothing tells its record apart.
 * Virtual lists are scrolled through and back, unless `isDrawnOnly`.
 */
export async function recordNameOf(
  call: TabCall,
  element: ElementId & { frame: Frame },
  { isDrawnOnly = false } = {},
): Promise<RecordName | undefined> {
  const place = await placeOf(call, element);
  if (!place) return undefined;
  const lists = await recordListsOf(call);
  const rows = [];
  for (const list of lists.filter(({ facts }) => !facts.isCovered || place.list.facts.isCovered))
    rows.push(await (isDrawnOnly ? list.drawn(call) : list.all(call)));
  const all = rows.flatMap((each) => each.rows);
  const row = rowKeyAmong(all, place.row, place.column);
  return row === undefined ? undefined : { row, column: columnPartOf(place) };
}

/** It goes by the drawn rows alone. Where that is too few, using the target is an error that says so. */
async function suggestionFor(call: TabCall, node: PageNode): Promise<string | undefined> {
  if (!node.id) return undefined;
  const frame = call.tab.looks.frameOf(node);
  const element = { document: node.document, id: Math.abs(node.id), frame };
  const name = await recordNameOf(call, element, { isDrawnOnly: true });
  if (!name || node.role === 'row') return name?.row;
  const column = node.field || CELL_ROLES.has(node.role) ? name.column : undefined;
  const label = labelOf(node);
  return `${name.row} ${column ?? (label ? partText('name', label) : `role=${node.role}`)}`;
}

/** A line that offers `row=` targets for elements which only their records tell apart. */
export async function offerOfRows(
  call: TabCall,
  look: Look,
  nodes: PageNode[],
): Promise<Wording[]> {
  // Reading all the rows of a large page would take seconds.
  if (look.isPartial) return [];
  const hasTwin = (node: PageNode): boolean =>
    nodes.some(
      (each) => each !== node && each.role === node.role && labelOf(each) === labelOf(node),
    );
  const targets = new Set<string>();
  for (const node of nodes.filter(hasTwin).slice(0, MAX_OFFERED)) {
    const target = await suggestionFor(call, node);
    if (target) targets.add(target);
  }
  return targets.size > 1 ? [text`By row: ${joined([...targets].map(word), ', ')}`] : [];
}
