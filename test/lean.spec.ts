import { writeFileSync } from 'node:fs';
import { useAgent } from './support/platform';
import { useSite } from './support/site';

const MENU = `<nav>${['首页', '订单', '客户', '库存', '报表'].map((name, at) => `<a href=/m${at}>${name}</a>`).join(' ')}</nav>`;
const icons = (count: number) =>
  Array.from(
    { length: count },
    (_, at) => `<button aria-label="Tool ${at}" style="width:20px;height:20px"></button>`,
  ).join('');
const site = useSite({
  '/one': `<title>One</title>${MENU}<main><p>See the <a href=/terms>terms</a>.</p><input aria-label=备注><button onclick="document.title = 'Two'">Rename</button>
    <button onclick="confirm('Sure?')">Ask</button><a href=/download>Save</a></main>`,
  '/two': `${MENU}<main><h1>Two</h1></main>`,
  '/admin': (_, response) => void response.writeHead(302, { location: '/one' }).end(),
  '/broken': (_, response) =>
    void response.writeHead(500, { 'content-type': 'text/html' }).end('<p>Oops'),
});
const t = useAgent();
const ok = (words: string) => t.agent.ok(words);
beforeEach(() => ok(`open ${site.url}/one`));

test('a field that was set is one line, and a long value is cut', async () => {
  expect(await ok('fill name=备注 急件')).toMatch(/^### Changes\n~ textbox "备注".*: 急件\n$/);
  const long = await ok(`fill name=备注 ${'很长'.repeat(2000)}`);
  expect([long.split('\n').length, long.length < 200]).toEqual([3, true]);
});

test('the address and the title come only when they are new, or a page has loaded', async () => {
  const renamed = await ok('click name=Rename');
  expect(renamed).toContain('Page Title: Two');
  expect(renamed).not.toMatch(/Page URL|Snapshot|Playwright code/);
  expect(await ok('click name=Rename')).not.toContain('### Page');
  expect(await ok('goto /admin')).toContain(`Page URL: ${site.url}/one`);
});

test('a bad status, a dialog and a download are told each time', async () => {
  for (let time = 0; time < 2; time++) {
    expect(await ok('click name=Ask')).toContain('Sure?');
    await ok('dialog-dismiss');
    expect(await ok('click name=Save')).toContain('Downloaded file');
  }
  for (const words of ['goto /broken', 'reload']) expect(await ok(words)).toContain('500');
});

test('a menu that an earlier page had is folded, and can still be used', async () => {
  const second = await ok('goto /two');
  expect(second).toMatch(/heading "Two"[^]*5 things that earlier pages had too\. See: /);
  expect(second).not.toContain('库存');
  expect(await ok('snapshot')).toContain('库存');
  expect(await ok('click name=库存')).toContain('/m3');
});

test("an editor's toolbar is folded, and a table's is not", async () => {
  const toolbar = `<div role=toolbar>${icons(8)}</div>`;
  const editor = await ok(`goto ${site.page(`${toolbar}<div contenteditable>Text</div>`)}`);
  expect(editor).toContain("an editor's toolbar");
  expect(editor).not.toMatch(/button "Tool/);
  expect(
    await ok(`goto ${site.page(`${toolbar}<table><tr><td><button>Ship</button></table>`)}`),
  ).toContain('button "Tool 7"');
});

test("among many changes, an editor's toolbar and a screen reader's hints give way", async () => {
  const hint = '<span style="position:absolute;clip-path:inset(50%)">按回车键上移此段落</span>';
  const notes = Array.from(
    { length: 30 },
    (_, at) => `<p>第 ${at} 条说明：请先核对数量，再提交审核。</p>`,
  );
  const parts = `<div role=toolbar>${icons(8)}</div><div contenteditable>正文</div>${hint}${notes.join('')}`;
  await ok(
    `goto ${site.page(`<button onclick="more.hidden = false">编辑</button><div id=more hidden>${parts}</div>`)}`,
  );
  const changes = await ok('click name=编辑');
  expect(changes).toMatch(/正文[^]*第 0 条说明[^]*Also changed: .*an editor's toolbar/);
  expect(changes).not.toMatch(/Tool \d|按回车键/);
});

test('a new row is one line, with its controls below it', async () => {
  const cells = Array.from({ length: 12 }, (_, at) => `<td><b>列 ${at}</b>`).join('');
  const table = `<table><tr><th>订单<tr id=more hidden>${cells}<td><button>发货</button></table>`;
  await ok(`goto ${site.page(`<button onclick="more.hidden = false">新增</button>${table}`)}`);
  expect(await ok('click name=新增')).toMatch(
    /\+ row .*: 列 0 \| 列 1 .*\| 发货\n +\+ button "发货"/,
  );
});

test('`read` gives addresses only when asked', async () => {
  expect(await ok('read')).toContain('See the terms.');
  expect(await ok('read --links')).toContain(`[terms](${site.url}/terms)`);
});

test.each(['click', 'fill', 'read', 'steps'])('`%s --help` is short', async (verb) => {
  const help = await ok(`${verb} --help`);
  expect(help).toContain(`playwright-cli ${verb}`);
  expect(help.length).toBeLessThan(1000);
});

test("stock's parts stay with --json, and where a config sets codegen", async () => {
  expect(JSON.parse(await ok('--json reload')).snapshot.file).toMatch(/\.yml$/);
  writeFileSync(t.sandbox.path('code.json'), '{"codegen": "typescript"}');
  expect(await ok(`-s=code open ${site.url}/one --config=code.json`)).toMatch(
    /Ran Playwright code[^]*\[Snapshot\]/,
  );
  await ok('-s=code close');
});
