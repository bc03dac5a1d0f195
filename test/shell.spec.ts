import { once } from 'node:events';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import fc from 'fast-check';
import { shellWord } from '../src/shared/text/shell-word';
import { readCommand } from '../src/shell/read-command';
import { makeSandbox, useAgent } from './support/platform';
import { eventually } from './support/processes';
import { useSite } from './support/site';
import { pathsBelow, stateDirOf } from './support/state';

const corpus = readFileSync('test/fixtures/shell-corpus.jsonl', 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));

const UNLISTED: [string, string[][]][] = [
  [`bash -lc 'playwright-cli snapshot'`, [['snapshot']]],
  [`sh -lc 'playwright-cli click "$1"' sh e1`, [['click', 'e1']]],
  [`sh -l -c 'playwright-cli snapshot'`, [['snapshot']]],
  ['npx -p @playwright/cli playwright-cli snapshot', [['snapshot']]],
  [
    'npx --package=@playwright/cli@latest -- playwright-cli fill e1 -- -x',
    [['fill', 'e1', '--', '-x']],
  ],
  ['npm x -- playwright-cli snapshot --raw', [['snapshot', '--raw']]],
  ['pnpm playwright-cli snapshot', [['snapshot']]],
  ['for tool in playwright-cli; do $tool snapshot; done', [['snapshot']]],
  ['echo playwright-cli snapshot | sh', [['snapshot']]],
  ['$(echo playwright-cli) snapshot', [['snapshot']]],
  ['"$(command -v playwright-cli)" snapshot', [['snapshot']]],
  ['run() { "$@"; }; run playwright-cli snapshot', [['snapshot']]],
  [`trap 'playwright-cli close' EXIT; echo bye`, [['close']]],
  [
    `node -e "require('child_process').execFileSync('playwright-cli', ['snapshot'])"`,
    [['snapshot']],
  ],
  [`source <(echo 'playwright-cli snapshot')`, [['snapshot']]],
  ['time ! playwright-cli click e404', [['click', 'e404']]],
  ['playwright\\-cli snapshot', [['snapshot']]],
  ['#!/bin/bash\nplaywright-cli snapshot\n', [['snapshot']]],
  [`bash -c 'echo playwright-cli'`, []],
  ['grep -rl playwright-cli . ; node --version >/dev/null', []],
  ['ls .agentxin/playwright-cli/output 2>/dev/null; sh -c true', []],
];

