// The sections that measure this plugin alone.
import { join } from 'node:path';
import { checkedStep, range, root, site, us, withBrowsers } from './contest.mjs';
import { localSandbox, median, megabytes, processesMarked, startHost, timed } from './harness.mjs';
import { task } from './shop.mjs';

export const SECTIONS = {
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

  csv: () =>
    withBrowsers([us], ['csv'], async () => {
      console.log('\n| Rows | `read --csv` (ms) |\n| --- | --- |');
      for (const count of [10_000, 100_000]) {
        await us.run('csv', `goto '${site.url}/rows?n=${count}&plain' --quiet`);
        const runs = [];
        while (runs.length < 3) runs.push(await timed(() => us.run('csv', 'read --csv | wc -l')));
        if (runs.some(({ value }) => Number(value) !== count)) throw new Error(runs[0].value);
        console.log(`| ${count} | ${Math.round(median(runs.map(({ ms }) => ms)))} |`);
      }
    }),

  parallel: () =>
    withBrowsers([us], ['team'], async () => {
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
    }),

  memory: () =>
    withBrowsers([us], ['long'], async () => {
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
    }),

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
