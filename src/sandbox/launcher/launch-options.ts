import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { digest } from '../../contract/digest';
import { AgentError } from '../../contract/errors';
import { Layout } from '../../contract/layout';
import { filtersOrigins, isGuarded } from '../../contract/settings';
import { flagWords, type FlagValue } from '../command/command-line';
import type { Deployment } from '../session/deployment';
import { linkFfmpeg } from '../session/ffmpeg';
import type { Launch, Session } from '../session/session';
import { isWritable, readJson, readText, writePrivateJson } from '../system/files';

interface StockConfig {
  browser?: {
    browserName?: string;
    launchOptions?: { executablePath?: string; channel?: string; args?: string[] };
    contextOptions?: object;
  };
}

/** Variables that steer Playwright or load code into the daemon. */
const STEERING =
  /^(PLAYWRIGHT_MCP_|PLAYWRIGHT_DISABLE_|PLAYWRIGHT_PROXY_|PW_|PWTEST_|PWDEBUG|SELENIUM_|CHROMIUM_|NODE_OPTIONS$|NODE_TLS_)/;

/** Neither QUIC nor WebRTC's UDP goes through a proxy. */
const PROXY_ONLY = [
  '--disable-quic',
  '--force-webrtc-ip-handling-policy=disable_non_proxied_udp',
  '--webrtc-ip-handling-policy=disable_non_proxied_udp',
];

export function describeLaunch(
  { settings, install }: Deployment,
  name: string,
  mode: Launch['mode'],
  given: Record<string, FlagValue>,
): Launch {
  const flags: Launch['flags'] = {};
  for (const [flag, values] of Object.entries(given).sort()) {
    const value = [values].flat().at(-1) as string | boolean;
    if (value === true && !['mobile', 'persistent', 'extension'].includes(flag))
      throw new AgentError(`--${flag} needs a value, as in --${flag}=<value>.`);
    if (value !== false)
      flags[flag] = ['config', 'profile'].includes(flag) ? resolve(String(value)) : value;
  }
  const config = typeof flags.config === 'string' ? readText(flags.config) : '';
  if (config === undefined)
    throw new AgentError(
      `The config file ${flags.config} does not exist. Correct the path, or drop --config.`,
    );
  if (!/^\d*$/.test(String(flags['idle-timeout'] ?? '')))
    throw new AgentError('--idle-timeout takes milliseconds, as in --idle-timeout=60000.');
  const variables = isGuarded(settings)
    ? []
    : Object.entries(process.env).filter(([variable]) => variable.startsWith('PLAYWRIGHT_MCP_'));
  const env = Object.fromEntries(variables.sort()) as Launch['env'];
  const signature = digest(
    JSON.stringify([
      mode,
      flags,
      env,
      config,
      install.cliVersion,
      install.browser,
      settings.recordVideo,
    ]),
  );
  return { formatVersion: 1, name, mode, flags, env, cwd: process.cwd(), signature };
}

function proxyOption(proxy: string): object {
  const { origin, username, password } = new URL(proxy);
  const login = username
    ? { username: decodeURIComponent(username), password: decodeURIComponent(password) }
    : {};
  return { server: origin, bypass: 'localhost,127.0.0.1,[::1]', ...login };
}

