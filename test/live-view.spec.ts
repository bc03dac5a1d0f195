import { NO, startTurn, YES } from './support/graph';
import { bootHost, probedSandbox, type Agent, type TestSandbox } from './support/platform';
import { eventually } from './support/processes';
import { closedPort, useSite } from './support/site';
import { filesHolding, hibernate, stateDirOf } from './support/state';
import {
  clickAt,
  handBack,
  linkIn,
  paste,
  PHONE,
  placeOf,
  post,
  stateIs,
  useViewer,
} from './support/viewer';

const forbidden = useSite();
const box = (top: number) =>
  `style="position:fixed;left:100px;top:${top}px;width:300px;height:60px"`;
const site = useSite({
  '/sign-in': () => `<title>&lt;img src=x onerror=alert(1)&gt;</title><body style="height:3000px">
    <form method=post action=/session><input id=code name=code type=password ${box(100)}></form>
    <button ${box(200)} onclick="out.textContent = prompt('Name?')">Ask</button>
    <button ${box(300)} onclick="window.open('/popup')">Popup</button><a ${box(400)} href=${forbidden.url}>Away</a><p id=out></p>`,
  '/popup': `<title>Popup</title><button ${box(100)} onclick="opener.out.textContent = 'allowed'; window.close()">Allow</button>`,
  async '/session'(request) {
    posted.push(decodeURIComponent((await request.toArray()).join('')));
    return '<h1>Signed in</h1>';
  },
});
const posted: string[] = [];
const events: any[] = [];
const executed: string[] = [];
let host: Awaited<ReturnType<typeof bootHost>>;
let sandbox: TestSandbox;
let agent: Agent;
const { open, watch, takeControl } = useViewer();
let hostUrl: string;

beforeAll(async () => {
  const port = await closedPort();
  hostUrl = `http://127.0.0.1:${port}`;
  host = await bootHost(
    {
      liveViewUrl: hostUrl,
      blockedOrigins: forbidden.host,
      secrets: [{ name: 'PIN', value: 'sesame-4711', origins: site.host }],
    },
    port,
  );
  host.events.onAny((_, event) => events.push(event));
  sandbox = probedSandbox();
  const { execute } = sandbox;
  sandbox.execute = (command, options) => (executed.push(command), execute(command, options));
});
beforeEach(async () => {
  agent = host.agent(sandbox);
  await agent.ok(`open ${site.url}/sign-in`);
  for (const list of [events, posted, executed]) list.length = 0;
});
afterEach(() => agent.sh('playwright-cli close'));

const newLink = async (of = agent) => linkIn(await of.ok('view'));

