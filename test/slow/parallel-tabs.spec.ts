import { programsOnPath } from '../../src/sandbox/system/files';
import { useAgent } from '../support/platform';
import { eventually } from '../support/processes';
import { useSite } from '../support/site';

const site = useSite({
  '/counter': (_, __, url) =>
    `<title>${url.search}</title><button onclick="this.nextSibling.textContent++">Add</button><p>0</p>`,
});
const t = useAgent();
beforeEach(() => t.agent.ok(`open '${site.url}/login?user=ada'`));
afterEach(() => t.agent.ok('close'));

// Full Chromium throttles background tabs, which the headless shell does not.
test.each(['chromium-headless-shell', 'chromium'])(
  '8 agents click 25 times each in %s, none misrouted',
  async (program) => {
    const [executablePath] = programsOnPath(program);
    if (!executablePath) throw new Error(`This test needs the Debian package ${program}.`);
    const lead = t.host.agent(t.sandbox, { options: { executablePath } });
    const counts = await Promise.all(
      [0, 1, 2, 3, 4, 5, 6, 7].map(async (index) => {
        const agent = lead.sub(`run-${index}`);
        // Start-up can outlast `open` on a busy machine, and its message then says to repeat it.
        await eventually(async () =>
          /button "Add"/.test(await agent.sh(`playwright-cli open '${site.url}/counter?${index}'`)),
        );
        expect(
          await agent.sh(
            'set -e; for n in {1..25}; do playwright-cli click button; done >/dev/null',
          ),
        ).toBe('');
        return agent.value(`document.title + ':' + document.querySelector('p').textContent`);
      }),
    );
    expect(counts).toEqual([0, 1, 2, 3, 4, 5, 6, 7].map((index) => `?${index}:25`));
    await lead.ok('close');
  },
  400_000,
);

test("one tab's wait, dialog or spinning script does not stall another", async () => {
  const [waiter, asker, spinner] = ['a', 'b', 'c'].map((run) => t.agent.sub(run));
  for (const agent of [waiter, asker, spinner]) await agent.ok(`goto ${site.url}/counter`);
  await waiter.value(
    `void setInterval(() => localStorage.go && (document.body.textContent = 'released'), 1000)`,
  );
  const waiting = waiter.ok('wait text:released --timeout=120000');
  expect(await asker.ok(`eval 'confirm("Sure?")'`)).toContain('Modal state');
  // The page freezes between two commands, and tells the site first. In the middle of one, it would cost the deadline.
  await spinner.value(
    `void (onstorage = () => { const sign = new XMLHttpRequest(); sign.open('GET', '/act?spinning', false); sign.send(); for (;;); })`,
  );
  await t.agent.value(`localStorage.spin = 'now'`);
  await eventually(() => site.requests.some((request) => request.includes('spinning')));
  expect(await spinner.fails('snapshot')).toContain('[PAGE_FROZEN]');

  await t.agent.ok(`goto ${site.url}/counter`);
  expect(await t.agent.ok('click role=button')).toContain(': "1"');
  expect((await t.agent.ok('tab-list')).match(/id=t/g)).toHaveLength(4);
  await t.agent.value(`localStorage.go = 'yes'`);
  expect(await waiting).toContain('holds after');
  expect(await spinner.ok('reload')).toContain('button "Add"');
});
