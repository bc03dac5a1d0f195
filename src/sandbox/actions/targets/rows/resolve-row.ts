/** Turns a `row=` target into the one element that it means. */

import { uniq } from 'es-toolkit';
import { AgentError } from '../../../../shared/text/errors';
import type { Lease } from '../../../browser/tabs/lease';
import type { ListFacts } from '../../../in-page/protocol/records';
import { keyOf } from '../../../snapshot/tree';
import type { TabCall, Target } from '../../call';
import type { PageElement } from '../element';
import { loadingHint, untilFound } from '../loading';
import type { TargetOptions } from '../match';
import { columnsNamed } from './columns';
import {
  type Candidate,
  noColumnError,
  noRowError,
  type Searched,
  severalListsError,
  severalRowsError,
} from './errors';
import { followerOf } from './follow-row';
import { findInRow, tryInRow } from './in-row';
import { type RecordList, recordListsOf } from './record-list';
import { type Row, type Rows, rowsWith } from './row';
import type { RowTarget } from './syntax';

/** At most this many rows are searched for a control or a shared merged cell. */
const MAX_TRIED_ROWS = 8;

/**
 * Per command, the rows already proved unique, so that a virtual list is scrolled through only
 * once.
 */
const provedRows = new WeakMap<Lease, Map<string, Row>>();

function hasColumn({ headings, rows }: Rows, { column }: RowTarget): boolean {
  const known = headings.length ? headings : (rows[0]?.texts.map(() => []) ?? []);
  return column === undefined || columnsNamed(known, column).length > 0;
}

/** Reads as many of a list's rows as are needed to prove which ones match. */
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

/**
 * The lists that `row=#n` can refer to. Almost any container has an nth child, so the likeliest
 * kinds come first.
 */
function countable(lists: RecordList[], { column, query, selector }: RowTarget): RecordList[] {
  const ofKind = (...kinds: ListFacts['kind'][]): RecordList[] =>
    lists.filter(({ facts }) => kinds.includes(facts.kind));
  if (!ofKind('data').length) return ofKind('plain', 'single');
  return column || query || selector ? ofKind('data', 'plain') : ofKind('data');
}

/** Whether the rest of the target matches anything in the first few of these rows. */
async function findsInAny(
  call: TabCall,
  searched: Searched,
  rows: Row[],
  target: RowTarget,
  options: TargetOptions,
): Promise<boolean> {
  for (const row of rows.slice(0, MAX_TRIED_ROWS)) {
    const found = await tryInRow(call, { ...searched, row }, target, options);
    if (!(found instanceof AgentError)) return true;
  }
  return false;
}

/** The lists in whose matching rows the rest of the target finds anything. */
async function withResults(
  call: TabCall,
  searched: Searched[],
  target: RowTarget,
  options: TargetOptions,
): Promise<Searched[]> {
  const fitting: Searched[] = [];
  for (const each of searched)
    if (await findsInAny(call, each, each.matches, target, options)) fitting.push(each);
  return fitting.length ? fitting : searched;
}

/**
 * If all the matching rows share one merged cell in the target's column, that cell is the target.
 */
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

/** True for an empty list, which may have the control once it has rows. */
async function mayHaveControl(
  call: TabCall,
  searched: Searched,
  target: RowTarget,
  options: TargetOptions,
): Promise<boolean> {
  const data = searched.rows.filter(({ position }) => position);
  const sample = uniq([...searched.matches, ...data]);
  return !sample.length || findsInAny(call, searched, sample, target, options);
}

async function candidateIn(
  call: TabCall,
  searched: Searched,
  target: RowTarget,
  options: TargetOptions,
): Promise<Candidate> {
  const [row] = searched.matches;
  const found = row && (await tryInRow(call, { ...searched, row }, target, options));
  return { searched, ref: found instanceof AgentError ? undefined : found?.selector };
}

/**
 * `row=#n` does not say which list is meant, so the column and the control must identify one. A
 * list still counts if it is too short, or lacks the control only in that row.
 */
async function onlyListForPosition(
  call: TabCall,
  searched: Searched[],
  target: RowTarget,
  options: TargetOptions,
): Promise<Searched[]> {
  const namesControl = target.query ?? target.selector;
  const fitting: Searched[] = [];
  for (const each of searched)
    if (!namesControl || (await mayHaveControl(call, each, target, options))) fitting.push(each);
  if (!fitting.length) return searched.filter(({ matches }) => matches.length).slice(0, 1);
  if (fitting.length === 1 || !fitting.some(({ matches }) => matches.length)) return fitting;

  const candidates: Candidate[] = [];
  for (const each of fitting) candidates.push(await candidateIn(call, each, target, options));
  throw severalListsError(target, candidates);
}

async function findInOnlyMatch(
  call: TabCall,
  searched: Searched,
  target: RowTarget,
  options: TargetOptions,
): Promise<(Target & Pick<PageElement, 'findAgain'>) | AgentError> {
  const found = await findInRow(call, { ...searched, row: searched.matches[0] }, target, options);
  if (found instanceof AgentError || !options.wantsField) return found;
  return { ...found, findAgain: followerOf(searched, target, options) };
}

async function findAmong(
  call: TabCall,
  searched: Searched[],
  target: RowTarget,
  options: TargetOptions,
): Promise<Target | AgentError> {
  let withColumn = searched.filter((each) => hasColumn(each, target));
  const hasMatch = withColumn.some(({ matches }) => matches.length);
  if (!target.words.length && withColumn.length > 1 && hasMatch)
    withColumn = await onlyListForPosition(call, withColumn, target, options);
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
    return findInOnlyMatch(call, first, target, options);
  const merged = others.length ? undefined : await inMergedCell(call, first, target);
  if (!merged) throw severalRowsError(target, withRows);
  return merged;
}

/** The target, or an error that a retry may resolve. Throws if retrying would not help. */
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

export async function resolveRow(
  call: TabCall,
  target: RowTarget,
  options: TargetOptions,
): Promise<Target> {
  const find = (): Promise<Target | AgentError> => findRowTarget(call, target, options);
  return untilFound(call, await find(), find, options.timeoutMs);
}
