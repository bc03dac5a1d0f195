// Runs in the generated page. An input for a date, with or without a calendar.
import { form, icon, make, popupFor, today, words } from './dom';
import { formatDate, isoDate, parseDate } from './formats';
import { typedInput } from './inputs';

export function patternOf({ dateFormat }) {
  const pattern = dateFormat.toUpperCase();
  return form.language === 'de' ? pattern.replaceAll('D', 'T').replaceAll('Y', 'J') : pattern;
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
    const isOff = field.reaction === 'not offered' && date === field.wanted;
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

function addCalendar(field, commit, widget, parse) {
  const { control } = widget;
  const button = field.calendar === 'on button' && icon({ title: words.calendar, role: 'button' });
  if (button && field.isFramed) widget.root.append(button);
  else if (button) widget.root = make('span', {}, control, button);
  const popup = popupFor(field, widget.root, control);
  function pick(date) {
    popup.close();
    widget.show(date);
    commit(date);
  }
  function open(date = field.value || today) {
    const [year, month] = date.split('-').map(Number);
    const turn = (step) => open(isoDate(year, month + step, 1));
    popup.open(...monthOf(field, year, month, turn, pick));
  }
  if (button)
    button.addEventListener('click', () => {
      control.focus();
      open();
    });
  else control.addEventListener('click', () => open());
  if (field.calendar === 'on focus') control.addEventListener('focus', () => open());
  // Some calendars follow what is typed.
  if (field.hasRoles)
    control.addEventListener('input', () => popup.isOpen() && open(parse(control.value)));
}

export function date(field, commit) {
  const { dateFormat, dateHint, takesIso } = field;
  const placeholders = { pattern: patternOf(field), example: formatDate('2026-12-31', dateFormat) };
  const control = make('input', {
    placeholder: placeholders[dateHint],
    readonly: field.isReadOnly,
  });
  const parse = (text) =>
    text && (parseDate(text, dateFormat) ?? (takesIso ? parseDate(text, 'yyyy-mm-dd') : undefined));
  if (field.isMasked)
    control.addEventListener('input', () => {
      const digits = [...control.value.replace(/\D/g, '')];
      control.value = dateFormat.replace(/[ymd]/g, () => digits.shift() ?? '').replace(/\D+$/, '');
    });
  const widget = typedInput(field, commit, control, parse, (value) =>
    formatDate(value, dateFormat),
  );
  if (field.calendar !== 'none')
    addCalendar(field, commit, widget, (text) => parse(text) || undefined);
  return widget;
}
