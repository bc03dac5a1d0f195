// The sections that compare us with agent-browser, and with the stock CLI.
import { setTimeout as sleep } from 'node:timers/promises';
import {
  checkedStep,
  interleaved,
  medianOf,
  peer,
  range,
  ROUNDS,
  runSteps,
  site,
  stockCli,
  table,
  total,
  us,
  withBrowsers,
} from './contest.mjs';
import { median, megabytes, processesMarked, timed } from './harness.mjs';
import { shortTask, task } from './shop.mjs';

const THINKING_MS = 3_000;
const PAIR = [us, peer];
const FIELDS = range(20).map((index) => ({
  label: `Field ${index}`,
  id: `f${index}`,
  value: `f${index}`,
}));

function compareOn(title, tools, steps) {
  return withBrowsers(tools, ['task'], async () => {
    await interleaved(tools, 1, (tool) => runSteps(tool, 'task', steps));
    const runs = await interleaved(tools, ROUNDS, (tool) => runSteps(tool, 'task', steps));
    const whole = (key) => runs.map((all) => median(all.map((results) => total(results, key))));
    const ofVerb = (verb) =>
      runs.map((all) =>
        medianOf(
          all.flat().filter((step) => step.verb === verb),
          'ms',
        ),
      );
    table(`${title}: medians of ${ROUNDS} rounds`, tools, [
      ...[...new Set(steps.map(({ verb }) => verb))].map((verb) => [
        `\`${verb}\` (ms)`,
        ofVerb(verb),
      ]),
      ['Whole task (ms)', whole('ms')],
      ['Calls', whole('calls')],
      ['Characters', whole('chars')],
      ['Memory with the browser (MB)', tools.map(({ mark }) => megabytes(processesMarked(mark)))],
    ]);
  });
}

async function timeOpen(tool, session) {
  const { ms, value } = await timed(() => tool.run(session, `open ${site.url}/`));
  if (!value.includes('Log in')) throw new Error(value);
  await tool.run(session, 'close');
  await sleep(500);
  return ms;
}

/** Only the filling is timed. The page itself then counts the fields that are right. */
async function timeForm({ tool, size }) {
  await checkedStep(tool, 'form', { verb: 'goto', args: `${site.url}/form?n=${size}` });
  const { ms, value } = await timed(() => tool.fillAll('form', FIELDS));
  if (/^Exit code/m.test(value)) throw new Error(value);
  const expect = `Saved ${FIELDS.length} fields`;
  await checkedStep(tool, 'form', { verb: 'click', args: "'#save'", expect });
  return ms;
}

export const SECTIONS = {
  task: () => compareOn('The twelve-step task', PAIR, task(site.url)),

  stock: () => compareOn('The twelve-step task', [us, stockCli], task(site.url)),

  short: () => compareOn('The short task', PAIR, shortTask(site.url)),

  async open() {
    const afterSkill = await interleaved(PAIR, ROUNDS, async (tool, round) => {
      await tool.readSkill?.(`first-${round}`);
      await sleep(THINKING_MS);
      return timeOpen(tool, `first-${round}`);
    });
    const unannounced = await interleaved(PAIR, ROUNDS, (tool) => timeOpen(tool, 'open'));
    table('Opening a browser', PAIR, [
      ['3 s after reading the skill (ms)', afterSkill.map(median)],
      ['Without having read it (ms)', unannounced.map(median)],
    ]);
  },

  async conversations() {
    const sessions = range(8).map((index) => `c${index}`);
    const runAll = (tool) =>
      timed(() => Promise.all(sessions.map((session) => runSteps(tool, session, task(site.url)))));
    const runs = await interleaved(PAIR, 3, (tool) =>
      withBrowsers([tool], sessions, () => runAll(tool)),
    );
    table('The twelve-step task in eight conversations, each in a new browser', PAIR, [
      ['Eight at once (ms)', runs.map((all) => medianOf(all, 'ms'))],
    ]);
  },

  rows: () =>
    withBrowsers(PAIR, ['rows'], async () => {
      const rows = [];
      for (const count of [20, 2_000, 20_000]) {
        const times = [];
        for (const tool of PAIR) {
          await tool.run('rows', `${tool === us ? 'goto' : 'open'} ${site.url}/rows?n=${count}`);
          // The peer takes many seconds a click on the largest page, so it gets one.
          const clicks = tool === peer && count > 2_000 ? 1 : Math.min(ROUNDS, count);
          const steps = range(clicks).map((click) => {
            const row = Math.floor(((click + 0.5) / clicks) * count);
            const args = tool === us ? `'role=button name="Ship ${row}"'` : `'#b${row}'`;
            return { verb: 'click', args, expect: `Done: Ship ${row}` };
          });
          times.push(medianOf(await runSteps(tool, 'rows', steps), 'ms'));
        }
        rows.push([`${count.toLocaleString('en')} rows (ms)`, times]);
      }
      table('A click in a table, and seeing its result', PAIR, rows);
      const [small, ...larger] = rows.map(([, [ms]]) => ms);
      console.log(
        `\nOur time grows ${larger.map((ms) => (ms / small).toFixed(1)).join(' and ')} times.`,
      );
    }),

  form: () =>
    withBrowsers(PAIR, ['form'], async () => {
      const entrants = [20, 200].flatMap((size) => PAIR.map((tool) => ({ tool, size })));
      await interleaved(entrants, 1, timeForm);
      const times = (await interleaved(entrants, ROUNDS, timeForm)).map(median);
      const [inSmall, inLarge] = [times.slice(0, 2), times.slice(2)];
      table(`Filling twenty plain fields: medians of ${ROUNDS} rounds`, PAIR, [
        ['In a form of 20 (ms)', inSmall],
        ['In a form of 200 (ms)', inLarge],
      ]);
      console.log(`\nOur time grows ${(inLarge[0] / inSmall[0]).toFixed(2)} times.`);
    }),

  characters: () =>
    withBrowsers([us, stockCli], ['rows'], async () => {
      const loaded = await us.run('rows', `goto ${site.url}/rows?n=2000`);
      const used = await us.run('rows', `click 'role=button name="Ship 1234"'`);
      if (!used.includes('Done: Ship 1234')) throw new Error(used);
      await stockCli.run('rows', `goto ${site.url}/rows?n=2000`);
      const whole = await stockCli.run('rows', 'snapshot');
      console.log(
        `\nUsing one control among 2,000 rows: ${used.length} characters, after ${loaded.length} for goto. A stock snapshot: ${whole.length}.`,
      );
    }),
};