describe('against real bash, with a recorder where the CLI would be', () => {
  const t = useAgent();
  let record: string;
  let recorderBin: string;
  const RECORDER = `#!/bin/bash\n{ printf '%s\\0' "$@"; printf '\\1'; } >> "$RECORD"\necho '- link "Docs" [ref=e1]'\n[ "$2" != e404 ] || exit 3\n`;
  const recorded = () =>
    readFileSync(record, 'utf8')
      .split('\u0001')
      .slice(0, -1)
      .map((call) => call.split('\0').slice(0, -1));

  beforeAll(async () => {
    await t.agent.ok('--version');
    record = t.sandbox.path('record');
    const runtimes = t.sandbox.path('.agentxin/playwright-cli/runtime');
    writeFileSync(
      join(runtimes, readdirSync(runtimes)[0], 'launcher.sh'),
      RECORDER.replace('$RECORD', record),
    );
    recorderBin = mkdtempSync(t.sandbox.path('bin-'));
    writeFileSync(join(recorderBin, 'playwright-cli'), RECORDER.replace('$RECORD', '/dev/null'), {
      mode: 0o755,
    });
  });

  async function run(command: string, expectedCalls: number) {
    writeFileSync(record, '');
    const directory = t.sandbox.path('case');
    rmSync(directory, { recursive: true, force: true });
    const full = `mkdir case && cd case\n${command}`;
    t.sandbox.trips = 0;
    const text = await t.agent.sh(full);
    await eventually(() => recorded().length >= expectedCalls, 10_000).catch(() => undefined);
    return { text, full, trips: t.sandbox.trips, calls: recorded(), directory };
  }

  test.each([
    ...corpus.map(({ id, command, calls }) => [id, command, calls]),
    ...UNLISTED.map(([command, calls]) => [command, command, calls]),
  ])('%s', async (id, command, calls) => {
    const result = await run(command, calls.length);
    expect(result.calls).toEqual(calls);
    expect(result.trips).toBe(1);
    if (calls.length) expect(t.agent.sent.at(-1).command.endsWith(`; ${result.full}`)).toBe(true);
    else expect(t.agent.sent.at(-1)).toEqual({ command: result.full });

    // Plain bash with the recorder on PATH is the reference, wherever it can find the CLI by itself.
    if (/^runner|npx|npm|pnpm|sh -l|^time/.test(id)) return;
    rmSync(result.directory, { recursive: true, force: true });
    const { output, exitCode } = await t.sandbox.execute(
      `PATH=${recorderBin}:$PATH; ${result.full}`,
    );
    expect(result.text).toBe(exitCode ? `Exit code ${exitCode}\n${output}` : output);
  });

  test('an exit code survives', async () => {
    expect((await run('playwright-cli click e404', 1)).text).toMatch(/^Exit code 3\n/);
  });

  const nasty = fc.string({
    unit: fc.constantFrom(...`ab '"\\$\`&;|<>(){}[]*?!#~=\n\té会👋`),
    maxLength: 12,
  });
  const quotings = [
    shellWord,
    (text: string) => `"${text.replace(/["\\$`]/g, '\\$&')}"`,
    (text: string) => `$'${text.replace(/['\\]/g, '\\$&')}'`,
  ];
  const forms = [
    (call: string) => call,
    (call: string) => `true && { ${call}; } | cat`,
    (call: string) => `out=$(${call})`,
    (call: string) => `f() { timeout 20 ${call}; }; f`,
    (call: string) => `bash -c ${shellWord(call)}`,
    (call: string) => `eval ${shellWord(call)}`,
    (call: string) => `printf '%s' ${shellWord(call)} > s.sh; bash s.sh`,
  ];
  const mentions = [
    (call: string) => `echo ${shellWord(call)}`,
    (call: string) => `cat <<'END'\n${call}\nEND`,
    (call: string) => `X=${shellWord(call)}; printf %s "$X" | wc -c`,
  ];

  test('any value, however quoted and nested, arrives intact; any mention is left alone', async () => {
    const property = fc.asyncProperty(
      nasty,
      fc.constantFrom(...quotings),
      fc.constantFrom(...forms, ...mentions),
      async (value, quote, form) => {
        const expected = forms.includes(form) ? [['fill', 'e1', value]] : [];
        const { calls, full } = await run(
          form(`playwright-cli fill e1 ${quote(value)}`),
          expected.length,
        );
        expect([calls, readCommand(full).calls]).toEqual([expected, expected.length > 0]);
      },
    );
    await fc.assert(property, { seed: 20, numRuns: 150 });
  });

  test('shellWord never lets text become syntax', async () => {
    const property = fc.asyncProperty(fc.array(nasty, { minLength: 1 }), async (words) => {
      expect(
        (await t.sandbox.execute(`printf '%s\\0' ${words.map(shellWord).join(' ')}`)).output,
      ).toBe(words.map((word) => `${word}\0`).join(''));
    });
    await fc.assert(property, { seed: 21, numRuns: 50 });
  });
});

