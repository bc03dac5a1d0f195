/** Finds the example's values in its commands, and puts parameters in their place. No I/O. */
import escapeRegExp from 'escape-string-regexp';
import { sortBy, uniq } from 'es-toolkit';
import { AgentError } from '../../shared/text/errors';
import { joined, quoted, text } from '../../shared/text/text';
import type { Argument, Slot, Values } from '../session/jobs';
import { type Piece, piecesOf, wordsOfTarget } from './pieces';
import { escaped } from './template';

export interface RecordedArgument {
  text: string;
  role: Argument['role'];
  /** For a value, the target that it was given to. */
  target?: string;
}

type TextPiece = Exclude<Piece, string>;

interface Place {
  parameter: string;
  argument: RecordedArgument;
  piece: TextPiece;
  start: number;
  end: number;
}

/** Such a value may stand somewhere by chance. */
export function isShort(value: string): boolean {
  return value.length < (/\p{Script=Han}/u.test(value) ? 2 : 3) || /^(true|false)$/.test(value);
}

/** `250` is not found in `2500`, `1,250` or `250.5`, nor `Al` in `Already`. */
function patternOf(value: string): RegExp {
  const before = /^[a-z\d]/i.test(value) ? String.raw`(?<![a-zA-Z\d]|\d[.,])` : '';
  const after = /[a-z\d]$/i.test(value) ? String.raw`(?![a-zA-Z\d]|[.,]\d)` : '';
  return new RegExp(before + escapeRegExp(value) + after, 'g');
}

function overlap(one: Place, other: Place): boolean {
  return one.piece === other.piece && one.start < other.end && other.start < one.end;
}

function isWhole({ piece, start, end }: Place): boolean {
  return piece.plain.trim().length === end - start;
}

function isLabelledWithParameter({ argument: { target }, parameter }: Place): boolean {
  return wordsOfTarget(target ?? '')
    .toLowerCase()
    .includes(parameter.toLowerCase());
}

/** A short value, or one that two parameters share, needs a single place or a field with its parameter's name. */
function meantAmong(places: Place[], parameter: string, example: Values): Place[] {
  const value = example.get(parameter) as string;
  const isShared = [...example.values()].filter((each) => each === value).length > 1;
  if (!isShared && !isShort(value)) return places;
  const likely = places.some(isWhole) ? places.filter(isWhole) : places;
  if (likely.length === 1 && !isShared) return likely;
  const labelled = likely.filter(isLabelledWithParameter);
  if (labelled.length) return labelled;
  const where = uniq(likely.map(({ argument }) => argument.target ?? argument.text));
  const listed = where.map((each) => quoted(each, { maxChars: 80 }));
  throw new AgentError(
    text`The job was not saved, since it is unclear where ${quoted(parameter)} goes: ${quoted(value)} stands in ${joined(listed, ', ')}.`,
    text`Name each column as the page labels its field, and run job-save again.`,
  );
}

function notFound(parameter: string, value: string, all: RecordedArgument[]): AgentError {
  const typed = uniq(all.filter(({ role }) => role === 'value').map((each) => each.text));
  const listed = typed.slice(0, 30).map((each) => quoted(each, { maxChars: 60 }));
  return new AgentError(
    text`The job was not saved: ${quoted(value)}, the value of ${quoted(parameter)}, is in none of its steps.`,
    text`Give each value exactly as you typed it. They were: ${listed.length ? joined(listed, ', ') : text`none`}. To see the steps, run: playwright-cli steps`,
  );
}

function partsOf(piece: Piece, places: Place[]): Argument['parts'] {
  if (typeof piece === 'string') return [piece];
  const own = places.filter((place) => place.piece === piece);
  if (!own.length) return [piece.written];
  const { plain, escaping } = piece;
  const parts: (string | Slot)[] = [];
  let position = 0;
  for (const { parameter, start, end } of sortBy(own, ['start'])) {
    parts.push(escaped(plain.slice(position, start), escaping), { parameter, escaping });
    position = end;
  }
  return [...parts, escaped(plain.slice(position), escaping)];
}

/** Throws if a value is in no argument, or if it is unclear in which. */
export function withParameters(
  all: RecordedArgument[],
  example: Values,
): Map<RecordedArgument, Argument> {
  const values = [...example.values()];
  const split = all.map((argument) => {
    // A column may contain whole addresses.
    const isOneValue = argument.role === 'url' && values.includes(argument.text);
    return { argument, pieces: piecesOf(argument.text, isOneValue ? 'value' : argument.role) };
  });
  const placesOf = (parameter: string, value: string): Place[] =>
    split.flatMap(({ argument, pieces }) =>
      pieces
        .filter((piece) => typeof piece !== 'string')
        .flatMap((piece) =>
          [...piece.plain.matchAll(patternOf(value))].map(({ index: start }) => {
            return { parameter, argument, piece, start, end: start + value.length };
          }),
        ),
    );

  const taken: Place[] = [];
  // A long value may contain a short one.
  for (const [parameter, value] of sortBy([...example], [([, each]) => -each.length])) {
    const free = placesOf(parameter, value).filter(
      (place) => !taken.some((other) => overlap(place, other)),
    );
    if (!free.length) throw notFound(parameter, value, all);
    taken.push(...meantAmong(free, parameter, example));
  }

  return new Map(
    split.map(({ argument, pieces }) => {
      const own = taken.filter((place) => place.argument === argument);
      const parts = own.length
        ? pieces.flatMap((piece) => partsOf(piece, own)).filter(Boolean)
        : [argument.text];
      return [argument, { role: argument.role, parts }];
    }),
  );
}
