/** Stock's config file: the managed one, and the one that each browser starts with. */
import { Layout } from '../../contract/layout';
import { filtersOrigins, isGuarded, type Settings } from '../../contract/settings';
import type { Deployment } from '../session/deployment';
import type { Launch, Session } from '../session/session';
import { readJson } from '../system/files';

export interface ConfigFile {
  browser?: {
    browserName?: string;
    launchOptions?: { executablePath?: string; channel?: string; headless?: boolean };
    contextOptions?: object;
  };
}

/** Neither QUIC nor WebRTC's UDP goes through a proxy. */
const PROXY_ONLY_ARGS = [
  '--disable-quic',
  '--force-webrtc-ip-handling-policy=disable_non_proxied_udp',
  '--webrtc-ip-handling-policy=disable_non_proxied_udp',
];

/** Pins the browser, and keeps whatever else the config holds. */
export function withBrowser(config: ConfigFile, executablePath: string | undefined): ConfigFile {
  const launchOptions = { ...config.browser?.launchOptions, executablePath, headless: true };
  return { ...config, browser: { ...config.browser, browserName: 'chromium', launchOptions } };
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

/** The managed config, with what belongs to this agent and this conversation laid over it. */
export function sessionConfig(
  { workspace, settings, install }: Deployment,
  session: Session,
  launch: Launch,
  hasFfmpeg: boolean,
): ConfigFile {
  const layout = new Layout(workspace);
  // The agent can edit the managed file, so under a policy it is not read.
  const managed = isGuarded(settings) ? {} : readJson<ConfigFile>(layout.managedConfig);
  const { browser, ...rest } = withBrowser(managed ?? {}, install.browser);
  // Playwright's default, which some versions of the CLI override. Containers seldom allow Chromium's own sandbox.
  const defaults = { chromiumSandbox: false };
  const launchOptions = { ...defaults, ...browser?.launchOptions, ...networkOptions(settings) };

  const canRecord = hasFfmpeg || settings.remoteBrowser?.protocol === 'playwright';
  const video = { recordVideo: { dir: layout.output(session.conversation) } };
  const contextOptions = {
    ...browser?.contextOptions,
    ...(settings.recordVideo && canRecord && video),
  };
  const remote = launch.mode === 'open' ? remoteOptions(settings) : {};
  return { ...rest, browser: { ...browser, launchOptions, contextOptions, ...remote } };
}