describe('with the real CLI', () => {
  const t = useAgent();
  const site = useSite();

  test('a script written earlier is told about exec, and works through it', async () => {
    await t.agent.sh(`printf 'playwright-cli open ${site.url}\\nexit 7' > flow.sh`);
    expect(await t.agent.sh('PATH=/usr/bin:/bin bash flow.sh')).toContain(
      'playwright-cli exec -- <command>',
    );
    expect(await t.agent.sh('playwright-cli exec -- bash flow.sh')).toMatch(
      /^Exit code 7\n[^]*heading "Home"/,
    );
    expect(await t.agent.sh('playwright-cli exec -- ./flow.sh')).toMatch(
      /^Exit code 126\n.*exec -- bash/,
    );
  });

  test('package runners pass all else to the real program', async () => {
    expect(
      await t.agent.sh(
        'playwright-cli --version >/dev/null && npm --version && npx --version && sh -c "echo \\$0" name',
      ),
    ).toMatch(/^[\d.]+\n[\d.]+\nname\n$/);
  });

  test('a warm command starts no Node, and the launcher keeps slow settings for the daemon alone', async () => {
    await t.agent.sh(
      `echo "require('fs').appendFileSync('${t.sandbox.path('loaded')}', require('path').basename(process.argv[1]) + ' ')" > spy.cjs`,
    );
    await t.agent.sh(
      `NODE_OPTIONS='--require ${t.sandbox.path('spy.cjs')}' playwright-cli -s=spied open`,
    );
    expect(t.sandbox.read('loaded')).toBe('daemon.cjs ');
    expect(
      await t.agent.sh('AGENTXIN_PW_NODE=/bin/false playwright-cli -s=spied --raw eval 6*7'),
    ).toBe('42\n');
  });

  test("a shell's own options neither change a lone call nor trace the client and its token", async () => {
    writeFileSync(t.sandbox.path('strict.sh'), 'set -eux');
    const directory = t.sandbox.workingDirectory;
    const strict = makeSandbox({ directory, env: { BASH_ENV: t.sandbox.path('strict.sh') } });
    const agent = t.host.agent(strict);
    await agent.ok('open');
    const traced = await agent.ok('--raw eval 6*7');
    // The sandbox's own `exec 2>&1` is traced on the other pipe, so that line may come anywhere.
    expect(traced.replace('+ exec\n', '')).toMatch(/^\+ playwright-cli --raw eval '6\*7'\n42$/m);
  });

  test.each(['--raw eval 6*7', '--version'])(
    'what is put after the lone call `%s` still runs, with its variables as they were',
    async (words) => {
      await t.agent.ok('open');
      const result = await t.agent.ok(words);
      const { command } = t.agent.sent.at(-1);
      const { output } = await t.sandbox.execute(`token=mine; ${command}; echo $? $token`);
      expect(output).toBe(`${result}0 mine\n`);
    },
  );

  test("a program that exec runs gets the agent's variables, not the client's", async () => {
    await t.agent.ok('open');
    expect(await t.agent.sh('name=a token=b playwright-cli exec -- printenv name token')).toBe(
      'a\nb\n',
    );
  });

  // The client reads a short result by itself, and leaves a long one to `cat`.
  test.each([
    ['C', 15_900],
    ['C.UTF-8', 15_900],
    ['C.UTF-8', 16_100],
  ])('in the locale %s, a result of %d wide letters arrives whole', async (locale, count) => {
    const start = ' \\n %s \u007f ';
    await t.agent.ok('open');
    const code = shellWord(`${JSON.stringify(start)} + '語'.repeat(${count})`);
    await t.agent.sh(`LC_ALL=${locale} playwright-cli --raw eval ${code} > wide.json`);
    expect(JSON.parse(t.sandbox.read('wide.json'))).toBe(start + '語'.repeat(count));
  });

  test('a daemon that dies before its greeting makes bash print nothing', async () => {
    const dying = createServer((socket) => setTimeout(() => socket.resetAndDestroy(), 50));
    await once(dying.listen(0, '127.0.0.1').unref(), 'listening');
    await t.agent.ok('-s=dying open');
    const file = pathsBelow(stateDirOf(t.sandbox)).find((path) =>
      path.endsWith('/dying/endpoint'),
    )!;
    const { port } = dying.address() as any;
    writeFileSync(file, readFileSync(file, 'utf8').replace(/^\d+/, port));
    expect(
      await t.agent.sh('AGENTXIN_PW_NODE=/bin/true playwright-cli -s=dying status; echo end'),
    ).toBe('end\n');
    dying.close();
  });

  test('another tool and a refused command cost no sandbox call', async () => {
    t.sandbox.trips = 0;
    const request = {
      toolCall: { name: 'write_file', args: { command: 'playwright-cli open' } },
      runtime: t.agent.runtime,
    };
    expect(await t.agent.middleware().wrapToolCall(request, (passed) => passed)).toBe(request);
    expect(await t.agent.fails('open http://localhost/?a=1&b=2')).toContain(
      "Quote it: 'http://localhost/?a=1&b=2'",
    );
    expect(t.sandbox.trips).toBe(0);
  });
});
