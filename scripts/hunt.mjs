// npm run hunt. Tries generated pages with fresh seeds, and counts false answers and successes.
import { spawnSync } from 'node:child_process';
import { parseArgs } from 'node:util';

const USAGE = `npm run hunt -- [generator] [options]
  --count=N     try this many pages (100 without --minutes)
  --minutes=N   start pages for this long
  --tabs=N      pages at a time (6)
  --seed=N      try this seed instead; may be repeated
  --shrink      look for the simplest form of each false answer`;

function refuse(problem) {
  console.error(`${problem}\n${USAGE}`);
  process.exit(2);
}

function numberIn(value) {
  if (value === undefined) return undefined;
  return /^[1-9]\d*$/.test(value) ? Number(value) : refuse(`${value} is no whole number above 0.`);
}

function parse() {
  const options = {
    count: { type: 'string' },
    minutes: { type: 'string' },
    tabs: { type: 'string', default: '6' },
    seed: { type: 'string', multiple: true, default: [] },
    shrink: { type: 'boolean' },
  };
  try {
    return parseArgs({ options, allowPositionals: true });
  } catch (error) {
    return refuse(error.message);
  }
}

const { values, positionals } = parse();
const hunt = {
  generator: positionals[0] ?? 'lists',
  count: numberIn(values.count) ?? (values.minutes ? undefined : 100),
  minutes: numberIn(values.minutes),
  tabs: numberIn(values.tabs),
  seeds: values.seed.map(numberIn),
  shrink: values.shrink,
};
const only = ['--selectProjects=slow', '--testMatch=**/test/generated/hunt.ts'];
const { status } = spawnSync('npx', ['jest', '--runInBand', ...only], {
  stdio: 'inherit',
  env: { ...process.env, HUNT: JSON.stringify(hunt) },
});
process.exit(status ?? 1);
