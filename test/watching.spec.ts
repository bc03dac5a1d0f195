import { startTurn, YES } from './support/graph';
import { eventually } from './support/processes';
import { filesContaining, hibernate, stateDirOf } from './support/state';
import { clickAt, handBack, linkIn, paste, post, stateIs, useViewer } from './support/viewer';
import { useWatchedSite } from './support/watched-site';

const { t, posted, events, executed, newLink } = useWatchedSite();
const { watch, takeControl } = useViewer();

describe('watching', () => {
  test('the page follows the browser, keeps its text as text, and names each state', async () => {
    const { results, events: chatEvents } = await startTurn(
      t.agent,
      t.sandbox,
      'playwright-cli view',
    );
    const link = linkIn(results[0]);
    expect(link.startsWith(`${t.hostUrl}/api/playwright-cli/view/`)).toBe(true);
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

    await t.agent.ok(`fill '#code' typed-by-agent`);
    await page.getByText(/^Filled .* with \*+$/).waitFor();
    await eventually(async () => (await page.getAttribute('#screen', 'src')) !== firstPicture);
    expect(await page.content()).not.toContain('typed-by-agent');
    await t.agent.ok('tab-new /whoami');
    await page.locator('#address', { hasText: '/whoami' }).waitFor();

    await hibernate(t.agent, t.sandbox);
    await stateIs(page, 'Hibernating');
    await t.agent.ok('close');
    await stateIs(page, 'Closed');
    expect(await page.locator('#screen').isVisible()).toBe(false);
    expect(await (await post(link)).json()).not.toHaveProperty('picture');
    const [address, token] = link.split('#');
    expect(requested.filter((url) => url !== address && !url.startsWith('data:'))).toEqual([]);
    expect(JSON.stringify([events, t.host.logs, executed])).not.toContain(token);
    expect(filesContaining(t.sandbox.workingDirectory, token, 'JFIF')).toEqual([]);
  });
});

describe('taking over', () => {
  test('the person types and signs in, while the agent is refused and learns nothing typed', async () => {
    await t.agent.ok('tracing-start');
    const page = await takeControl(await newLink());
    for (const words of ['snapshot', `click '#code'`, 'cookie-list', 'close', 'kill-all'])
      expect(await t.agent.fails(words)).toContain('[PERSON_IN_CONTROL]');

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

    const seen = await t.agent.sh(
      'playwright-cli snapshot; playwright-cli requests --static; playwright-cli request-body 2',
    );
    expect(seen).toMatch(/Signed in[^]*tracing-stop[^]*A person has used this tab/);
    expect(JSON.stringify([seen, events, t.host.logs, executed])).not.toMatch(/hush|pasted/);
    for (const folder of [t.sandbox.workingDirectory, stateDirOf(t.sandbox)])
      expect(filesContaining(folder, 'hush-77')).toEqual([]);
    expect(events.flatMap(({ step }) => step ?? [])).toEqual(['takeover', 'handback']);
  });
});

describe('handover', () => {
  test('pauses with the reason and the link, and resumes on the page as it now is', async () => {
    const { questions, resume } = await startTurn(
      t.agent,
      t.sandbox,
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
});
