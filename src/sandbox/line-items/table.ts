/** The table that a file is entered into. */

import { isEqual } from 'es-toolkit';
import { AgentError, Failure } from '../../shared/text/errors';
import { own, quoted, text, Wording } from '../../shared/text/text';
import type { TabCall, Target } from '../actions/call';
import { type Field, fieldAt, shownValue } from '../actions/fields/field';
import { withoutCode } from '../actions/fields/values/choose-option';
import { columnsNamed } from '../actions/targets/rows/columns';
import { elementIn, elementOf, type PageElement } from '../actions/targets/element';
import { untilFound } from '../actions/targets/loading';
import type { TargetOptions } from '../actions/targets/match';
import { resolveTarget } from '../actions/targets/resolve';
import { placeOf, type RecordList, recordListsOf } from '../actions/targets/rows/record-list';
import { findInRow } from '../actions/targets/rows/in-row';
import { findRowTarget } from '../actions/targets/rows/resolve-row';
import type { Row } from '../actions/targets/rows/row';
import type { RowTarget } from '../actions/targets/rows/syntax';
import type { VirtualList } from '../actions/targets/rows/virtual-list';
import type { Heading } from '../in-page/protocol/records';
import { named } from '../snapshot/naming';
import { codeOf } from '../widgets/form';
import { setField } from '../widgets/set-field';
import { shows } from './compare';
import type { Cell } from './plan';
import { type RowCache, withScreen } from './row-cache';

const NEAREST_TABLE =
  'xpath=ancestor::*[self::table or @role="table" or @role="grid" or @role="treegrid"][1]';

interface RowsOptions {
  /** The row at which a change is expected. */
  near?: Row;
  /** If cached rows fail this test, the whole grid is read. */
  isExpected?(rows: Row[]): boolean;
}

export class Table {
  /** The actions so far, as Playwright code. */
  readonly code: string[] = [];
  /** Only for a virtual grid, which takes seconds to scroll through. */
  private cache?: RowCache;

  constructor(
    public list: RecordList,
    readonly headings: Heading[],
  ) {}

  get cachedRows(): Row[] | undefined {
    return this.cache?.rows;
  }

  has(heading: string): boolean {
    return columnsNamed(this.headings, heading).length > 0;
  }

  /** A single group of fields becomes a list once a second one is added. */
  private async findGrown(call: TabCall): Promise<void> {
    const place = await placeOf(call, this.list.facts);
    if (place && place.rows.length > 1 && isEqual(place.headings, this.headings))
      this.list = place.list;
  }

  /**
   * Tries the screens where a change is most likely: the one around `near` (or the current one),
   * the last, and the first.
   */
  private async updatedCache(virtual: VirtualList, near?: Row): Promise<RowCache | undefined> {
    const { cache } = this;
    if (!cache) return undefined;
    const nearby = await virtual.around(near);
    const updated = withScreen(cache, nearby);
    if (updated || nearby.extent === cache.extent) return updated;
    return (
      withScreen(cache, await virtual.around({ top: nearby.extent })) ??
      withScreen(cache, await virtual.around({ top: 0 }))
    );
  }

  /** All data rows. A virtual grid is scrolled through once, and again only if one screen cannot explain a change. */
  async rows(call: TabCall, { near, isExpected }: RowsOptions = {}): Promise<Row[]> {
    if (this.list.facts.kind === 'single') await this.findGrown(call);
    await this.list.refreshVirtual(call);
    const virtual = this.list.virtual(call);
    this.cache = virtual && (await this.updatedCache(virtual, near));
    if (this.cache && (isExpected?.(this.cache.rows) ?? true)) return this.cache.rows;

    const rows = (await this.list.all(call)).rows.filter(({ position }) => position);
    this.cache = virtual && { rows, extent: await virtual.extent() };
    return rows;
  }

  /** Finds a cell or a control in a row that `rows` has returned. */
  findIn(
    call: TabCall,
    row: Row,
    part: Pick<RowTarget, 'text' | 'column' | 'query'>,
    options: TargetOptions = {},
  ): Promise<Target | AgentError> {
    const { list, headings } = this;
    const target = { ...part, words: [], position: row.position };
    // Counting up to the position would scroll a virtual grid from its top.
    if (list.facts.virtual) return findInRow(call, { list, headings, row }, target, options);
    return findRowTarget(call, target, options, [list]);
  }

