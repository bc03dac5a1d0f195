/** Names an element so that a replay finds it in the same record, wherever that record has moved. */
import type { Frame, Locator } from 'playwright-core';
import { AgentError } from '../../../shared/text/errors';
import type { TabCall, Touched } from '../../actions/call';
import { parsePoint } from '../../actions/targets/points';
import { identityOf } from '../../actions/targets/records';
import { nameOfColumn } from '../../actions/targets/rows/columns';
import { findInRow } from '../../actions/targets/rows/in-row';
import { type Place, placeOf, RecordList } from '../../actions/targets/rows/record-list';
import { parseRowTarget, type RowTarget } from '../../actions/targets/rows/syntax';
import type { Tab } from '../../browser/tabs/tab';
import { CELL_ROLES } from '../../in-page/protocol/roles';
import { isByPosition, uniqueQueryFor } from '../../snapshot/lasting';
import type { Look } from '../../snapshot/look';
import { parseQuery, partText } from '../../snapshot/query';
import { labelOf, type PageNode, toggleAmong } from '../../snapshot/tree';
import { hasNoName, rowKeyOf } from './row-key';

const REF = /^(@|\[?ref=)?((?:f\d+)?e\d+)\]?$/;
const ROW_POSITION = /row=\s*[#＃]\s*(last|\d+)/i;
/** Elements with these roles are identified by their label alone. */
const CHOICE_ROLES = /^(option|menuitem\w*|tab|treeitem)$/;
const MAX_LABEL_CHARS = 60;

export type Located = Touched & { frame: Frame; locator: Locator };

/** For each tab, the rows that had no name when they were first used: the new lines of a form. */
const newLines = new WeakMap<Tab, Set<string>>();

export function refIn(argument: string): string | undefined {
  return REF.exec(argument)?.[2];
}

function findNode(
  { tab, caller }: TabCall,
  { document, id }: Located,
): { look?: Look; node?: PageNode } {
  const { looks } = tab;
  for (const look of [looks.latestOverview, looks.viewOf(caller.agent).seen, looks.latest]) {
    const node = look?.realNodes.find(
      (each) => each.document === document && Math.abs(each.id ?? 0) === id && each.ref,
    );
    if (node) return { look, node };
  }
  return {};
}

function takesValue({ request }: TabCall, node?: PageNode): boolean {
  if (node && toggleAmong([node])) return false;
  return node?.field !== undefined || /^(fill|fill-form|select)$/.test(request.verb);
}

/** A new line has no record yet, so only its position can identify it. */
function newLineAt(call: TabCall, element: Located, place: Place): string | undefined {
  const { rows, row } = place;
  const known = newLines.get(call.tab) ?? new Set<string>();
  const key = `${element.document} ${row.id}`;
  if (!row.position || !(known.has(key) || hasNoName(place, row))) return undefined;
  newLines.set(call.tab, known.add(key));
  const isLast = !rows.some(({ position = 0 }) => position > (row.position ?? 0));
  return `row=#${isLast ? 'last' : row.position}`;
}

function cssOf(element: { localName: string; classList: Iterable<string> }): string {
  const classes = [...element.classList].filter((name) => /^[a-z][\w-]*$/i.test(name));
  return [element.localName, ...classes].join('.');
}

/** The ways to name an element within its row, the best first. */
async function* partsFor(
  element: Located,
  node: PageNode | undefined,
  column: string | undefined,
): AsyncGenerator<string> {
  const role = element.role === 'generic' ? '' : `role=${element.role}`;
  const isField = node?.field !== undefined;
  const label = (node ? labelOf(node) || node.hint : element.name) ?? '';
  const name = label && label.length <= MAX_LABEL_CHARS ? partText('name', label) : '';
  if (isField && column && role) yield `${column} ${role}`;
  if (name) yield `${role} ${name}`.trim();
  if (name && column) yield `${column} ${role} ${name}`;
  // Do not name a labelled button by its role alone, since another button may replace it.
  if (role && (isField || !name)) yield role;
  if (!name || isField) yield `>> ${await element.locator.evaluate(cssOf)}`;
}

/** What follows `row=` in the element's target. Each candidate is tried, as a replay would use it. */
async function partInRow(
  call: TabCall,
  element: Located,
  node: PageNode | undefined,
  place: Place,
): Promise<string | undefined> {
  const { headings, row } = place;
  if (element.id === row.id) return '';
  const heading =
    place.column !== undefined && headings.length ? nameOfColumn(headings, place.column) : '';
  const column = heading && !heading.startsWith('#') ? partText('column', heading) : undefined;
  if (column && CELL_ROLES.has(element.role)) return column;
  // The row is already rendered, so a virtual list must not be scrolled.
  const list = new RecordList({ ...place.list.facts, virtual: undefined });
  for await (const part of partsFor(element, node, column)) {
    const target = parseRowTarget(`row=#1 ${part}`) as RowTarget;
    const found = await findInRow(call, { list, row, headings }, target, {}).catch(() => undefined);
    if (found && !(found instanceof AgentError) && found.selector === element.ref) return part;
  }
  return column && takesValue(call, node) ? column : undefined;
}

/** A name that needs no row: a query that only this element fits, or a selector without a position. */
function ownNameOf(element: Located, look: Look | undefined): string | undefined {
  const { argument = '', document, id, code } = element;
  if (parseRowTarget(argument)) return undefined;
  if (parseQuery(argument)) return argument;
  const query = look && uniqueQueryFor(look, { document, ids: [id] });
  const selector = refIn(argument) || parsePoint(argument) ? code : argument;
  return query ?? (isByPosition(selector) ? undefined : selector);
}

/** Finding a record reads the whole page, so it is skipped if the latest look shows none. */
function mayNeedRow(call: TabCall, node: PageNode | undefined, ownName?: string): boolean {
  if (!ownName || !node || !parseQuery(ownName)) return true;
  if (takesValue(call, node) || CHOICE_ROLES.test(node.role)) return false;
  const record = identityOf(node)?.record;
  return record !== undefined && record.id !== node.id;
}

/** Judges by the target and the latest look, without reading the page. */
export function isInRecord(call: TabCall, element: Located): boolean {
  if (parseRowTarget(element.argument ?? '')) return true;
  const { node } = findNode(call, element);
  return !node || identityOf(node)?.record !== undefined;
}

/** Undefined if only its position distinguishes the element from others. */
export async function lastingTargetOf(
  call: TabCall,
  element: Located,
): Promise<string | undefined> {
  const { argument = '' } = element;
  const rowTarget = parseRowTarget(argument);
  if (rowTarget && !rowTarget.position) return argument;
  if (parsePoint(argument) && element.role === 'canvas') return argument;
  const { look, node } = findNode(call, element);
  const ownName = ownNameOf(element, look);
  if (!mayNeedRow(call, node, ownName)) return ownName;
  const place = await placeOf(call, element);
  if (!place) return ownName;

  const control = node ? labelOf(node) : element.name;
  const key = rowKeyOf(place, place.row, { usedColumn: place.column, control });
  const isQuery = ownName !== undefined && parseQuery(ownName) !== undefined;
  if (isQuery && (!key || (key.length === 1 && control.includes(key[0])))) return ownName;
  const newLine = takesValue(call, node) ? newLineAt(call, element, place) : undefined;
  if (newLine && rowTarget) return argument;
  const row = newLine ?? key?.map((words) => partText('row', words)).join(' ');
  if (!row) return ownName;
  if (rowTarget) return argument.replace(ROW_POSITION, () => row);
  const part = await partInRow(call, element, node, place);
  return part === undefined ? ownName : `${row} ${part}`.trim();
}
