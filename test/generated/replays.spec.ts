import { range } from 'es-toolkit';
import { useGenerator } from './generator';
import { replays } from './replays';

const { trySeed, tryModel, modelOf } = useGenerator(replays, 6);

// `npm run hunt -- replays --seed=N` prints a seed's model.
test.each([1, 13])(
  '12 generated replays from seed %d change the right record, or stop',
  async (first) => {
    const trials = await Promise.all(range(first, first + 12).map(trySeed));
    const wrong = trials.filter(
      ({ result, isSound }) => result === 'false' || (isSound && result !== 'right'),
    );
    expect(wrong).toEqual([]);
    expect(trials.filter(({ isSound }) => isSound).length).toBeGreaterThan(3);
  },
);

test('a refusal in plain text stops a replay whose example saved in silence', async () => {
  const silent = { task: 'field', targetBy: 'position', message: 'none', status: 'none' } as const;
  const verdict = await tryModel({ ...modelOf(1), ...silent, change: 'refusal' });
  expect(verdict).toMatchObject({
    result: 'refused',
    detail: expect.stringContaining('did not say'),
  });
});
