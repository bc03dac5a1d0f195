/** Finds what a target names within one row. */

import { isEqual } from 'es-toolkit';
import { AgentError } from '../../../../shared/text/errors';
import { own, quoted, text } from '../../../../shared/text/text';
import type { RecordParts } from '../../../in-page/protocol/records';
import { Look } from '../../../snapshot/look';
import { severalElementsError } from '../../../snapshot/naming';
import { matchQuery } from '../../../snapshot/query';
import { isToggle, type PageNode } from '../../../snapshot/tree';
import type { TabCall, Target } from '../../call';
import { hoverOver } from '../../pointer/reach';
import { elementIn } from '../element';
import { SeveralMatches, targetAmong, type TargetOptions } from '../match';
import { columnsNamed, nameOfColumn } from './columns';
import { severalColumnsError } from './errors';
import type { RecordList } from './record-list';
import type { Row, Rows } from './row';
import type { RowTarget } from './syntax';
import type { VirtualList } from './virtual-list';

/** The row that a target has matched, with the headings of all its columns. */
export interface Picked extends Pick<Rows, 'headings'> {
  list: RecordList;
  row: Row;
}

/** Undefined if there is no such column. `column=#2` also works in a table with no headings. */
export function columnIn(
  { headings, row }: Omit<Picked, 'list'>,
  name: string,
): number | undefined {
  const columns = columnsNamed(headings.length ? headings : row.texts.map(() => []), name);
  if (columns.length > 1) throw severalColumnsError(name, headings, columns);
  return columns[0];
}

async function lookAtParts(
  call: TabCall,
  { facts }: RecordList,
  parts: RecordParts,
): Promise<Look> {
  const roots: PageNode[] = [];
  const readings: Look['readings'] = [];
  for (const part of parts.elements) {
    const look = await call.tab.looks.lookAt(elementIn(facts.frame, part).locator);
    for (const node of look.realNodes)
      node.children = node.children.filter(({ id = 0 }) => !parts.excludedIds.includes(id));
    roots.push(...look.realNodes.filter(({ parent }) => !parent));
    readings.push(...look.readings);
  }
  return new Look(roots, readings, call.browser.mask, false);
}

async function selectedIn(
  call: TabCall,
  { facts }: RecordList,
  parts: RecordParts,
  target: RowTarget,
): Promise<Target | AgentError> {
  const found = [];
  for (const part of parts.elements) {
    const locator = elementIn(facts.frame, part).locator.locator(target.selector as string);
    found.push(...(await call.tab.looks.inspector.identify(locator.filter({ visible: true }))));
  }
  if (found.length > 1) throw severalElementsError(found);
  if (found.length) return { selector: found[0].ref };
  return new AgentError(
    text`No element matches ${target.text}.`,
    text`To see the row, run: playwright-cli snapshot --within=${own(parts.elements[0].ref)}`,
  );
}

/**
 * For a target with no column: the row's only checkbox for `check` and `uncheck`, or else its only
 * other field.
 */
function onlyFieldIn(look: Look, target: RowTarget, { request }: TabCall): Target | AgentError {
  const takesBox = /^(un)?check$/.test(request.verb);
  const [field, ...others] = look.realNodes.filter(
    (node) => node.field && takesBox === isToggle(node),
  );
  if (field?.ref && !others.length) return { selector: field.ref };
  return new AgentError(
    text`${target.text} is a whole row. Add the field's column, as in: ${target.text.trim()} column=<heading>`,
  );
}

async function amongParts(
  call: TabCall,
  list: RecordList,
  parts: RecordParts,
  target: RowTarget,
  options: TargetOptions,
): Promise<Target | AgentError> {
  const { query, selector, column } = target;
  if (selector) return selectedIn(call, list, parts, target);
  if (!query && (column || !options.wantsField)) return { selector: parts.elements[0].ref };
  const look = await lookAtParts(call, list, parts);
  if (!query) return onlyFieldIn(look, target, call);
  return targetAmong(call, { look, matches: matchQuery(look.realNodes, query) }, query, options);
}

function noCellError({ text: typed, column }: RowTarget): AgentError {
  return column
    ? new AgentError(text`The row of ${typed} has nothing in the column ${quoted(column)}.`)
    : new AgentError(
        text`The row of ${typed} has changed or left the page. Give the command again.`,
      );
}

/** The row's elements, or its cell, if they are rendered. The cell is scrolled into view. */
async function drawnPartsOf(
  call: TabCall,
  virtual: VirtualList,
  { list, row, headings }: Picked,
  column: number | undefined,
): Promise<RecordParts | undefined> {
  const find = async (): Promise<RecordParts | undefined> => {
    const now = await virtual.find(row);
    if (!now || column === undefined) return now && list.partsOf(call, now.row);
    // Unless the page numbers its columns, the rendered ones can be identified only by their
    // headings.
    const name = nameOfColumn(headings, column);
    const named = name.startsWith('#') ? [] : columnsNamed(now.headings, name);
    const drawn = [column, ...named].find((at) => isEqual(now.headings[at], headings[column]));
    return drawn === undefined ? undefined : list.partsOf(call, now.row, drawn);
  };
  const parts = await find();
  const cell = column === undefined ? undefined : parts?.elements[0];
  return cell && (await virtual.reveal(cell.id)) ? find() : parts;
}

/** The target, or an error if there is none. A virtual list is left scrolled to it. */
export async function findInRow(
  call: TabCall,
  picked: Picked,
  target: RowTarget,
  options: TargetOptions,
): Promise<Target | AgentError> {
  const { list, row } = picked;
  const column = target.column === undefined ? undefined : columnIn(picked, target.column);
  const virtual = list.virtual(call);
  const currentParts = (): Promise<RecordParts | undefined> =>
    virtual ? drawnPartsOf(call, virtual, picked, column) : list.partsOf(call, row, column);
  let miss = noCellError(target);
  const look = async (): Promise<Target | undefined> => {
    const parts = await currentParts();
    if (!parts?.elements.length) return undefined;
    const found = await amongParts(call, list, parts, target, options);
    if (!(found instanceof AgentError)) return found;
    miss = found;
    return undefined;
  };
  // A row may render its controls only on hover.
  const lookUnderPointer = async (): Promise<Target | undefined> => {
    const [first] = (await currentParts())?.elements ?? [];
    const isHovered = first && (await hoverOver(call, elementIn(list.facts.frame, first)));
    return isHovered ? look() : undefined;
  };
  const found = await (virtual ? virtual.across(row, look) : look());
  return found ?? (options.hovers ? await lookUnderPointer() : undefined) ?? miss;
}

/** Like `findInRow`, but resolves to undefined where several elements match. */
export function tryInRow(
  ...args: Parameters<typeof findInRow>
): Promise<Target | AgentError | undefined> {
  return findInRow(...args).catch((error: unknown) => {
    if (!(error instanceof SeveralMatches)) throw error;
    return undefined;
  });
}
