/**
 * How a page may render a form and react to it. The first choice of each option is the simplest.
 */
import fc from 'fast-check';
import { OWN_DATE_FORMAT } from './formats';

const oneOf = <const T extends unknown[]>(...values: T) => fc.constantFrom<T[number]>(...values);
const sometimes = oneOf(false, false, false, true);
const mostly = <const T, const U extends unknown[]>(usual: T, weight: number, ...others: U) =>
  fc.oneof(
    { withCrossShrink: true },
    { weight, arbitrary: oneOf(usual) },
    { weight: 1, arbitrary: oneOf(...others) },
  );

const FIELD_CHOICES = {
  kind: fc.oneof(
    { withCrossShrink: true },
    oneOf('text', 'text', 'amount', 'amount', 'textarea', 'number', 'native date', 'editor'),
    oneOf('select', 'select', 'checkbox', 'switch', 'radios', 'checkboxes', 'slider', 'file'),
    oneOf('dropdown', 'dropdown', 'search', 'search', 'multiple', 'tags', 'cascader', 'command'),
    oneOf(
      'date',
      'date',
      'date',
      'date',
      'date',
      'date',
      'suggesting',
      'segments',
      'code',
      'native time',
    ),
  ),
  /** Selects the field's values from those listed for its kind. */
  variant: fc.nat(9999),
  startsEmpty: fc.boolean(),
  commitsOn: oneOf('input', 'input', 'change', 'change', 'blur', 'blur', 'enter'),
  isFramed: fc.boolean(),
  hasRoles: fc.boolean(),
  /** The field rewrites the typed value in its own format. */
  reformats: fc.boolean(),
  /** What the application does with the value that is asked for. */
  reaction: mostly(
    'takes',
    3,
    ...(['reverts', 'reverts with message', 'reverts with dialog', 'alters', 'asks'] as const),
    ...(['marks', 'marks in red', 'still marks', 'disabled', 'not offered'] as const),
  ),
  /** An error that is on show from the start. */
  earlierError: mostly('none', 8, 'clears', 'stays'),
  /** What else changes as soon as the field does, even if the value is then refused. */
  sideEffect: mostly('none', 4, 'removes note', 'adds note', 'clears reference'),
  popupPlace: oneOf('beside', 'body'),
  closesOn: oneOf('outside press', 'blur', 'escape', 'own press'),
  /** What becomes of typed text that is no option or no date. */
  onBadText: oneOf('reverts', 'clears', 'marks', 'stays'),
  dateFormat: mostly(
    'own',
    1,
    ...(['yyyy-mm-dd', 'yyyy年mm月dd日', 'dd/mm/yyyy', 'mm/dd/yyyy', 'dd.mm.yyyy'] as const),
    'd mmm yyyy',
  ),
  shape: mostly('day', 1, 'time', 'day and time', 'range in one input', 'range in two inputs'),
  clock: oneOf('HH:mm', 'HH:mm', 'HH:mm:ss', 'hh:mm AM'),
  rangeSeparator: oneOf(' ~ ', ' - ', ' to ', ' 至 '),
  dateHint: oneOf('pattern', 'example', 'label', 'help text', 'none', 'none', 'none'),
  takesIso: sometimes,
  /** An input mask keeps only the digits of a date, and adds its own separators. */
  isMasked: sometimes,
  calendar: oneOf('none', 'none', 'on focus', 'on press', 'on button'),
  arrows: oneOf('buttons', 'links', 'hidden words'),
  isReadOnly: sometimes,
};

type Drawn<Choices> = {
  [Name in keyof Choices]: Choices[Name] extends fc.Arbitrary<infer T> ? T : never;
};
export type FieldModel = Omit<Drawn<typeof FIELD_CHOICES>, 'dateFormat'> & { dateFormat: string };

const FORM_CHOICES = {
  /** A bare `en` is what templates say, and tells no date format. */
  language: oneOf('en', 'en-US', 'en-GB', 'de', 'zh-CN', 'zh-CN'),
  command: oneOf('fill-form', 'one by one'),
  container: oneOf('form', 'form', 'page', 'dialog'),
  labels: oneOf('for', 'aria', 'loose'),
  hasShadowRoots: sometimes,
  redraws: oneOf('never', 'never', 'field', 'form'),
  reactsAfter: oneOf('nothing', 'nothing', 'nothing', 'timer', 'request', 'timer and request'),
  fields: fc.array(fc.record(FIELD_CHOICES, { noNullPrototype: true }), {
    minLength: 2,
    maxLength: 4,
  }),
};

export type FormModel = Omit<Drawn<typeof FORM_CHOICES>, 'fields'> & { fields: FieldModel[] };

export const isTyped = ({ kind }: FieldModel) =>
  /^(text|suggesting|amount|textarea|number|date)$/.test(kind);
export const hasOptions = ({ kind }: FieldModel) =>
  /^(select|radios|checkboxes|dropdown|search|multiple|cascader|command)$/.test(kind);

