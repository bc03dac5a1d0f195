import { range } from 'es-toolkit';
import { useGenerator } from './generator';
import { replays } from './replays';

const { trySeed, tryModel, modelOf } = useGenerator(replays, 6);

// `npm run hunt -- replays --seed=N` prints a seed's model.
function trySeeds({ areSound }: { areSound: boolean }) {
  const seeds = range(1, 100).filter((seed) => replays.isSound(modelOf(seed)) === areSound);
  return Promise.all(seeds.slice(0, 11).map(trySeed));
}

test('replays on sound pages change the right record', async () => {
  const trials = await trySeeds({ areSound: true });
  expect(trials.filter(({ result }) => result !== 'right')).toEqual([]);
});

test('replays on other pages change the right record, or stop', async () => {
  const trials = await trySeeds({ areSound: false });
  expect(trials.filter(({ result }) => result === 'false')).toEqual([]);
});

test('a refusal in plain text stops a replay whose example saved in silence', async () => {
  const silent = { task: 'field', targetBy: 'position', message: 'none', status: 'none' } as const;
  const verdict = await tryModel({ ...modelOf(1), ...silent, change: 'refusal' });
  expect(verdict).toMatchObject({
    result: 'refused',
    detail: expect.stringContaining('did not say'),
  });
});
