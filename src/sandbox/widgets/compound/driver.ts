/** Sets each field of a row to its share of one value. */

import { isEqual } from 'es-toolkit';
import { AgentError, Failure } from '../../../shared/text/errors';
import { own, text } from '../../../shared/text/text';
import type { TabCall } from '../../actions/call';
import type { Editing } from '../../actions/fields/editing';
import {
  ACCEPTED,
  type Entry,
  type Field,
  fieldOf,
  refused,
  type Report,
  shownValue,
} from '../../actions/fields/field';
import { momentsIn, rangeSeparatorIn } from '../../actions/fields/values/moments';
import { elementIn } from '../../actions/targets/element';
import { named } from '../../snapshot/naming';
import {
  CHOOSING,
  type Driver,
  pageQuery,
  type SetInner,
  statePerAttempt,
  type Strategy,
} from '../driver';
import type { CompoundQueries } from './protocol';
import { isRange, type Piece, piecesOf, spellingsOf } from './split';

interface Outcome {
  report: Report;
  /** What the part showed right after it was set. */
  values: string[];
}

const outcomesOf = statePerAttempt<Outcome[]>(() => []);

const queryPage = pageQuery<CompoundQueries>('compound');

/** The row that a field starts, if the value is for all of that row. */
async function rowForValue(call: TabCall, field: Field, entry: Entry): Promise<Field | undefined> {
  const { value, isInner, isSecret } = entry;
  if (isInner || isSecret || field.parts.length || field.isAlone) return undefined;
  if (!isRange(value) && !momentsIn(value)) return undefined;
  const samples = [field.placeholder, ...field.values];
  if (isRange(value) && samples.some((words) => rangeSeparatorIn(words))) return undefined;
  const found = await queryPage(call, field, 'compound');
  if (!found || !piecesOf(value, found.shares)) return undefined;
  return fieldOf(call, { ...field, id: found.root.id });
}

function partAt({ call, field }: Editing, at: number): Promise<Field> {
  return fieldOf(call, elementIn(field.frame, { ...field.parts[at], role: 'textbox', name: '' }));
}

async function setPart(part: Field, piece: Piece, setInner: SetInner): Promise<Outcome> {
  const known = [...part.values, ...(part.options ?? []).map(({ label }) => label)];
  let outcome: Outcome = { report: ACCEPTED, values: part.values };
  for (const value of spellingsOf(piece, known)) {
    try {
      const { report, editing } = await setInner(part, { value, mode: 'any', isLabel: true });
      outcome = { report, values: editing.field.values };
    } catch (error) {
      if (!(error instanceof AgentError) || error instanceof Failure) throw error;
      outcome = { ...outcome, report: refused(text`was not set. ${error.text}`) };
    }
    if (outcome.report.state !== 'refused') break;
  }
  return outcome;
}

async function piecesFor({ call, field, entry }: Editing): Promise<Piece[]> {
  if (entry.choices) return entry.choices.map((words) => ({ words }));
  const found = await queryPage(call, field, 'compound');
  const pieces = found && piecesOf(entry.value, found.shares);
  if (pieces) return pieces;
  const refs = own(field.parts.map(({ ref }) => ref).join(', '));
  throw new AgentError(
    text`${named(field)} has ${field.parts.length} parts, and the value does not divide among them. Give a range as '2031-03-04 ~ 2031-04-10' and a time as 17:30, or set each part: ${refs}`,
  );
}

async function setParts(editing: Editing, setInner: SetInner): Promise<void> {
  const outcomes = outcomesOf(editing);
  for (const [at, piece] of (await piecesFor(editing)).entries()) {
    const part = await partAt(editing, at);
    const isDone = outcomes[at]?.report.state === 'accepted';
    if (isDone && isEqual(part.values, outcomes[at].values)) continue;
    outcomes[at] = await setPart(part, piece, setInner);
    await editing.reread();
  }
}

/** A second pass, since a part may refuse its value until another has changed, or be reset by it. */
const correctParts: Strategy = (editing, setInner) => setParts(editing, setInner);

async function judge(editing: Editing): Promise<Report> {
  const { field, entry } = editing;
  let result = ACCEPTED;
  for (const [at, { report, values }] of outcomesOf(editing).entries()) {
    const part = await partAt(editing, at);
    if (report.state !== 'accepted')
      result = {
        ...report,
        words: text`has ${field.parts.length} parts. Part ${at + 1} ${report.words}`,
      };
    if (report.state === 'refused') return result;
    if (!isEqual(part.values, values))
      return refused(text`kept ${shownValue(field.values)}, not ${shownValue(entry.value)}.`);
    if (part.problem || part.isInvalid) {
      const says = part.problem ? text` The page says: ${shownValue(part.problem)}` : text``;
      const words = text`shows the value, but part ${at + 1} is not accepted.${says}`;
      return { state: 'refused', isInvalid: true, words };
    }
  }
  return result;
}

export const compoundDriver: Driver = {
  takes: CHOOSING,
  asksForApproval: true,
  wholeAround: rowForValue,
  isRight: () => false,
  strategies: () => [setParts, correctParts],
  judge,
  entryFor: ({ values }) => ({ value: values.join(' '), choices: values }),
};