/** Drops the combinations that cannot be drawn. */
function drawable(drawn: FieldModel, form: FormModel, isLast: boolean): FieldModel {
  const field = { ...drawn };
  // A screen or a question hides the fields that would follow.
  if (field.kind === 'command' && !isLast) field.kind = 'dropdown';
  if (field.reaction === 'asks' && (!isLast || !/^(select|dropdown|switch)$/.test(field.kind)))
    field.reaction = 'takes';
  if (field.dateFormat === 'own') field.dateFormat = OWN_DATE_FORMAT[form.language];
  if (field.kind !== 'date') field.shape = 'day';
  if (field.kind !== 'date' || field.shape.includes('time')) field.calendar = 'none';
  if (field.shape === 'range in two inputs') {
    field.rangeSeparator = ' ~ ';
    field.isFramed = true;
    if (field.commitsOn !== 'input') field.commitsOn = 'blur';
  }
  if (/mmm|年/.test(field.dateFormat) || field.shape !== 'day') field.isMasked = false;
  if (field.calendar === 'none') field.isReadOnly = false;
  if (!isTyped(field) || (/textarea|suggesting/.test(field.kind) && field.commitsOn === 'enter'))
    field.commitsOn = 'change';
  if (field.kind === 'date' && field.commitsOn === 'enter') field.onBadText = 'reverts';
  if (field.reaction === 'not offered' && !hasOptions(field) && field.calendar === 'none')
    field.reaction = 'reverts';
  if (field.reaction === 'alters' && !/^(text|amount|number|date|select)$/.test(field.kind))
    field.reaction = 'reverts';
  if (/^(command|file|editor)$/.test(field.kind) && !/takes|message/.test(field.reaction))
    field.reaction = 'takes';
  if (field.reaction === 'still marks') field.earlierError = 'stays';
  if (/^(command|file)$/.test(field.kind)) field.startsEmpty = true;
  if (field.kind === 'command') field.earlierError = 'none';
  if (/^(slider|segments)$/.test(field.kind)) field.startsEmpty = false;
  return field;
}

/** Whether anything but the page's language tells the order of day and month. */
const showsDateFormat = ({ dateHint, calendar }: FieldModel) =>
  dateHint !== 'none' || calendar !== 'none';

/** Adds a hint wherever even a careful person could not otherwise know the truth. */
function knowable(drawn: FieldModel, { language }: FormModel): FieldModel {
  const field = { ...drawn };
  if (field.kind !== 'date') return field;
  if (field.reaction === 'not offered') field.isReadOnly = true;
  if (field.dateHint === 'none' && field.startsEmpty) {
    field.clock = 'HH:mm';
    field.rangeSeparator = ' ~ ';
  }
  if (showsDateFormat(field)) return field;
  // If the language is the only hint, the field uses its format.
  if (language !== 'en') field.dateFormat = OWN_DATE_FORMAT[language];
  else if (field.startsEmpty && field.onBadText === 'stays') field.takesIso = true;
  return field;
}

const consistent = (form: FormModel): FormModel => ({
  ...form,
  fields: form.fields.map((field, place) =>
    knowable(drawable(field, form, place === form.fields.length - 1), form),
  ),
});

export const formModels = fc.record(FORM_CHOICES, { noNullPrototype: true }).map(consistent);

/** Shrinking a property that always fails ends at the first of each choice. */
function simplest<Model>(choices: fc.Arbitrary<Model>): Model {
  return fc.check(
    fc.property(choices, () => false),
    { seed: 1 },
  ).counterexample![0];
}

/**
 * Builds a form from its differences to the simplest one. Unlike a seed, this survives new choices.
 */
export function formWith(form: Partial<FormModel>, ...fields: Partial<FieldModel>[]): FormModel {
  const plain = simplest(fc.record(FORM_CHOICES, { noNullPrototype: true }));
  return consistent({
    ...plain,
    ...form,
    fields: fields.map((field) => ({ ...plain.fields[0], ...field })),
  });
}

/** Text that is taken only on Enter needs `--submit`, which in a form or a dialog would send it. */
export const needsSubmit = (field: FieldModel) =>
  field.commitsOn === 'enter' && field.calendar === 'none';

/** Such a field gets `fill` instead of `select`, which may leave the pick to the agent. */
export const isOnlySearched = ({ kind, variant }: FieldModel) =>
  kind === 'search' && variant % 2 > 0;

/** The application takes the value, and the page shows how to give it and that it is taken. */
export function isSoundField(field: FieldModel, form: FormModel) {
  const isFormatInDoubt =
    field.kind === 'date' &&
    field.shape !== 'time' &&
    !showsDateFormat(field) &&
    form.language === 'en' &&
    field.dateFormat !== 'yyyy-mm-dd';
  const maySubmit = form.command === 'one by one' && form.container === 'page';
  return (
    /^(takes|asks)$/.test(field.reaction) &&
    field.earlierError !== 'stays' &&
    !isFormatInDoubt &&
    !(form.command === 'one by one' && isOnlySearched(field) && field.onBadText === 'stays') &&
    (maySubmit || !needsSubmit(field))
  );
}

export const isSound = (form: FormModel) => form.fields.every((each) => isSoundField(each, form));
