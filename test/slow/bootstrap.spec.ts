import { execFile } from 'node:child_process';
import {
  chmodSync,
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { RunnableLambda } from '@langchain/core/runnables';
import { Server as ProxyServer } from 'proxy-chain';
import {
  bootHost,
  CLI_VERSION,
  endAllProcesses,
  makeSandbox,
  pathWith,
  tempDir,
  type TestSandbox,
} from '../support/platform';
import { eventually, kill, processesUnder, sleep } from '../support/processes';
import { useRegistry } from '../support/registry';
import { closedPort, useSite } from '../support/site';
import { zipOf } from '../support/zip';

const STAMP = '.agentxin/.playwright-cli-bootstrap.json';
const NOT_PREBAKED = { AGENTXIN_PLAYWRIGHT_PREBAKED: '/nonexistent' };
let chromium: string;
const wrapper = () => `#!/bin/sh\nPATH='${process.env.PATH}' exec '${chromium}' "$@"\n`;
const MISSING_LIBRARY = `echo 'chrome: error while loading shared libraries: libnss3.so: cannot open shared object file' >&2; exit 127`;

const registry = useRegistry();
const site = useSite();
const mirror = useSite({
  '*': (_, response, { pathname }) => {
    const name = /([\w-]+)\.zip$/.exec(pathname)![1];
    response.end(
      name.startsWith('ffmpeg')
        ? zipOf('ffmpeg-linux', '#!/bin/sh\n')
        : zipOf(`${name}/chrome-headless-shell`, wrapper()),
    );
  },
});

function script(directory: string, name: string, content: string) {
  writeFileSync(join(directory, name), content, { mode: 0o755 });
  return join(directory, name);
}

/** A sandbox with the CLI at hand but no browser or ffmpeg anywhere. */
function bareSandbox(unprivileged = false, bin = pathWith('node')) {
  const prebaked = tempDir();
  cpSync(join(process.env.TEST_ROOT!, 'prebaked/cli'), join(prebaked, 'cli'), {
    recursive: true,
    verbatimSymlinks: true,
  });
  return makeSandbox({
    unprivileged,
    env: {
      PATH: bin,
      AGENTXIN_PLAYWRIGHT_PREBAKED: prebaked,
      XDG_CACHE_HOME: undefined,
      PLAYWRIGHT_BROWSERS_PATH: undefined,
      ...(unprivileged ? {} : { HOME: tempDir() }),
    },
  });
}

async function watched(config: object, sandbox: TestSandbox) {
  const host = await bootHost(config);
  const installs: any[] = [];
  host.events.on('playwright-cli.bootstrap', (event) => installs.push(event));
  return { host, installs, agent: host.agent(sandbox) };
}

beforeAll(async () => {
  const sandbox = makeSandbox();
  await (await bootHost()).agent(sandbox).ok('--version');
  chromium = JSON.parse(sandbox.read(STAMP)).browser;
});
afterEach(async () => {
  registry.gate = undefined;
  registry.downloads = 0;
  await endAllProcesses();
});

test('a cold start installs without root, shows progress, hides from git, and leaves warm calls one round trip', async () => {
  const sandbox = makeSandbox({ env: NOT_PREBAKED });
  await sandbox.execute('git init -q .');
  sandbox.trips = 0;
  const { agent, installs } = await watched(
    { cliVersion: 'latest', npmRegistry: registry.site.url },
    sandbox,
  );
  const cards: any[] = [];
  // The install takes longer than this call's timeout.
  registry.gate = (path) =>
    path === '@playwright/cli' ? sleep(5000).then(() => undefined) : undefined;
  const callbacks = [
    { handleCustomEvent: (name: string, card: any) => void cards.push({ name, ...card }) },
  ];
  const text = await RunnableLambda.from(() =>
    agent.sh('playwright-cli --version', { timeout_sec: 4 }),
  ).invoke({}, { callbacks });

  expect(text).toBe(`${CLI_VERSION}\n`);
  expect(sandbox.trips).toBe(3);
  const finished = () => cards.find(({ status }) => status === 'success');
  await eventually(finished);
  expect(cards[0]).toMatchObject({ name: 'on_tool_message', category: 'Tool', status: 'running' });
  expect(finished().data.output).toContain('Installing @playwright/cli@latest');
  expect(JSON.parse(sandbox.read(STAMP))).toMatchObject({
    formatVersion: 1,
    cliVersion: CLI_VERSION,
    browser: chromium,
  });
  expect(
    JSON.parse(sandbox.read('.agentxin/playwright-cli/cli.config.json')).browser,
  ).toMatchObject({
    browserName: 'chromium',
    launchOptions: { executablePath: chromium },
  });
  expect(installs).toEqual([
    expect.objectContaining({
      outcome: 'ok',
      fastPath: true,
      steps: ['runtime', 'skill', 'cli', 'launch', 'config'],
      tenantId: 'tenant-1',
    }),
  ]);

  await agent.ok(`open ${site.url}`);
  await agent.ok('screenshot');
  expect(sandbox.trips).toBe(5);
  expect((await sandbox.execute('git status --porcelain')).output).toBe('');
});

test('each kind of damage is repaired alone, in four round trips, and the command runs once', async () => {
  const sandbox = makeSandbox({ env: NOT_PREBAKED });
  const { agent, installs } = await watched({ npmRegistry: registry.site.url }, sandbox);
  await agent.ok('--version');
  const home = '.agentxin/playwright-cli';
  const damages: [string, string[]][] = [
    ['rm .agentxin/skills/playwright-cli/references/tracing.md', ['skill']],
    [`rm ${home}/cli.config.json`, ['config']],
    [`rm ${home}/runtime/*/daemon.cjs`, ['runtime']],
    [`truncate -s 90 ${STAMP}`, ['launch']],
    [`echo '[]' > ${STAMP}`, ['launch']],
    [
      `rm ${home}/cli/*/lib/node_modules/@playwright/cli/node_modules/playwright-core/lib/coreBundle.js`,
      ['cli'],
    ],
    ['rm -r .agentxin', ['runtime', 'skill', 'cli', 'launch', 'config']],
  ];
  for (const [damage, steps] of damages) {
    await sandbox.execute(`${damage}; rm -f runs`);
    sandbox.trips = 0;
    expect(await agent.sh('echo ran >> runs; playwright-cli --version; cat runs')).toBe(
      `${CLI_VERSION}\nran\n`,
    );
    expect([damage, installs.at(-1).steps, sandbox.trips]).toEqual([damage, steps, 4]);
  }
  expect(
    await agent.sh(
      'echo again >> runs; playwright-cli --version >/dev/null; wc -l < runs; exit 97',
    ),
  ).toBe('Exit code 97\n2\n');

  const odd = sandbox.path(`it's $(touch hacked) a; "dir"`);
  await agent.with({ skillsDir: odd }).ok('--version');
  expect(installs.at(-1).steps).toEqual(['skill']);
  expect([existsSync(join(odd, 'SKILL.md')), existsSync(sandbox.path('hacked'))]).toEqual([
    true,
    false,
  ]);
});

const cli = (entry: string, sandbox: TestSandbox, env: object, ...args: string[]) =>
  promisify(execFile)(process.execPath, [entry, `--dir=${sandbox.workingDirectory}`, ...args], {
    env: { ...process.env, TEST_SANDBOX: sandbox.workingDirectory, ...env },
  });

test('twenty first calls from two host processes make one install', async () => {
  const sandbox = makeSandbox();
  const program = `
    const { playwrightCliMiddleware, localSandbox, sandboxShellTool } = require(${JSON.stringify(resolve('dist/langchain.js'))});
    const sandbox = localSandbox({ workingDirectory: ${JSON.stringify(sandbox.workingDirectory)} });
    const middleware = playwrightCliMiddleware({ sandbox, npmRegistry: '${registry.site.url}' });
    for (let id = 0; id < 10; id++) {
      const toolCall = { name: 'sandbox_shell', args: { command: 'playwright-cli --version' } };
      middleware.wrapToolCall({ toolCall }, (request) => sandboxShellTool(sandbox).invoke(request.toolCall.args)).then((text) => process.stdout.write(text));
    }`;
  const hosts = await Promise.all(
    [1, 2].map(() =>
      promisify(execFile)(process.execPath, ['-e', program], {
        env: { ...process.env, ...NOT_PREBAKED },
      }),
    ),
  );
  expect(hosts.map(({ stdout }) => stdout).join('')).toBe(`${CLI_VERSION}\n`.repeat(20));
  expect(registry.downloads).toBe(1);
});

test('a killed install leaves no stamp, and the next call finishes it', async () => {
  const sandbox = makeSandbox({ env: NOT_PREBAKED });
  const { agent } = await watched({ npmRegistry: registry.site.url }, sandbox);
  registry.gate = (path) =>
    void (path === 'playwright-core.tgz' && kill(processesUnder(sandbox.workingDirectory)));
  expect(await agent.fails('--version')).toContain('[INSTALL_FAILED]');
  expect(existsSync(sandbox.path(STAMP))).toBe(false);
  registry.gate = undefined;
  expect(await agent.ok(`open ${site.url}`)).toContain('heading "Home"');
  expect(readdirSync(sandbox.path('.agentxin/playwright-cli/cli'))).toEqual([CLI_VERSION]);
});

test('an upgrade of the skill alone rewrites it, and leaves the CLI and a live browser as they are', async () => {
  const sandbox = makeSandbox();
  const upgraded = tempDir();
  for (const name of ['dist', 'assets', 'package.json'])
    cpSync(name, join(upgraded, name), { recursive: true });
  writeFileSync(join(upgraded, 'assets/skill/SKILL.md'), 'A newer skill');
  const env = {
    ...NOT_PREBAKED,
    npm_config_registry: registry.site.url,
    NODE_PATH: resolve('node_modules'),
  };
  await cli('dist/cli.js', sandbox, env, 'run', `playwright-cli open '${site.url}/login?user=ada'`);
  expect(
    (await cli(join(upgraded, 'dist/cli.js'), sandbox, env, 'run', 'playwright-cli goto /whoami'))
      .stdout,
  ).toMatch(/I am ada.*\n$/);
  expect([sandbox.read('.agentxin/skills/playwright-cli/SKILL.md'), registry.downloads]).toEqual([
    'A newer skill',
    1,
  ]);
});

test('under a policy, one failed launch during set-up is not final', async () => {
  const bin = tempDir();
  const failOnce = `\n[ -e ${bin}/failed ] || { : > ${bin}/failed; exit 1; }\n`;
  const executablePath = script(bin, 'chrome', wrapper().replace('\n', failOnce));
  const { agent } = await watched({ executablePath, allowedOrigins: site.url }, makeSandbox());
  expect(await agent.ok(`open ${site.url}`)).toContain('heading "Home"');
  expect(existsSync(join(bin, 'failed'))).toBe(true);
});

test('a set-up step that times out ends with all that it has started', async () => {
  const bin = pathWith('node');
  script(bin, 'npm', `#!/bin/sh\nsh -c 'sleep 600 & : > ${bin}/started; wait' &\nwait\n`);
  const sandbox = makeSandbox({
    env: { ...NOT_PREBAKED, PATH: bin, AGENTXIN_PW_DEADLINE_NPM_INSTALL: '2' },
  });
  const { agent } = await watched({}, sandbox);
  expect(await agent.fails('open')).toMatch(/\[REGISTRY_UNREACHABLE\].*timeout/);
  expect(existsSync(join(bin, 'started'))).toBe(true);
  await eventually(() => !processesUnder(sandbox.workingDirectory).length, 5_000);
});

test('with no Chromium it downloads one from the mirror, through the proxy, and again after it is deleted', async () => {
  const proxied: string[] = [];
  const proxy = new ProxyServer({
    host: '127.0.0.1',
    port: 0,
    prepareRequestFunction: ({ port }) => void proxied.push(String(port)),
  });
  await proxy.listen();
  try {
    const sandbox = makeSandbox({
      unprivileged: true,
      env: { ...NOT_PREBAKED, PATH: pathWith('node', 'npm') },
    });
    const { agent, installs } = await watched(
      {
        npmRegistry: registry.site.url,
        browserDownloadHost: mirror.url,
        proxy: `http://127.0.0.1:${proxy.port}`,
      },
      sandbox,
    );
    expect(await agent.ok(`open ${site.url}`)).toContain('heading "Home"');
    expect(installs[0].browser).toContain(
      '.agentxin/playwright-cli/browsers/chromium_headless_shell-',
    );
    expect(new Set(proxied)).toEqual(new Set([registry.site.port, mirror.port].map(String)));
    await agent.ok('close');
    rmSync(installs[0].browser);
    expect(await agent.ok(`open ${site.url}`)).toContain('heading "Home"');
    expect(installs[1].steps).toEqual(['browser', 'launch']);
  } finally {
    await proxy.close(true);
  }
});

describe("as root, with a stand-in for the system's package manager", () => {
  // Where the tests do not run as root, a user namespace would be needed; Node is told that it is root instead.
  const asRoot = (bin: string) => {
    rmSync(join(bin, 'node'));
    script(bin, 'root.cjs', 'process.getuid = () => 0;');
    script(
      bin,
      'node',
      `#!/bin/sh\nNODE_OPTIONS='--require ${bin}/root.cjs' exec '${process.execPath}' "$@"\n`,
    );
    return bin;
  };

  test("a blocked download falls back to the system's Chromium", async () => {
    const bin = asRoot(pathWith('node'));
    script(bin, 'packaged', wrapper());
    script(
      bin,
      'apt-get',
      `#!/bin/sh\ncase "$*" in *' chromium') cat ${bin}/packaged > ${bin}/chromium; chmod +x ${bin}/chromium ;; install*) exit 100 ;; esac\n`,
    );
    const { agent, installs } = await watched(
      { browserDownloadHost: `http://127.0.0.1:${await closedPort()}` },
      bareSandbox(false, bin),
    );
    await agent.ok(`open ${site.url}`);
    expect(installs[0]).toMatchObject({
      browser: `${bin}/chromium`,
      steps: expect.arrayContaining(['browser', 'system-chromium']),
    });
    expect(await agent.fails('video-start')).toContain('[FFMPEG_MISSING]');
  });

  test('a package that is only a stub for a snap is not installed', async () => {
    const bin = asRoot(pathWith('node'));
    script(
      bin,
      'apt-get',
      `#!/bin/sh\ncase "$*" in *--simulate*) echo 'Inst snapd (2.66)' ;; install*) : > ${bin}/installed ;; esac\n`,
    );
    const { agent } = await watched(
      { browserDownloadHost: `http://127.0.0.1:${await closedPort()}` },
      bareSandbox(false, bin),
    );
    expect(await agent.fails('open')).toContain('[DOWNLOAD_BLOCKED]');
    expect(existsSync(join(bin, 'installed'))).toBe(false);
  });

  test.each([
    ['apt-get', 'libnss3'],
    ['dnf', ' nss '],
  ])('missing libraries are added with %s', async (manager, library) => {
    const bin = asRoot(pathWith('node'));
    script(bin, manager, `#!/bin/sh\necho "$@" >> ${bin}/installed\n`);
    script(
      bin,
      'chromium',
      wrapper().replace(
        '\n',
        `\ngrep -qs '${library}' ${bin}/installed || { ${MISSING_LIBRARY}; }\n`,
      ),
    );
    const { agent, installs } = await watched({}, bareSandbox(false, bin));
    await agent.ok('--version');
    expect(installs[0].steps).toContain('libraries');

    // A new container on the same volume.
    rmSync(join(bin, 'installed'));
    expect(await agent.fails('open')).toMatch(/\[LIBRARIES_MISSING\].*\nRun the command again/);
    await agent.ok('open');
  });
});

describe('a failure has a code, a cause and one remedy, for the agent and in the log', () => {
  const fromRegistry =
    (status?: number, config = {}) =>
    async () => {
      registry.gate = () => status;
      return [makeSandbox({ env: NOT_PREBAKED }), { npmRegistry: registry.site.url, ...config }];
    };
  const withProgram = (name: string, content: string) => {
    const bin = pathWith(...(name === 'node' ? [] : ['node']));
    script(bin, name, `#!/bin/sh\n${content}\n`);
    return makeSandbox({ env: { ...NOT_PREBAKED, PATH: bin } });
  };

  test.each<[string, RegExp, () => Promise<any[]>]>([
    ['NODE_MISSING', /no working node/, async () => [makeSandbox({ env: { PATH: pathWith() } })]],
    [
      'NODE_MISSING',
      /v18.1.0, which is too old/,
      async () => [withProgram('node', 'echo v18.1.0')],
    ],
    [
      'NPM_MISSING',
      /no npm/,
      async () => [makeSandbox({ env: { ...NOT_PREBAKED, PATH: pathWith('node') } })],
    ],
    [
      'REGISTRY_UNREACHABLE',
      /ECONNREFUSED/,
      async () => [
        makeSandbox({ env: NOT_PREBAKED }),
        { npmRegistry: `http://127.0.0.1:${await closedPort()}` },
      ],
    ],
    ['REGISTRY_REFUSED', /E403/, fromRegistry(403)],
    ['PROXY_REFUSED', /407/, fromRegistry(407)],
    ['REGISTRY_BUSY', /429/, fromRegistry(429)],
    ['VERSION_UNKNOWN', /"9.9.9"/, fromRegistry(undefined, { cliVersion: '9.9.9' })],
    [
      'BROWSER_NOT_FOUND',
      /\/no\/chrome/,
      async () => [makeSandbox(), { executablePath: '/no/chrome' }],
    ],
    [
      'DOWNLOAD_BLOCKED',
      /ECONNREFUSED/,
      async () => [
        bareSandbox(true),
        { browserDownloadHost: `http://127.0.0.1:${await closedPort()}` },
      ],
    ],
    [
      'LIBRARIES_MISSING',
      /libnss3/,
      async () => [
        bareSandbox(true),
        { executablePath: script(tempDir(), 'chrome', `#!/bin/sh\n${MISSING_LIBRARY}\n`) },
      ],
    ],
    [
      'LAUNCH_FAILED',
      /did not start/,
      async () => [
        makeSandbox(),
        { executablePath: script(tempDir(), 'chrome', '#!/bin/sh\nexit 3\n') },
      ],
    ],
    [
      'DISK_FULL',
      /ENOSPC/,
      async () => [withProgram('npm', 'echo "npm error code ENOSPC"; exit 1')],
    ],
    [
      'DISK_READ_ONLY',
      /permission denied/,
      async () => {
        const sandbox = makeSandbox({ unprivileged: true });
        chmodSync(sandbox.workingDirectory, 0o555);
        return [sandbox];
      },
    ],
    [
      'SANDBOX_UNAVAILABLE',
      /runner is down/,
      async () => [
        { ...makeSandbox(), uploadFiles: () => Promise.reject(new Error('runner is down')) },
      ],
    ],
    [
      'CONFIG_INVALID',
      /maxBrowsers in the plugin's config/,
      async () => [makeSandbox(), { maxBrowsers: 'many' }],
    ],
  ])('%s: %s', async (code, cause, arrange) => {
    const [sandbox, config = {}] = await arrange();
    const { agent, host } = await watched(config, sandbox);
    const text = await agent.sh('touch ran; playwright-cli open');
    expect(text).toMatch(new RegExp(`^\\[${code}\\] .+\\n.+$`));
    expect(text).toMatch(cause);
    expect(host.logs).toContain(text);
    expect([STAMP, 'ran'].filter((name) => existsSync(sandbox.path(name)))).toEqual([]);
  });
});

test('a prebaked image works with no network, read-only, as another user, and doctor says so', async () => {
  const image = join(tempDir(), 'opt');
  const baker = makeSandbox();
  await promisify(execFile)(process.execPath, ['dist/cli.js', 'prebake', `--dir=${image}`], {
    env: {
      ...process.env,
      TEST_SANDBOX: baker.workingDirectory,
      npm_config_registry: registry.site.url,
    },
  });
  await baker.execute(`chmod -R a-w ${image}`);
  const sandbox = makeSandbox({
    unprivileged: true,
    env: { AGENTXIN_PLAYWRIGHT_PREBAKED: image, HOME: image },
  });
  const { agent, installs } = await watched(
    { cliVersion: 'latest', npmRegistry: `http://127.0.0.1:${await closedPort()}` },
    sandbox,
  );
  try {
    expect(await agent.ok(`open ${site.url}`)).toContain('heading "Home"');
    expect(installs[0].steps).not.toContain('cli');
    const { ok, checks } = JSON.parse(await agent.ok('doctor --json'));
    expect(ok).toBe(true);
    expect(checks.map(({ name }: any) => name)).toEqual([
      'node',
      'writable paths',
      'sockets',
      'registry',
      'launch',
      'libraries',
      "Chromium's sandbox",
      'fast path',
      'CJK fonts',
      'ffmpeg',
    ]);
    expect(checks[3]).toMatchObject({
      status: 'warn',
      remedy: expect.stringContaining('npmRegistry'),
    });
  } finally {
    await baker.execute(`chmod -R u+w ${image}`);
  }
});

test("the package's doctor still reports when set-up fails", async () => {
  const env = { ...NOT_PREBAKED, npm_config_registry: `http://127.0.0.1:${await closedPort()}` };
  const { code, stdout } = await cli('dist/cli.js', makeSandbox(), env, 'doctor').catch(
    (error) => error,
  );
  expect(code).toBe(1);
  expect(stdout).toMatch(
    /^fail +set-up: \[REGISTRY_UNREACHABLE\].*\n +An admin must[^]*^ok +sockets/m,
  );
});

test("the skill can be read at once by any tool, and a user's .gitignore is left alone", async () => {
  const sandbox = makeSandbox({ env: { PATH: pathWith() } });
  const { agent } = await watched({}, sandbox);
  const skill = sandbox.path('.agentxin/skills/playwright-cli/SKILL.md');
  expect(await agent.sh(`cat ${skill}`)).toBe(readFileSync('assets/skill/SKILL.md', 'utf8'));
  expect(agent.sent).toEqual([{ command: `cat ${skill}` }]);

  mkdirSync(sandbox.path('docs'));
  writeFileSync(sandbox.path('docs/.gitignore'), 'mine\n');
  const toolCall = { name: 'read_file', args: { path: 'docs/references/tracing.md' } };
  const text = await agent
    .with({ skillsDir: sandbox.path('docs') })
    .middleware()
    .wrapToolCall({ toolCall, runtime: agent.runtime }, () => sandbox.read(toolCall.args.path));
  expect([text.split('\n')[0], sandbox.read('docs/.gitignore')]).toEqual(['# Tracing', 'mine\n']);
});
