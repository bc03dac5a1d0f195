// The generated page's application: stores the values, reacts to changes, and renders the form.
import { CHOICES } from './choices';
import { date, patternOf } from './dates';
import { fields, form, make, style, words } from './dom';
import { INPUTS } from './inputs';

const WIDGETS = { ...INPUTS, ...CHOICES, date };
const REACTION_MS = 120;

const note = make('p', {}, words.note);
const reference = make('input', { 'aria-label': words.reference, value: 'R-77' });
const message = make('p', { role: 'alert', class: 'error' });
const container = make(form.container === 'form' ? 'form' : 'div', { class: 'sheet' });
const other = { sideEffects: [], isSubmitted: false, screen: '' };
let reactions = Promise.resolve();
let dialog;

function openDialog(text, buttons) {
  const close = () => dialog.remove();
  const controls = Object.entries(buttons).map(([name, act]) =>
    make('button', { onclick: () => (close(), act?.()) }, name),
  );
  dialog?.remove();
  const sheet = make('div', { class: 'sheet', role: 'dialog' }, make('p', {}, text), ...controls);
  dialog = make('div', { class: 'backdrop' }, sheet);
  document.body.append(dialog);
  controls[0].focus();
}

function applySideEffect({ sideEffect }) {
  if (sideEffect === 'none' || other.sideEffects.includes(sideEffect)) return;
  other.sideEffects.push(sideEffect);
  if (sideEffect === 'removes note') note.remove();
  if (sideEffect === 'adds note') container.append(make('p', {}, words.newNote));
  if (sideEffect === 'clears reference') reference.value = '';
}

function showError(field) {
  const { control } = field.widget;
  const isShown =
    field.isInvalid ||
    field.earlierError === 'stays' ||
    (field.earlierError === 'clears' && !field.isTouched);
  const text = isShown ? words.error : '';
  // As in a virtual DOM, what has not changed is not written again.
  if (field.error.textContent === text) return;
  field.error.textContent = text;
  if (field.reaction !== 'marks in red') control.ariaInvalid = String(isShown);
}

function openScreen(field, value) {
  other.screen = value;
  field.widget.show('');
  container.append(make('h2', {}, words.screen), make('button', { type: 'button' }, words.ok));
}

function react(field, value, isBadText) {
  const reaction = value === field.wanted ? field.reaction : 'takes';
  const store = (stored) => {
    field.value = stored;
    if (stored !== value || field.widget.isControlled) field.widget.show(stored);
  };
  applySideEffect(field);
  field.isTouched = true;
  field.isInvalid = isBadText || reaction.includes('marks');
  if (reaction === 'reverts with message')
    message.textContent = words.refusal.replace('{0}', value);
  if (reaction === 'reverts with dialog') openDialog(words.error, { [words.ok]: undefined });
  if (reaction === 'asks')
    return openDialog(words.question, {
      [words.cancel]: () => store(field.value),
      [words.ok]: () => store(value),
    });
  if (reaction.startsWith('reverts')) store(field.value);
  else if (field.kind === 'command') openScreen(field, value);
  else store(reaction === 'alters' ? field.altered : value);
  showError(field);
  if (!isBadText) redraw(field);
}

async function answerAfter(wait) {
  if (wait.includes('timer')) await new Promise((resolve) => setTimeout(resolve, REACTION_MS));
  if (wait.includes('request')) await (await fetch('check')).text();
}

function commit(field, value, isBadText = false) {
  const isSame = value === (field.pending ?? field.value) && isBadText === field.isInvalid;
  if (isSame || field.reaction === 'disabled') return;
  if (form.reactsAfter === 'nothing') return react(field, value, isBadText);
  field.pending = value;
  if (field.widget.isControlled) field.widget.show(value);
  const answer = answerAfter(form.reactsAfter);
  reactions = Promise.all([reactions, answer]).then(() => {
    // The answer to an earlier value is dropped.
    if (field.pending !== value) return;
    field.pending = undefined;
    react(field, value, isBadText);
  });
}

function labelFor(field, control) {
  const text =
    field.kind === 'date' && field.dateHint === 'label'
      ? `${field.label} (${patternOf(field)})`
      : field.label;
  const id = `field-${fields.indexOf(field)}`;
  const label = make('label', { class: 'label', id: `${id}-label` }, text);
  if (form.labels === 'for' && control.labels) label.htmlFor = control.id = id;
  else if (form.labels !== 'loose' || control.matches('[role$=group]'))
    control.setAttribute('aria-labelledby', label.id);
  return label;
}

function draw(field) {
  // Ignore the blur event of an element that a re-render has removed.
  const widget = WIDGETS[field.kind](
    field,
    (...change) => field.widget === widget && commit(field, ...change),
  );
  const { control, root = control } = widget;
  field.widget = widget;
  field.error = make('div', { class: 'error' });
  widget.show(field.value);
  if (field.reaction === 'disabled') {
    for (const each of [control, ...root.querySelectorAll('input')]) each.disabled = true;
    control.ariaDisabled = 'true';
  }
  const hasHelp = field.kind === 'date' && field.dateHint === 'help text';
  const help = hasHelp && make('small', {}, patternOf(field));
  const row = make(
    'div',
    { class: 'row' },
    labelFor(field, control),
    make('div', {}, root, help, field.error),
  );
  showError(field);
  const host = form.hasShadowRoots ? make('form-field') : row;
  if (form.hasShadowRoots)
    host.attachShadow({ mode: 'open' }).append(make('style', {}, style), row);
  const old = field.host;
  field.host = host;
  if (old) old.replaceWith(host);
  else container.append(host);
}

/** Re-renders fields, except those that are in use. */
function redraw(changed) {
  const isInUse = ({ host, popup, widget, pending, isInvalid }) =>
    host.querySelector(
      'input:focus:not([type=checkbox], [type=radio]), textarea:focus, span:focus, .editor:focus',
    ) ||
    host.shadowRoot?.querySelector(
      'input:focus:not([type=checkbox], [type=radio]), textarea:focus, span:focus, .editor:focus',
    ) ||
    popup?.isOpen() ||
    widget.keepsElement ||
    pending !== undefined ||
    isInvalid;
  const redrawn = { never: [], field: [changed], form: fields }[form.redraws];
  queueMicrotask(() => redrawn.filter((field) => !isInUse(field)).forEach(draw));
}

container.append(make('h1', {}, words.title));
for (const field of fields) draw(Object.assign(field, { value: field.before, isInvalid: false }));
container.append(reference, note, message, make('button', {}, words.save));
container.addEventListener('submit', (event) => {
  event.preventDefault();
  other.isSubmitted = true;
});
if (form.container === 'dialog') {
  container.role = 'dialog';
  document.body.append(make('div', { class: 'backdrop' }, container));
  document.addEventListener('keydown', ({ key }) => {
    if (key === 'Escape') (dialog?.isConnected ? dialog : container).remove();
  });
} else document.body.append(container);

/** The application's state, which the judge compares with the command's output. */
window.truth = async () => {
  await reactions;
  return {
    fields: fields.map(({ value, isInvalid, popup }) => ({
      value,
      isInvalid,
      isOpen: popup?.isOpen() === true,
    })),
    ...other,
    hasDialog: dialog?.isConnected === true,
    isFormGone: !container.isConnected,
  };
};
