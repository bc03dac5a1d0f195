/** The errors for a `row=` target that matches no row, or more than one. */

import { compact } from 'es-toolkit';
import { AgentError } from '../../../../shared/text/errors';
import {
  inline,
  joined,
  lines,
  own,
  quoted,
  text,
  word,
  type Wording,
} from '../../../../shared/text/text';
import { mostSimilar } from '../../../command/similarity';
import type { Heading } from '../../../in-page/protocol/records';
import { named } from '../../../snapshot/naming';
import { SeveralMatches } from '../match';
import { headingText } from './columns';
import type { RecordList } from './record-list';
import { type Row, type Rows, rowsWith, rowText } from './row';
import { rowKeyAmong } from './row-key';
import type { RowTarget } from './syntax';

const MAX_LISTED = 8;
const MAX_NEAREST = 3;
const MAX_COLUMNS = 40;

/** One list, and those of its rows that fit the target. */
export interface Searched extends Rows {
  list: RecordList;
  matches: Row[];
}

/** A list that `row=#n` could refer to, and the ref that the target would have in it. */
export interface Candidate {
  searched: Searched;
  ref?: string;
}

function listName({ facts: { title, role, ref } }: RecordList): Wording {
  return named({ role, name: title, ref });
}

function lineOf(searched: Searched[], { list, rows }: Searched, row: Row): Wording {
  const everywhere = searched.flatMap((each) => each.rows);
  const key = rowKeyAmong(everywhere, row) ?? (row.position && `row=#${row.position}`);
  const place = text` (in ${listName(list)})`;
  const isOnlyList = searched.every((each) => each.rows === rows || !each.matches.length);
  return text`- ${key ? text`${word(key)}: ` : text``}${inline(rowText(row), { maxChars: 120 })}${isOnlyList ? text`` : place}`;
}

export function severalRowsError(target: RowTarget, searched: Searched[]): SeveralMatches {
  const all = searched.flatMap((each) => each.matches.map((row) => ({ each, row })));
  const listed = all.slice(0, MAX_LISTED).map(({ each, row }) => lineOf(searched, each, row));
  if (all.length > MAX_LISTED) listed.push(text`(${all.length - MAX_LISTED} more)`);
  return new SeveralMatches(
    text`${all.length} rows match ${target.text}. Name one of them:`,
    listed,
  );
}

function candidateLine({ searched, ref }: Candidate, everywhere: Row[]): Wording {
  const [row] = searched.matches;
  const list = listName(searched.list);
  if (!row) return text`- ${list} has no such row`;
  const key = rowKeyAmong(everywhere, row);
  const targets = compact([key && word(key), ref && own(`[ref=${ref}]`)]);
  const lead = targets.length ? text`${joined(targets, ' or ')}: ` : text``;
  return text`- ${lead}${inline(rowText(row), { maxChars: 120 })} (in ${list})`;
}

export function severalListsError(target: RowTarget, candidates: Candidate[]): SeveralMatches {
  const everywhere = candidates.flatMap(({ searched }) => searched.rows);
  return new SeveralMatches(
    text`${target.text} could mean any of ${candidates.length} lists. Name the row by its text, add a column= that only its list has, or use the ref:`,
    candidates.slice(0, MAX_LISTED).map((candidate) => candidateLine(candidate, everywhere)),
  );
}

function columnList(headings: Heading[]): Wording {
  const names = headings.map(headingText).filter(Boolean).slice(0, MAX_COLUMNS);
  return joined(
    names.map((name) => quoted(name, { maxChars: 40 })),
    ', ',
  );
}

export function noColumnError({ column = '' }: RowTarget, searched: Rows[]): AgentError {
  const known = searched.filter(({ headings }) => headings.flat().some(Boolean));
  const listed = known
    .slice(0, MAX_NEAREST)
    .map(({ headings }) => text`Columns: ${columnList(headings)}`);
  return new AgentError(
    text`There is no column ${quoted(column)}.`,
    listed.length
      ? lines(listed)
      : text`The rows have no headings or labels. Give the column's position, as in column=#2, or name= with the control's name.`,
  );
}

export function severalColumnsError(
  name: string,
  headings: Heading[],
  columns: number[],
): AgentError {
  const listed = columns.map((at) => text`- column=#${at + 1}: ${headingText(headings[at])}`);
  return new AgentError(
    text`${columns.length} columns are named ${quoted(name)}. Give one of their positions:`,
    lines(listed),
  );
}

function nearestRows({ words }: RowTarget, searched: Searched[]): Wording[] {
  const name = words[0]?.name ?? '';
  const all = searched.flatMap((each) => each.rows.map((row) => ({ each, row })));
  const containing = all.filter(({ row }) => rowsWith([row], [{ name, partial: true }]).length);
  const cells = all.flatMap((found) => found.row.texts.map((cell) => ({ found, cell })));
  const alike = containing.length ? [] : mostSimilar(name, cells, ({ cell }) => cell, MAX_NEAREST);
  const best = new Set([...containing, ...alike.map(({ found }) => found)]);
  return [...best].slice(0, MAX_NEAREST).map(({ each, row }) => lineOf(searched, each, row));
}

export function noRowError(target: RowTarget, searched: Searched[], hint: Wording): AgentError {
  const cause = text`No row matches ${target.text}.${hint}`;
  if (!searched.length)
    return new AgentError(
      text`${cause} The page has no table or list of records.`,
      text`Run \`playwright-cli snapshot\` to see the page.`,
    );
  const counts = searched.map(({ rows }) => rows.findLast((row) => row.position)?.position ?? 0);
  if (!target.words.length) {
    const most = Math.max(...counts);
    const advice = text`For a cell whose text starts with #, put the text in double quotes.`;
    return new AgentError(
      text`${cause} The list has ${most} ${own(most === 1 ? 'row' : 'rows')}.`,
      advice,
    );
  }
  const alike = nearestRows(target, searched);
  const advice = text`row= takes a cell's whole text, and row~= a part. Other pages of a list are not searched.`;
  return new AgentError(
    cause,
    lines([...(alike.length ? [text`Nearest:`, ...alike] : []), advice]),
  );
}
