import { range } from 'es-toolkit';
import { forms } from './forms';
import { formWith } from './forms/model';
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

test('forms that once got a false answer do not', async () => {
  const oneByOne = { command: 'one by one' } as const;
  const models = {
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
    'a field drops its second tag': formWith(
      { language: 'zh-CN', redraws: 'form' },
      { kind: 'tags', variant: 2378, startsEmpty: true, reaction: 'reverts' },
    ),
  };
  const verdicts = await Promise.all(
    Object.entries(models).map(async ([name, model]) => ({ name, ...(await tryModel(model)) })),
  );
  expect(verdicts.filter(({ result }) => result === 'false')).toEqual([]);
});
