// The contestants on one site, and the ways in which a section times them.
import { median, scratch, serve, timed } from './harness.mjs';
import { shop } from './shop.mjs';
import { agentBrowser, ours, stock } from './tools.mjs';

export const ROUNDS = Number(process.env.BENCH_ROUNDS ?? 7);
export const root = scratch();
export const site = await serve(shop);
export const us = await ours(
  root,
  process.env.BENCH_CHROMIUM ? { executablePath: process.env.BENCH_CHROMIUM } : {},
);
export const peer = agentBrowser(root, us.browser);
export const stockCli = stock(root, us.browser);
export const range = (count) => Array.from({ length: count }, (_, index) => index);
export const total = (steps, key) => steps.reduce((sum, step) => sum + step[key], 0);
export const medianOf = (results, key) => median(results.map((result) => result[key]));

/** Each row has a value for each tool. The last column is ours over the last tool's. */
export function table(title, tools, rows) {
  const line = (cells) => console.log(`| ${cells.join(' | ')} |`);
  console.log(`\n${title}\n`);
  line(['', ...tools.map(({ name }) => name), 'ratio']);
  line(range(tools.length + 2).map(() => '---'));
  for (const [label, values] of rows)
    line([
      label,
      ...values.map((value) => Math.round(value).toLocaleString('en')),
      (values[0] / values.at(-1)).toFixed(2),
    ]);
}

export async function checkedStep(tool, session, step) {
  const { ms, value: texts } = await timed(() => tool.step(session, step));
  const seen = texts.join('\n');
  if (/^Exit code/m.test(seen) || !seen.includes(step.expect ?? ''))
    throw new Error(`${tool.name} got ${step.verb} ${step.args} wrong:\n${seen.slice(0, 2000)}`);
  return { ...step, ms, calls: texts.length, chars: seen.length };
}

export async function runSteps(tool, session, steps) {
  const results = [];
  for (const step of steps) results.push(await checkedStep(tool, session, step));
  return results;
}

/** Each round runs every tool once, starting with a different one. Resolves to each tool's results. */
export async function interleaved(tools, rounds, work) {
  const results = tools.map(() => []);
  for (const round of range(rounds)) {
    for (const turn of range(tools.length)) {
      const index = (round + turn) % tools.length;
      results[index].push(await work(tools[index], round));
    }
  }
  return results;
}

export async function withBrowsers(tools, sessions, work) {
  try {
    for (const tool of tools)
      for (const session of sessions) await tool.run(session, `open ${site.url}/`);
    return await work();
  } finally {
    for (const tool of tools) for (const session of sessions) await tool.run(session, 'close');
  }
}
