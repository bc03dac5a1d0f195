/** What the person reads of the agent's work, while the browser is open and afterwards. */
import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { filesBelow } from '../../src/sandbox/system/files';
import { probedSandbox, refIn } from '../support/platform';
import { eventually } from '../support/processes';
import { hibernate, stateDirOf } from '../support/state';
import { PHONE, post, stateIs, useViewer } from '../support/viewer';
import { useWatchedSite } from '../support/watched-site';

const { t, site, newLink } = useWatchedSite();
const { open, watch } = useViewer();

const sentences = (page: Page) => page.locator('#steps .words').allTextContents();
const hasSteps = (page: Page, count: number) =>
  page
    .locator('#steps li')
    .nth(count - 1)
    .waitFor();

async function detailsOf(page: Page, words: string) {
  await page.locator('#steps summary', { hasText: words }).first().click();
  return (await page.locator('#steps [open] .facts').innerText()).split('\n');
}

function setHidden(page: Page, isHidden: boolean) {
  return page.evaluate((value) => {
    Object.defineProperty(document, 'hidden', { value, configurable: true });
    document.dispatchEvent(new Event('visibilitychange'));
  }, isHidden);
}

/** Adds steps to a hibernating browser's file, in the form that release 0.1.0 stored. */
function storeSteps(first: number, count: number) {
  const [file] = filesBelow(stateDirOf(t.sandbox)).filter((path) => path.endsWith('steps.jsonl'));
  for (let number = first; number < first + count; number++) {
    const step = {
      number,
      at: Date.now(),
      agent: 'main',
      verb: 'click',
      isFirst: false,
      parts: [{ label: `第${number}行` }],
      outcome: 'ok',
      detail: `+ status: 已保存 ${number}`,
      replay: { words: ['click', 'button'], code: [] },
    };
    appendFileSync(join(stateDirOf(t.sandbox), file), `\n${JSON.stringify(step)}`);
  }
}

test("steps are in the card's words, and a failed one reads as failed", async () => {
  const html = `<title>订单</title><input aria-label=口令 oninput="echo.textContent = '收到 ' + this.value"><p id=echo></p>
    <table><tr><th>单号<th>客户<th>操作<tr><td>SO-1090<td>王芳<td><button onclick="fetch('/session?key=1', { method: 'POST' }); this.closest('tr').remove(); note.textContent = '已删除'; total.value = 0">删除</button></table>
    <input id=total aria-label=合计 value=1><button disabled>提交</button><p id=note role=status></p>`;
  await t.agent.ok(`goto ${site.page(html)}`);
  await t.agent.ok('fill name=口令 --secret=PIN');
  await t.agent.ok(`click ${refIn(await t.agent.ok('snapshot'), 'button "删除"')}`);
  await t.agent.fails('click e99');
  await t.agent.fails(`fill '#gone' hunter-22`);
  await t.agent.fails(`click 'role=button name="提交"' --timeout=100`);
  const link = await newLink();

  const page = await watch(link);
  await hasSteps(page, 7);
  expect((await sentences(page)).slice(0, 5)).toEqual([
    'Failed to click 提交',
    'Failed to fill something on the page',
    'Failed to click something on the page',
    'Clicked 删除',
    'Filled 口令 with ********',
  ]);
  expect(await page.locator('#steps .problem').allInnerTexts()).toEqual([
    'It is disabled.',
    'It was not found on the page.',
    'It was not found on the page.',
  ]);
  expect(await detailsOf(page, 'Filled')).toContain('收到 ********');
  const facts = [
    ['Page', '页面', '订单'],
    ['Site', '站点', site.url],
    ['Beside it', '所在位置', 'SO-1090 · 王芳 · 删除'],
    ['Request', '请求', `POST ${site.url}/session`],
    ['The page said', '页面提示', '已删除'],
    ['Disappeared', '已消失', 'SO-1090 · 王芳 · 删除'],
  ];
  const inEnglish = (await detailsOf(page, 'Clicked 删除')).join('\n');
  for (const [label, , value] of facts) expect(inEnglish).toContain(`${label}\n${value}`);
  expect(inEnglish).toMatch(/Control\nbutton 删除[^]*Changed\n合计: 0/);
  expect(await page.locator('#steps').textContent()).not.toMatch(
    /\be\d+\b|ref=|role=|name=|#gone|playwright-cli|secret|sesame|hunter/,
  );

  const phone = await watch(link, PHONE);
  await hasSteps(phone, 7);
  const inChinese = (await detailsOf(phone, '点击 删除')).join('\n');
  for (const [, label, value] of facts) expect(inChinese).toContain(`${label}\n${value}`);
  expect(await phone.locator('#steps summary').first().innerText()).toMatch(
    /^未能点击 提交\s+它已被禁用。\s+失败/,
  );
});

