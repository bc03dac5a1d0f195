/** Gives the `row=` target of an element's record. */

import type { Frame } from 'playwright-core';
import { joined, text, word, type Wording } from '../../../../shared/text/text';
import type { ElementId } from '../../../in-page/protocol/reading';
import { CELL_ROLES } from '../../../in-page/protocol/roles';
import type { Look } from '../../../snapshot/look';
import { partText } from '../../../snapshot/query';
import { labelOf, type PageNode } from '../../../snapshot/tree';
import type { TabCall } from '../../call';
import { nameOfColumn } from './columns';
import { type Place, placeOf, recordListsOf } from './record-list';
import type { Row } from './row';
import { rowKeyAmong } from './row-key';

const MAX_OFFERED = 3;

interface RecordName {
  /** Such as `row=SO-1090`. */
  row: string;
  /** Such as `column=Qty`, for an element under a heading or a label. */
  column?: string;
}

function columnPartOf({ headings, column }: Place, hasAllColumns: boolean): string | undefined {
  if (column === undefined || !headings.length) return undefined;
  const name = nameOfColumn(headings, column);
  if (name !== `#${column + 1}`) return partText('column', name);
  return hasAllColumns ? `column=${name}` : undefined;
}

/**
 * Blanks out cells that count up from row to row. They may be row numbers, which cannot be checked
 * when only some rows are rendered.
 */
function withoutCounters({ rows, row }: Place): Row {
  const at = rows.indexOf(row);
  const numberIn = (each: Row | undefined, column: number): number =>
    Number(/^#?(\d+)\.?$/.exec(each?.texts[column] ?? '')?.[1]);
  const countsUp = (column: number): boolean =>
    [-1, 1].some((step) => numberIn(rows[at + step], column) === numberIn(row, column) + step);
  return { ...row, texts: row.texts.map((each, column) => (countsUp(column) ? '' : each)) };
}

/**
 * The `row=` target that matches an element's record and no other rendered one. Never a position.
 * Undefined if the element is in no record, or nothing distinguishes its record.
 */
async function recordNameOf(
  call: TabCall,
  element: ElementId & { frame: Frame },
): Promise<RecordName | undefined> {
  const place = await placeOf(call, element);
  if (!place) return undefined;
  const { isCovered, virtual } = place.list.facts;
  const lists = (await recordListsOf(call)).filter(({ facts }) => !facts.isCovered || isCovered);
  const allRows: Row[] = [];
  let hasOwnList = false;
  for (const list of lists) {
    const { rows } = await list.drawn(call);
    allRows.push(...rows);
    hasOwnList ||= list.facts.frame === element.frame && rows.some(({ id }) => id === place.row.id);
  }
  if (!hasOwnList) return undefined;
  const ownRow = virtual?.lacksRows ? withoutCounters(place) : place.row;
  const row = rowKeyAmong(allRows, ownRow, place.column);
  if (row === undefined) return undefined;
  return { row, column: columnPartOf(place, !virtual?.lacksColumns) };
}

/** If the target is ambiguous among a virtual list's other rows, using it fails and says so. */
async function suggestionFor(call: TabCall, node: PageNode): Promise<string | undefined> {
  if (!node.id) return undefined;
  const frame = call.tab.looks.frameOf(node);
  const element = { document: node.document, id: Math.abs(node.id), frame };
  const name = await recordNameOf(call, element);
  if (!name || node.role === 'row') return name?.row;
  const column = node.field || CELL_ROLES.has(node.role) ? name.column : undefined;
  const label = labelOf(node);
  return `${name.row} ${column ?? (label ? partText('name', label) : `role=${node.role}`)}`;
}

/** A line that suggests `row=` targets for elements that differ only in their records. */
export async function offerOfRows(
  call: TabCall,
  look: Look,
  nodes: PageNode[],
): Promise<Wording[]> {
  // Reading all the rows of a large page would take seconds.
  if (look.isPartial) return [];
  const hasLookalike = (node: PageNode): boolean =>
    nodes.some(
      (each) => each !== node && each.role === node.role && labelOf(each) === labelOf(node),
    );
  const targets = new Set<string>();
  for (const node of nodes.filter(hasLookalike).slice(0, MAX_OFFERED)) {
    const target = await suggestionFor(call, node);
    if (target) targets.add(target);
  }
  return targets.size > 1 ? [text`By row: ${joined([...targets].map(word), ', ')}`] : [];
}
