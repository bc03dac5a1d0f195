/** Sets native date, time, colour and range inputs. */

import { AgentError } from '../../../shared/text/errors';
import { own, text } from '../../../shared/text/text';
import { named } from '../../snapshot/naming';
import { idOf } from '../../actions/targets/element';
import { Editing } from '../../actions/fields/editing';
import { ACCEPTED, refused, shownValue } from '../../actions/fields/field';
import { plainDigits } from '../../actions/fields/values/digits';
import { isoOf, momentsIn } from '../../actions/fields/values/moments';
import { likenessOf } from '../../actions/fields/values/same-value';
import { type Driver, pageCaller, TYPING } from '../driver';
import type { PickerQueries } from './protocol';

const askPicker = pageCaller<PickerQueries>('native-picker');

const FORMATS: Record<string, string> = {
  date: 'YYYY-MM-DD, as in 2031-03-24',
  time: 'HH:MM on a 24-hour clock, as in 17:30',
  'datetime-local': 'YYYY-MM-DDTHH:MM, as in 2031-03-24T17:30',
  month: 'YYYY-MM, as in 2031-03',
  week: 'YYYY-Www, as in 2031-W13',
  color: '#rrggbb, as in #0066cc',
  range: 'a number, as in 40',
};

function valueFor({ entry, field }: Editing): string {
  const [moment, end] = momentsIn(entry.value) ?? [];
  const value = plainDigits(entry.value).trim();
  if (field.type === 'color') return value.toLowerCase();
  return moment && !end ? isoOf(moment).replace(' ', 'T') : value;
}

async function setValue(editing: Editing): Promise<void> {
  const { field } = editing;
  const value = valueFor(editing);
  if (!(await editing.ask('accepts', { type: field.type, value })))
    throw new AgentError(
      text`${named(field)} takes ${own(FORMATS[field.type])}. It was left as it was.`,
    );
  // An open popup would receive the next Enter and restore its own value.
  if (await askPicker(editing, 'isOpen', field)) await editing.key('Escape');
  await editing.startWriting();
  await editing.ask('setValue', { ...idOf(field), value });
}

export const nativePickerDriver: Driver = {
  takes: TYPING,
  takesSecrets: true,
  commitsOnBlur: true,
  isSentAsTyped: () => true,
  isRight: (editing) => editing.field.values[0] === valueFor(editing),
  strategies: () => [setValue],
  judge(editing) {
    const [shown] = editing.field.values;
    if (likenessOf(valueFor(editing), shown) !== 'changed') return ACCEPTED;
    return refused(
      editing.entry.isSecret
        ? text`did not keep what was typed.`
        : text`kept ${shownValue(shown)}, not ${shownValue(valueFor(editing))}.`,
    );
  },
  entryFor: ({ values }) => ({ value: values[0] }),
};
