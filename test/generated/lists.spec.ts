import { range } from 'es-toolkit';
import { useGenerator } from './generator';
import { lists } from './lists';

const { trySeed } = useGenerator(lists, 6);

/** Whether its twin rows are doubted depends on when the page's own poll is answered. */
const MAY_BE_REFUSED = 17;

// `npm run hunt -- --seed=N` prints a seed's model.
test.each([1, 13, 25])(
  '12 generated lists from seed %d are read whole or truly refused',
  async (first) => {
    const trials = await Promise.all(range(first, first + 12).map(trySeed));
    const wrong = trials.filter(
      ({ seed, result, isSound }) =>
        result === 'false' || (isSound && result !== 'right' && seed !== MAY_BE_REFUSED),
    );
    expect(wrong).toEqual([]);
    expect(trials.filter(({ isSound }) => isSound).length).toBeGreaterThan(3);
  },
);

test.each([
  ['its total changes', 738361933],
  ['it is sorted before its last block of one row', 337645831],
  ['its last load fails while loaded rows are still unread', 592137319],
  ['its rows are alike but for a merged cell', 586644911],
  ['it is sorted, and its rows have merged cells', 586645044],
])('a list is not falsely read when %s', async (_, seed) => {
  expect(await trySeed(seed)).not.toMatchObject({ result: 'false' });
});
