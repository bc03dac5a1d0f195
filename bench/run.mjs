// npm run bench [-- <section>...]. docs/performance.md explains the method.
import { rmSync } from 'node:fs';
import { cpus } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  localSandbox,
  median,
  megabytes,
  processesMarked,
  scratch,
  serve,
  startHost,
  timed,
} from './harness.mjs';
import { shop, task } from './shop.mjs';
import { agentBrowser, ours, stock } from './tools.mjs';

const ROUNDS = Number(process.env.BENCH_ROUNDS ?? 7);
const root = scratch();
const site = await serve(shop);
const us = await ours(
  root,
  process.env.BENCH_CHROMIUM ? { executablePath: process.env.BENCH_CHROMIUM } : {},
);
const tools = [us, stock(root, us.browser), agentBrowser(root, us.browser)];
const range = (count) => Array.from({ length: count }, (_, index) => index);

function table(title, rows) {
  console.log(
    `\n${title}\n\n| | ${tools.map(({ name }) => name).join(' | ')} |\n|---|---|---|---|`,
  );
  for (const [label, values] of rows)
    console.log(
      `| ${label} | ${values.map((value) => Math.round(value).toLocaleString('en')).join(' | ')} |`,
    );
}

async function checkedStep(tool, session, step) {
  const { ms, value: texts } = await timed(() => tool.step(session, step));
  const seen = texts.join('\n');
  if (/^Exit code/m.test(seen) || !seen.includes(step.expect ?? ''))
    throw new Error(`${tool.name} got ${step.verb} ${step.args} wrong:\n${seen.slice(0, 2000)}`);
  return { ...step, ms, calls: texts.length, chars: seen.length };
}

async function runTask(tool, session) {
  const steps = [];
  for (const step of task(site.url)) steps.push(await checkedStep(tool, session, step));
  return steps;
}

const total = (steps, key) => steps.reduce((sum, step) => sum + step[key], 0);

/** Each round runs every tool once, starting with a different one. Resolves to each tool's results. */
async function interleaved(rounds, work) {
  const results = tools.map(() => []);
  for (const round of range(rounds)) {
    for (const turn of range(tools.length))
      results[(round + turn) % tools.length].push(await work(tools[(round + turn) % tools.length]));
  }
  return results;
}

async function withBrowsers(sessions, work, among = tools) {
  try {
    for (const tool of among)
      for (const session of sessions) await tool.run(session, `open ${site.url}/`);
    return await work();
  } finally {
    for (const tool of among) for (const session of sessions) await tool.run(session, 'close');
  }
}

