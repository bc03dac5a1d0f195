/** A page's message often calls a record by a name that is in none of the job's columns. No I/O. */
import type { ValuePair } from '../actions/sent/effects/patterns';
import { requiredWritesOf } from '../actions/sent/effects/saving-writes';
import { ERROR_WORDS } from '../in-page/protocol/key-words';
import type { Effect } from '../session/steps';
import type { RanStep } from './judge-failure';

const NAME_FIELD = /(name|title|subject|名称|姓名|标题)\]?$/i;
const STATUS_FIELD = /status|state|stage|result|action|状态/i;

function namesInRow({ step, record }: RanStep): ValuePair[] {
  return (step.record?.names ?? []).flatMap(({ column, text }): ValuePair[] => {
    const actual = record?.names.find((each) => each.column === column);
    return actual ? [[text, actual.text]] : [];
  });
}

function nameFieldsOf(effect: Effect): Map<string, string> {
  const fields = requiredWritesOf(effect).flatMap((write) => write.fields);
  return new Map(
    fields.filter(([name, value]) => value && NAME_FIELD.test(name) && !STATUS_FIELD.test(name)),
  );
}

function namesInWrites({ step, effect }: RanStep): ValuePair[] {
  const sent = nameFieldsOf(effect);
  return [...nameFieldsOf(step.effect)].flatMap(([field, example]): ValuePair[] => {
    const actual = sent.get(field);
    return actual ? [[example, actual]] : [];
  });
}

/** The names of the example's record and of this row's, from the list's cells and from what was sent. */
export function recordNamesOf(steps: RanStep[]): ValuePair[] {
  const names = [...steps.flatMap(namesInRow), ...steps.flatMap(namesInWrites)];
  // A cell such as "failed" must not turn a refusal into the example's message.
  return names.filter(([, actual]) => !ERROR_WORDS.test(actual));
}
