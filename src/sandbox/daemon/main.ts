import { join } from 'node:path';
import { MAIN_AGENT } from '../../shared/protocol/caller';
import { Layout } from '../../shared/protocol/layout';
import { text, type Wording } from '../../shared/text/text';
import type { Browser } from '../browser/browser';
import { startBrowser } from '../browser/start-browser';
import { Videos } from '../browser/videos';
import { type Deployment, outputDirOf } from '../session/deployment';
import { prune } from '../session/prune';
import { Session } from '../session/session';
import { encodeEndpoint, type Output } from '../session/wire';
import { useCodeCache } from '../stock/launch/code-cache';
import { findChangedWording } from '../stock/runtime/wording-check';
import { logFault } from '../system/faults';
import { writeAtomic } from '../system/files';
import { catalogFor } from '../verbs';
import { Commands } from './commands';
import { KnownSettings } from './known-settings';
import { idleLimitMs, Lifetime } from './lifetime';
import { LiveView } from './live-view/live-view';
import { StepLog } from './record-step';
import { listen, type Serve } from './server';

const FIRST_PRUNE_MS = 3_000;
const PRUNE_EVERY_MS = 10 * 60_000;

function recordingNote(browser: Browser): Wording {
  return browser.hasFfmpeg()
    ? text`Every tab is being recorded; \`close\` prints the videos.`
    : text`[FFMPEG_MISSING] recordVideo is on, but the sandbox has no ffmpeg, so nothing is recorded.`;
}

/** Resolves to notes for the agent. */
async function setUpTabs({ tabs, saved, isAttached }: Browser): Promise<Wording[]> {
  if (isAttached) {
    for (const tab of tabs.adoptUnknownPages(MAIN_AGENT).reverse())
      tabs.trails.select(MAIN_AGENT, tab);
    return [];
  }
  tabs.prepare();
  return saved.restore();
}

function reply(exitCode: number, stdout = ''): Promise<Output> {
  return Promise.resolve({ exitCode, stdout });
}

async function main([settingsFile, directory, ...flags]: string[]): Promise<void> {
  const session = new Session(directory);
  const knownSettings = new KnownSettings();
  const deployment = knownSettings.read(settingsFile) as Deployment;
  const layout = new Layout(deployment.workspace);
  const saveCodeCache = useCodeCache(join(layout.root, 'cache'));
  const browser = await startBrowser(deployment, session, flags, knownSettings);

  const recordsVideo = deployment.settings.recordVideo && !browser.isAttached;
  const videos = recordsVideo
    ? new Videos(browser.stock.context, outputDirOf(deployment, session.conversation))
    : undefined;
  const firstNotes = await setUpTabs(browser);
  if (recordsVideo) firstNotes.push(recordingNote(browser));

  const catalog = catalogFor(deployment.install.cliDir);
  const lifetime = new Lifetime(session, browser, videos, idleLimitMs(deployment, session.launch));
  const stepLog = new StepLog(session);
  const commands = new Commands({
    session,
    browser,
    catalog,
    knownSettings,
    lifetime,
    stepLog,
    firstNotes,
  });
  const liveView = new LiveView(browser, stepLog, deployment.settings);
  const serve: Serve = (message, client) => {
    if (lifetime.isEnding || lifetime.isSpare) return 'not taken';
    switch (message.op) {
      case 'idle': {
        const { idleMs } = lifetime;
        return reply(0, idleMs === 'busy' ? '-1' : String(idleMs));
      }
      case 'hibernate':
        return lifetime.idleMs === 'busy' ? reply(1) : lifetime.end('save');
      case 'stop':
        saveCodeCache();
        return lifetime.end(message.argv[0] === 'save' ? 'save' : 'discard');
      case 'view':
        return liveView.serve(message.argv.at(-1) as string).then(
          (state) => reply(0, JSON.stringify(state)),
          () => reply(1),
        );
      case 'wording':
        return browser.tabs
          .withHiddenPage((page) =>
            findChangedWording(browser.stock, page, deployment.install.cliDir),
          )
          .then((changed) => reply(0, changed));
      case 'question':
      case 'spare':
        return 'not taken';
      default:
        return commands.take(message, client);
    }
  };
  const endpoint = { ...(await listen(serve)), daemonId: deployment.daemonId };
  writeAtomic(session.file('endpoint'), encodeEndpoint(endpoint), 0o600);
  lifetime.watch(endpoint.token);

  const tidy = (): void => {
    saveCodeCache();
    prune(deployment);
    setTimeout(tidy, PRUNE_EVERY_MS);
  };
  setTimeout(tidy, FIRST_PRUNE_MS);
}

// An error from a `run-code` timer or a full disk must not kill the browser that all agents share.
process.on('uncaughtException', (error) => logFault('running in the background', error));
main(process.argv.slice(2)).catch((error: unknown) => {
  console.error(String(error));
  process.exit(1);
});
