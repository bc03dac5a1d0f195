import { readFileSync } from 'node:fs';
import { programsOnPath } from '../src/sandbox/system/files';
import { useCases } from './support/cases';

const { site, t, ok, fails, value, visit, show } = useCases(
  {
    '/broken'(_, response) {
      response.writeHead(200, {
        'content-disposition': 'attachment; filename=big.bin',
        'content-length': 99_999,
      });
      response.write('x'.repeat(5_000));
      setTimeout(() => response.destroy(), 200);
    },
    '/slow.pdf'(_, response) {
      response.writeHead(200, { 'content-type': 'application/pdf' }).write('%PDF'.padEnd(5_000));
      setTimeout(() => response.end('end'), 1_000);
    },
    '/shop/orders.csv': '<h1>Orders</h1>',
  },
  () => ({ secrets: [{ name: 'key', value: 'secret-7731', origins: '127.0.0.1' }] }),
);
const downloadIn = (result: string) =>
  readFileSync(/Downloaded file .* to "(.*)"/.exec(result)![1], 'latin1');

describe('downloads', () => {
  test('two with one name are two files', async () => {
    await visit('download-same-name');
    const results = [await ok('click name=January'), await ok('click name=February')];
    expect(results.map(downloadIn)).toEqual(['month\njanuary', 'month\nfebruary']);
  });

  test('one that breaks off is reported once, and is not pending afterwards', async () => {
    await show('<a href=/broken>Get</a><button>Other</button>');
    const results = [
      await ok('click role=link'),
      await ok('click role=button'),
      await ok('click role=button'),
    ];
    expect(results.join().match(/download of "big.bin" failed/g)).toHaveLength(1);
    expect(results.join()).not.toMatch(/Downloaded|pending|Code that nothing/);
  });

  test.each([
    ['the default browser', {}],
    ['full Chromium', { executablePath: programsOnPath('chromium')[0] }],
  ])('a PDF is saved in %s, and leaves no dead tab', async (name, options) => {
    const run = (words: string) => t.agent.with(options).ok(`-s=${name.slice(0, 3)} ${words}`);
    await run(`open ${site.url}/pdf-tab`);
    for (const target of [`'name=View here'`, `'name=View in a tab'`, 'name=Preview']) {
      const result = await run(`click ${target}`);
      expect(result).not.toMatch(/popup|new page/);
      expect(downloadIn(result)).toMatch(/^%PDF/);
    }
    await run(`goto ${site.page('<a href=/slow.pdf target=_blank>Slow</a>')}`);
    expect(downloadIn(await run('click role=link'))).toMatch(/end$/);
    expect((await run('tab-list')).match(/id=t/g)).toHaveLength(1);
    await run('close');
  });
});

describe('the clipboard', () => {
  test('what a page copies is shown, and no page can read it', async () => {
    await visit('clipboard');
    expect(await ok(`click 'name=Copy link'`)).toMatch(
      /: Copied\n[^]*clipboard: "share-link-7731"/,
    );
    await visit('');
    expect(await value('navigator.clipboard.readText().catch((error) => error.name)')).toBe(
      'NotAllowedError',
    );
  });

  test('an older way of copying is shown too', async () => {
    await show(
      `<input id=a value=old-way><button onclick="a.select(); document.execCommand('copy')">Copy</button>`,
    );
    expect(await ok('click role=button')).toContain('clipboard: "old-way"');
  });

  test("neither an editor's text nor a secret stays on it", async () => {
    await show('<div contenteditable></div><input id=a><input id=b>');
    await ok(`fill '#a' --secret=key`);
    await ok('press Control+a');
    expect(await ok('press Control+c')).toContain('clipboard was cleared');
    await ok(`fill div $'private\\nlines'`);
    await ok(`click '#b'`);
    await ok('press Control+v');
    expect(await value('b.value.trim()')).toBe('');
  });
});

describe('leaving a page', () => {
  test('the first `goto` reports the prompt, and the second arrives at its own address', async () => {
    await visit('unsaved');
    await ok(`fill '#n' draft`);
    expect(await fails('goto /rows')).toContain('asks before it is left');
    expect(await ok('goto /whoami')).toContain('I am nobody');
    expect(site.requests).not.toContain('GET /rows');
  });

  test.each(['reload', 'go-back', 'click role=link'])(
    '`%s` tells of it, and the page can stay',
    async (words) => {
      await visit('unsaved');
      await ok(`fill '#n' draft`);
      expect(await t.agent.sh(`playwright-cli ${words}`)).toContain('dialog-dismiss');
      await ok('dialog-dismiss');
      expect(await value('n.value')).toBe('draft');
      await ok(`fill '#n' ''`);
    },
  );

  test('beside a base URL, a file name is a path', async () => {
    await ok(`open --base-url=${site.url}/shop`);
    expect(await ok('goto orders.csv')).toContain(`${site.url}/shop/orders.csv`);
  });
});
