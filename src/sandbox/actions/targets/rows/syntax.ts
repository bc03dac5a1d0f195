/** Parses `row=` targets. */

import { AgentError } from '../../../../shared/text/errors';
import { text as message } from '../../../../shared/text/text';
import type { Query } from '../../../in-page/protocol/reading';
import { fold, type Words } from '../../../in-page/protocol/words';
import { parseQuery } from '../../../snapshot/query';

export interface RowTarget {
  /** As it was typed. */
  text: string;
  /** Each must match a cell of the row. */
  words: Words[];
  /** Among the rows of data, from 1. */
  position?: number | 'last';
  /** A heading, a field's label, or a position such as `#3`. */
  column?: string;
  /** What to find in the row or the cell: by a query, or by a selector. */
  query?: Query;
  selector?: string;
}

const NEXT_PART = String.raw`\s+(?:row~?|column|role|name~?)=|\s+>>|$`;
const QUOTED = String.raw`"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|“[^”]*”`;
const PART = new RegExp(String.raw`^(row~?|column)=\s*?(${QUOTED}|.*?)(?=${NEXT_PART})`, 'is');
const EXAMPLES = message`'row=SO-1090 column=Qty', 'row~=1090 name=Delete' or 'row=#last role=checkbox'`;

function unreadable(text: string, cause: string): AgentError {
  return new AgentError(
    message`Cannot read the target ${text}: ${cause}. Write it as: ${EXAMPLES}`,
  );
}

function positionIn(text: string, given: string): number | 'last' | undefined {
  const [, place] = /^#\s*(last|-?\d+)$/i.exec(given.normalize('NFKC')) ?? [];
  if (place === undefined) return undefined;
  if (Number(place) < 1) throw unreadable(text, 'the first row is #1, and the last is #last');
  return Number(place) || 'last';
}

function addPart(target: RowTarget, key: string, given: string): void {
  const isQuoted = new RegExp(`^(${QUOTED})$`, 's').test(given);
  if (!isQuoted && /^["']/.test(given)) throw unreadable(target.text, 'a quote is not closed');
  const value = fold(isQuoted ? given.slice(1, -1).replace(/\\(["'\\])/g, '$1') : given);
  if (!value) throw unreadable(target.text, `${key}= has no text`);
  if (key === 'column') {
    if (target.column) throw unreadable(target.text, 'it has two columns');
    target.column = value;
    return;
  }
  const position = key === 'row' && !isQuoted ? positionIn(target.text, value) : undefined;
  if (position && target.position) throw unreadable(target.text, 'it has two positions');
  if (position) target.position = position;
  else target.words.push({ name: value, partial: key === 'row~' });
}

/** Undefined for any other kind of target. */
export function parseRowTarget(text: string): RowTarget | undefined {
  let rest = text.trim();
  if (!PART.test(rest)) return undefined;
  const target: RowTarget = { text, words: [] };
  for (let part = PART.exec(rest); part; part = PART.exec(rest)) {
    addPart(target, part[1].toLowerCase(), part[2].trim());
    rest = rest.slice(part[0].length).trim();
  }
  if (!target.words.length && !target.position) throw unreadable(text, 'it names no row');
  if (!rest) return target;
  const inner = rest.replace(/^>>\s*/, '');
  const query = parseQuery(inner);
  if (!inner) throw unreadable(text, 'nothing follows >>');
  return query ? { ...target, query: { ...query, text } } : { ...target, selector: inner };
}
