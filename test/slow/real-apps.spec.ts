import { execFile } from 'node:child_process';
import { cpSync, existsSync, readFileSync } from 'node:fs';
import { extname, join } from 'node:path';
import { text as readBody } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { build } from 'esbuild';
import { shellWord } from '../../src/shared/text/shell-word';
import { refIn, tempDir, useAgent } from '../support/platform';
import { useSite } from '../support/site';

const TYPES: Record<string, string> = {
  '.css': 'text/css',
  '.js': 'text/javascript',
  '.html': 'text/html',
};
let apps: string;
const site = useSite({
  async '/api/teas'(request, response) {
    response.setHeader('content-type', 'application/json');
    return JSON.stringify({
      id: 4711,
      key: request.headers['x-key'],
      ...JSON.parse(await readBody(request)),
    });
  },
  '*'(_, response, { pathname }) {
    if (!existsSync(join(apps, pathname))) return void response.writeHead(404).end();
    response
      .writeHead(200, { 'content-type': `${TYPES[extname(pathname)]}; charset=utf-8` })
      .end(readFileSync(join(apps, pathname)));
  },
});

beforeAll(async () => {
  apps = tempDir();
  cpSync('test/fixtures/apps', apps, { recursive: true });
  await promisify(execFile)(
    'npm',
    ['install', '--prefer-offline', '--ignore-scripts', '--no-audit', '--no-fund'],
    {
      cwd: apps,
    },
  );
  await build({
    entryPoints: [join(apps, 'editors.mjs')],
    bundle: true,
    outfile: join(apps, 'editors.bundle.js'),
  });
}, 400_000);

const t = useAgent(() => ({ allowedOrigins: site.host }));

/** One call of an agent. A failure rejects. */
async function run(command: string) {
  const text = await t.agent.sh(command);
  if (/^Exit code|^\[[A-Z_]+\]/.test(text)) throw new Error(`${command}\n${text}`);
  return text;
}

afterEach(() => run('playwright-cli close'));

// Every target below comes from the result before it: no task needs a snapshot or a wait.

test('Swagger UI: authorize, send a request and read its answer', async () => {
  const page = await run(`playwright-cli open ${site.url}/swagger.html`);
  const dialog = await run(`playwright-cli click ${refIn(page, 'button "Authorize"')}`);
  const operation = await run(
    `playwright-cli fill ${refIn(dialog, 'textbox')} k-123 --submit && playwright-cli click ${refIn(dialog, '"Close"')} && playwright-cli click ${refIn(page, 'POST /api/teas')}`,
  );
  const form = await run(`playwright-cli click ${refIn(operation, 'Try it out')}`);
  const answer = await run(
    `playwright-cli fill ${refIn(form, 'textbox')} '{"name": "Sencha"}' && playwright-cli click ${refIn(form, 'Execute')}`,
  );
  expect(answer).toMatch(/4711.*k-123.*Sencha/);
});

test('TodoMVC: add three, finish one, delete one and filter', async () => {
  const page = await run(
    `playwright-cli open ${site.url}/node_modules/todomvc/examples/react/index.html`,
  );
  await run(
    `for item in Milk Tea Rice; do playwright-cli fill ${refIn(page, 'What needs to be done')} $item --submit; done`,
  );
  const boxes = await run('playwright-cli query role=checkbox');
  const hovered = await run(
    `playwright-cli check ${refIn(boxes, 'Milk')} >/dev/null && playwright-cli hover name=Rice`,
  );
  const after = await run(
    `playwright-cli click ${refIn(hovered, '+ button')} && playwright-cli click 'role=link name=Active'`,
  );
  expect(after).toMatch(/removed listitem.*Rice[^]*removed listitem.*Milk/);
  expect(
    await run(
      `playwright-cli --raw eval 'JSON.parse(localStorage["react-todos"]).map((t) => t.title + t.completed).join()'`,
    ),
  ).toBe('"Milktrue,Teafalse"\n');
});

