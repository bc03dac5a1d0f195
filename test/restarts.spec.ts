import { statSync } from 'node:fs';
import { endProcesses } from './support/platform';
import { eventually, kill, processesUnder } from './support/processes';
import { useRestartableBrowsers } from './support/restartable';

const { site, directory, newAgent, savedFiles, loggedIn } = useRestartableBrowsers();

afterEach(() => endProcesses(directory()));

describe('open', () => {
  test('keeps the login of a live browser, across turns and cd, and says so', async () => {
    const agent = await loggedIn();
    expect(
      await agent.sh(
        `mkdir -p other/.playwright && cd other && playwright-cli open ${site.url}/whoami`,
      ),
    ).toMatch(/already open, so it kept its login[^]*I am ada/);
    expect(await agent.ok('open')).toContain('I am ada');
    expect(await agent.ok(`open ${site.url}/whoami --mobile`)).toMatch(
      /restarted without its login[^]*I am nobody/,
    );
  });
});

describe('hibernation', () => {
  test('an idle browser ends its processes, and wakes with its login and tabs', async () => {
    const agent = await loggedIn();
    await agent.value(`localStorage.cart = 'tea'`);
    await agent.ok(`tab-new localhost:${site.port} --label=second`);
    await agent.with({ idleTimeoutSec: 1 }).ok('tab-select t1');
    await eventually(() => !processesUnder(directory()).length);
    expect(await agent.ok('list')).toContain('hibernated');
    const before = savedFiles();
    expect(before.map((file) => statSync(file).mode & 0o077)).toEqual(before.map(() => 0));
    expect(await newAgent().fails('snapshot')).toContain('not open');

    expect(await agent.ok('snapshot')).toMatch(
      /I am ada[^]*was hibernating.*Lost: unsent form input/,
    );
    expect(await agent.value('localStorage.cart')).toBe('tea');
    expect(await agent.ok('snapshot --tab=second')).toMatch(
      /localhost[^]*Tab t2 was loaded afresh/,
    );
    expect(await agent.ok('tab-new')).toContain('t3');
    await agent.ok('close');
    expect(savedFiles()).toHaveLength(before.length - 1);
    expect(await agent.ok(`open ${site.url}/whoami`)).toContain('I am nobody');
  });
});

describe('faults', () => {
  const renderers = () =>
    processesUnder(directory()).filter(({ command }) => command.includes('--type=renderer'));

  test('a crashed page is loaded afresh in the same tab', async () => {
    const agent = await loggedIn();
    kill(renderers());
    await eventually(async () =>
      /I am ada[^]*had crashed/.test(await agent.sh('playwright-cli snapshot')),
    );
    expect(await agent.ok('tab-list')).toMatch(/^### Result\n.*id=t1 owner=main\n$/);
  });
});
