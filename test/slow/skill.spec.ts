import { readdirSync, readFileSync } from 'node:fs';
import { parse } from 'yaml';
import { bootHost, endAllProcesses, probedSandbox } from '../support/platform';
import { useSite } from '../support/site';

const site = useSite({
  '/login': `<form method=post action=/session><input aria-label=Email><input type=password aria-label=Password><button>Log in</button></form>`,
  '/session': (_, response) =>
    void response.writeHead(303, { location: '/orders', 'set-cookie': 'user=ada' }).end(),
  '/help': '<h1>Help</h1>',
  '/api/orders': () => '[{"id": 1001}, {"id": 1002}]',
  '/orders': (
    request,
  ) => `<title>Orders</title><p role=status id=note>${request.headers.cookie?.includes('user=') ? 'Logged in' : 'Guest'}</p>
    <form onsubmit="event.preventDefault(); note.textContent = 'Order added'"><input name=customer aria-label=Customer>
    <select aria-label=Product><option>Black tea<option>Green tea</select><label><input type=checkbox> Express</label><button>Add</button></form>
    <button onclick="fetch('/api/orders').then((r) => r.json()).then((all) => rows.innerHTML = all.map((o) => '<tr><td>' + o.id).join(''))">Load orders</button>
    <table><thead><tr><th>Order<tbody id=rows></table>`,
});
const read = (name: string) => readFileSync(`assets/skill/${name}`, 'utf8');
const references = readdirSync('assets/skill/references');
afterEach(endAllProcesses);

test('SKILL.md has Agent Skills front matter, is under 6.2 KiB, and lists every reference', () => {
  const skill = read('SKILL.md');
  expect(parse(skill.split('---')[1])).toEqual({
    name: 'playwright-cli',
    description: expect.stringMatching(/^.{50,1024}$/),
  });
  expect(Buffer.byteLength(skill)).toBeLessThan(6300);
  expect([...skill.matchAll(/^\| `(.*\.md)`/gm)].map(([, name]) => name).sort()).toEqual(
    references,
  );
});

/** What each example must print, in the order of the examples in its file. */
const RESULTS: Record<string, RegExp[]> = {
  'SKILL.md': [
    /Password"?: set[^]*Logged in[^]*cell "1002"/,
    /\| 1002 \|[^]*- row .*1002[^]*button "Add"/,
    /Order added[^]*Harbour Cafe[^]*"Product".*Green tea[^]*"Express" \[checked\][^]*\.png\)/,
    /heading "Help"[^]*Order added[^]*t1 \(current\)[^]*Total messages/,
    /closed/,
  ],
  'batches.md': [
    /fill-form .*\{Customer\}.*\{Product\}[^]*says "Order added"/,
    /2 rows: 1 done now, 1 done earlier[^]*1 row: 1 done now[^]*new-order \(Customer, Product\)/,
    /step 3 click.*Add[^]*Order added/,
  ],
  'error-recovery.md': [
    /Nearest:\n- button "Load orders"[^]*cell "1001"/,
    /holds after/,
    /was reset[^]*button "Load orders"/,
  ],
  'parallel-agents.md': [
    /Logged in/,
    /Logged in[^]*\(current\).*id=t1/,
    /(?=[^]*heading "Help")[^]*cell "1001"/,
    /\{"rows":3\}/,
  ],
  'request-mocking.md': [
    /cell "9999"[^]*Removed 1 route/,
    /Removed all 2 route[^]*offline[^]*online/,
    /cell "7777"/,
    /api\/orders => \[200\][^]*<title>Orders/,
  ],
  'running-code.md': [
    /"Orders"\n"customer"\n$/,
    /\["Order","1001","1002"\][^]*loaded http/,
    /^"It's 3 rows"\n$/,
    /\[200/,
  ],
  'session-management.md': [
    /- buyer:[^]*- phone:[^]*'phone' closed/,
    /heading "Help"/,
    /Deleted user data/,
    /^$/,
  ],
  'storage-state.md': [
    /\[Storage state\]\(.*login\.json\)/,
    /text:Logged in holds/,
    /\ntheme=dark[^]*\ntheme=dark[^]*Done/,
    /\ntour=done\ntour=done\n/,
  ],
  'test-generation.md': [
    /getByRole\('cell', \{ name: '1001' \}\)/,
    /1 passed/,
    /Session `test` created/,
    /orders\.spec\.cjs:5[^]*button "Load orders"[^]*The test has ended[^]*1 passed/,
  ],
  'tracing.md': [/Trace recording stopped/, /"url":".*\/api\/orders"/],
  'video-recording.md': [/\[Video\]\(.*\.webm\)/],
};

test.each(['SKILL.md', ...references])('the examples in %s do what they say', async (name) => {
  const sandbox = probedSandbox();
  const agent = (await bootHost()).agent(sandbox);
  const source = read(name === 'SKILL.md' ? name : `references/${name}`);
  const results = [];
  for (const [, example] of source.matchAll(/^```bash\n([^]*?)^```/gm)) {
    const script = example.replaceAll('https://shop.example.com', site.url);
    const text = await agent.sh(`set -eo pipefail\n${script}`, { timeout_sec: 120 });
    expect(`${example}\n${text}`).not.toMatch(/^Exit code|^\[[A-Z_]+\]|Command timed out/m);
    results.push(text);
  }
  expect(results).toEqual(RESULTS[name].map((pattern) => expect.stringMatching(pattern)));
  // The host serves every file in the workspace without a login.
  expect(readdirSync(sandbox.workingDirectory)).toEqual(['.agentxin']);
});