describe('watching', () => {
  test('without liveViewUrl there is no view, and the prompt names none', async () => {
    const plain = (await bootHost()).agent(sandbox);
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
    expect(await promptOf(agent)).toContain('playwright-cli view');
    await plain.ok('close');
  });

  test('the page follows the browser, keeps its text as text, and names each state', async () => {
    const { results, events: chatEvents } = await startTurn(agent, sandbox, 'playwright-cli view');
    const link = linkIn(results[0]);
    expect(link.startsWith(`${hostUrl}/api/playwright-cli/view/`)).toBe(true);
    expect(chatEvents).toContainEqual([
      'on_chat_event',
      { type: 'workbench.browser.preview', url: link },
    ]);
    expect(chatEvents).toContainEqual([
      'on_tool_message',
      expect.objectContaining({ type: 'iframe', data: expect.objectContaining({ url: link }) }),
    ]);

    const page = await watch(link);
    const requested: string[] = [];
    page.on('request', (request) => requested.push(request.url()));
    await page.reload();
    await stateIs(page, 'Live');
    expect(await page.locator('#tabs').innerText()).toBe('<img src=x onerror=alert(1)>');
    const firstPicture = await page.getAttribute('#screen', 'src');

    await agent.ok(`fill '#code' typed-by-agent`);
    await page.getByText(/^Filled .* with \*+$/).waitFor();
    await eventually(async () => (await page.getAttribute('#screen', 'src')) !== firstPicture);
    expect(await page.content()).not.toContain('typed-by-agent');
    await agent.ok('tab-new /whoami');
    await page.locator('#address', { hasText: '/whoami' }).waitFor();

    await hibernate(agent, sandbox);
    await stateIs(page, 'Hibernating');
    await agent.ok('close');
    await stateIs(page, 'Closed');
    expect(await page.locator('#screen').isVisible()).toBe(false);
    expect((await post(link)).status).toBe(404);
    const [address, token] = link.split('#');
    expect(requested.filter((url) => url !== address && !url.startsWith('data:'))).toEqual([]);
    expect(JSON.stringify([events, host.logs, executed])).not.toContain(token);
    expect(filesHolding(sandbox.workingDirectory, token, 'JFIF')).toEqual([]);
  });

  test.each([
    [
      'en',
      ['Clicked 不存在', 'Clicked 保存', 'Filled 口令 with ********', 'Filled 数量 with 250'],
      'Failed',
    ],
    [
      'zh-CN',
      ['点击 不存在', '点击 保存', '在 口令 中填写 ********', '在 数量 中填写 250'],
      '失败',
    ],
  ])(
    'it lists the steps in words, in %s, and each opens by keyboard',
    async (locale, sentences, failed) => {
      await agent.ok(
        `goto ${site.page(`<input aria-label=数量><input aria-label=口令><button onclick="note.textContent = '<b>已保存</b>'">保存</button><p id=note>`)}`,
      );
      for (const words of ['fill name=数量 250', 'fill name=口令 --secret=PIN', 'click name=保存'])
        await agent.ok(words);
      await agent.fails('click name=不存在 --timeout=200');

      const page = await watch(await newLink(), { locale });
      const shown = (await page.locator('#steps .words').allInnerTexts()).slice(0, 4);
      expect(shown.map((words) => words.replace('name=', ''))).toEqual(sentences);
      expect(await page.locator('#steps summary').first().innerText()).toMatch(
        new RegExp(`${failed}\\s+\\d\\d:\\d\\d:\\d\\d`),
      );
      await page.locator('#steps summary').nth(1).press('Enter');
      expect(await page.locator('#steps [open] pre').innerText()).toContain('<b>已保存</b>');
      expect(await page.content()).not.toContain('sesame');
    },
  );

  test('a wrong link, and one that has expired, get a 404, and control ends with the link', async () => {
    const brief = host.agent(probedSandbox({ AGENTXIN_PW_DEADLINE_VIEW_LINK: '10' }));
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

    await agent.ok(`click '#code'`);
    await eventually(async () => (await statusOf([{ type: 'text', text: 'sneaked' }])) === 200);
    expect(await agent.value('code.value')).toBe('');
    expect(await agent.fails(`goto ${link}`)).toContain('for the user');
  });
});

