/** Turns a `row=` target into the one element that it means. */

import { AgentError } from '../../../../shared/text/errors';
import type { Lease } from '../../../browser/tabs/lease';
import type { ListFacts } from '../../../in-page/protocol/records';
import { keyOf } from '../../../snapshot/tree';
import type { TabCall, Target } from '../../call';
import { loadingHint, untilFound } from '../loading';
import { SeveralMatches, type TargetOptions } from '../match';
import { columnsNamed } from './columns';
import { noColumnError, noRowError, type Searched, severalRowsError } from './errors';
import { findInRow } from './in-row';
import { type RecordList, recordListsOf } from './record-list';
import { type Row, type Rows, rowsWith } from './row';
import type { RowTarget } from './syntax';

/** So many rows are tried, to see whether they all lead to one merged cell. */
const MAX_TRIED_ROWS = 8;

/** The rows that a command has proved to be the only ones with their words. It need not scroll through all again. */
const provedRows = new WeakMap<Lease, Map<string, Row>>();

function hasColumn({ headings, rows }: Rows, { column }: RowTarget): boolean {
  const known = headings.length ? headings : (rows[0]?.texts.map(() => []) ?? []);
  return column === undefined || columnsNamed(known, column).length > 0;
}

/** As many of its rows as it takes to prove which ones fit. */
async function rowsToSearch(call: TabCall, list: RecordList, target: RowTarget): Promise<Rows> {
  const drawn = await list.drawn(call);
  const virtual = list.virtual(call);
  const mayHaveColumn = list.facts.virtual?.lacksColumns || hasColumn(drawn, target);
  if (!virtual || !mayHaveColumn) return drawn;
  if (target.position === 'last') return virtual.end();
  if (target.position) return virtual.walk(target.position);

  const known = provedRows.get(call.lease) ?? new Map<string, Row>();
  provedRows.set(call.lease, known);
  const key = JSON.stringify([keyOf(list.facts), target.words]);
  const earlier = known.get(key);
  const nearby = earlier && (await virtual.around(earlier));
  if (nearby && rowsWith(nearby.rows, target.words).length === 1) return nearby;
  const all = await virtual.walk();
  const matches = rowsWith(all.rows, target.words);
  if (matches.length === 1) known.set(key, matches[0]);
  return all;
}

async function search(call: TabCall, list: RecordList, target: RowTarget): Promise<Searched> {
  const { position, words } = target;
  const found = await rowsToSearch(call, list, target);
  const counted = found.rows.filter((row) => row.position);
  const atPosition =
    position === 'last' ? counted.slice(-1) : counted.filter((row) => row.position === position);
  return { ...found, list, matches: rowsWith(position ? atPosition : found.rows, words) };
}

/** Any box has a second child, so a position counts only in the lists that are surest to hold records. */
function countable(lists: RecordList[], { column, query, selector }: RowTarget): RecordList[] {
  const ofKind = (...kinds: ListFacts['kind'][]): RecordList[] =>
    lists.filter(({ facts }) => kinds.includes(facts.kind));
  if (!ofKind('data').length) return ofKind('plain', 'single');
  return column || query || selector ? ofKind('data', 'plain') : ofKind('data');
}

/** The lists in whose matching rows the rest of the target finds anything. */
async function withResults(
  call: TabCall,
  searched: Searched[],
  target: RowTarget,
  options: TargetOptions,
): Promise<Searched[]> {
  const fitting = new Set<Searched>();
  for (const each of searched)
    for (const row of each.matches.slice(0, MAX_TRIED_ROWS)) {
      const found = await findInRow(call, { ...each, row }, target, options).catch(
        (error: unknown) => {
          if (!(error instanceof SeveralMatches)) throw error;
        },
      );
      if (!(found instanceof AgentError)) fitting.add(each);
    }
  return fitting.size ? [...fitting] : searched;
}

/** Rows that share a merged cell count as one, where the target is in that cell. */
async function inMergedCell(
  call: TabCall,
  each: Searched,
  target: RowTarget,
): Promise<Target | undefined> {
  const { list, matches } = each;
  if (!target.column || list.facts.virtual || matches.length > MAX_TRIED_ROWS) return undefined;
  const found: (Target | AgentError)[] = [];
  for (const row of matches) found.push(await findInRow(call, { ...each, row }, target, {}));
  const selectors = new Set(found.map((one) => (one instanceof AgentError ? one : one.selector)));
  return selectors.size === 1 ? (found[0] as Target) : undefined;
}

async function findAmong(
  call: TabCall,
  searched: Searched[],
  target: RowTarget,
  options: TargetOptions,
): Promise<Target | AgentError> {
  const withColumn = searched.filter((each) => hasColumn(each, target));
  let withRows = withColumn.filter(({ matches }) => matches.length);
  if (!withRows.length) {
    const withoutColumn = searched.filter(({ matches }) => matches.length);
    const lacksColumn =
      searched.length && (!withColumn.length || (!target.position && withoutColumn.length));
    return lacksColumn
      ? noColumnError(target, withoutColumn.length ? withoutColumn : searched)
      : noRowError(target, withColumn, loadingHint(call.tab));
  }
  if (withRows.length > 1 && (target.query || target.selector))
    withRows = await withResults(call, withRows, target, options);
  const [first, ...others] = withRows;
  if (!others.length && first.matches.length === 1)
    return findInRow(call, { ...first, row: first.matches[0] }, target, options);
  const merged = others.length ? undefined : await inMergedCell(call, first, target);
  if (!merged) throw severalRowsError(target, withRows);
  return merged;
}

/** The target, or the reason why there is none yet. It throws when waiting would not help. */
export async function findRowTarget(
  call: TabCall,
  target: RowTarget,
  options: TargetOptions,
  given?: RecordList[],
): Promise<Target | AgentError> {
  const all = given ?? (await recordListsOf(call));
  const inFront = all.filter(({ facts }) => !facts.isCovered);
  const behind = all.filter(({ facts }) => facts.isCovered);
  const searchAll = async (lists: RecordList[]): Promise<Searched[]> => {
    const searched: Searched[] = [];
    for (const list of target.position && !given ? countable(lists, target) : lists)
      searched.push(await search(call, list, target));
    return searched;
  };
  // An open dialog's rows come first.
  const searched = await searchAll(inFront);
  const isInFront = searched.some(({ matches }) => matches.length || target.position);
  if (!isInFront) searched.push(...(await searchAll(behind)));
  return findAmong(call, searched, target, options);
}

/** With `lists`, only those are searched. */
export async function resolveRow(
  call: TabCall,
  target: RowTarget,
  options: TargetOptions,
  lists?: RecordList[],
): Promise<Target> {
  const find = (): Promise<Target | AgentError> => findRowTarget(call, target, options, lists);
  return untilFound(call, await find(), find, options.timeoutMs);
}
