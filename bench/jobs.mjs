// What a job's row costs beside the same commands in one chain, and how a run grows with its rows.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { range, root } from './contest.mjs';
import { localSandbox, PREBAKED, serve, startHost, timed } from './harness.mjs';

const MAX_GROWTH = 11;
const FORM = `<form id=f><label>Customer <input name=customer></label><label>Quantity <input name=quantity></label>
  <button>Save</button></form><p role=status id=m></p><script>f.onsubmit = async (event) => {
    event.preventDefault();
    const answer = await fetch('/orders', { method: 'POST', body: new URLSearchParams(new FormData(f)) });
    m.innerHTML = await answer.text();
  }</script>`;

export const SECTIONS = {
  async jobs() {
    let saved = 0;
    const site = await serve((_, { method }) =>
      method === 'POST' ? `Order ${++saved} saved` : FORM,
    );
    const workingDirectory = join(root, 'jobs');
    const env = { AGENTXIN_PLAYWRIGHT_PREBAKED: PREBAKED };
    const host = await startHost(localSandbox({ workingDirectory, env }));
    const chain = (commands) =>
      host.shell('jobs', commands.map((words) => `playwright-cli ${words}`).join(' && '));
    const commandsOf = (customer, quantity) => [
      `goto ${site.url}/ --quiet`,
      `fill-form name=Customer ${customer} name=Quantity ${quantity} --quiet`,
      'click name=Save',
    ];

    /** Resolves to the milliseconds that `work` takes, once it has saved exactly `count` orders. */
    async function timeOf(count, work) {
      const before = saved;
      const { ms, value } = await timed(work);
      if (saved - before !== count || /^Exit code/.test(value)) throw new Error(value);
      return ms;
    }
    function runJob(count) {
      const file = join(workingDirectory, `${count}.csv`);
      const rows = range(count).map((row) => `sheet${count}-${row},${row + 1}`);
      writeFileSync(file, ['Customer,Quantity', ...rows].join('\n'));
      return timeOf(count, () => chain([`job-run order ${file}`]));
    }

    try {
      const example = commandsOf('example', 250);
      await chain(['open', ...example, 'job-save order Customer=example Quantity=250']);
      await runJob(10);
      const commands = range(100).flatMap((row) => commandsOf(`chain-${row}`, row + 1));
      const quiet = commands.map((words) => words.replace(/( --quiet)?$/, ' --quiet'));
      const byChain = await timeOf(100, () => chain(quiet));
      const [hundred, thousand] = [await runJob(100), await runJob(1000)];
      console.log(
        `\nA row: ${Math.round(hundred / 100)} ms in a job, ${Math.round(byChain / 100)} ms as quiet commands in one chain`,
      );
      console.log(
        `1,000 rows: ${Math.round(thousand)} ms, ${(thousand / hundred).toFixed(1)} times 100 (target: at most ${MAX_GROWTH})`,
      );
    } finally {
      await chain(['close']);
      await host.stop();
      site.close();
    }
  },
};
