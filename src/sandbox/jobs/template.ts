/** Puts a row's values into a job's steps. No I/O. */
import { chunk, mapValues } from 'es-toolkit';
import { AgentError } from '../../shared/text/errors';
import { quoted, text } from '../../shared/text/text';
import type { StepRequest } from '../actions/call';
import type { Argument, JobStep, Slot, Values } from '../session/jobs';

const IDENTIFIER = /^[\p{L}\p{N}_-]+$/u;

export function escaped(value: string, escaping: Slot['escaping']): string {
  if (escaping === 'url') return encodeURIComponent(value);
  if (escaping === 'quoted') return value.replace(/["'\\]/g, '\\$&');
  if (escaping !== 'script') return value;
  return value
    .replace(/["'`$\\]/g, '\\$&')
    .replaceAll('\n', '\\n')
    .replaceAll('\r', '\\r');
}

export function slotsOf({ parts }: Argument): Slot[] {
  return parts.filter((part) => typeof part !== 'string');
}

/** A step's arguments, and its flags whose value is text. */
export function argumentsOf({ args, flags }: JobStep): Argument[] {
  return [...args, ...Object.values(flags).filter((flag) => typeof flag === 'object')];
}

/** With `{name}` for each parameter. */
export function templateText({ parts }: Argument): string {
  return parts.map((part) => (typeof part === 'string' ? part : `{${part.parameter}}`)).join('');
}

function slotText({ parameter, escaping }: Slot, { role }: Argument, values: Values): string {
  const value = values.get(parameter) ?? '';
  if (!value && role !== 'value')
    throw new AgentError(
      text`${quoted(parameter)} is empty, and the job needs it to find its way.`,
    );
  // A browser would resolve these, and so load another path.
  const isDotSegment = escaping === 'url' && /^\.\.?$/.test(value);
  if (isDotSegment || (escaping === 'identifier' && !IDENTIFIER.test(value)))
    throw new AgentError(
      text`${quoted(parameter)} is part of a selector or an address, where ${quoted(value)} would change the meaning.`,
    );
  return escaped(value, escaping);
}

/** Throws if a value cannot stand in its place. */
export function filled(argument: Argument, values: Values): string {
  return argument.parts
    .map((part) => (typeof part === 'string' ? part : slotText(part, argument, values)))
    .join('');
}

/** The arguments, less each field whose cell is empty. Undefined if nothing is left to do. */
function withoutEmptyFields(step: JobStep, values: Values): Argument[] | undefined {
  const { verb, args, flags, stockFlags } = step;
  const isEmpty = (argument: Argument): boolean =>
    argument.role === 'value' && slotsOf(argument).length > 0 && !filled(argument, values);
  // The step must still press Enter.
  const submits = flags.submit === true || stockFlags.submit === true;
  if (verb === 'fill-form') {
    const left = chunk(args, 2).filter(([, value]) => !isEmpty(value));
    if (left.length) return left.flat();
    return submits ? args : undefined;
  }
  return /^(fill|select|type)$/.test(verb) && !submits && args.some(isEmpty) ? undefined : args;
}

/** Undefined for a step that this row skips: an empty cell leaves its field as the page has it. */
export function requestFor(step: JobStep, values: Values): StepRequest | undefined {
  const args = withoutEmptyFields(step, values);
  return (
    args && {
      verb: step.verb,
      args: args.map((argument) => filled(argument, values)),
      flags: mapValues(step.flags, (flag) =>
        typeof flag === 'object' ? filled(flag, values) : flag,
      ),
      stockFlags: step.stockFlags,
    }
  );
}
