import { range } from 'es-toolkit';
import { forms } from './forms';
import { useGenerator } from './generator';

const { trySeed } = useGenerator(forms, 6);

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
  const seeds = {
    'an error names the file that it refuses': 291719553,
    'a dialog refuses text that has suggestions': 291719702,
    'a date field is drawn anew with its button': 61295429,
    'a field drops its second tag': 291719581,
  };
  const trials = await Promise.all(Object.values(seeds).map(trySeed));
  expect(trials.filter(({ result }) => result === 'false')).toEqual([]);
});
