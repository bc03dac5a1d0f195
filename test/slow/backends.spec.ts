import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { shellWord } from '../../src/shared/text/shell-word';
import { playwrightCliMiddleware, sandboxShellTool } from '../../src/langchain';
import { programsOnPath } from '../../src/sandbox/system/files';
import {
  bootHost,
  CLI_VERSION,
  endAllProcesses,
  makeSandbox,
  probedSandbox,
  tempDir,
  type TestSandbox,
} from '../support/platform';
import { processesUnder } from '../support/processes';

afterEach(endAllProcesses);

test('a backend that roots a relative upload elsewhere is still set up', async () => {
  const sandbox = probedSandbox();
  sandbox.uploadFiles = makeSandbox().uploadFiles;
  expect(await (await bootHost()).agent(sandbox).ok(`open 'data:text/html,<h1>Hi'`)).toContain(
    'heading "Hi"',
  );
});

test('a backend that cuts long output still gives its audit event, and the cut is told', async () => {
  const sandbox = probedSandbox();
  for (const method of ['execute', 'streamExecute'] as const) {
    const whole: any = sandbox[method];
    sandbox[method] = async (...args: unknown[]) => {
      const result = await whole(...args);
      return { ...result, output: result.output.slice(0, 100_000) };
    };
  }
  const host = await bootHost();
  const events: any[] = [];
  host.events.on('playwright-cli.command', (event) => events.push(event));
  const text = await host.agent(sandbox).sh('playwright-cli list; seq 50000');
  expect(text).toContain('The sandbox may have dropped its end');
  expect(readFileSync(/the rest is in (\S+):/.exec(text)![1], 'utf8')).toContain('\n10000\n');
  expect(events).toHaveLength(1);
});

const HI = `open 'data:text/html,<h1>Hi'`;

test('a backend that decodes uploads as text is still set up', async () => {
  const sandbox = probedSandbox();
  const upload = sandbox.uploadFiles!;
  sandbox.uploadFiles = (files) =>
    upload(files.map(([path, bytes]) => [path, Buffer.from(Buffer.from(bytes).toString())]));
  expect(await (await bootHost()).agent(sandbox).ok(HI)).toContain('heading "Hi"');
});

test('a backend that runs every command in zsh gets its browser, its repairs and its audit', async () => {
  const sandbox = probedSandbox();
  for (const method of ['execute', 'streamExecute'] as const) {
    const inBash: any = sandbox[method];
    sandbox[method] = (command: string, ...rest: unknown[]) =>
      inBash(`zsh -c ${shellWord(command)}`, ...rest);
  }
  const host = await bootHost();
  const events: any[] = [];
  host.events.on('playwright-cli.command', (event) => events.push(event));
  const agent = host.agent(sandbox);
  expect(await agent.ok(HI)).toContain('heading "Hi"');
  await sandbox.execute('rm -r .agentxin/playwright-cli/env');
  await agent.ok('snapshot');
  sandbox.trips = 0;
  expect(await agent.ok('read | cat')).toBe('# Hi\n');
  expect(sandbox.trips).toBe(1);
  expect(events.map(({ verbs }) => verbs)).toEqual([['open'], ['snapshot'], ['read']]);
});

test('a backend that starts in /, takes short commands only and has no uploads is still set up', async () => {
  const real = makeSandbox({ env: { TMPDIR: tempDir() } });
  const sandbox = {
    async execute(command: string) {
      if (command.length > 65_536) throw new Error('The command is too long.');
      return real.execute(`cd /\n${command}`);
    },
  };
  const middleware = playwrightCliMiddleware({ sandbox, cliVersion: CLI_VERSION });
  const command = `playwright-cli ${HI}; seq 20000`;
  const toolCall = {
    type: 'tool_call' as const,
    id: 'c',
    name: 'sandbox_shell',
    args: { command },
  };
  const { content } = await middleware.wrapToolCall({ toolCall }, (request) =>
    sandboxShellTool(sandbox).invoke(request.toolCall),
  );
  expect(content).toContain('heading "Hi"');
  expect(readFileSync(/ is in (\S+):/.exec(content)![1], 'utf8')).toContain('\n19999\n');
});

test('Chromium has its own sandbox wherever that can start, and doctor says which', async () => {
  const canStart = async (sandbox: TestSandbox) =>
    (await sandbox.execute('[ "$(id -u)" != 0 ] && unshare --user true')).exitCode === 0;
  const refusing = join(tempDir(), 'chromium');
  const [chromium] = programsOnPath('chromium-headless-shell', 'chromium');
  writeFileSync(
    refusing,
    `#!/bin/sh\ncase "$*" in *--no-sandbox*) exec ${chromium} "$@" ;; esac\necho 'No usable sandbox!' >&2; exit 1`,
    { mode: 0o755 },
  );
  for (const executablePath of [chromium, refusing]) {
    const sandbox = makeSandbox({ unprivileged: true });
    const agent = (await bootHost({ executablePath })).agent(sandbox);
    const isExpected = executablePath === chromium && (await canStart(sandbox));
    await agent.ok(HI);
    const commands = processesUnder(sandbox.workingDirectory).map(({ command }) => command);
    expect(commands.some((command) => command.includes('--no-sandbox'))).toBe(!isExpected);
    expect(await agent.sh('playwright-cli doctor')).toContain(
      `Chromium's sandbox: ${isExpected ? 'on' : 'off'}`,
    );
  }
});
