import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { BrowserContext } from 'playwright-core';
import { LOGIN_VARIABLE } from '../../shared/protocol/caller';
import { Layout } from '../../shared/protocol/layout';
import { filtersOrigins, usesOurProxy } from '../../shared/protocol/settings';
import { digest } from '../../shared/secrets/digest';
import { Failure } from '../../shared/text/errors';
import { text } from '../../shared/text/text';
import { isControlled } from '../session/control';
import { type Deployment, outputDirOf, type Place, stateOf } from '../session/deployment';
import type { Launch, Session } from '../session/session';
import { Vault } from '../session/vault';
import { profileOf } from '../stock/launch/describe-launch';
import { linkFfmpeg } from '../stock/launch/ffmpeg';
import { bootStock } from '../stock/runtime/boot';
import type { Browser } from './browser';
import { allowCopying } from './clipboard';
import { Downloads } from './downloads';
import { ClientCertificates } from './network/client-certificates';
import { ConnectionErrors } from './network/connection-errors';
import { Guard } from './network/guard';
import { nextProxyFor } from './network/next-proxy';
import { downloadPdfs } from './network/pdfs';
import { type ProxyRules, startProxy } from './network/proxy';
import { syncHeldWrites } from './network/waiting-writes';
import { WriteGuard } from './network/write-guard';
import { Person } from './person';
import { Login } from './storage/login';
import { ProfileCookies } from './storage/profile-cookies';
import { RememberedLogin } from './storage/remembered';
import { SavedState } from './storage/saved-state';
import { Tabs } from './tabs/tabs';
import { TypedValues } from './typed-values';

/**
 * A shared CDP browser also exposes other clients' pages. Playwright dismisses any dialog that has
 * no listener, so add one for theirs.
 */
function keepOtherClientsDialogs(ourContext: BrowserContext): void {
  for (const context of ourContext.browser()?.contexts() ?? []) {
    if (context !== ourContext) context.on('dialog', () => undefined);
  }
}

/**
 * Several sessions may share a profile that the agent named, so its cookie copy is keyed by its
 * path.
 */
function profileCookiesFor(
  { stateDir }: Deployment,
  session: Session,
  launch: Launch,
): ProfileCookies | undefined {
  const profile = launch.mode === 'open' && profileOf(session, launch);
  if (!profile) return undefined;
  const copyFile =
    profile === session.file('profile')
      ? session.file('profile-cookies.json')
      : join(stateDir, 'profile-cookies', `${digest(profile)}.json`);
  return new ProfileCookies(copyFile, profile);
}

/** Resolves to the proxy's URL. */
function startOurProxy(
  place: Place,
  guard: Guard | undefined,
  errors: ConnectionErrors,
  admit?: ProxyRules['admit'],
): Promise<string> {
  return startProxy({
    admit,
    judge: async (destination) => guard?.judge(destination, 'resource') ?? { addresses: [] },
    nextProxy: (destination, isTunnel) => nextProxyFor(place, destination, isTunnel),
    noteConnection: (destination, code) => errors.note(destination, code),
    certificates: new ClientCertificates(place),
  });
}

interface Masking extends Pick<Browser, 'mask' | 'addSecret'> {
  /** Replaces the list of passwords to mask. */
  setPasswords(passwords: string[]): void;
}

export async function startBrowser(
  deployment: Deployment,
  session: Session,
  flags: string[],
  { mask, addSecret, setPasswords }: Masking,
): Promise<Browser> {
  const { workspace, runtimeDir, settings, install } = deployment;
  const { cliDir } = install;
  const launch = (session.spareLaunch ?? session.launch) as Launch;
  const profileCookies = profileCookiesFor(deployment, session, launch);
  const guard =
    filtersOrigins(settings.policy) && launch.mode === 'open' ? new Guard(settings) : undefined;
  // A named browser is meant to have a separate login, and a profile stores its own.
  const vault =
    launch.name === 'default' && launch.mode === 'open' && !profileCookies
      ? Vault.ofCaller(deployment)
      : undefined;
  const remembered = vault && new RememberedLogin(vault, settings);
  delete process.env[LOGIN_VARIABLE];
  const connectionErrors = new ConnectionErrors();
  const writes = settings.policy.writes && new WriteGuard(settings.policy.writes);
  if (writes && launch.mode !== 'open')
    throw new Failure(
      'POLICY_UNENFORCEABLE',
      text`The writes of an attached browser cannot be checked.`,
    );
  const needsProxy = usesOurProxy(settings) && launch.mode === 'open';
  const stock = await bootStock({
    cliDir,
    sessionId: session.id,
    flags,
    mask,
    proxyUrl: needsProxy ? await startOurProxy(deployment, guard, connectionErrors) : undefined,
    socketProxyUrl:
      writes &&
      (await startOurProxy(deployment, guard, connectionErrors, (to) => writes.sockets.admit(to))),
    correct: (text) => connectionErrors.correct(text),
    logs: {
      outputDir: outputDirOf(deployment, session.conversation),
      logsDir: stateOf(deployment).logs(session.conversation),
    },
  });
  keepOtherClientsDialogs(stock.context);
  if (remembered) stock.context.on('request', (request) => remembered.noteRequest(request));

  const script = (name: string): string => readFileSync(join(runtimeDir, name), 'utf8');
  const isOurs = launch.mode === 'open';
  // A remote browser may have other clients, whose navigations we must not change.
  const hasPdfViewer = !settings.remoteBrowser && !/headless.shell/.test(install.browser ?? '');
  const watcherScript = script('watcher.js');
  if (settings.policy.writes?.confirmed.length)
    await stock.context.addInitScript(script('patience.js'));
  await Promise.all([
    guard?.watchDocuments(stock.context),
    stock.context.addInitScript(watcherScript),
    isOurs && allowCopying(stock.context),
    isOurs && hasPdfViewer && downloadPdfs(stock.context),
  ]);
  const tabs = new Tabs({
    stock,
    watcherScript,
    inspectorScript: script('inspector.js'),
    mask,
    isPrivate: () => isControlled(session),
  });
  const login = new Login(stock.context, tabs, script('indexed-db.js'));
  const browser: Browser = {
    name: launch.name,
    session,
    person: new Person(session, tabs),
    isAttached: launch.mode === 'attach',
    stock,
    downloads: new Downloads(stock, tabs, install.protocol === 'cdp'),
    tabs,
    login,
    mask,
    addSecret,
    saved: new SavedState({ session, stock, tabs, login, profileCookies, remembered }),
    remembered,
    logsDir: stateOf(deployment).logs(session.conversation),
    connectionErrors,
    guard,
    writes,
    typed: new TypedValues(session, vault, setPasswords),
    states: new Map(),
    hasFfmpeg: () => linkFfmpeg(new Layout(workspace), cliDir),
  };
  await writes?.watch(stock.context, {
    isPersonInControl: () => isControlled(session),
    tabs,
    onChange: () => syncHeldWrites(browser),
  });
  return browser;
}