const SECTIONS = {
  task: () =>
    withBrowsers(['task'], async () => {
      await interleaved(1, (tool) => runTask(tool, 'task'));
      const runs = await interleaved(ROUNDS, (tool) => runTask(tool, 'task'));
      const verbs = [...new Set(task('').map(({ verb }) => verb))];
      const whole = (key) => runs.map((all) => median(all.map((steps) => total(steps, key))));
      table(`The warm task: medians of ${ROUNDS} rounds`, [
        ...verbs.map((verb) => [
          `\`${verb}\` (ms)`,
          runs.map((all) =>
            median(
              all
                .flat()
                .filter((step) => step.verb === verb)
                .map(({ ms }) => ms),
            ),
          ),
        ]),
        ['Whole task (ms)', whole('ms')],
        ['Calls', whole('calls')],
        ['Characters', whole('chars')],
        ['Memory with the browser (MB)', tools.map(({ mark }) => megabytes(processesMarked(mark)))],
      ]);
      const [a, b, c] = whole('ms');
      console.log(
        `\nStock takes ${(b / a).toFixed(1)} times our time; agent-browser ${(c / a).toFixed(2)} times.`,
      );
    }),

  async open() {
    const runs = await interleaved(ROUNDS, async (tool) => {
      const { ms } = await checkedStep(
        { ...tool, step: async () => [await tool.run('open', `open ${site.url}/`)] },
        'open',
        {
          expect: 'Log in',
        },
      );
      await tool.run('open', 'close');
      await sleep(500);
      return ms;
    });
    table('Opening a browser', [['`open` (ms)', runs.map(median)]]);
    console.log(`\nStock takes ${(median(runs[1]) / median(runs[0])).toFixed(1)} times our time.`);
  },

  async cold() {
    const times = [];
    for (const round of range(3)) {
      const host = await startHost(
        localSandbox({
          workingDirectory: join(root, `cold-${round}`),
          env: { AGENTXIN_PLAYWRIGHT_PREBAKED: join(root, 'none') },
        }),
      );
      times.push((await timed(() => host.shell('cold', 'playwright-cli --version'))).ms);
    }
    console.log(
      `\nCold bootstrap (npm install and test launch, Chromium present): ${Math.round(median(times))} ms`,
    );
  },

  rows: () =>
    withBrowsers(['rows'], async () => {
      const lines = [];
      for (const count of [200, 2000]) {
        const runs = await interleaved(3, async (tool) => {
          await tool.run(
            'rows',
            `${tool.name === 'agent-browser' ? 'open' : 'goto'} ${site.url}/rows?n=${count}`,
          );
          return checkedStep(tool, 'rows', {
            verb: 'click',
            args: "'#b77'",
            expect: 'Done: Ship 77',
          }).catch(() => ({ ms: NaN }));
        });
        lines.push([
          `${count.toLocaleString('en')} rows (ms)`,
          runs.map((all) => median(all.map(({ ms }) => ms))),
        ]);
      }
      table('A click on a large table, and seeing its result (NaN: it failed)', lines);
      console.log(
        `\nOur whole time grows ${lines
          .slice(1)
          .map(([, [ms]], index) => (ms / lines[index][1][0]).toFixed(1))
          .join(' and ')} times.`,
      );

      const loaded = await us.run('rows', `goto ${site.url}/rows?n=2000`);
      const found = await us.run('rows', `query 'role=button name="Ship 1234"'`);
      const used = await us.run('rows', `click ${/ref=(\w+)/.exec(found)[1]}`);
      if (!used.includes('Done: Ship 1234')) throw new Error(used);
      await tools[1].run('rows', `goto ${site.url}/rows?n=2000`);
      const whole = await tools[1].run('rows', 'snapshot');
      console.log(
        `Finding and using one control among 2,000 rows: ${found.length + used.length} characters, after ${loaded.length} for goto. A stock snapshot: ${whole.length}.`,
      );
    }),

  // Apart from the rest, since a snapshot of it can keep a core busy for minutes.
  async huge() {
    const times = [];
    for (const tool of tools) {
      const step = async () => {
        await tool.run(
          'huge',
          `${tool.name === 'agent-browser' ? 'open' : 'goto'} ${site.url}/rows?n=20000`,
        );
        return (
          await checkedStep(tool, 'huge', {
            verb: 'click',
            args: "'#b77'",
            expect: 'Done: Ship 77',
          })
        ).ms;
      };
      await tool.run('huge', `open ${site.url}/`);
      times.push(await Promise.race([step().catch(() => NaN), sleep(45_000, NaN, { ref: false })]));
      for (const { pid } of processesMarked(tool.mark).filter(({ command }) =>
        command.includes('--type=renderer'),
      ))
        process.kill(pid, 'SIGKILL');
      await tool.run('huge', 'close');
    }
    table('A click among 20,000 rows (NaN: no right answer 45 s after `goto`)', [
      ['20,000 rows (ms)', times],
    ]);
  },

  async conversations() {
    const lines = [];
    for (const count of [1, 4, 8]) {
      const sessions = range(count).map((index) => `c${index}`);
      const times = [];
      for (const tool of tools) {
        const once = () =>
          timed(() => Promise.all(sessions.map((session) => runTask(tool, session))));
        times.push(await withBrowsers(sessions, async () => (await once()).ms, [tool]));
      }
      lines.push([`${count} at once (ms)`, times]);
    }
    table('The whole task in several conversations, each in a new browser', lines);
  },

  parallel: () =>
    withBrowsers(
      ['team'],
      async () => {
        const { ms } = await timed(() =>
          Promise.all(
            range(8).map(async (agent) => {
              const identity = {
                rootAgentKey: 'lead',
                agentKey: 'worker',
                executionId: `run-${agent}`,
              };
              await us.run('team', `goto ${site.url}/rows?n=25`, identity);
              for (const row of range(25)) {
                const text = await us.run('team', `click '#b${(row + agent) % 25}'`, identity);
                if (!text.includes(`Done: Ship ${(row + agent) % 25}"`))
                  throw new Error(`Misrouted:\n${text}`);
              }
            }),
          ),
        );
        console.log(
          `\n8 sub-agents in one browser, 25 clicks each, none misrouted: ${Math.round(ms)} ms, ${Math.round(megabytes(processesMarked(us.mark)))} MB`,
        );
      },
      [us],
    ),

  memory: () =>
    withBrowsers(
      ['long'],
      async () => {
        const steps = task(site.url);
        const readings = new Map([
          [100, []],
          [1000, []],
        ]);
        for (const index of range(1000)) {
          await checkedStep(us, 'long', steps[index % steps.length]);
          // The median of several readings, since one depends on when garbage was last collected.
          for (const [at, values] of readings)
            if (index < at && index >= at - 9)
              values.push(
                megabytes(
                  processesMarked(us.mark).filter(({ command }) =>
                    /^\S*node .*daemon\.cjs/.test(command),
                  ),
                ),
              );
        }
        const [early, late] = [...readings.values()].map(median);
        console.log(
          `\nDaemon memory: ${Math.round(early)} MB after 100 steps, ${Math.round(late)} MB after 1,000 (${(late / early).toFixed(2)} times)`,
        );
      },
      [us],
    ),

  async reading() {
    const host = await startHost({
      id: 'none',
      workingDirectory: root,
      execute: async () => ({ output: '', exitCode: 0 }),
    });
    const shapes = {
      words: (n) => `echo playwright-cli ${'a '.repeat(n / 2)}`,
      commands: (n) => 'echo playwright-cli;'.repeat(n / 20),
      nesting: (n) => `echo playwright-cli ${'$('.repeat(n / 2)}`,
    };
    console.log('\nReading a command of 12,000 and of 120,000 bytes:');
    for (const [name, make] of Object.entries(shapes)) {
      const times = [];
      for (const size of [12_000, 120_000]) {
        const runs = [];
        for (let round = 0; round < 5; round += 1)
          runs.push((await timed(() => host.shell('none', make(size)))).ms);
        times.push(median(runs).toFixed(1));
      }
      console.log(`  ${name}: ${times.join(' and ')} ms`);
    }
  },
};

const asked = process.argv.slice(2);
console.log(`${cpus().length} x ${cpus()[0].model}, Node ${process.version}, ${us.browser}`);
try {
  for (const name of asked.length ? asked : Object.keys(SECTIONS)) await SECTIONS[name]();
} finally {
  site.close();
  await sleep(1000);
  rmSync(root, { recursive: true, force: true });
}
