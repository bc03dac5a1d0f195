import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { BrowserContext } from 'playwright-core';
import { Layout } from '../../contract/layout';
import { filtersOrigins } from '../../contract/settings';
import type { Deployment } from '../session/deployment';
import { linkFfmpeg } from '../session/ffmpeg';
import { Session, type Launch } from '../session/session';
import type { Browser } from './call';
import { Guard } from './guard';
import { bootStock } from './internals/boot';
import { stockConfig } from './internals/page-state';
import { redactEverywhere } from './internals/step';
import { Keeper } from './keeper';
import { Tabs } from './tabs';

/** A shared CDP browser shows us its other clients' pages too, and Playwright dismisses a dialog that nothing listens for. */
function spareOthersDialogs(own: BrowserContext): void {
  for (const context of own.browser()?.contexts() ?? [])
    if (context !== own) context.on('dialog', () => undefined);
}

export async function startBrowser(
  deployment: Deployment,
  session: Session,
  launch: Launch,
  flags: string[],
  redact: Browser['redact'],
): Promise<Browser> {
  const { workspace, runtimeDir, settings, install } = deployment;
  const guard =
    filtersOrigins(settings.policy) && launch.mode === 'open' ? new Guard(settings) : undefined;
  if (guard) process.env.PLAYWRIGHT_MCP_PROXY_SERVER = await guard.startProxy();
  // Stock's idle timer can fire in the middle of a command, so Lifetime has one of its own.
  const stock = await bootStock(install.cliDir, [session.id, ...flags, '--idle-timeout=0']);
  const { proxy } = stockConfig(stock).browser.launchOptions;
  if (guard && (proxy?.server !== process.env.PLAYWRIGHT_MCP_PROXY_SERVER || proxy?.bypass))
    throw new Error("The browser did not take the policy's proxy.");
  redactEverywhere(stock, redact);
  spareOthersDialogs(stock.context);

  const watcher = readFileSync(join(runtimeDir, 'page.js'), 'utf8');
  await Promise.all([guard?.watchDocuments(stock.context), stock.context.addInitScript(watcher)]);
  const tabs = new Tabs(stock, watcher, redact);
  const keeper = new Keeper(session, stock.context, tabs);
  return {
    name: launch.name,
    stock,
    tabs,
    keeper,
    guard,
    redact,
    states: new Map(),
    hasFfmpeg: () => linkFfmpeg(new Layout(workspace), install.cliDir),
  };
}
