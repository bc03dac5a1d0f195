/** Builds the stock config that each browser starts with. */
import { Layout } from '../../../shared/protocol/layout';
import {
  filtersOrigins,
  isGuarded,
  type Settings,
  usesOurProxy,
} from '../../../shared/protocol/settings';
import { type Deployment, outputDirOf } from '../../session/deployment';
import type { Launch, Session } from '../../session/session';
import { readJson } from '../../system/files';
import { type ConfigFile, mergeConfigs, namesItsOwnBrowser, readConfigFile } from './config-file';
import { linkFfmpeg } from './ffmpeg';

/** QUIC and WebRTC's UDP would bypass the proxy. */
const PROXY_ONLY_ARGS = [
  '--disable-quic',
  '--force-webrtc-ip-handling-policy=disable_non_proxied_udp',
  '--webrtc-ip-handling-policy=disable_non_proxied_udp',
];
const HEADLESS = { browser: { launchOptions: { headless: true } } };

/** Selects headless Chromium at this path, and keeps the rest of the config. */
export function withBrowser(config: ConfigFile, executablePath: string | undefined): ConfigFile {
  const launchOptions = { ...config.browser?.launchOptions, executablePath, headless: true };
  return { ...config, browser: { ...config.browser, browserName: 'chromium', launchOptions } };
}

/** The agent can edit the managed config file, so it is ignored under a policy. */
export function managedConfig({ workspace, settings }: Deployment): ConfigFile {
  return (isGuarded(settings) ? undefined : readJson(new Layout(workspace).managedConfig)) ?? {};
}

/** Chromium's bypass rule for a host name does not cover its subdomains, so add a `*.` rule too. */
function bypassRules({ imageProxy }: Deployment): string {
  const rules = (imageProxy?.exempt ?? []).flatMap((entry) =>
    /^[\w.-]*[a-z][\w.-]*(:\d+)?$/.test(entry) ? [entry, `*.${entry}`] : [entry],
  );
  return ['localhost', '127.0.0.1', '[::1]', ...rules].join(',');
}

/** When our own proxy is in use, it forwards to the admin's proxy, so none is set here. */
function networkOptions(deployment: Deployment): object {
  const { settings } = deployment;
  if (filtersOrigins(settings.policy) || settings.policy.writes) return { args: PROXY_ONLY_ARGS };
  if (!settings.proxy || settings.remoteBrowser || usesOurProxy(settings)) return {};
  const { origin, username, password } = new URL(settings.proxy);
  const login = { username: decodeURIComponent(username), password: decodeURIComponent(password) };
  return { proxy: { server: origin, bypass: bypassRules(deployment), ...(username && login) } };
}

function remoteOptions({ settings: { remoteBrowser }, install }: Deployment): object {
  if (!remoteBrowser) return {};
  const { endpoint, headers } = remoteBrowser;
  return install.protocol === 'cdp'
    ? { isolated: true, cdpEndpoint: endpoint, cdpHeaders: headers }
    : { isolated: true, remoteEndpoint: endpoint, remoteHeaders: headers };
}

/** The admin's context options, without the client certificates, which our proxy presents. */
export function adminContext({ contextOptions = {} }: Settings): ConfigFile {
  return { browser: { contextOptions: { ...contextOptions, clientCertificates: undefined } } };
}

export function regionOf({ flags }: Launch): ConfigFile {
  return { browser: { contextOptions: { locale: flags.locale, timezoneId: flags.timezone } } };
}

function videoOptions(deployment: Deployment, session: Session): object {
  const { workspace, settings, install } = deployment;
  const canRecord =
    linkFfmpeg(new Layout(workspace), install.cliDir) || install.protocol === 'playwright';
  const dir = outputDirOf(deployment, session.conversation);
  return settings.recordVideo && canRecord ? { recordVideo: { dir } } : {};
}

/**
 * A WebMCP tool presses no control, so it would bypass the approval of controls. Under stock's
 * client, the flag that enables WebMCP would replace Playwright's own feature list.
 */
function allowsWebMcp({ settings, install }: Deployment): boolean {
  return !settings.policy.confirm && !settings.remoteBrowser && !install.fallbackReason;
}

function withArgument(config: ConfigFile, argument: string): ConfigFile {
  const args = (config.browser?.launchOptions?.args ?? []) as string[];
  return mergeConfigs(config, { browser: { launchOptions: { args: [...args, argument] } } });
}

/** The config for a browser that is opened without --config or --browser. */
export function sessionConfig(
  deployment: Deployment,
  session: Session,
  launch: Launch,
): ConfigFile {
  const { settings, install } = deployment;
  const project = launch.project?.file ? readConfigFile(launch.project.file, launch.cwd) : {};
  const executablePath = namesItsOwnBrowser(project) ? undefined : install.browser;
  const fixedByAdmin = {
    launchOptions: networkOptions(deployment),
    contextOptions: videoOptions(deployment, session),
    ...(launch.mode === 'open' && remoteOptions(deployment)),
  };
  const config = mergeConfigs(
    { browser: { launchOptions: { chromiumSandbox: install.isSandboxed === true } } },
    withBrowser(managedConfig(deployment), executablePath),
    adminContext(settings),
    project,
    regionOf(launch),
    HEADLESS,
    { browser: fixedByAdmin },
  );
  return allowsWebMcp(deployment) ? withArgument(config, '--enable-features=WebMCP') : config;
}
