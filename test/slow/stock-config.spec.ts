import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { useAgent } from '../support/platform';
import { useSite } from '../support/site';

const site = useSite();
const t = useAgent();

function project(name: string, config: object) {
  mkdirSync(t.sandbox.path(`${name}/.playwright`), { recursive: true });
  writeFileSync(t.sandbox.path(`${name}/.playwright/cli.config.json`), JSON.stringify(config));
  return `cd ${name} && playwright-cli`;
}

test("the project's config in the current directory applies over the managed one", async () => {
  const cli = project('app', {
    browser: { contextOptions: { viewport: { width: 800, height: 600 } }, initScript: ['init.js'] },
    outputDir: 'results',
  });
  writeFileSync(t.sandbox.path('app/.playwright/init.js'), 'window.ready = true');
  await t.agent.sh(`${cli} open ${site.url}`);
  expect(await t.agent.value('[innerWidth, window.ready]')).toEqual([800, true]);
  expect(await t.agent.ok('screenshot')).toContain(t.sandbox.path('app/results/'));
  await t.agent.ok('close');
});

test("a config's userDataDir is used and listed, with all of stock's fields", async () => {
  const userDataDir = t.sandbox.path('profile-of-mine');
  await t.agent.sh(`${project('kept', { browser: { userDataDir } })} open ${site.url}`);
  expect(existsSync(`${userDataDir}/Default`)).toBe(true);
  expect(await t.agent.ok('list')).toContain(`user-data-dir: ${userDataDir}`);
  expect(JSON.parse(await t.agent.ok('list --json')).browsers).toEqual([
    {
      name: 'default',
      workspace: expect.any(String),
      status: 'open',
      browserType: 'chromium',
      userDataDir,
      headed: false,
      persistent: expect.any(Boolean),
      attached: false,
      compatible: true,
      version: expect.stringMatching(/^\d+\.\d+/),
    },
  ]);
  await t.agent.ok('delete-data');
  expect(await t.agent.ok('list')).toContain('(no browsers)');
});
