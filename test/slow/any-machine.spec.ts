/** Results that must not depend on a machine's fonts or load, or on what has been deleted there. */
import { existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { useAgent } from '../support/platform';
import { eventually } from '../support/processes';
import { useSite } from '../support/site';

const site = useSite({
  '/busy': `<title>对账单</title><script>
    fetch('/stalled').then(() => {
      const request = new XMLHttpRequest();
      request.open('GET', '/stalled?blocking', false);
      request.send();
    });
  </script>`,
});
const t = useAgent();

beforeAll(() => t.agent.ok('open'));

test.each([
  ['a label', '<label>HIDDEN邮件</label>', '<input type=checkbox>', 'check name=邮件'],
  ['a link', '<a href=#sent>HIDDEN邮件</a>', '发送', 'click a'],
])('%s that starts with hidden content is pressed on its words', async (_, html, inner, words) => {
  const hidden = `<span style="position:absolute;top:0;width:1px;height:1px;overflow:hidden;clip-path:inset(50%)">${inner}</span>`;
  // It is out of view, since Playwright presses what had to be scrolled to.
  const page = `<div style="height:3000px"></div><div style="position:relative"><div>通知</div>${html.replace('HIDDEN', hidden)}</div>`;
  await t.agent.ok(`goto ${site.page(page)}`);
  await t.agent.ok(words);
  expect(
    await t.agent.value(`document.querySelector(':checked') !== null || location.hash === '#sent'`),
  ).toBe(true);
});

test('a tab whose page is busy is listed with its title', async () => {
  await t.agent.ok(`goto ${site.url}/busy`);
  await t.agent.ok(`tab-new ${site.url.replace('127.0.0.1', 'localhost')}/`);
  site.release();
  await eventually(() => site.requests.includes('GET /stalled?blocking'));
  const listed = await t.agent.ok(`--raw tab-new ${site.url.replace('127.0.0.1', 'localhost')}/`);
  site.release();
  expect(listed).toMatch(/0: \[对账单\].*\n.*1: \[Home\].*\n.*2: \(current\) \[Home\]/);
});

test('every file of the build is checked before a command, and a missing one is put back', async () => {
  const home = t.sandbox.path('.agentxin/playwright-cli');
  const runtime = join(home, 'runtime', readdirSync(join(home, 'runtime'))[0]);
  const { output: entry } = await t.sandbox.execute(`grep -rh '&& _agentxin_enter' ${home}`);
  expect(
    readdirSync('dist/sandbox').filter((name) => !entry.includes(join(runtime, name))),
  ).toEqual([]);
  for (const name of ['patience.js', 'reader.cjs']) {
    rmSync(join(runtime, name));
    await t.agent.ok('--version');
    expect(existsSync(join(runtime, name))).toBe(true);
  }
});
