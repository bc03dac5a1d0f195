/** A table with all its parts, a list of cards, or repeated groups of fields. */

import type { Frame } from 'playwright-core';
import type { ElementId } from '../../../in-page/protocol/reading';
import type { ListFacts, RecordParts } from '../../../in-page/protocol/records';
import type { TabCall } from '../../call';
import { inFrames } from '../../reading/row-sets';
import { idOf, type PageElement } from '../element';
import { type Row, type Rows, withPositions } from './row';
import { VirtualList } from './virtual-list';

const NO_ROWS: Rows = { headings: [], rows: [] };

export class RecordList {
  constructor(public facts: ListFacts & { frame: Frame }) {}

  /** Undefined unless the list renders only some of its rows or columns. */
  virtual(call: TabCall): VirtualList | undefined {
    const { virtual, frame } = this.facts;
    return virtual && new VirtualList(call, { ...virtual, frame }, () => this.drawn(call));
  }

  /** After a re-render, finds the one list in the frame with the same role and title. */
  private async findAgain(call: TabCall): Promise<boolean> {
    const { frame, role, title, isCovered } = this.facts;
    const lists = await call.tab.looks.inspector.call(frame, 'recordLists', {});
    const [same, ...others] = lists.filter(
      (list) => list.role === role && list.title === title && list.isCovered === isCovered,
    );
    if (!same || others.length) return false;
    this.facts = { ...same, frame };
    return true;
  }

  /** Checks whether the list has grown so long that it now draws only some of its rows. */
  async refreshVirtual(call: TabCall): Promise<void> {
    const { frame, id, virtual } = this.facts;
    if (virtual || frame.isDetached()) return;
    const request = { within: idOf(this.facts) };
    const lists = await call.tab.looks.inspector.call(frame, 'recordLists', request);
    this.facts.virtual = lists.find((list) => list.id === id)?.virtual;
  }

  /** The rows rendered now. A list that has left the page has none. */
  async drawn(call: TabCall): Promise<Rows> {
    const { inspector } = call.tab.looks;
    const { frame } = this.facts;
    if (frame.isDetached()) return NO_ROWS;
    let drawn = await inspector.call(frame, 'drawnRecords', idOf(this.facts));
    if (!drawn && (await this.findAgain(call)))
      drawn = await inspector.call(frame, 'drawnRecords', idOf(this.facts));
    return drawn ? { headings: drawn.headings, rows: withPositions(drawn.rows) } : NO_ROWS;
  }

  /** Every row. For a virtual list it scrolls, and throws unless it reaches the end. */
  all(call: TabCall): Promise<Rows> {
    return this.virtual(call)?.walk() ?? this.drawn(call);
  }

  /** The elements of a drawn row, or its cell in one column. */
  async partsOf(call: TabCall, row: Row, column?: number): Promise<RecordParts | undefined> {
    if (row.id === undefined) return undefined;
    const place = { list: idOf(this.facts), rowId: row.id, column };
    return call.tab.looks.inspector.call(this.facts.frame, 'partsOfRecord', place);
  }
}

/** The lists in an element, or on the whole page. */
export function recordListsOf(call: TabCall, within?: PageElement): Promise<RecordList[]> {
  return inFrames(call, within, async (frame, root) => {
    const lists = await call.tab.looks.inspector.call(frame, 'recordLists', { within: root });
    return lists.map((facts) => new RecordList({ ...facts, frame }));
  });
}

/** Where an element is among its list's drawn rows. */
export interface Place extends Rows {
  list: RecordList;
  row: Row;
  column?: number;
}

export async function placeOf(
  call: TabCall,
  element: ElementId & { frame: Frame },
): Promise<Place | undefined> {
  const { frame } = element;
  const around = await call.tab.looks.inspector.call(frame, 'recordAround', idOf(element));
  if (!around) return undefined;
  const list = new RecordList({ ...around.list, frame });
  const drawn = await list.drawn(call);
  const row = drawn.rows.find(({ id }) => id === around.rowId);
  return row && { ...drawn, list, row, column: around.column };
}
