import { NO, startTurn, YES } from '../support/graph';
import { bootHost, probedSandbox, type Agent } from '../support/platform';
import { daemonsUnder, eventually } from '../support/processes';
import { hibernate } from '../support/state';
import {
  clickAt,
  handBack,
  linkIn,
  PHONE,
  placeOf,
  post,
  stateIs,
  useViewer,
} from '../support/viewer';
import { useWatchedSite } from '../support/watched-site';

const { t, site, forbidden, posted, newLink } = useWatchedSite();
const { open, watch, takeControl } = useViewer();

describe('watching', () => {
  test('without liveViewUrl there is no view, and the prompt names none', async () => {
    const plain = (await bootHost()).agent(t.sandbox);
    const promptOf = (of: Agent) =>
      of
        .middleware()
        .wrapModelCall<any, string>(
          { runtime: of.runtime },
          ({ systemMessage }) => systemMessage.content,
        );
    await plain.ok('open');
    for (const words of ['view', `handover 'Sign in'`])
      expect(await plain.fails(words)).toContain('liveViewUrl');
    expect(await promptOf(plain)).not.toMatch(/view|handover/);
    expect(await promptOf(t.agent)).toContain('playwright-cli view');
    await plain.ok('close');
  });

  test.each([
    [
      'en',
      [
        'Failed to click 不存在',
        'Clicked 保存',
        'Filled 口令 with ********',
        'Filled 数量 with 250',
      ],
      'Failed',
    ],
    [
      'zh-CN',
      ['未能点击 不存在', '点击 保存', '在 口令 中填写 ********', '在 数量 中填写 250'],
      '失败',
    ],
  ])(
    'it lists the steps in words, in %s, and each opens by keyboard',
    async (locale, sentences, failed) => {
      await t.agent.ok(
        `goto ${site.page(`<input aria-label=数量><input aria-label=口令><button onclick="note.textContent = '<b>已保存</b>'">保存</button><p id=note>`)}`,
      );
      for (const words of ['fill name=数量 250', 'fill name=口令 --secret=PIN', 'click name=保存'])
        await t.agent.ok(words);
      await t.agent.fails('click name=不存在 --timeout=200');

      const page = await watch(await newLink(), { locale });
      const shown = (await page.locator('#steps .words').allInnerTexts()).slice(0, 4);
      expect(shown).toEqual(sentences);
      expect(await page.locator('#steps summary').first().innerText()).toMatch(
        new RegExp(`${failed}\\s+\\d\\d:\\d\\d:\\d\\d`),
      );
      await page.locator('#steps summary').nth(1).press('Enter');
      expect(await page.locator('#steps [open] .facts').innerText()).toContain('<b>已保存</b>');
      expect(await page.content()).not.toContain('sesame');
    },
  );

  test('a wrong link, and one that has expired, get a 404, and control ends with the link', async () => {
    const brief = t.host.agent(probedSandbox({ AGENTXIN_PW_DEADLINE_VIEW_LINK: '10' }));
    await brief.ok(`open ${site.url}`);
    const link = await newLink(brief);
    const wrong = link.replace(/.$/, (last) => (last === '0' ? '1' : '0'));
    const statuses = async (of: string) => [(await post(of)).status, (await post(of, [])).status];
    expect([await statuses(link), await statuses(wrong)]).toEqual([
      [200, 200],
      [404, 404],
    ]);
    await stateIs(await open(wrong), 'Expired');
    expect((await fetch(link)).headers.get('referrer-policy')).toBe('no-referrer');

    await stateIs(await takeControl(link), 'Expired');
    await eventually(async () => (await brief.sh('playwright-cli snapshot')).includes('Home'));
    await eventually(async () => (await statuses(link)).every((status) => status === 404));
    await brief.ok('close');
  });

  test("input is bounded, does nothing without control, and the agent's browser cannot open the link", async () => {
    const link = await newLink();
    const statusOf = async (body: unknown[]) => (await post(link, body)).status;
    expect(await statusOf([{ type: 'text', text: 'x'.repeat(60_000) }])).toBe(413);
    expect(await statusOf([{ type: 'move', x: 2, y: 0 }])).toBe(400);
    expect(await Promise.all(Array.from({ length: 100 }, () => statusOf([])))).toContain(429);

    await t.agent.ok(`click '#code'`);
    await eventually(async () => (await statusOf([{ type: 'text', text: 'sneaked' }])) === 200);
    expect(await t.agent.value('code.value')).toBe('');
    expect(await t.agent.fails(`goto ${link}`)).toContain('for the user');
  });
});