describe('taking over', () => {
  test('the person types and signs in, while the agent is refused and learns nothing typed', async () => {
    await agent.ok('tracing-start');
    const page = await takeControl(await newLink());
    for (const words of ['snapshot', `click '#code'`, 'cookie-list', 'close', 'kill-all'])
      expect(await agent.fails(words)).toContain('[PERSON_IN_CONTROL]');

    await clickAt(page, 200, 130);
    await page.keyboard.type('hush-77x');
    await page.keyboard.press('Backspace');
    const devtools = await page.context().newCDPSession(page);
    await devtools.send('Input.imeSetComposition', {
      text: 'mima',
      selectionStart: 4,
      selectionEnd: 4,
    });
    await devtools.send('Input.insertText', { text: '密码' });
    await paste(page, 'pasted');
    await page.keyboard.press('Enter');
    await page.locator('#address', { hasText: '/session' }).waitFor();
    expect(posted).toEqual(['code=hush-77密码pasted']);
    await handBack(page);

    const seen = await agent.sh(
      'playwright-cli snapshot; playwright-cli requests --static; playwright-cli request-body 2',
    );
    expect(seen).toMatch(/Signed in[^]*tracing-stop[^]*A person has used this tab/);
    expect(JSON.stringify([seen, events, host.logs, executed])).not.toMatch(/hush|pasted/);
    for (const folder of [sandbox.workingDirectory, stateDirOf(sandbox)])
      expect(filesHolding(folder, 'hush-77')).toEqual([]);
    expect(events.flatMap(({ step }) => step ?? [])).toEqual(['takeover', 'handback']);
  });

  test('the person answers a dialog, uses a popup and scrolls, within the origin policy', async () => {
    const page = await takeControl(await newLink());
    await clickAt(page, 200, 230);
    await page.getByRole('alertdialog', { name: 'Name?' }).getByRole('textbox').fill('Ada');
    await page.getByRole('button', { name: 'OK' }).click();
    await page.getByRole('alertdialog').waitFor({ state: 'hidden' });
    await page.hover('#screen');
    await page.mouse.wheel(0, 500);
    await handBack(page);
    expect(await agent.value('[out.textContent, scrollY]')).toEqual(['Ada', 500]);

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
    await hibernate(agent, sandbox);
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
    const brief = host.agent(probedSandbox({ AGENTXIN_PW_DEADLINE_CONTROL: '3' }));
    await brief.ok(`open ${site.url}`);
    await post(await newLink(brief), [{ type: 'take' }]);
    expect(await brief.fails('snapshot')).toContain('PERSON_IN_CONTROL');
    await eventually(async () => (await brief.sh('playwright-cli snapshot')).includes('Home'));
    await brief.ok('close');
  });
});

describe('handover', () => {
  test('pauses with the reason and the link, and resumes on the page as it now is', async () => {
    const { questions, resume } = await startTurn(
      agent,
      sandbox,
      `playwright-cli handover 'Enter the code'`,
    );
    const [{ description }] = questions[0].actionRequests;
    expect(description).toContain('Enter the code');
    const page = await takeControl(linkIn(description));
    await clickAt(page, 200, 130);
    await page.keyboard.press('Enter');
    await page.locator('#address', { hasText: '/session' }).waitFor();

    expect((await resume(YES))[0]).toMatch(/^### Result\nThe user has handed[^]*Signed in/);
    await stateIs(page, 'Live');
    expect(events.flatMap(({ step }) => step ?? []).sort()).toEqual([
      'handback',
      'handover',
      'takeover',
    ]);
  });

  test('keeps the browser awake, and the form as it is', async () => {
    const drowsy = agent.with({ idleTimeoutSec: 1 });
    await agent.ok(`fill '#code' half-done`);
    const { resume } = await startTurn(drowsy, sandbox, `playwright-cli handover 'Go on'`);
    // The browser of a second conversation shows that the idle time has passed.
    const clock = probedSandbox();
    const other = host.agent(clock);
    await other.ok('open');
    await hibernate(other, clock);
    await resume(YES);
    expect(await agent.value('code.value.length')).toBe(9);
  });

  test('takes the answer while a dialog is open', async () => {
    const { questions, resume } = await startTurn(
      agent,
      sandbox,
      `playwright-cli handover 'Go on'`,
    );
    const page = await takeControl(linkIn(questions[0].actionRequests[0].description));
    await clickAt(page, 200, 230);
    await page.getByRole('alertdialog').waitFor();
    expect((await resume(YES))[0]).toMatch(/The user has handed[^]*Name\?/);
    await agent.ok('dialog-dismiss');
  });

  test('says so when the person declines, was not asked, or cannot be', async () => {
    const { resume } = await startTurn(agent, sandbox, `playwright-cli handover 'Sign in'`);
    expect((await resume(NO))[0]).toMatch(/^Exit code 1[^]*declined/);
    expect(await agent.fails(`status && playwright-cli handover 'Sign in'`)).toContain(
      'alone in a call',
    );
    expect(await agent.fails(`handover 'Sign in'`)).toContain('cannot pause');
  });
});
