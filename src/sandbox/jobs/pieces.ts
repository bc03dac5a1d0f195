/** Splits a recorded argument into the pieces of text in which a row's value may stand. No I/O. */
import { unescape } from 'node:querystring';
import { parseRowTarget } from '../actions/targets/rows/syntax';
import type { Query } from '../in-page/protocol/reading';
import type { Argument, Slot } from '../session/jobs';
import { parseQuery } from '../snapshot/query';
import { escaped } from './template';

/** A string is syntax, and is never searched. */
export type Piece =
  | string
  | {
      /** As it is written in the argument, and as it reads without escapes. */
      written: string;
      plain: string;
      escaping: Slot['escaping'];
    };

const STRING_LITERAL = /("(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|`(?:[^`\\]|\\.)*`)/s;

function inQuotes(key: string, plain: string): Piece[] {
  return [`${key}="`, { written: escaped(plain, 'quoted'), plain, escaping: 'quoted' }, '"'];
}

function withSpaces(parts: Piece[][]): Piece[] {
  const present = parts.filter(({ length }) => length);
  return present.flatMap((part, index) => (index ? [' ', ...part] : part));
}

/** For a selector or a script. */
function codePieces(code: string, escaping: 'quoted' | 'script'): Piece[] {
  return code.split(STRING_LITERAL).flatMap((part, index): Piece[] => {
    if (index % 2 === 0) return [{ written: part, plain: part, escaping: 'identifier' }];
    const written = part.slice(1, -1);
    // Another escape, such as `\n`, would not survive being written again.
    if (/\\[^"'\\]|\$\{/.test(written.replaceAll('\\\\', ''))) return [part];
    return [part[0], { written, plain: written.replace(/\\(.)/g, '$1'), escaping }, part[0]];
  });
}

function queryPieces({ role, name, partial }: Query): Piece[] {
  return withSpaces([
    role ? [`role=${role}`] : [],
    name === undefined ? [] : inQuotes(partial ? 'name~' : 'name', name),
  ]);
}

/** Each text is put in quotes, so that any row's value can take its place. */
function targetPieces(target: string): Piece[] {
  const row = parseRowTarget(target);
  if (!row) {
    const query = parseQuery(target);
    return query ? queryPieces(query) : codePieces(target, 'quoted');
  }
  return withSpaces([
    ...row.words.map(({ name = '', partial }) => inQuotes(partial ? 'row~' : 'row', name)),
    row.position ? [`row=#${row.position}`] : [],
    row.column?.startsWith('#') ? [`column=${row.column}`] : [],
    row.column && !row.column.startsWith('#') ? inQuotes('column', row.column) : [],
    row.query ? queryPieces(row.query) : [],
    row.selector ? ['>> ', ...codePieces(row.selector, 'quoted')] : [],
  ]);
}

/** The segments of the path, and the values of the query and the fragment. */
function urlPieces(url: string): Piece[] {
  const [origin = ''] = /^[a-z]+:\/\/[^/?#]*/i.exec(url) ?? [];
  const parts = url.slice(origin.length).split(/([/?&=#;])/);
  const pieces = parts.map((written, index): Piece => {
    if (index % 2 || parts[index + 1] === '=') return written;
    const isQueryValue = parts[index - 1] === '=';
    const plain = unescape(isQueryValue ? written.replaceAll('+', ' ') : written);
    return { written, plain, escaping: 'url' };
  });
  return [origin, ...pieces];
}

export function piecesOf(argument: string, role: Argument['role']): Piece[] {
  if (role === 'url') return urlPieces(argument);
  if (role === 'script') return codePieces(argument, 'script');
  if (role === 'value') return [{ written: argument, plain: argument, escaping: 'none' }];
  // `wait` has its target after a keyword.
  const [keyword = ''] = /^(exists|gone):/.exec(argument) ?? [];
  return [keyword, ...targetPieces(argument.slice(keyword.length))];
}

/** The words by which a target finds its element, as in `SO-1090 / Delete`. */
export function wordsOfTarget(target: string): string {
  const row = parseRowTarget(target);
  if (!row) return parseQuery(target)?.name ?? target;
  const position = row.position && `#${row.position}`;
  const inner = row.query?.name ?? row.query?.role ?? row.selector;
  const words = [...row.words.map(({ name }) => name), position, row.column, inner];
  return words.filter(Boolean).join(' / ');
}