/** The managed config, with what belongs to this agent and this conversation laid over it. */
function sessionConfig(
  { workspace, settings, install }: Deployment,
  session: Session,
  launch: Launch,
  hasFfmpeg: boolean,
): object {
  const layout = new Layout(workspace);
  // The agent can edit the managed file, so under a policy it is not read.
  const managed =
    (isGuarded(settings) ? undefined : readJson<StockConfig>(layout.managedConfig)) ?? {};
  const { remoteBrowser: remote, proxy, policy } = settings;
  const launchOptions = {
    // Playwright's default, which some versions of the CLI override. Containers seldom allow Chromium's own sandbox.
    chromiumSandbox: false,
    ...managed.browser?.launchOptions,
    executablePath: install.browser,
    headless: true,
    ...(filtersOrigins(policy)
      ? { args: PROXY_ONLY }
      : proxy && !remote
        ? { proxy: proxyOption(proxy) }
        : {}),
  };
  const video =
    settings.recordVideo && (hasFfmpeg || remote?.protocol === 'playwright')
      ? { recordVideo: { dir: layout.output(session.conversation) } }
      : {};
  const endpoint =
    !remote || launch.mode === 'attach'
      ? {}
      : remote.protocol === 'cdp'
        ? { isolated: true, cdpEndpoint: remote.endpoint, cdpHeaders: remote.headers }
        : { isolated: true, remoteEndpoint: remote.endpoint, remoteHeaders: remote.headers };
  const browser = {
    ...managed.browser,
    browserName: 'chromium',
    launchOptions,
    contextOptions: { ...managed.browser?.contextOptions, ...video },
    ...endpoint,
  };
  return { ...managed, browser };
}

/** Stock would look for branded Chrome when the agent's own config names no browser. */
function namesNoBrowser({ flags, env }: Launch): boolean {
  const { browserName = 'chromium', launchOptions = {} } =
    readJson<StockConfig>(String(flags.config))?.browser ?? {};
  return (
    !flags.browser &&
    browserName === 'chromium' &&
    !launchOptions.executablePath &&
    !launchOptions.channel &&
    !env.PLAYWRIGHT_MCP_BROWSER
  );
}

/** The flags and the environment for a stock daemon, whether we start it or the stock client does. */
export function launchOptions(
  deployment: Deployment,
  session: Session,
  launch: Launch,
  scratch: string,
): { flags: string[]; env: NodeJS.ProcessEnv } {
  const { workspace, settings, install } = deployment;
  const layout = new Layout(workspace);
  const guarded = isGuarded(settings);
  const flags = { ...launch.flags };
  if (flags.browser === 'chromium') delete flags.browser;
  if (
    settings.remoteBrowser &&
    launch.mode === 'open' &&
    (flags.config || flags.browser || flags.persistent || flags.profile)
  ) {
    throw new AgentError(
      'Browsers run in a remote pool here, which takes no --config, --browser, --persistent or --profile. Run `open` without them.',
    );
  }
  const hasFfmpeg = linkFfmpeg(layout, install.cliDir);
  const pinned =
    flags.config && install.browser && namesNoBrowser(launch)
      ? { PLAYWRIGHT_MCP_BROWSER: 'chromium', PLAYWRIGHT_MCP_EXECUTABLE_PATH: install.browser }
      : {};
  if (!flags.config && !flags.browser) {
    flags.config = session.file('config.json');
    writePrivateJson(flags.config, sessionConfig(deployment, session, launch, hasFfmpeg));
  }
  if (flags.persistent) flags.profile ??= session.file('profile');
  delete flags['idle-timeout'];

  const inherited = Object.entries(process.env).filter(
    ([name]) => !name.startsWith('PLAYWRIGHT_MCP_') && !(guarded && STEERING.test(name)),
  );
  const env = {
    ...Object.fromEntries(inherited),
    ...pinned,
    PLAYWRIGHT_MCP_OUTPUT_DIR: layout.output(session.conversation),
    // Each call starts in the working directory again, so a path relative to this one's would mislead.
    PLAYWRIGHT_MCP_FILE_PATHS: 'absolute',
    ...(guarded ? { PWTEST_CLI_GLOBAL_CONFIG: session.directory } : launch.env),
    PLAYWRIGHT_BROWSERS_PATH: layout.browsers,
    NO_UPDATE_NOTIFIER: '1',
    ...(isWritable(homedir()) ? {} : { XDG_CONFIG_HOME: scratch, XDG_CACHE_HOME: scratch }),
  };
  return { flags: flagWords(flags), env };
}