  async fieldAt(call: TabCall, row: Row, { column, heading }: Cell): Promise<Field> {
    const part = { text: `row=#${row.position} column=${heading}`, column: `#${column + 1}` };
    const find = (): Promise<Target | AgentError> =>
      this.findIn(call, row, part, { wantsField: true });
    return fieldAt(call, await untilFound(call, await find(), find));
  }
}

async function listsAround(call: TabCall, element: PageElement): Promise<RecordList[]> {
  if (element.role !== 'columnheader') {
    const place = await placeOf(call, element);
    return place ? [place.list] : [];
  }
  const table = await call.tab.looks.identify(element.locator.locator(NEAREST_TABLE));
  return table ? recordListsOf(call, elementIn(table.frame, table)) : [];
}

/** The tables at, inside or around a target. */
export async function tablesAt(call: TabCall, target: string): Promise<Table[]> {
  const element = await elementOf(call, await resolveTarget(call, target, { takesListed: true }));
  const inside = await recordListsOf(call, element);
  const lists = inside.length ? inside : await listsAround(call, element);
  const tables: Table[] = [];
  for (const list of lists) {
    const virtual = list.facts.virtual?.lacksColumns ? list.virtual(call) : undefined;
    const { headings } = await (virtual ? virtual.around() : list.drawn(call));
    if (headings.length) tables.push(new Table(list, headings));
  }
  if (tables.length) return tables;
  throw new AgentError(
    text`${named(element)} is no table with headings, and holds none. To list the tables, run: playwright-cli query role=table`,
  );
}

/** The table that has the most of the file's headings. */
export function tableFor(tables: Table[], headings: string[]): Table {
  const counts = tables.map((table) => headings.filter((heading) => table.has(heading)).length);
  const best = tables.filter((_, at) => counts[at] === Math.max(...counts));
  if (best.length === 1 || counts.every((count) => count < headings.length)) return best[0];
  const refs = best.map(({ list }) => list.facts.ref).join(', ');
  throw new AgentError(
    text`${best.length} tables there have the file's headings. Name one of them: ${own(refs)}`,
  );
}

/** A cell that has been set, and what its field then showed. */
export interface SetCell extends Cell {
  shown: string[];
  /**
   * A checkbox is not compared with the cell's text, since a table may show its state in any way.
   */
  isToggle?: boolean;
}

/**
 * Throws unless the field ends up with the value. Appends the equivalent Playwright lines to
 * `code`.
 */
export async function setCell(
  call: TabCall,
  field: Field,
  cell: Cell,
  code: string[],
): Promise<SetCell> {
  const setting = setField(call, field, { value: cell.value, mode: 'any' });
  const { editing, report } = await setting.catch((error: unknown) => {
    if (!(error instanceof AgentError) || error instanceof Failure) throw error;
    throw new AgentError(text`${quoted(cell.heading)} was not set. ${error.text}`);
  });
  if (report.state !== 'accepted')
    throw new AgentError(text`${quoted(cell.heading)} ${report.words}`);
  if (editing.hasWritten) code.push(...codeOf(editing));
  const isToggle = editing.field.kind === 'toggle';
  return { ...cell, shown: [editing.field.values.join(', ')], isToggle };
}

export function isShownIn({ texts }: Row, { column, value, shown, isToggle }: SetCell): boolean {
  const cellText = texts[column] ?? '';
  const isAsSet = (words: string): boolean => words !== '' && shows(cellText, words);
  return isToggle === true || [value, ...shown, ...shown.map(withoutCode)].some(isAsSet);
}

/** Undefined when the row shows every cell. */
export function differenceIn(row: Row, cells: SetCell[]): Wording | undefined {
  const cell = cells.find((each) => !isShownIn(row, each));
  return (
    cell &&
    text`Its row shows ${shownValue(row.texts[cell.column] ?? '')} under ${quoted(cell.heading)}, not ${quoted(cell.value)}.`
  );
}
