import { readdirSync, readFileSync } from 'node:fs';
import { parse } from 'yaml';
import { bootHost, endAllProcesses, makeSandbox } from './support/platform';
import { useSite } from './support/site';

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

test('SKILL.md has Agent Skills front matter, is under 8 KB, and lists every reference', () => {
  const skill = read('SKILL.md');
  expect(parse(skill.split('---')[1])).toEqual({
    name: 'playwright-cli',
    description: expect.stringMatching(/^.{50,1024}$/),
  });
  expect(Buffer.byteLength(skill)).toBeLessThan(8000);
  expect([...skill.matchAll(/^\| `(.*\.md)`/gm)].map(([, name]) => name).sort()).toEqual(
    references,
  );
});

test.each(['SKILL.md', ...references.map((name) => `references/${name}`)])(
  'the examples in %s run',
  async (name) => {
    const agent = (await bootHost()).agent(makeSandbox());
    const examples = [...read(name).matchAll(/^```bash\n([^]*?)^```/gm)].map(([, code]) =>
      code.replaceAll('https://shop.example.com', site.url),
    );
    expect(examples.length).toBeGreaterThan(0);
    for (const example of examples) {
      const text = await agent.sh(`set -eo pipefail\n${example}`, { timeout_sec: 120 });
      expect(`${example}\n${text}`).not.toMatch(/^Exit code|^\[[A-Z_]+\]|Command timed out/m);
    }
  },
);
