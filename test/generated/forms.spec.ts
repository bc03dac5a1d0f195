import { range } from 'es-toolkit';
import { forms } from './forms';
import { type FormModel, formWith } from './forms/model';
import { useGenerator } from './generator';

const { trySeed, tryModel } = useGenerator(forms, 6);

// `npm run hunt -- forms --seed=N` prints a seed's model.
test.each([1, 13, 25])(
  '12 generated forms from seed %d are set or truly refused',
  async (first) => {
    const trials = await Promise.all(range(first, first + 12).map(trySeed));
    const wrong = trials.filter(
      ({ result, isSound }) => result === 'false' || (isSound && result !== 'right'),
    );
    expect(wrong).toEqual([]);
    expect(trials.filter(({ isSound }) => isSound).length).toBeGreaterThan(1);
  },
);

const oneByOne = { command: 'one by one' } as const;

const tryAll = (models: Record<string, FormModel>) =>
  Promise.all(
    Object.entries(models).map(async ([name, model]) => ({ name, ...(await tryModel(model)) })),
  );

test('sound forms that were once refused are set', async () => {
  const verdicts = await tryAll({
    'text with a comma is taken on Enter': formWith(
      { ...oneByOne, container: 'page' },
      { variant: 5, startsEmpty: true, isFramed: true, commitsOn: 'enter' },
    ),
    'a mask garbles the date that is typed to try the calendar': formWith(
      {},
      {
        kind: 'date',
        variant: 8470,
        startsEmpty: true,
        commitsOn: 'change',
        dateFormat: 'dd.mm.yyyy',
        dateHint: 'none',
        isMasked: true,
        calendar: 'on press',
      },
    ),
    'the form is re-rendered when a garbled date is undone': formWith(
      { language: 'de', redraws: 'form' },
      {
        kind: 'date',
        variant: 6418,
        startsEmpty: true,
        commitsOn: 'change',
        hasRoles: true,
        closesOn: 'escape',
        onBadText: 'clears',
        dateFormat: 'dd/mm/yyyy',
        dateHint: 'none',
        takesIso: true,
        isMasked: true,
        calendar: 'on press',
      },
    ),
    "only a range's inputs open its calendar": formWith(
      { labels: 'aria' },
      { kind: 'date', shape: 'range in two inputs', calendar: 'on press', isReadOnly: true },
    ),
    'a range and a 12-hour time have their own formats': formWith(
      { language: 'zh-CN' },
      {
        kind: 'date',
        shape: 'range in one input',
        dateFormat: 'dd/mm/yyyy',
        rangeSeparator: ' - ',
        onBadText: 'stays',
      },
      { kind: 'date', shape: 'time', clock: 'hh:mm AM', onBadText: 'stays' },
    ),
  });
  expect(verdicts.filter(({ result }) => result !== 'right')).toEqual([]);
});

test('forms that once got a false answer do not', async () => {
  const verdicts = await tryAll({
    'an amount with a decimal comma is dropped as it is typed': formWith(
      { language: 'de' },
      { kind: 'amount', variant: 1749, startsEmpty: true, isFramed: true, reaction: 'reverts' },
    ),
    'an error names the file that it refuses': formWith(
      {},
      { kind: 'file', reaction: 'reverts with message' },
    ),
    'a dialog refuses text that has suggestions': formWith(
      { ...oneByOne, reactsAfter: 'timer and request' },
      {
        kind: 'suggesting',
        startsEmpty: true,
        commitsOn: 'change',
        reaction: 'reverts with dialog',
      },
    ),
    'a date field is drawn anew with its button': formWith(
      { ...oneByOne, language: 'de', container: 'dialog', labels: 'loose', redraws: 'field' },
      {
        kind: 'date',
        commitsOn: 'change',
        calendar: 'on button',
        closesOn: 'escape',
        earlierError: 'stays',
      },
    ),
    'a dialog opens beside the suggestions as the last letter is typed': formWith(
      { ...oneByOne, container: 'dialog' },
      {
        kind: 'suggesting',
        variant: 8506,
        startsEmpty: true,
        hasRoles: true,
        popupPlace: 'body',
        reaction: 'reverts with dialog',
      },
    ),
    "an earlier field's suggestions lie over the dialog's backdrop": formWith(
      oneByOne,
      { kind: 'suggesting', popupPlace: 'body', closesOn: 'escape' },
      { kind: 'slider', variant: 3, reaction: 'reverts with dialog' },
    ),
    'a field with suggestions keeps a part of the text': formWith(oneByOne, {
      kind: 'suggesting',
      variant: 1636,
      startsEmpty: true,
      commitsOn: 'change',
      hasRoles: true,
      reaction: 'reverts',
    }),
    'a field with suggestions refuses the text with a message': formWith(oneByOne, {
      kind: 'suggesting',
      commitsOn: 'change',
      reaction: 'reverts with message',
    }),
    "a label has the character that parts a range's ends": formWith(
      { ...oneByOne, language: 'zh-CN', labels: 'aria' },
      {
        kind: 'date',
        variant: 3021,
        startsEmpty: true,
        shape: 'range in one input',
        dateFormat: 'yyyy-mm-dd',
        rangeSeparator: ' - ',
        dateHint: 'label',
        onBadText: 'stays',
      },
    ),
    'a field drops its second tag': formWith(
      { language: 'zh-CN', redraws: 'form' },
      { kind: 'tags', variant: 2378, startsEmpty: true, reaction: 'reverts' },
    ),
  });
  expect(verdicts.filter(({ result }) => result === 'false')).toEqual([]);
});

test('forms that refuse a value in awkward ways get true answers', async () => {
  const seeds = {
    'a list opens while the old choices are put back': 663832923,
    'a message takes the focus while text is typed': 663833248,
    'a text area takes its text only with a line added': 663833400,
    'a search with no role says that it has no results': 971344200,
    'code boxes are drawn anew halfway through': 663833412,
  };
  const trials = await Promise.all(Object.values(seeds).map(trySeed));
  expect(trials.filter(({ result }) => result === 'false')).toEqual([]);
});
