/** What differs between versions of Playwright. `npm run check:playwright` runs this on others too. */
import { readFileSync } from 'node:fs';
import { coreVersion } from '../../src/sandbox/stock/launch/cli-files';
import { type Agent, CLI_DIR, refIn, useAgent } from '../support/platform';
import { useSite } from '../support/site';

const FORM = `<input aria-label=备注><button onclick="this.textContent = '已保存 ' + document.querySelector('input').value">保存</button><a href=#>甲</a><a href=#>乙</a>`;
const site = useSite({
  '/form': FORM,
  '/frames': () =>
    `<h1>单据</h1><iframe id=near src=/form></iframe><iframe id=far src=//localhost:${site.port}/form></iframe>`,
  '/sink': () => 'ok',
  '/tools': `<button onclick="document.modelContext.registerTool({ name: 'total', description: '合计金额', execute: () => '四百元' })">Offer</button>`,
});
const t = useAgent();

beforeAll(() => t.agent.ok('open'));

test('the version under test passes the probe', () => {
  const pinned = JSON.parse(readFileSync('node_modules/playwright-core/package.json', 'utf8'));
  expect(coreVersion(CLI_DIR)).toBe(process.env.TEST_CORE_VERSION ?? pinned.version);
  expect(t.host.logs).toEqual([]);
  expect(t.sandbox.read('.agentxin/.playwright-cli-bootstrap.json')).not.toContain('fallback');
});

async function expectFramesToWork(agent: Agent, session = '') {
  const ok = (words: string) => agent.ok(`${session} ${words}`);
  for (const id of ['near', 'far']) {
    await ok(`goto ${site.url}/frames`);
    const frame = `locator('#${id}').contentFrame()`;
    await ok(`fill "${frame}.getByLabel('备注')" 加急`);
    const saved = await ok(`click "${frame}.getByRole('button')"`);
    expect(await ok(`snapshot ${refIn(saved, '已保存')}`)).toContain('button "已保存 加急"');
    expect(await agent.fails(`${session} click "${frame}.getByRole('link')"`)).toMatch(/甲[^]*乙/);
    expect(await agent.fails(`${session} click "${frame}.locator('#none')"`)).toContain(
      'does not match any elements',
    );
  }
  expect(await ok(`--raw eval "'agentxinInspector' in window"`)).toBe('false\n');
}

test('refs and locators reach into frames', () => expectFramesToWork(t.agent));

test("so they do in a browser of Playwright's server", async () => {
  const launch = `require('playwright-core').chromium.launchServer({ host: '127.0.0.1', executablePath: process.env.CHROMIUM_PATH }).then((server) => console.log(server.wsEndpoint()))`;
  const endpoint = await t.agent.sh(
    `TMPDIR=$PWD playwright-cli exec -- node -e "${launch}" >server.log 2>&1 & until grep -so 'ws://.*' server.log; do sleep 0.1; done`,
  );
  await t.agent.ok(`-s=server attach --endpoint=${endpoint.trim()}`);
  await expectFramesToWork(t.agent, '-s=server');
  await t.agent.ok('-s=server detach');
});

test('old requests are dropped, and the others keep their numbers', async () => {
  await t.agent.ok(`goto ${site.url}/`);
  await t.agent.ok('requests --clear');
  await t.agent.ok(
    `eval "async () => { for (const n of [1, 2, 3]) await (await fetch('/sink?' + n, { method: 'POST', body: 'x'.repeat(6e6) })).text() }"`,
  );
  const listed = await t.agent.ok('requests');
  expect(listed).toMatch(/sink\?2 [^]*sink\?3 [^]*earlier requests were dropped/);
  expect(listed).not.toContain('sink?1');
  const second = Number(/(\d+)\. \[POST\] \S+sink\?2/.exec(listed)![1]);
  expect(await t.agent.ok(`request ${second}`)).toContain('sink?2');
  expect(await t.agent.fails(`request ${second - 1}`)).toContain('dropped to save memory');
  await t.agent.ok(`goto ${site.url}/form`);
  expect(await t.agent.ok('requests')).not.toContain('dropped');
});

test("a page's WebMCP tools are listed and called", async () => {
  await t.agent.ok(`goto ${site.url}/tools`);
  await t.agent.ok('click name=Offer');
  expect(await t.agent.ok('webmcp-list')).toMatch(/total.*合计金额/);
  expect(await t.agent.ok('webmcp-call total')).toContain('四百元');
});

test('where controls need approval, a page has no tools that would get around it', async () => {
  const agent = t.host.agent(t.sandbox, { options: { confirmControls: '付款' } });
  const page = site.page(`<h1 id=h></h1><script>h.append('modelContext' in document)</script>`);
  expect(await agent.ok(`open ${page}`)).toContain('heading "false"');
  await agent.ok('close');
});
