// The live view, as a second real browser sees it.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { medianOf, range, root, site, us } from './contest.mjs';
import {
  CLI_VERSION,
  localSandbox,
  playwrightCliMiddleware,
  PREBAKED,
  sandboxShellTool,
  timed,
} from './harness.mjs';

const WATCH_MS = 4_000;

/** Runs in the viewer. */
function countPictures() {
  window.pictures = 0;
  document.getElementById('screen').addEventListener('load', () => (window.pictures += 1));
}

/** Runs in the viewer: the time from a press on the picture until the next picture has loaded. */
function timeNextPress() {
  const screen = document.getElementById('screen');
  const next = (type) =>
    new Promise((resolve) =>
      screen.addEventListener(type, () => resolve(performance.now()), { once: true }),
    );
  window.delay = next('mousedown').then(async (pressedAt) => (await next('load')) - pressedAt);
}

async function liveView() {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const sandbox = localSandbox({
    workingDirectory: join(root, 'view'),
    env: { AGENTXIN_PLAYWRIGHT_PREBAKED: PREBAKED },
  });
  const middleware = playwrightCliMiddleware({
    sandbox,
    cliVersion: CLI_VERSION,
    liveViewUrl: `http://127.0.0.1:${server.address().port}`,
  });
  server.on('request', middleware.liveView);
  const tool = sandboxShellTool(sandbox);
  const run = async (words) => {
    const toolCall = {
      type: 'tool_call',
      id: 'call',
      name: tool.name,
      args: { command: `playwright-cli ${words}` },
    };
    return (await middleware.wrapToolCall({ toolCall }, (request) => tool.invoke(request.toolCall)))
      .content;
  };
  const timeClicks = async () => {
    const clicks = [];
    for (const row of range(20)) clicks.push(await timed(() => run(`click '#b${row}'`)));
    return Math.round(medianOf(clicks, 'ms'));
  };

  const viewer = await chromium.launch({ executablePath: us.browser });
  try {
    await run(`open ${site.url}/rows?n=20`);
    const unwatchedMs = await timeClicks();
    const page = await viewer.newPage();
    await page.goto(/http\S+/.exec(await run('view'))[0]);
    await page.evaluate(countPictures);
    const watchedMs = await timeClicks();

    await run(`goto ${site.url}/clock`);
    const before = await page.evaluate('pictures');
    await page.waitForTimeout(WATCH_MS);
    const rate = ((await page.evaluate('pictures')) - before) / (WATCH_MS / 1000);

    await run(`goto ${site.url}/counter`);
    await page.click('#control');
    const presses = [];
    for (const press of range(15)) {
      await page.waitForTimeout(400 + 7 * press);
      await page.evaluate(timeNextPress);
      await page.click('#screen');
      presses.push({ ms: await page.evaluate('delay') });
    }
    await page.click('#control');
    await page.getByText('Take control', { exact: true }).waitFor();
    console.log(
      `\nLive view: ${rate.toFixed(1)} frames a second, and ${Math.round(medianOf(presses, 'ms'))} ms from a click to its picture.`,
      `The agent's click takes ${watchedMs} ms while watched, and ${unwatchedMs} ms otherwise.`,
    );
  } finally {
    await viewer.close();
    await run('close');
    server.close().closeAllConnections();
  }
}

export const SECTIONS = { view: liveView };
