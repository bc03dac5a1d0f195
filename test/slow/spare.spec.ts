import { bootHost, endAllProcesses, probedSandbox } from '../support/platform';
import { daemonsUnder, eventually, processesUnder } from '../support/processes';
import { useSite } from '../support/site';

const site = useSite();
const READ_SKILL = 'cat .agentxin/skills/playwright-cli/SKILL.md';

afterEach(endAllProcesses);

async function withSpare(config = {}, env = {}) {
  const sandbox = probedSandbox(env);
  const host = await bootHost(config);
  const agent = host.agent(sandbox);
  const daemons = () => daemonsUnder(sandbox.workingDirectory).map(({ pid }) => pid);
  await agent.ok('--version');
  await agent.sh(READ_SKILL);
  await eventually(() => daemons().length);
  return { sandbox, host, agent, daemons, spare: daemons()[0] };
}

test('reading the skill starts a browser, which is not listed and which `open` takes', async () => {
  const { agent, spare } = await withSpare();
  expect(await agent.ok('list')).toContain('no browsers');
  expect(await agent.fails('snapshot')).toContain('is not open');
  expect(await agent.ok(`open ${site.url}`)).toMatch(
    new RegExp(`opened with pid ${spare}\\.[^]*Home`),
  );
});

test('an `open` with other flags gets a browser of its own', async () => {
  const { agent, daemons, spare } = await withSpare();
  await agent.ok(`open ${site.url} --locale=de-DE`);
  expect(await agent.value('navigator.language')).toBe('de-DE');
  expect(daemons()).not.toContain(spare);
});

test('one that nobody opens ends by itself', async () => {
  const { sandbox, agent } = await withSpare({}, { AGENTXIN_PW_DEADLINE_SPARE: '2' });
  await eventually(() => !processesUnder(sandbox.workingDirectory).length);
  expect(await agent.ok(`open ${site.url}`)).not.toContain('### Notes');
});

test('it gives way to a browser that is used, and never displaces one', async () => {
  const { sandbox, host, daemons, spare } = await withSpare({ maxBrowsers: 1 });
  await host.agent(sandbox).ok(`open ${site.url}`);
  const used = daemons();
  const { execute } = sandbox;
  const asking: Promise<unknown>[] = [];
  sandbox.execute = (...args) => {
    asking.push(execute(...args));
    return asking.at(-1) as any;
  };
  await host.agent(sandbox).sh(READ_SKILL);
  await eventually(() => asking.length);
  await Promise.all(asking);
  expect([daemons(), used.includes(spare)]).toEqual([used, false]);
});
