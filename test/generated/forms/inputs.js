// Runs in the generated page. Each widget gets its field and `commit`, and returns its elements and `show`.
import { form, make, membersOf, toggled } from './dom';
import { formatAmount, isoDate, parseAmount } from './formats';

/** `parse` gives undefined for text that is no value. */
export function typedInput(field, commit, input, parse = (text) => text, format = (text) => text) {
  const show = (value) => (input.value = format(value));
  function take(isFinal) {
    const value = parse(input.value);
    if (value !== undefined) {
      commit(value);
      if (isFinal && field.reformats) show(field.pending ?? field.value);
    } else if (isFinal) {
      if (field.onBadText === 'reverts') show(field.value);
      if (field.onBadText === 'clears') input.value = '';
      if (field.onBadText !== 'reverts') commit('', field.onBadText === 'marks');
    }
  }
  const on = (type, listener) => input.addEventListener(type, listener);
  if (field.commitsOn === 'input') on('input', () => take(false));
  if (field.commitsOn !== 'enter')
    on(field.commitsOn === 'blur' ? 'blur' : 'change', () => take(true));
  else {
    on('keydown', (event) => {
      if (event.key !== 'Enter') return;
      event.preventDefault();
      take(true);
    });
    on('blur', () => show(field.pending ?? field.value));
  }
  const root =
    field.isFramed && input instanceof Element ? make('div', { class: 'frame' }, input) : input;
  return { root, control: input, show };
}

function nativeInput(type, commit) {
  const control = make('input', { type, onchange: () => commit(control.value) });
  return { control, show: (value) => (control.value = value) };
}

function group(type, field, commit) {
  const pick = (option) =>
    commit(type === 'radio' ? option : toggled(field.pending ?? field.value, option));
  const boxes = field.options.map((option) =>
    make('input', { type, name: field.label, onchange: () => pick(option) }),
  );
  const labels = boxes.map((box, place) => make('label', {}, box, field.options[place]));
  return {
    control: make('div', { role: type === 'radio' ? 'radiogroup' : 'group' }, ...labels),
    show(value) {
      for (const [place, box] of boxes.entries())
        box.checked = membersOf(value).includes(field.options[place]);
    },
  };
}

/** Digits replace a unit's number, as in a native date input. The date is taken when the focus leaves. */
function segments(field, commit) {
  const units = Object.entries({ year: 9999, month: 12, day: 31 }).map(([name, max]) => {
    let typed = '';
    const unit = make('span', {
      role: 'spinbutton',
      tabindex: 0,
      'aria-label': name,
      'aria-valuemax': max,
      onfocus: () => (typed = ''),
      onkeydown: ({ key }) => /^\d$/.test(key) && (unit.textContent = typed += key),
    });
    return unit;
  });
  const [year, month, day] = units;
  const control = make('div', { role: 'group', class: 'frame' }, year, '-', month, '-', day);
  control.addEventListener('focusout', ({ relatedTarget }) => {
    if (!units.includes(relatedTarget)) commit(isoDate(...units.map((unit) => +unit.textContent)));
  });
  const show = (value) => value.split('-').forEach((part, at) => (units[at].textContent = part));
  return { control, show };
}

function code(field, commit) {
  const boxes = [0, 1, 2, 3].map((place) =>
    make('input', {
      maxlength: 1,
      style: 'width: 24px; margin-right: 6px',
      oninput() {
        if (boxes[place].value) boxes[place + 1]?.focus();
        const digits = boxes.map(({ value }) => value).join('');
        if (digits.length % 4 === 0) commit(digits);
      },
    }),
  );
  return {
    control: make('div', { role: 'group' }, ...boxes),
    show: (value) => boxes.forEach((box, place) => (box.value = value[place] ?? '')),
  };
}

export const INPUTS = {
  text: (field, commit) => typedInput(field, commit, make('input')),
  textarea: (field, commit) => typedInput(field, commit, make('textarea')),
  number: (field, commit) =>
    typedInput(field, commit, make('input', { type: 'number', step: 'any' })),
  amount: (field, commit) =>
    typedInput(
      field,
      commit,
      make('input', { placeholder: formatAmount('0', form.language) }),
      (text) => parseAmount(text, form.language),
      (value) => formatAmount(value, form.language),
    ),
  'native date': (_, commit) => nativeInput('date', commit),
  'native time': (_, commit) => nativeInput('time', commit),
  file(_, commit) {
    const control = make('input', {
      type: 'file',
      onchange: () => commit(control.files[0]?.name ?? ''),
    });
    return { control, show: (value) => value || (control.value = ''), keepsElement: true };
  },
  editor(_, commit) {
    const control = make('div', { contenteditable: 'true', role: 'textbox', class: 'editor' });
    control.addEventListener('input', () => commit(control.innerText.trim()));
    return { control, show: (value) => (control.textContent = value) };
  },
  /** Each option's hidden value is the label of the one before it, where the labels are numbers. */
  select(field, commit) {
    const options = ['', ...field.options].map(
      (label, place) => new Option(label, place && place + 1),
    );
    const control = make(
      'select',
      { onchange: () => commit(control.selectedOptions[0].text) },
      ...options,
    );
    return {
      control,
      show: (value) => (options.find(({ text }) => text === value).selected = true),
    };
  },
  checkbox(_, commit) {
    const control = make('input', {
      type: 'checkbox',
      onchange: () => commit(control.checked ? 'true' : ''),
    });
    return { control, show: (value) => (control.checked = value !== '') };
  },
  switch(field, commit) {
    const onclick = () => commit(field.value ? '' : 'true');
    const control = make('button', { type: 'button', role: 'switch', onclick });
    return { control, show: (value) => (control.ariaChecked = value !== ''), isControlled: true };
  },
  slider(field, commit) {
    const STEPS = { ArrowUp: 1, ArrowRight: 1, ArrowDown: -1, ArrowLeft: -1 };
    const control = make('div', {
      role: 'slider',
      tabindex: 0,
      'aria-valuemin': 0,
      'aria-valuemax': 30,
      onkeydown: ({ key }) => STEPS[key] && commit(String(+control.ariaValueNow + STEPS[key])),
    });
    return {
      control,
      show: (value) => (control.ariaValueNow = value),
      isControlled: true,
      keepsElement: true,
    };
  },
  radios: (field, commit) => group('radio', field, commit),
  checkboxes: (field, commit) => group('checkbox', field, commit),
  segments,
  code,
};
