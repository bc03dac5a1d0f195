import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { decodeCaller, MAIN_AGENT } from '../../contract/caller';
import { Layout } from '../../contract/layout';
import { redactor, secretsIn } from '../../contract/redact';
import { filtersOrigins } from '../../contract/settings';
import { Catalog } from '../session/catalog';
import type { Deployment } from '../session/deployment';
import { linkFfmpeg } from '../session/ffmpeg';
import { readJson, writeAtomic } from '../session/files';
import { prune } from '../session/prune';
import { Session, type Launch } from '../session/session';
import type { Browser } from './call';
import { commandFor, runCommand } from './commands';
import { Guard } from './guard';
import { bootStock } from './internals/boot';
import { useCodeCache } from './internals/code-cache';
import { stockConfig } from './internals/page-state';
import { redactEverywhere } from './internals/step';
import { Keeper } from './keeper';
import { Lifetime } from './lifetime';
import { listen, type Serve } from './server';
import { Tabs } from './tabs';

const PRUNE_EVERY_MS = 10 * 60_000;

/** The settings of the agents that use this browser. A secret stays masked even after it has been rotated. */
class Deployments {
  private readonly known = new Map<string, Deployment>();
  private mask = redactor([]);

  readonly redact = (text: string): string => this.mask(text);

  read(file: string): Deployment | undefined {
    const deployment = this.known.has(file) ? undefined : readJson<Deployment>(file);
    if (deployment) {
      this.known.set(file, deployment);
      this.mask = redactor([...this.known.values()].flatMap(({ settings }) => secretsIn(settings)));
    }
    return this.known.get(file);
  }
}

async function startBrowser(
  deployment: Deployment,
  session: Session,
  launch: Launch,
  flags: string[],
  redact: Browser['redact'],
): Promise<Browser> {
  const { workspace, runtimeDir, settings, install } = deployment;
  const guard = filtersOrigins(settings.policy) && launch.mode === 'open' ? new Guard(settings) : undefined;
  if (guard) process.env.PLAYWRIGHT_MCP_PROXY_SERVER = await guard.startProxy();
  // Stock's idle timer can fire in the middle of a command, so Lifetime has one of its own.
  const stock = await bootStock(install.cliDir, [session.id, ...flags, '--idle-timeout=0']);
  const { proxy } = stockConfig(stock).browser.launchOptions;
  if (guard && (proxy?.server !== process.env.PLAYWRIGHT_MCP_PROXY_SERVER || proxy?.bypass))
    throw new Error("The browser did not take the policy's proxy.");
  redactEverywhere(stock, redact);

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

/** Where a page's video will be once the page has closed. A remote browser's must be fetched. */
function videoOf(page: Page, directory: string): Promise<string | undefined> {
  const video = page.video();
  const fetched = join(directory, `video-${Date.now()}.webm`);
  return video
    ? video.path().catch(() =>
        video.saveAs(fetched).then(
          () => fetched,
          () => undefined,
        ),
      )
    : Promise.resolve(undefined);
}

async function main([settingsFile, directory, ...flags]: string[]): Promise<void> {
  const session = new Session(directory);
  const launch = session.launch as Launch;
  const deployments = new Deployments();
  const deployment = deployments.read(settingsFile) as Deployment;
  const layout = new Layout(deployment.workspace);
  const saveCodeCache = useCodeCache(join(layout.root, 'cache'));
  const browser = await startBrowser(deployment, session, launch, flags, deployments.redact);
  const { stock, tabs, keeper } = browser;

  const firstNotes: string[] = [];
  const videos: Promise<string | undefined>[] = [];
  if (deployment.settings.recordVideo && launch.mode === 'open') {
    const record = (page: Page): unknown => videos.push(videoOf(page, layout.output(session.conversation)));
    stock.context.on('page', record).pages().forEach(record);
    firstNotes.push(
      browser.hasFfmpeg()
        ? 'Every tab is being recorded; `close` prints the videos.'
        : '[FFMPEG_MISSING] recordVideo is on, but the sandbox has no ffmpeg, so nothing is recorded.',
    );
  }
  if (launch.mode === 'attach')
    tabs
      .adoptStrays(MAIN_AGENT)
      .reverse()
      .forEach((tab) => tabs.select(MAIN_AGENT, tab));
  else {
    tabs.prepare();
    const woke = await keeper.restore(Boolean(stockConfig(stock).browser.userDataDir));
    if (woke) firstNotes.unshift(woke);
  }

  const catalog = new Catalog(deployment.install.cliDir);
  const lifetime = new Lifetime(session, browser, launch.mode === 'open', videos);
  const idleMsFor = ({ settings }: Deployment): number =>
    Math.min(settings.idleTimeoutSec * 1000, Number(launch.flags['idle-timeout']) || Infinity);
  let startingCall = session.record?.call;
  const serve: Serve = (request, signal) => {
    if (lifetime.ending) return undefined;
    if (request.op === 'idle') return Promise.resolve({ exitCode: 0, stdout: String(lifetime.idleMs) });
    if (request.op === 'hibernate')
      return lifetime.idleMs < 0 ? Promise.resolve({ exitCode: 1, stdout: '' }) : lifetime.end(true);
    if (request.op === 'stop') {
      saveCodeCache();
      return lifetime.end(request.argv[0] === 'save');
    }
    const asking = deployments.read(request.settingsFile);
    const command = asking && commandFor(request, browser, catalog);
    if (!command) return undefined;
    // Serving a second call proves that this sandbox keeps processes.
    if (startingCall && decodeCaller(request.caller).call !== startingCall) {
      startingCall = undefined;
      writeAtomic(session.file('revisited'), '');
    }
    return lifetime.during(idleMsFor(asking), () => runCommand(browser, request, command, asking, signal, firstNotes.splice(0)));
  };
  lifetime.sleepAfter(Math.max(idleMsFor(deployment), 5_000));
  writeAtomic(session.file('endpoint'), await listen(serve), 0o600);

  const tidy = (): void => {
    saveCodeCache();
    prune(layout);
    setTimeout(tidy, PRUNE_EVERY_MS);
  };
  setTimeout(tidy, 3_000);
}

// A throw from a timer that `run-code` set, or from a full disk, must not end every agent's browser.
process.on('uncaughtException', (error) => console.error(error));
main(process.argv.slice(2)).catch((error: unknown) => {
  console.error(String(error));
  process.exit(1);
});
