/** The config that each browser starts with. */
import { join } from 'node:path';
import { Layout } from '../../contract/layout';
import {
  filtersOrigins,
  isGuarded,
  type ClientCertificate,
  type Settings,
} from '../../contract/settings';
import { outputDirOf, type Deployment } from '../session/deployment';
import type { Launch, Session } from '../session/session';
import { readJson, writeAtomic } from '../system/files';
import { mergeConfigs, namesItsOwnBrowser, readConfigFile, type ConfigFile } from './config-file';
import { linkFfmpeg } from './ffmpeg';

/** Neither QUIC nor WebRTC's UDP goes through a proxy. */
const PROXY_ONLY_ARGS = [
  '--disable-quic',
  '--force-webrtc-ip-handling-policy=disable_non_proxied_udp',
  '--webrtc-ip-handling-policy=disable_non_proxied_udp',
];
/** Playwright's default, which some versions of the CLI override. Containers seldom allow Chromium's own sandbox. */
const DEFAULTS = { browser: { launchOptions: { chromiumSandbox: false } } };
const HEADLESS = { browser: { launchOptions: { headless: true } } };

/** Pins the browser, and keeps whatever else the config holds. */
export function withBrowser(config: ConfigFile, executablePath: string | undefined): ConfigFile {
  const launchOptions = { ...config.browser?.launchOptions, executablePath, headless: true };
  return { ...config, browser: { ...config.browser, browserName: 'chromium', launchOptions } };
}

/** The agent can edit the managed file, so under a policy it is not read. */
export function managedConfig({ workspace, settings }: Deployment): ConfigFile {
  return (isGuarded(settings) ? undefined : readJson(new Layout(workspace).managedConfig)) ?? {};
}

/** Under an origin policy the guard's own proxy is used, and it passes requests on to the admin's. */
function networkOptions({ policy, proxy, remoteBrowser }: Settings): object {
  if (filtersOrigins(policy)) return { args: PROXY_ONLY_ARGS };
  if (!proxy || remoteBrowser) return {};
  const { origin, username, password } = new URL(proxy);
  const login = { username: decodeURIComponent(username), password: decodeURIComponent(password) };
  return { proxy: { server: origin, bypass: 'localhost,127.0.0.1,[::1]', ...(username && login) } };
}

function remoteOptions({ remoteBrowser }: Settings): object {
  if (!remoteBrowser) return {};
  const { protocol, endpoint, headers } = remoteBrowser;
  return protocol === 'cdp'
    ? { isolated: true, cdpEndpoint: endpoint, cdpHeaders: headers }
    : { isolated: true, remoteEndpoint: endpoint, remoteHeaders: headers };
}

/** A config file can only name a certificate's files, so their content is put among the session's own. */
function asFiles({ cert, key, pfx, ...rest }: ClientCertificate, stem: string): ClientCertificate {
  const contents = { cert, key, pfx: pfx && Buffer.from(pfx, 'base64') };
  const paths: Record<string, string> = {};
  for (const [part, content] of Object.entries(contents)) {
    if (!content) continue;
    paths[`${part}Path`] = `${stem}.${part}`;
    writeAtomic(`${stem}.${part}`, content, 0o600);
  }
  return { ...rest, ...paths };
}

export function adminContext({ contextOptions = {} }: Settings, session: Session): ConfigFile {
  const clientCertificates = contextOptions.clientCertificates?.map((certificate, index) =>
    asFiles(certificate, join(session.file('certificates'), String(index))),
  );
  return { browser: { contextOptions: { ...contextOptions, clientCertificates } } };
}

export function regionOf({ flags }: Launch): ConfigFile {
  return { browser: { contextOptions: { locale: flags.locale, timezoneId: flags.timezone } } };
}

function videoOptions(deployment: Deployment, session: Session): object {
  const { workspace, settings, install } = deployment;
  const canRecord =
    linkFfmpeg(new Layout(workspace), install.cliDir) ||
    settings.remoteBrowser?.protocol === 'playwright';
  const dir = outputDirOf(deployment, session.conversation);
  return settings.recordVideo && canRecord ? { recordVideo: { dir } } : {};
}

/** For a browser that is opened without --config or --browser. */
export function sessionConfig(
  deployment: Deployment,
  session: Session,
  launch: Launch,
): ConfigFile {
  const { settings, install } = deployment;
  const project = launch.project?.file ? readConfigFile(launch.project.file, launch.cwd) : {};
  const executablePath = namesItsOwnBrowser(project) ? undefined : install.browser;
  const fixedByAdmin = {
    launchOptions: networkOptions(settings),
    contextOptions: videoOptions(deployment, session),
    ...(launch.mode === 'open' && remoteOptions(settings)),
  };
  return mergeConfigs(
    DEFAULTS,
    withBrowser(managedConfig(deployment), executablePath),
    adminContext(settings, session),
    project,
    regionOf(launch),
    HEADLESS,
    { browser: fixedByAdmin },
  );
}
