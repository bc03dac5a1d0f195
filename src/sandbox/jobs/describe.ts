/** A job's steps as the agent reads them. No I/O. */
import { chunk, uniq } from 'es-toolkit';
import { print } from '../../shared/text/print';
import { inline, joined, quoted, text, word, type Wording } from '../../shared/text/text';
import { requiredWritesOf } from '../actions/sent/effects/saving-writes';
import { flagWords } from '../command/request';
import type { Argument, Job, JobStep } from '../session/jobs';
import { wordsOfTarget } from './pieces';
import { slotsOf, templateText } from './template';

const MAX_WORD_CHARS = 200;

export function flagsOf({ flags, stockFlags }: JobStep): string[] {
  const own = Object.entries(flags).map(([name, flag]): [string, string | boolean] => {
    if (typeof flag === 'object') return [name, templateText(flag)];
    return [name, typeof flag === 'number' ? String(flag) : flag];
  });
  return flagWords({ ...stockFlags, ...Object.fromEntries(own) });
}

/** The command, with `{name}` for each parameter. */
export function commandOf(step: JobStep): Wording {
  const words = [...step.args.map(templateText), ...flagsOf(step)].map((each) =>
    inline(print(word(each)), { maxChars: MAX_WORD_CHARS }),
  );
  return joined([text`${step.verb}`, ...words], ' ');
}

function checkOf({ effect }: JobStep): Wording[] {
  const requests = requiredWritesOf(effect).map(
    ({ method, url }) => `${method} ${new URL(url).pathname}`,
  );
  const writes = uniq(requests).map((each) => text`sends ${inline(each, { maxChars: 90 })}`);
  const message = effect.message && text`says ${quoted(effect.message, { maxChars: 120 })}`;
  return message ? [...writes, message] : writes;
}

export function stepLines({ steps }: Job): Wording[] {
  return steps.map((step, index) => {
    const checks = checkOf(step);
    const line = text`${index + 1}. ${commandOf(step)}`;
    return checks.length ? text`${line}  (${joined(checks, '; ')})` : line;
  });
}

/** Each value that a step enters, with the target that takes it. */
export function entriesOf({ verb, args }: JobStep): { target?: Argument; value: Argument }[] {
  if (/^(fill|fill-form|select|fill-rows)$/.test(verb))
    return chunk(args, 2).flatMap(([target, value]) => (value ? { target, value } : []));
  return /^(type|upload|dialog-accept)$/.test(verb) ? args.map((value) => ({ value })) : [];
}

/** The values that every row enters alike. */
export function fixedValues({ steps }: Job): Wording[] {
  return steps
    .flatMap(entriesOf)
    .filter(({ value }) => !slotsOf(value).length)
    .map(({ target, value }) => {
      const shown = quoted(templateText(value), { maxChars: 80 });
      if (!target) return shown;
      return text`${inline(wordsOfTarget(templateText(target)), { maxChars: 80 })} ${shown}`;
    });
}
