import { readFileSync, writeFileSync } from 'node:fs';
import { useAgent } from '../support/platform';
import { useSite } from '../support/site';

const STUCK = '白云商行';
const added: string[] = [];
const site = useSite({
  '/orders': `<input id=customer aria-label=Customer><p id=note role=status></p>
    <button onclick="fetch('/add', { method: 'POST', body: customer.value }).then(() => (note.textContent = 'Order added'))">Add</button>`,
  async '/add'(request) {
    const customer = Buffer.concat(await request.toArray()).toString();
    added.push(customer);
    return customer === STUCK ? undefined : 'ok';
  },
});
const t = useAgent();

test("the skill's loop goes on after a timeout, and does no row twice", async () => {
  const lesson = readFileSync('assets/skill/references/batches.md', 'utf8');
  const [, loop] = /<<'SH'\n([^]*?)^SH$/m.exec(lesson)!;
  const rows = ['青松贸易', STUCK, 'Quay Books'];
  await t.agent.ok(`open ${site.url}/orders`);
  writeFileSync(t.sandbox.path('batch.sh'), loop);
  writeFileSync(t.sandbox.path('rows.txt'), `${rows.join('\n')}\n`);

  await t.agent.sh('playwright-cli exec -- bash batch.sh', { timeout_sec: 10 });
  expect(added).toEqual(['青松贸易', STUCK]);

  // The stuck write is told only if its click ended before the timeout.
  const stuckWrite =
    '### Notes\n- An earlier write has ended: POST /add (cancelled before its answer)\n';
  const output = await t.agent.ok('exec -- bash batch.sh');
  expect(output.replace(stuckWrite, '')).toBe(`Check by hand: ${STUCK}\ndone Quay Books\n`);
  expect(added).toEqual(rows);
});