test('Tabulator and Quill: correct one of 5,000 rows, and write a bold note', async () => {
  const page = await run(`playwright-cli open ${site.url}/grid.html`);
  const filtered = await run(
    `playwright-cli fill ${refIn(page, 'searchbox')} 'Tea 4321' && playwright-cli press End`,
  );
  const editing = await run(`playwright-cli click ${refIn(filtered, 'gridcell "877"')}`);
  const editor = refIn(page, '[editable]');
  await run(
    `playwright-cli fill ${refIn(editing, 'textbox')} 12 --submit && playwright-cli fill ${editor} Recounted && playwright-cli press Control+a && playwright-cli click name=bold`,
  );
  expect(
    JSON.parse(
      await run(
        `playwright-cli --raw eval '[grid.getRow(4321).getData().stock, editor.root.innerHTML]'`,
      ),
    ),
  ).toEqual(['12', '<p><strong>Recounted</strong></p>']);
});

test('Tom Select, Shoelace and flatpickr: fill in a form whose controls the page draws itself', async () => {
  const page = await run(`playwright-cli open ${site.url}/widgets.html`);
  await run(
    `playwright-cli fill-form 'role=combobox name=Country' Peru 'role=combobox name=Size' Large 'role=checkbox name=Gift' true && playwright-cli check 'role=switch name=Urgent'`,
  );
  const calendar = await run(`playwright-cli click ${refIn(page, 'combobox "Date"')}`);
  await run(`playwright-cli click ${refIn(calendar, 'March 9, 2020')}`);
  const values = async () =>
    JSON.parse(await run(`playwright-cli --raw eval 'Object.fromEntries(new FormData(order))'`));
  expect(await values()).toEqual({
    date: '2020-03-09',
    country: 'Peru',
    size: 'l',
    gift: 'on',
    urgent: 'on',
  });

  await run(
    `playwright-cli select 'role=combobox name=Country' France && playwright-cli select 'role=combobox name=Size' --label=Small && playwright-cli uncheck 'role=checkbox name=Gift'`,
  );
  expect(await values()).toEqual({
    date: '2020-03-09',
    country: 'France',
    size: 's',
    urgent: 'on',
  });
});

describe.each(['codemirror5', 'codemirror6', 'monaco', 'prosemirror'])('%s', (name) => {
  const open = () =>
    run(
      `playwright-cli open '${site.url}/editors.html?${name}' && playwright-cli wait 'text:second line'`,
    );
  async function textOfEditor() {
    await run(`playwright-cli --raw eval 'textOfEditor()' > text.json`);
    return JSON.parse(t.sandbox.read('text.json'));
  }

  test('takes code exactly, short or long', async () => {
    await open();
    for (const code of ['if (a) {\n    call("b", [1]);\n\n\tdone();\n}', 'f("(", {', '']) {
      await run(`playwright-cli fill '#editor' ${shellWord(code)}`);
      expect(await textOfEditor()).toBe(code);
    }
    for (const start of ['a', 'b']) {
      const result = await run(`playwright-cli fill '#editor' "$(seq -f '  ${start}(%g);' 2000)"`);
      expect(result).not.toContain('read back');
      expect(await textOfEditor()).toBe(
        Array.from({ length: 2000 }, (_, at) => `  ${start}(${at + 1});`).join('\n'),
      );
    }
  });

  test('its text is listed and read once', async () => {
    await open();
    for (const verb of ['snapshot --max-chars=5000', 'read']) {
      const shown = await run(`playwright-cli ${verb}`);
      expect(shown).toContain('second line');
      expect(shown).not.toMatch(/second line[^]*second line/);
    }
  });

  test('`fill --replace` changes only those words', async () => {
    await open();
    await run(`playwright-cli fill '#editor' --replace='second line' '第二(行'`);
    expect(await textOfEditor()).toBe('first line\n第二(行\nthird line');
  });

  test('`fill` on one line changes that alone', async () => {
    await open();
    await run(`playwright-cli fill 'name~="second line"' changed`);
    expect(await textOfEditor()).toBe('first line\nchanged\nthird line');
  });
});

test.each(['html', 'pointer'])('SortableJS reorders a list by %s dragging', async (way) => {
  await run(
    `playwright-cli open '${site.url}/sortable.html?${way}' && playwright-cli drag name=Milk name=Rice`,
  );
  expect(await t.agent.value('list.innerText')).toBe('Tea\nRice\nMilk');
});