describe('taking over', () => {
  test('the person answers a dialog, uses a popup and scrolls, within the origin policy', async () => {
    const page = await takeControl(await newLink());
    await clickAt(page, 200, 230);
    await page.getByRole('alertdialog', { name: 'Name?' }).getByRole('textbox').fill('Ada');
    await page.getByRole('button', { name: 'OK' }).click();
    await page.getByRole('alertdialog').waitFor({ state: 'hidden' });
    await page.hover('#screen');
    await page.mouse.wheel(0, 500);
    await handBack(page);
    expect(await t.agent.value('[out.textContent, scrollY]')).toEqual(['Ada', 500]);

    await page.getByRole('button', { name: 'Take control' }).click();
    await stateIs(page, 'You have control');
    await clickAt(page, 200, 330);
    await page.getByText('opened a new window').waitFor();
    await page.locator('#address', { hasText: '/popup' }).waitFor();
    await clickAt(page, 200, 130);
    await page.locator('#address', { hasText: '/sign-in' }).waitFor();
    await clickAt(page, 200, 430);
    await page.locator('#address', { hasText: 'error' }).waitFor();
    await handBack(page);
    expect(forbidden.connections).toBe(0);
  });

  test('it works with a keyboard alone', async () => {
    const page = await watch(await newLink());
    await page.keyboard.press('Tab');
    await page.keyboard.press('Enter');
    await stateIs(page, 'You have control');
    for (const key of ['Tab', '4', '2', 'Enter']) await page.keyboard.press(key);
    await eventually(() => posted.length);
    await page.keyboard.press('Shift+Escape');
    await page.keyboard.press('Enter');
    await stateIs(page, 'Live');
    expect(posted).toEqual(['code=42']);
  });

  test('it works on a phone, in Chinese, and wakes a hibernating browser', async () => {
    const page = await watch(await newLink(), PHONE);
    await hibernate(t.agent, t.sandbox);
    await stateIs(page, '休眠中');
    await page.getByRole('button', { name: '接管' }).tap();
    await stateIs(page, '你正在操作');
    await page.locator('#tabs', { hasText: 'img' }).waitFor();
    const { x, y } = await placeOf(page, 200, 130);
    await page.touchscreen.tap(x, y);
    await page.getByRole('textbox', { name: '在此输入或粘贴' }).pressSequentially('七');
    await page.getByRole('button', { name: 'Enter' }).tap();
    await eventually(() => posted.length);
    expect([posted, await page.evaluate('document.documentElement.scrollWidth')]).toEqual([
      ['code=七'],
      375,
    ]);
    await page.getByRole('button', { name: '交还' }).tap();
    await stateIs(page, '实时');
  });

  test('control returns after the idle time', async () => {
    const brief = t.host.agent(probedSandbox({ AGENTXIN_PW_DEADLINE_CONTROL: '3' }));
    await brief.ok(`open ${site.url}`);
    await post(await newLink(brief), [{ type: 'take' }]);
    expect(await brief.fails('snapshot')).toContain('PERSON_IN_CONTROL');
    await eventually(async () => (await brief.sh('playwright-cli snapshot')).includes('Home'));
    await brief.ok('close');
  });
});

describe('handover', () => {
  test('keeps the browser awake, and the form as it is', async () => {
    const options = { idleTimeoutSec: 5 };
    const drowsy = t.agent.with(options);
    await t.agent.ok(`fill '#code' half-done`);
    const { resume } = await startTurn(drowsy, t.sandbox, `playwright-cli handover 'Go on'`);
    // The browser of a second conversation shows that the idle time has passed.
    const clock = probedSandbox();
    await t.host.agent(clock, { options }).ok('open');
    await eventually(() => !daemonsUnder(clock.workingDirectory).length);
    await resume(YES);
    expect(await t.agent.value('code.value.length')).toBe(9);
  });

  test('takes the answer while a dialog is open', async () => {
    const { questions, resume } = await startTurn(
      t.agent,
      t.sandbox,
      `playwright-cli handover 'Go on'`,
    );
    const page = await takeControl(linkIn(questions[0].actionRequests[0].description));
    await clickAt(page, 200, 230);
    await page.getByRole('alertdialog').waitFor();
    expect((await resume(YES))[0]).toMatch(/The user has handed[^]*Name\?/);
    await t.agent.ok('dialog-dismiss');
  });

  test('says so when the person declines, was not asked, or cannot be', async () => {
    const { resume } = await startTurn(t.agent, t.sandbox, `playwright-cli handover 'Sign in'`);
    expect((await resume(NO))[0]).toMatch(/^Exit code 1[^]*declined/);
    expect(await t.agent.fails(`status && playwright-cli handover 'Sign in'`)).toContain(
      'alone in a call',
    );
    expect(await t.agent.fails(`handover 'Sign in'`)).toContain('cannot pause');
  });
});
