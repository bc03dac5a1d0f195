import { range } from 'es-toolkit';
import { useGenerator } from './generator';
import { replays } from './replays';

const { trySeed } = useGenerator(replays, 6);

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
