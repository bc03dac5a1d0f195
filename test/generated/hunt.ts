// Jest runs this file for `npm run hunt`. scripts/hunt.mjs has the options.
import { randomInt } from 'node:crypto';
import { forms } from './forms';
import { type PageGenerator, type Trial, useGenerator } from './generator';
import { lists } from './lists';
import { replays } from './replays';

const GENERATORS: Record<string, PageGenerator<any>> = { forms, lists, replays };
const MIN_SHARE_RIGHT = 0.95;
const MAX_DETAIL_CHARS = 500;
const NO_TIMEOUT_MS = 2 ** 31 - 1;

const options = JSON.parse(process.env.HUNT!);
if (!GENERATORS[options.generator])
  throw new Error(`The generators are: ${Object.keys(GENERATORS).join(', ')}`);
const { trySeed, modelOf, shrink } = useGenerator(GENERATORS[options.generator], options.tabs);
const say = (line: string) => process.stdout.write(`${line}\n`);

function* seedsToTry(): Generator<number> {
  if (options.seeds.length) return yield* options.seeds;
  const endsAt = Date.now() + (options.minutes ?? Infinity) * 60_000;
  const first = randomInt(1e9);
  for (let done = 0; done < (options.count ?? Infinity) && Date.now() < endsAt; done++)
    yield first + done;
}

async function report({ seed, result, isSound, detail }: Trial) {
  if (result === 'right' || (result === 'refused' && !isSound)) return;
  say(
    `\n${result.toUpperCase()}, seed ${seed}: ${detail?.slice(0, MAX_DETAIL_CHARS)}\n${JSON.stringify(modelOf(seed))}`,
  );
  if (result === 'false' && options.shrink) say(`Shrunk: ${JSON.stringify(await shrink(seed))}`);
}

test(
  `generated ${options.generator}`,
  async () => {
    const seeds = seedsToTry();
    const trials: Trial[] = [];
    const work = async () => {
      for (const seed of seeds) {
        const trial = await trySeed(seed);
        if (trials.push(trial) % 100 === 0) say(`${trials.length} pages so far`);
        await report(trial);
      }
    };
    await Promise.all(Array.from({ length: options.tabs }, work));

    const falseSeeds = trials.filter(({ result }) => result === 'false').map(({ seed }) => seed);
    const sound = trials.filter(({ isSound }) => isSound);
    const right = sound.filter(({ result }) => result === 'right');
    const share = sound.length ? right.length / sound.length : 1;
    say(`\n${trials.length} pages, ${falseSeeds.length} false answers.`);
    say(`${right.length} of ${sound.length} sound pages succeeded (${(100 * share).toFixed(1)}%).`);
    expect(falseSeeds).toEqual([]);
    expect(share).toBeGreaterThanOrEqual(MIN_SHARE_RIGHT);
  },
  NO_TIMEOUT_MS,
);
