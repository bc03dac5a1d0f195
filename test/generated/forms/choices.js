// Runs in the generated page. The widgets that draw a list.
import { icon, make, membersOf, popupFor, toggled, words } from './dom';
import { typedInput } from './inputs';

function listOf(field, options, pick) {
  const rows = options.map((option) =>
    make(
      'div',
      { class: 'option', role: field.hasRoles && 'option', onclick: () => pick(option) },
      option,
    ),
  );
  const list = make('div', { role: field.hasRoles && 'listbox' }, ...rows);
  if (field.hasRoles && field.kind === 'multiple') list.ariaMultiSelectable = 'true';
  return rows.length ? list : make('div', {}, words.nothing);
}

function chipsOf(value, commit) {
  const remove = (event, member) => {
    event.stopPropagation();
    commit(toggled(value, member));
  };
  return membersOf(value).map((member) =>
    make('span', { class: 'chip' }, member, icon({ onclick: (event) => remove(event, member) })),
  );
}

/** A box that shows its value, and opens `contentOf` when pressed. */
function face(field, contentOf, draw = (value) => [value]) {
  const shown = make('span');
  const role = field.hasRoles && 'combobox';
  const control = make('div', { class: 'frame face', tabindex: 0, role }, shown, icon());
  const popup = popupFor(field, control);
  control.addEventListener('click', () =>
    popup.isOpen() ? popup.close() : popup.open(...contentOf(popup)),
  );
  const placeholder = make('span', { class: 'placeholder' }, words.choose);
  const show = (value) => shown.replaceChildren(...(value ? draw(value) : [placeholder]));
  return { control, show, isControlled: true };
}

function dropdown(field, commit) {
  return face(field, (popup) => [
    listOf(field, field.options, (option) => {
      popup.close();
      commit(option);
    }),
  ]);
}

function multiple(field, commit) {
  const pick = (option) => commit(toggled(field.pending ?? field.value, option));
  return face(
    field,
    () => [listOf(field, field.options, pick)],
    (value) => chipsOf(value, commit),
  );
}

function cascader(field, commit) {
  return face(field, (popup) => {
    const branches = listOf(field, words.branches, (branch) => {
      const leaves = listOf(field, field.options, (leaf) => {
        popup.close();
        commit(`${branch}/${leaf}`);
      });
      popup.open(make('div', { style: 'display: flex' }, branches, leaves));
    });
    return [branches];
  });
}

/** Typing only searches. The application gets a value only when an option is picked. */
function search(field, commit) {
  const control = make('input', { role: field.hasRoles && 'combobox', autocomplete: 'off' });
  const root = field.isFramed ? make('div', { class: 'frame' }, control) : control;
  const popup = popupFor(field, root, control);
  const show = (value) => (control.value = value);
  function pick(option) {
    popup.close();
    show(option);
    commit(option);
  }
  control.addEventListener('input', () => {
    if (!control.value) commit('');
    const matches = field.options.filter((option) => option.includes(control.value));
    popup.open(listOf(field, matches, pick));
  });
  control.addEventListener('blur', () => {
    const value = field.pending ?? field.value;
    if (control.value === value || field.onBadText === 'stays') return;
    if (field.onBadText === 'reverts') return void show(value);
    if (field.onBadText === 'clears') show('');
    commit('', field.onBadText === 'marks');
  });
  return { root, control, show };
}

/** A text input with suggestions, which also accepts free text. */
function suggesting(field, commit) {
  const widget = typedInput(field, commit, make('input', { role: field.hasRoles && 'combobox' }));
  const { root, control, show } = widget;
  const popup = popupFor(field, root, control);
  function pick(option) {
    popup.close();
    show(option);
    commit(option);
  }
  control.addEventListener('input', () =>
    popup.open(listOf(field, [`${control.value} (2)`, field.options[0]], pick)),
  );
  return widget;
}

function tags(field, commit) {
  const chips = make('span');
  const control = make('input', { style: 'width: 70px', onblur: () => (control.value = '') });
  control.addEventListener('keydown', (event) => {
    const value = field.pending ?? field.value;
    if (event.key !== 'Enter') return;
    event.preventDefault();
    const tag = control.value;
    control.value = '';
    if (tag && !membersOf(value).includes(tag)) commit(toggled(value, tag));
  });
  return {
    root: make('div', { class: 'frame' }, chips, control),
    control,
    show: (value) => chips.replaceChildren(...chipsOf(value, commit)),
    isControlled: true,
  };
}

export const CHOICES = {
  dropdown,
  multiple,
  cascader,
  search,
  suggesting,
  tags,
  command: dropdown,
};