test('after `close`, the link has its steps, and nothing of a later browser or another user', async () => {
  const link = await newLink();
  const background = await watch(link);
  await setHidden(background, true);
  await t.agent.ok('click name=Ask');
  await t.agent.ok('dialog-dismiss');
  await t.agent.ok('close');
  const expected = ['Dismissed a dialog', 'Clicked Ask', `Opened ${site.url}/sign-in`];

  await setHidden(background, false);
  await stateIs(background, 'Closed');
  await hasSteps(background, 3);
  expect(await sentences(background)).toEqual(expected);
  expect(await detailsOf(background, 'Clicked Ask')).toContain('Name?');
  expect(await background.getAttribute('#screen', 'src')).toBe(null);
  expect(await background.getByRole('button').count()).toBe(0);

  // Nobody opens this link until another browser runs under the same name.
  await t.agent.ok(`open ${site.url}/popup`);
  const unopened = await newLink();
  await t.agent.ok('close');
  await t.agent.ok(`open ${site.url}/whoami`);
  const stranger = t.host.agent(t.sandbox, { userId: 'user-2' });
  await stranger.ok(`open ${site.url}/whoami`);
  await newLink(stranger);
  await stranger.ok('close');
  const answer = await (await post(unopened, [{ type: 'take' }])).json();
  expect(Object.keys(answer).sort()).toEqual(['expiresInMs', 'state', 'steps']);
  await t.agent.ok('snapshot');

  const phone = await open(unopened, PHONE);
  await stateIs(phone, '已关闭');
  expect(await sentences(phone)).toEqual([`打开 ${site.url}/popup`]);
  expect(await phone.content()).not.toMatch(/whoami|base64,\//);
  await background.reload();
  await hasSteps(background, 3);
  expect(await sentences(background)).toEqual(expected);
});

test("a closed browser's steps go when the link expires", async () => {
  const brief = t.host.agent(probedSandbox({ AGENTXIN_PW_DEADLINE_VIEW_LINK: '12' }));
  await brief.ok(`open ${site.url}`);
  const link = await newLink(brief);
  await brief.ok('close');
  const page = await open(link);
  await hasSteps(page, 1);
  await stateIs(page, 'Expired');
  expect(await sentences(page)).toEqual([]);
  expect(await page.locator('body').innerText()).not.toContain('Nothing yet');
  await eventually(async () => (await post(link)).status === 404);
});

test("of very many steps a background tab misses none, and an earlier release's still open", async () => {
  const link = await newLink();
  const background = await watch(await newLink());
  await hasSteps(background, 1);
  await setHidden(background, true);
  await hibernate(t.agent, t.sandbox);
  storeSteps(2, 259);
  await t.agent.ok('close');
  const all = Array.from({ length: 259 }, (_, index) => `Clicked 第${260 - index}行`);

  const page = await open(link);
  await hasSteps(page, 200);
  await page.getByRole('button', { name: 'Show earlier steps' }).click();
  await setHidden(background, false);
  for (const each of [page, background]) {
    await hasSteps(each, 260);
    expect((await sentences(each)).slice(0, -1)).toEqual(all);
    await each.locator('#earlier').waitFor({ state: 'hidden' });
  }
  expect(await detailsOf(page, '第7行')).toEqual(['+ status: 已保存 7']);
});
