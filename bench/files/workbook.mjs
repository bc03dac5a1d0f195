// How the time of `read <file>.xlsx --csv` grows with the rows.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeXlsx } from 'hucre';
import { range, root } from '../contest.mjs';
import { localSandbox, median, PREBAKED, startHost, timed } from '../harness.mjs';

const MAX_RATIO = 12;

function workbookOf(count) {
  const rows = range(count).map((row) => [
    `SO-${row}`,
    `客户 ${row % 500}`,
    new Date(Date.UTC(2024, 0, 1 + (row % 365))),
    row % 90,
    row * 1.25,
  ]);
  const headings = ['Order', 'Customer', 'Date', 'Quantity', 'Amount'];
  return writeXlsx({ sheets: [{ name: 'Orders', rows: [headings, ...rows] }] });
}

export const SECTIONS = {
  async workbook() {
    const env = { AGENTXIN_PLAYWRIGHT_PREBAKED: PREBAKED };
    const host = await startHost(localSandbox({ workingDirectory: join(root, 'workbook'), env }));
    const run = (command) => host.shell('workbook', `playwright-cli ${command}`);
    await run('--version');
    console.log('\n| Rows | `read <file>.xlsx --csv` (ms) |\n| --- | --- |');
    const times = [];
    for (const count of [10_000, 100_000]) {
      const file = join(root, `${count}.xlsx`);
      writeFileSync(file, await workbookOf(count));
      const runs = [];
      while (runs.length < 3) runs.push(await timed(() => run(`read ${file} --csv | wc -l`)));
      if (runs.some(({ value }) => Number(value) !== count + 1)) throw new Error(runs[0].value);
      times.push(median(runs.map(({ ms }) => ms)));
      console.log(`| ${count} | ${Math.round(times.at(-1))} |`);
    }
    console.log(`\nRatio: ${(times[1] / times[0]).toFixed(1)} (target: at most ${MAX_RATIO})`);
    await host.stop();
  },
};
