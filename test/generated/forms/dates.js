// Runs in the generated page. An input for a date, a time or a range, with or without a calendar.
import { form, icon, make, popupFor, today, words } from './dom';
import { formatDateValue, isoDate, isRange, parseDateValue } from './formats';
import { typedInput } from './inputs';

const EXAMPLES = {
  day: '2026-12-31',
  time: '18:45',
  'day and time': '2026-12-31 18:45',
  'range in one input': '2026-12-24 ~ 2026-12-31',
  'range in two inputs': '2026-12-24 ~ 2026-12-31',
};

export function patternOf({ dateFormat, shape, clock, rangeSeparator }) {
  const english = dateFormat.toUpperCase();
  const day = form.language === 'de' ? english.replaceAll('D', 'T').replaceAll('Y', 'J') : english;
  const patterns = { day, time: clock, 'day and time': `${day} ${clock}` };
  return patterns[shape] ?? day + rangeSeparator + day;
}

function arrow({ arrows }, sign, name, onclick) {
  if (arrows === 'buttons') return make('button', { type: 'button', onclick }, sign);
  if (arrows === 'links') return make('a', { onclick }, sign);
  return make(
    'span',
    { class: 'icon', style: 'text-indent: -9999px; overflow: hidden', onclick },
    name,
  );
}

function monthOf(field, year, month, turn, pick) {
  const first = new Date(year, month - 1);
  const blanks = Array.from({ length: first.getDay() }, () => make('span'));
  const days = Array.from({ length: new Date(year, month, 0).getDate() }, (_, index) => {
    const date = isoDate(year, month, index + 1);
    const isOff = field.reaction === 'not offered' && field.wanted.endsWith(date);
    const attributes = { type: 'button', class: isOff ? 'day disabled' : 'day' };
    const tag = field.arrows === 'buttons' ? 'button' : 'span';
    return make(tag, { ...attributes, onclick: () => isOff || pick(date) }, `${index + 1}`);
  });
  const title = first.toLocaleString(form.language, { year: 'numeric', month: 'long' });
  return [
    make(
      'div',
      { style: 'display: flex; justify-content: space-between' },
      arrow(field, '‹', 'Prev', () => turn(-1)),
      make('span', {}, title),
      arrow(field, '›', 'Next', () => turn(1)),
    ),
    make(
      'div',
      { style: 'display: grid; grid-template-columns: repeat(7, 32px)' },
      ...blanks,
      ...days,
    ),
  ];
}

function addCalendar(field, commit, widget, inputs, parse) {
  const { control } = widget;
  const button = field.calendar === 'on button' && icon({ title: words.calendar, role: 'button' });
  if (button && field.isFramed) widget.root.append(button);
  else if (button) widget.root = make('span', {}, control, button);
  const popup = popupFor(field, widget.root, control);
  let start;
  function pick(date) {
    if (isRange(field) && !start) return void (start = date);
    const value = start ? [start, date].sort().join(' ~ ') : date;
    popup.close();
    widget.show(value);
    commit(value);
  }
  function open(date = field.value || today) {
    if (!popup.isOpen()) start = undefined;
    const [year, month] = date.split('-').map(Number);
    const turn = (step) => open(isoDate(year, month + step, 1));
    popup.open(...monthOf(field, year, month, turn, pick));
  }
  if (button)
    button.addEventListener('click', () => {
      control.focus();
      open();
    });
  else widget.root.addEventListener('click', ({ target }) => inputs.includes(target) && open());
  if (field.calendar === 'on focus') control.addEventListener('focus', () => open());
  // Some calendars follow what is typed.
  if (field.hasRoles)
    control.addEventListener('input', () => popup.isOpen() && open(parse(control.value)));
}

/** Two inputs in one frame, with the members of an input that `typedInput` uses. */
function inputPair(frame, inputs) {
  return {
    get value() {
      return inputs.some(({ value }) => value) ? inputs.map(({ value }) => value).join(' ~ ') : '';
    },
    set value(text) {
      inputs.forEach((input, place) => (input.value = text.split(' ~ ')[place] ?? ''));
    },
    addEventListener(type, listener) {
      if (type === 'input') return frame.addEventListener(type, listener);
      frame.addEventListener('focusout', (event) => {
        if (!inputs.includes(event.relatedTarget)) listener();
      });
    },
  };
}

export function date(field, commit) {
  const { dateFormat, dateHint, takesIso } = field;
  const format = (value) => formatDateValue(value, field);
  const placeholder = { pattern: patternOf(field), example: format(EXAMPLES[field.shape]) }[
    dateHint
  ];
  const hasTwoInputs = field.shape === 'range in two inputs';
  const inputs = (hasTwoInputs ? [0, 1] : [0]).map((place) =>
    make('input', {
      placeholder: hasTwoInputs ? placeholder?.split(' ~ ')[place] : placeholder,
      readonly: field.isReadOnly,
      style: hasTwoInputs && 'min-width: 0',
    }),
  );
  const [control] = inputs;
  const parseIso = (text) => parseDateValue(text, { ...field, dateFormat: 'yyyy-mm-dd' });
  const parse = (text) =>
    text && (parseDateValue(text, field) ?? (takesIso ? parseIso(text) : undefined));
  if (field.isMasked)
    control.addEventListener('input', () => {
      const digits = [...control.value.replace(/\D/g, '')];
      control.value = dateFormat.replace(/[ymd]/g, () => digits.shift() ?? '').replace(/\D+$/, '');
    });
  const frame = hasTwoInputs && make('div', { class: 'frame' }, control, '~', inputs[1]);
  const widget = typedInput(
    field,
    commit,
    frame ? inputPair(frame, inputs) : control,
    parse,
    format,
  );
  if (frame) Object.assign(widget, { root: frame, control });
  if (field.calendar !== 'none')
    addCalendar(field, commit, widget, inputs, (text) => parse(text) || undefined);
  return widget;
}
