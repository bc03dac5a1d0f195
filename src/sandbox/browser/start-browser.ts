import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { BrowserContext } from 'playwright-core';
import { Layout } from '../../contract/layout';
import type { Mask } from '../../contract/mask';
import { filtersOrigins } from '../../contract/settings';
import type { Deployment } from '../session/deployment';
import type { Launch, Session } from '../session/session';
import { bootStock } from '../stock/boot';
import { linkFfmpeg } from '../stock/ffmpeg';
import type { Browser } from './browser';
import { Guard } from './guard';
import { SavedState } from './saved-state';
import { Tabs } from './tabs';

/** A shared CDP browser shows us its other clients' pages too, and Playwright dismisses a dialog that nothing listens for. */
function spareOthersDialogs(ourContext: BrowserContext): void {
  for (const context of ourContext.browser()?.contexts() ?? []) {
    if (context !== ourContext) context.on('dialog', () => undefined);
  }
}

export async function startBrowser(
  { workspace, runtimeDir, settings, install }: Deployment,
  session: Session,
  flags: string[],
  mask: Mask,
): Promise<Browser> {
  const { name, mode } = session.launch as Launch;
  const { cliDir } = install;
  const guard =
    filtersOrigins(settings.policy) && mode === 'open' ? new Guard(settings) : undefined;
  const proxyUrl = await guard?.startProxy();
  const stock = await bootStock({ cliDir, sessionId: session.id, flags, proxyUrl, mask });
  spareOthersDialogs(stock.context);

  const watcherScript = readFileSync(join(runtimeDir, 'page.js'), 'utf8');
  await Promise.all([
    guard?.watchDocuments(stock.context),
    stock.context.addInitScript(watcherScript),
  ]);
  const tabs = new Tabs({ stock, watcherScript, mask });
  return {
    name,
    stock,
    tabs,
    saved: new SavedState(session, stock.context, tabs),
    guard,
    states: new Map(),
    hasFfmpeg: () => linkFfmpeg(new Layout(workspace), cliDir),
  };
}
