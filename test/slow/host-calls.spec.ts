import { ToolMessage } from '@langchain/core/messages';
import { sandboxShellTool } from '../../src/langchain';
import { useAgent } from '../support/platform';
import { useSite } from '../support/site';

const site = useSite();
const t = useAgent(() => ({
  maxOutputChars: 600,
  secrets: [{ name: 'key', value: 'hunter2', origins: site.url }],
}));
const events: any[] = [];
beforeAll(async () => {
  t.host.events.on('playwright-cli.command', (event) => events.push(event));
  await t.agent.ok(`open '${site.url}/login?user=ada'`);
});

const runShell = (request: any): Promise<string> =>
  sandboxShellTool(t.sandbox).invoke(request.toolCall.args);
const requestFor = (command: string) => ({
  toolCall: { id: 'call-1', name: 'sandbox_shell', args: { command } },
  runtime: t.agent.runtime,
});

describe('a shell result of any shape is treated like a string', () => {
  const image = { type: 'image_url', image_url: 'data:,' };
  const message = (content: any) => new ToolMessage({ content, tool_call_id: 'call-1' });
  const inTwoBlocks = (text: string) =>
    [text.slice(0, 9), text.slice(9)].map((part) => ({ type: 'text', text: part }));

  test.each<[string, (text: string) => unknown, (result: any) => string]>([
    [
      'blocks in a message',
      (text) => message([...inTwoBlocks(text), image]),
      ({ content }) => (expect(content[1]).toEqual(image), content[0].text),
    ],
    ['bare blocks', inTwoBlocks, ([block]) => block.text],
    [
      'a graph command',
      (text) => ({ update: { messages: [message(text)] } }),
      ({ update }) => update.messages[0].content,
    ],
  ])('%s', async (_, wrap, unwrap) => {
    // The prefix stops the first try, so the result comes only if the repair is made.
    await t.sandbox.execute('rm .agentxin/skills/playwright-cli/SKILL.md');
    const request = requestFor('echo hunter2; playwright-cli status; seq 1000');
    const text = unwrap(
      await t.agent
        .middleware()
        .wrapToolCall(request, async (passed) => wrap(await runShell(passed))),
    );
    expect(text).toMatch(/^<secret>key<\/secret>\n### Result[^]*\[Cut \d+ of[^]*1000\n$/);
    expect(text).not.toContain('audit');
    expect(events.at(-1)).toMatchObject({ outcome: 'ok', verbs: ['status'] });
  });
});

describe('the prefix may be applied any number of times', () => {
  const command = `bash -c 'playwright-cli goto /whoami | grep heading'`;

  test('by two nodes with this middleware, which audit the call once', async () => {
    const before = events.length;
    const inner = (request: any) => t.agent.middleware().wrapToolCall(request, runShell);
    expect(await t.agent.middleware().wrapToolCall(requestFor(command), inner)).toMatch(
      /^- heading "I am ada".*\n$/,
    );
    expect(events.slice(before)).toMatchObject([{ outcome: 'ok', verbs: ['goto'] }]);
  });

  test("by an agent that copies another conversation's command, and still gets its own browser", async () => {
    const other = t.host.agent(t.sandbox);
    await other.sh(command);
    expect(await t.agent.sh(other.sent.at(-1).command)).toMatch(/^- heading "I am ada".*\n$/);
  });

  test("in the middle of a script, where the user's own BASH_ENV is still read once", async () => {
    await t.agent.sh(command);
    const prefixed = t.agent.sent.at(-1).command;
    const { output } = await t.sandbox.execute(
      `echo 'echo mine' > env.sh; export BASH_ENV=$PWD/env.sh; ${prefixed} >/dev/null; ${prefixed.replace(command, 'true')}; bash -c 'echo alive'`,
    );
    expect(output).toMatch(/^mine\nalive\n/);
    expect(await t.agent.sh(`true; ${prefixed}`)).toMatch(/^- heading "I am ada".*\n$/);
  });
});
