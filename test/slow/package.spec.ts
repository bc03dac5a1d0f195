import { cpSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { text as readBody } from 'node:stream/consumers';
import { buildSync } from 'esbuild';
import { makeSandbox, type TestSandbox } from '../support/platform';
import { eventually, processesUnder } from '../support/processes';
import { useSite } from '../support/site';

const site = useSite({
  // An OpenAI-compatible endpoint whose model opens the URL in the task, and answers with the page's heading.
  async '/v1/chat/completions'(request, response) {
    const { messages } = JSON.parse(await readBody(request));
    const command = `playwright-cli open ${/http\S+/.exec(messages[1].content)} && playwright-cli close`;
    const message =
      messages.at(-1).role === 'tool'
        ? { content: /heading "(.*)"/.exec(messages.at(-1).content)?.[1] }
        : {
            content: null,
            tool_calls: [
              {
                id: '1',
                type: 'function',
                function: { name: 'sandbox_shell', arguments: JSON.stringify({ command }) },
              },
            ],
          };
    response.setHeader('content-type', 'application/json');
    return JSON.stringify({
      id: `answer-${messages.length}`,
      choices: [{ index: 0, finish_reason: 'stop', message: { role: 'assistant', ...message } }],
    });
  },
});
const SLOW = 900_000;
const INSTALL = 'npm install --prefer-offline --no-audit --no-fund';
let tarball: string;

async function sh(sandbox: TestSandbox, command: string) {
  const { exitCode, output } = await sandbox.execute(command, { timeoutMs: SLOW });
  if (exitCode !== 0) throw new Error(`${command}\n${output}`);
  return output;
}

// `npm pack` would build again while other tests use dist/, so a copy without that step is packed.
beforeAll(async () => {
  const sandbox = makeSandbox();
  for (const name of ['package.json', ...JSON.parse(readFileSync('package.json', 'utf8')).files])
    cpSync(name, sandbox.path(name), { recursive: true });
  const packed = await sh(sandbox, 'npm pkg delete scripts.prepare && npm pack --silent');
  tarball = sandbox.path(packed.trim());
}, SLOW);

/** A repository with the checkout's files, committed or not. */
async function sourceRepository() {
  const sandbox = makeSandbox();
  const files = `git -C '${resolve('.')}' ls-files -zco --exclude-standard`;
  await sh(
    sandbox,
    `${files} | tar -C '${resolve('.')}' --null --ignore-failed-read -T - -cf - | tar -xf -`,
  );
  const author = '-c user.name=Test -c user.email=test@example.test';
  await sh(sandbox, `git init -q . && git add -A && git ${author} commit -qm source`);
  return sandbox.workingDirectory;
}

async function expectItRuns(sandbox: TestSandbox) {
  const demo = await sh(sandbox, 'npx agentxin-playwright demo');
  expect(demo).toMatch(
    /This is a replay[^]*Logged in as ada[^]*1002 \| Harbour Cafe \| Green tea \| Express[^]*Done\./,
  );
  expect(existsSync(sandbox.path('demo-output/demo.png'))).toBe(true);
  await eventually(() => !processesUnder(sandbox.workingDirectory).length, 10_000);
  const load = `const p = require('@agentxin-ai/plugin-playwright-cli'); import('@agentxin-ai/plugin-playwright-cli').then((m) => console.log(p.default.register().module.name, m.default.meta.name))`;
  expect(await sh(sandbox, `node -e "${load}"`)).toBe(
    'PlaywrightCliPluginModule @agentxin-ai/plugin-playwright-cli\n',
  );
}

test(
  'the tarball runs outside the checkout, for a user without root',
  async () => {
    const installer = makeSandbox();
    await sh(installer, `npm init -y && ${INSTALL} ${tarball}`);
    const sandbox = makeSandbox({ directory: installer.workingDirectory, unprivileged: true });
    await expectItRuns(sandbox);
    expect(await sh(sandbox, `npx agentxin-playwright demo ${site.url}`)).toContain(
      'heading "Home"',
    );
    expect(await sh(sandbox, 'npx agentxin-playwright prompt')).toContain(
      `cat ${sandbox.path('.agentxin/skills/playwright-cli/SKILL.md')}`,
    );
    // As PowerShell saves it.
    const options = Buffer.from('\ufeff{ "blockedOrigins": "127.0.0.1" }', 'utf16le');
    writeFileSync(sandbox.path('options.json'), options);
    const open = `npx agentxin-playwright --config=options.json run 'playwright-cli open ${site.url}; playwright-cli close'`;
    expect(await sh(sandbox, open)).toContain('[ORIGIN_BLOCKED]');
    expect(await sandbox.execute(`npx agentxin-playwright run 'exit 5'`)).toMatchObject({
      exitCode: 5,
      output: 'Exit code 5\n',
    });
  },
  SLOW,
);

test(
  'a git URL installs and runs',
  async () => {
    const sandbox = makeSandbox();
    await sh(sandbox, `npm init -y && ${INSTALL} git+file://${await sourceRepository()}`);
    await expectItRuns(sandbox);
  },
  SLOW,
);

describe('with langchain 1.x and deepagents', () => {
  let sandbox: TestSandbox;
  beforeAll(async () => {
    sandbox = makeSandbox();
    cpSync('test/fixtures/consumer', sandbox.workingDirectory, { recursive: true });
    await sh(sandbox, `${INSTALL} ${tarball}`);
  }, SLOW);

  test(
    'it type-checks, and runs real agent loops, parallel subagents included',
    async () => {
      const {
        plain,
        deep,
        otherToolErrors,
        besideErrorMiddleware,
        events,
        prompts,
        pictures,
        isPictureInHistory,
        approval,
        loadedNest,
      } = JSON.parse(
        (await sh(sandbox, `npx tsc && node agents.js ${site.url}`)).trim().split('\n').at(-1)!,
      );
      expect(plain).toMatch(/^\[COMMAND_REFUSED\][^]*I am ada[^]*closed/);
      expect(
        events.map(({ type, outcome, verbs = [] }: any) =>
          [type.slice(15), outcome, ...verbs].join(' '),
        ),
      ).toEqual([
        'bootstrap ok',
        'command ok open',
        'command refused',
        'command ok goto',
        'command ok screenshot',
        'command ok close',
      ]);
      expect(prompts[0]).toMatch(/^Be brief\.\s+## Browser[^]*`bash`/);
      expect(prompts).toContainEqual(expect.stringMatching(/Browse\.[^]*`execute`/));
      expect(otherToolErrors).toEqual([
        expect.stringContaining('The ledger is locked'),
        otherToolErrors[0],
      ]);
      expect(besideErrorMiddleware).toEqual(['second try', 'It failed.']);
      expect(deep).toContain('Browsing with playwright-cli');
      for (const name of ['a', 'b', 'c']) expect(deep).toContain(`"?${name} I am bob"`);
      expect(deep.match(/Closed your tabs \(t\d\)/g)).toHaveLength(3);
      expect(deep.match(/id=t\d owner=\w+/g)).toEqual(['id=t1 owner=main']);
      expect(pictures).toEqual(Array(2).fill('data:image/png;base64,iVBORw0KGgo'));
      expect(isPictureInHistory).toBe(false);
      expect(approval).toMatchObject({
        questions: Array(2).fill({ actionRequests: [{ args: { control: 'button Pay' } }] }),
        results: expect.stringMatching(/NOT_APPROVED[^]*\(current\) \[1\]/),
        view: { state: 'live', picture: { jpeg: expect.stringMatching(/^\/9j/) } },
      });
      expect(loadedNest).toBe(false);
    },
    SLOW,
  );

  test("a tool's error still reaches the model, and a retry, when langchain is minified", async () => {
    buildSync({
      entryPoints: [sandbox.path('tool-errors.mjs')],
      outfile: sandbox.path('minified.mjs'),
      bundle: true,
      minify: true,
      format: 'esm',
      platform: 'node',
      external: ['@agentxin-ai/*', '@langchain/*', 'langsmith'],
    });
    expect(JSON.parse(await sh(sandbox, 'node minified.mjs'))).toEqual([
      expect.stringContaining('Error: locked'),
      'second try',
      'second try',
    ]);
  });

  test('the example runs a task through an OpenAI-compatible endpoint', async () => {
    const run = `OPENAI_API_KEY=test MODEL=test OPENAI_BASE_URL=${site.url}/v1 node browse.mjs 'Read ${site.url}/whoami'`;
    expect(
      await sh(
        sandbox,
        `cp node_modules/@agentxin-ai/plugin-playwright-cli/examples/browse.mjs . && ${run}`,
      ),
    ).toBe('I am nobody\n');
  });
});

test.each(['dist', 'dist/sandbox'])(
  '%s has the licence of every package that is bundled',
  (folder) => {
    const notices = readFileSync(`${folder}/THIRD-PARTY-NOTICES.txt`, 'utf8');
    const bundles = ['index.js', 'sandbox/daemon.cjs', 'sandbox/setup.cjs'].map((name) =>
      readFileSync(`dist/${name}`, 'utf8'),
    );
    const bundled = new Set(
      bundles.flatMap((code) => code.match(/(?<=^\/\/ node_modules\/)(@[^/]+\/)?[^/]+/gm) ?? []),
    );
    expect(bundled.size).toBeGreaterThan(30);
    expect([...bundled].filter((name) => !notices.includes(`\n${name} `))).toEqual([]);
    expect(notices).toContain('Permission is hereby granted');
  },
);
