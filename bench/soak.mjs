// npm run soak. Eight conversations click and run jobs while their daemons and browsers are killed, the sandbox is reset
// and the host restarts. It signals only processes that it started itself, and ends after a fixed number of steps.
import { randomUUID } from 'node:crypto';
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { kill } from '../test/support/proc.cjs';
import {
  localSandbox,
  PREBAKED,
  processesMarked,
  scratch,
  serve,
  startHost,
  STATE_HOME,
} from './harness.mjs';

const STEPS = Number(process.env.SOAK_STEPS ?? 2000);
const CONVERSATIONS = 8;
const STEPS_PER_FAULT = 50;
const STEPS_PER_JOB = 7;
const ROWS_PER_JOB = 3;
const HANG_MS = 120_000;
const TIME_LIMIT_MS = 30 * 60_000;

const counts = {
  crossed: 0,
  repeated: 0,
  hangs: 0,
  leaked: 0,
  lostLogins: 0,
  unexplained: 0,
  falselyDone: 0,
};
const tally = { steps: 0, succeeded: 0, rows: {}, faults: {}, errors: {} };
const hasFailed = (text) => /^Exit code|^\[/.test(text);
const bump = (table, key) => (table[key] = (table[key] ?? 0) + 1);

// Each conversation has one click in flight at most, so a second request during one step is a repeat.
const hits = new Map();
const savedRows = new Map();
const site = await serve(({ pathname, searchParams }, request, response) => {
  const user = /user=(\w+)/.exec(request.headers.cookie ?? '')?.[1];
  const page = searchParams.get('for');
  if (pathname === '/login') response.setHeader('set-cookie', `user=${page}; Path=/`);
  else if (user && user !== page) counts.crossed += 1;
  if (pathname === '/save') {
    const row = searchParams.get('row');
    savedRows.set(row, (savedRows.get(row) ?? 0) + 1);
    if (savedRows.get(row) > 1) counts.repeated += 1;
    return 'Row saved';
  }
  if (pathname === '/act') hits.set(page, (hits.get(page) ?? 0) + 1);
  if (pathname === '/act') return `user:${user};`;
  return `<button id=act onclick="fetch('/act?for=${page}', { method: 'POST' }).then((r) => r.text()).then((t) => (out.textContent = t.replace(/<.*>/, '') + Math.random()))">Act</button><p id=out></p>
    <input id=row aria-label=Row><p role=status id=note></p>
    <button onclick="fetch('/save?for=${page}&row=' + row.value, { method: 'POST' }).then((r) => r.text()).then((t) => (note.innerHTML = t))">Save</button>`;
});

const root = scratch();
const sandbox = localSandbox({
  workingDirectory: root,
  env: { AGENTXIN_PLAYWRIGHT_PREBAKED: PREBAKED, BENCH_MARK: root, TMPDIR: root },
});
let host = await startHost(sandbox);
let resets = 0;
let resetting;

let seed = 1;
const pick = (list) => list[(seed = (seed * 48271) % 2147483647) % list.length];
function killOne(matches) {
  const target = pick(processesMarked(root).filter(({ command }) => matches(command)));
  if (target) kill([target]);
}

const FAULTS = {
  daemon: () => killOne((command) => /^\S*node .*daemon\.cjs/.test(command)),
  browser: () =>
    killOne(
      (command) => command.includes('--remote-debugging-pipe') && !command.includes('--type='),
    ),
  renderer: () => killOne((command) => command.includes('--type=renderer')),
  host: async () => (host = await startHost(sandbox)),
  async sandbox() {
    resets += 1;
    for (let left = processesMarked(root); left.length; left = processesMarked(root)) kill(left);
    for (const folder of [join(root, '.agentxin'), join(STATE_HOME, 'agentxin-playwright')])
      rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  },
};
const SCHEDULE = [
  'daemon',
  'browser',
  'host',
  'renderer',
  'daemon',
  'browser',
  'daemon',
  'sandbox',
];

async function call(name, command) {
  await resetting;
  const late = new AbortController();
  const text = await Promise.race([
    host.shell(name, command),
    sleep(HANG_MS, undefined, { signal: late.signal }).catch(() => undefined),
  ]);
  late.abort();
  if (text === undefined) counts.hangs += 1;
  return text ?? '';
}

function noteError(name, era, text) {
  if (resets !== era) return bump(tally.errors, 'sandbox reset');
  const code = /^\[([A-Z_]+)\]/m.exec(text)?.[1];
  bump(tally.errors, code ?? 'other');
  if (code) return;
  console.log(`${name}: ${text.slice(0, 400)}`);
  counts.unexplained += 1;
}

/** Runs a sheet of new rows twice, as an agent does after any stop. */
async function runJob(name, era) {
  const rows = Array.from(
    { length: ROWS_PER_JOB },
    (_, index) => `${name}-${tally.steps}-${index}`,
  );
  const file = join(root, `${name}.csv`);
  writeFileSync(file, ['Row', ...rows].join('\n'));
  await call(name, `playwright-cli job-run soak ${file}`);
  // A reset has deleted the job, with its record of the rows.
  if (resets !== era) return bump(tally.errors, 'sandbox reset');
  const text = await call(name, `playwright-cli job-run soak ${file}`);
  const summary = /^soak, \d+ rows: .*/m.exec(text)?.[0];
  if (!summary) return noteError(name, era, text);
  let done = 0;
  for (const [, count, outcome] of summary.matchAll(/(\d+) (done|refused|to check|not run)/g)) {
    tally.rows[outcome] = (tally.rows[outcome] ?? 0) + Number(count);
    if (outcome === 'done') done += Number(count);
  }
  if (done > rows.filter((row) => savedRows.has(row)).length) counts.falselyDone += 1;
}

async function converse(name, deadline) {
  let loggedInAt = -1;
  while (tally.steps < STEPS && Date.now() < deadline) {
    const era = resets;
    if (loggedInAt !== era) {
      const text = await call(
        name,
        // Under this load `open` may return while its page is still loading, so the login is a step of its own.
        `playwright-cli open && playwright-cli goto '${site.url}/login?for=${name}' && playwright-cli goto '${site.url}/app?for=${name}'`,
      );
      if (hasFailed(text)) continue;
      const example = `example-${name}-${randomUUID()}`;
      const saved = await call(
        name,
        `playwright-cli fill name=Row ${example} && playwright-cli click name=Save && playwright-cli job-save soak --from=3 Row=${example}`,
      );
      if (!hasFailed(saved)) loggedInAt = era;
      continue;
    }
    tally.steps += 1;
    if (tally.steps % STEPS_PER_FAULT === 0) {
      const fault = SCHEDULE[(tally.steps / STEPS_PER_FAULT - 1) % SCHEDULE.length];
      bump(tally.faults, fault);
      await (resetting = FAULTS[fault]());
    }
    if (tally.steps % STEPS_PER_JOB === 0) {
      await runJob(name, era);
      continue;
    }
    hits.set(name, 0);
    const text = await call(name, "playwright-cli click '#act'");
    const user = /user:(\w+);/.exec(text)?.[1];
    if (hits.get(name) > 1) counts.repeated += 1;
    if (user === name) tally.succeeded += 1;
    else if (user && resets === era) counts[user === 'undefined' ? 'lostLogins' : 'crossed'] += 1;
    else noteError(name, era, text);
  }
}

const names = Array.from({ length: CONVERSATIONS }, (_, index) => `c${index}`);
const started = Date.now();
await Promise.all(names.map((name) => converse(name, started + TIME_LIMIT_MS)));
for (const name of names) await call(name, 'playwright-cli close');
await sleep(3000);
counts.leaked = processesMarked(root).length;
kill(processesMarked(root));
site.close();
rmSync(root, { recursive: true, force: true });

console.log(
  JSON.stringify(
    { seconds: Math.round((Date.now() - started) / 1000), ...tally, ...counts },
    null,
    2,
  ),
);
process.exit(Object.values(counts).some(Boolean) || tally.steps < STEPS ? 1 : 0);
