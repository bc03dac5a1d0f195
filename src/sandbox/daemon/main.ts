import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { decodeCaller, MAIN_AGENT } from '../../contract/caller';
import { Layout } from '../../contract/layout';
import { Catalog } from '../command/catalog';
import type { Deployment } from '../session/deployment';
import { prune } from '../session/prune';
import { Session, type Launch } from '../session/session';
import { writeAtomic } from '../system/files';
import { commandFor } from './command-for';
import { Deployments } from './deployments';
import { useCodeCache } from './internals/code-cache';
import { stockConfig } from './internals/page-state';
import { Lifetime } from './lifetime';
import { runCommand } from './run-command';
import { listen, type Serve } from './server';
import { startBrowser } from './start-browser';
import { videoOf } from './videos';

const PRUNE_EVERY_MS = 10 * 60_000;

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
    const record = (page: Page): unknown =>
      videos.push(videoOf(page, layout.output(session.conversation)));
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
    if (request.op === 'idle')
      return Promise.resolve({ exitCode: 0, stdout: String(lifetime.idleMs) });
    if (request.op === 'hibernate')
      return lifetime.idleMs < 0
        ? Promise.resolve({ exitCode: 1, stdout: '' })
        : lifetime.end(true);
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
    return lifetime.during(idleMsFor(asking), () =>
      runCommand(browser, request, command, asking, signal, firstNotes.splice(0)),
    );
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
