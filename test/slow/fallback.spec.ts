import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  bootHost,
  CLI_DIR,
  CLI_VERSION,
  endAllProcesses,
  makeSandbox,
  PREBAKED,
  refIn,
  tempDir,
} from '../support/platform';
import { eventually, processesUnder } from '../support/processes';
import { useSite } from '../support/site';

const site = useSite();
afterEach(endAllProcesses);

/** The pinned CLI, as if a release had renamed one of the private methods that we use. */
function renamedInternals(version = CLI_VERSION) {
  const prebaked = tempDir();
  cpSync(PREBAKED, prebaked, { recursive: true, verbatimSymlinks: true });
  const home = join(prebaked, 'cli');
  if (version !== CLI_VERSION) {
    cpSync(join(home, CLI_VERSION), join(home, version), {
      recursive: true,
      verbatimSymlinks: true,
    });
    writeFileSync(join(home, 'latest.tag'), version);
  }
  const cliDir = CLI_DIR.replace(PREBAKED, prebaked).replace(CLI_VERSION, version);
  const bundle = join(cliDir, 'node_modules/playwright-core/lib/coreBundle.js');
  writeFileSync(
    bundle,
    readFileSync(bundle, 'utf8').replaceAll('_enforceOutputBudget', '_keepToBudget'),
  );
  return makeSandbox({ env: { AGENTXIN_PLAYWRIGHT_PREBAKED: prebaked } });
}

test.each([
  ['0.1.13', '0.1.13', makeSandbox, /cannot be aborted|has no/],
  ['a failed probe', CLI_VERSION, renamedInternals, /_enforceOutputBudget/],
])(
  'with %s, stock commands go through the stock client',
  async (_, cliVersion, arrange, reason) => {
    const sandbox = arrange();
    const host = await bootHost({ cliVersion });
    const agent = host.agent(sandbox);
    expect(await agent.ok(`-s=会话 open '${site.url}/login?user=ada'`)).toContain(
      'Browser `会话` opened',
    );
    expect(host.logs).toEqual([expect.stringMatching(reason)]);
    expect(
      await agent.sh(
        `mkdir -p sub/.playwright; cd sub; playwright-cli -s=会话 open ${site.url}/whoami && playwright-cli -s=会话 screenshot --filename=./shot.png && ls`,
      ),
    ).toMatch(/kept its login[^]*\nshot.png/);
    await agent.ok('-s=会话 screenshot --filename=私有.png');
    expect(await agent.sh('ls "$(playwright-cli folder)"')).toContain('私有.png');
    const snapshot = await agent.ok('-s=会话 snapshot');
    const clicked = await agent.ok(`-s=会话 click ${refIn(snapshot, 'I am ada')}`);
    expect(readFileSync(/\[Snapshot\]\((.*)\)/.exec(clicked)![1], 'utf8')).toContain('I am ada');
    expect(await agent.fails('-s=会话 click e999')).toContain('not found');
    expect(await agent.fails('-s=会话 resize wide 1')).toContain('number');
    expect(await agent.fails('-s=会话 wait network-idle')).toMatch(
      /\[FAST_PATH_REQUIRED\] wait needs/,
    );
    expect(await agent.colleague({ blockedOrigins: 'example.com' }).fails('open')).toContain(
      "[FAST_PATH_REQUIRED] The admin's policy",
    );
    expect(await host.agent(sandbox).ok('list')).toContain('(no browsers)');
    expect(await agent.ok('list')).toContain('- 会话:');
    expect(
      JSON.parse(await agent.ok(`-s=会话 --json open ${site.url}/never`, { timeout_sec: 4 })),
    ).toEqual({
      result: expect.stringContaining('still loading'),
    });
    await agent.ok('close-all');
    await eventually(() => !processesUnder(sandbox.workingDirectory).length);

    // Two versions in one sandbox do not evict each other.
    const pinned = agent.with({ cliVersion: CLI_VERSION });
    await pinned.ok('--version');
    sandbox.trips = 0;
    expect([await agent.ok('--version'), await pinned.ok('--version'), sandbox.trips]).toEqual([
      `${cliVersion}\n`,
      `${CLI_VERSION}\n`,
      2,
    ]);
  },
  300_000,
);

test('a tag whose version fails the probe gets the version that we test with', async () => {
  const host = await bootHost({ cliVersion: 'latest', allowedOrigins: site.url });
  const installs: any[] = [];
  host.events.on('playwright-cli.bootstrap', (event) => installs.push(event));
  expect(await host.agent(renamedInternals('9.0.0')).ok(`open ${site.url}`)).toContain('Home');
  expect(installs).toMatchObject([
    { cliVersion: CLI_VERSION, replacedVersion: '9.0.0', fastPath: true },
  ]);
  expect(host.logs).toEqual([expect.stringMatching(new RegExp(`9.0.0.*${CLI_VERSION}`))]);
});
