import { cpSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { AgentError } from '../../../shared/text/errors';
import { Layout } from '../../../shared/protocol/layout';
import { isGuarded } from '../../../shared/protocol/settings';
import { text } from '../../../shared/text/text';
import { flagWords } from '../../command/request';
import { type Deployment, outputDirOf } from '../../session/deployment';
import { authoritiesEnv, trustFilesOf } from '../../session/network-env';
import type { Launch, Session } from '../../session/session';
import { isWritable, readJson, writePrivateJson } from '../../system/files';
import { adminContext, regionOf, sessionConfig } from './config';
import { type ConfigFile, mergeConfigs, namesItsOwnBrowser, readConfigFile } from './config-file';
import { linkFfmpeg } from './ffmpeg';
import { profileOf, STOCK_VARIABLE_PREFIX } from './describe-launch';

export interface LaunchOptions {
  flags: string[];
  env: NodeJS.ProcessEnv;
}

/**
 * Not inherited under a policy: they change Playwright's behaviour or load code into the daemon.
 */
const UNSAFE_VARIABLE =
  /^(PLAYWRIGHT_DISABLE_|PLAYWRIGHT_PROXY_|PW_|PWTEST_|PWDEBUG|SELENIUM_|CHROMIUM_|NODE_OPTIONS$|NODE_TLS_)/;
const LOCAL_ONLY_FLAGS = ['config', 'browser', 'persistent', 'profile'];
/** Launch flags that we handle, and do not pass to stock. */
const OUR_FLAGS = ['idle-timeout', 'locale', 'timezone'];

/** When the agent's config names no browser, stock would look for Google Chrome. */
function ownConfigNamesNoBrowser({ flags, env }: Launch): boolean {
  if (!flags.config || flags.browser || env.PLAYWRIGHT_MCP_BROWSER) return false;
  return !namesItsOwnBrowser(readJson<ConfigFile>(String(flags.config)) ?? {});
}

/** Undefined when the agent's --config or --browser can be passed to stock unchanged. */
function configFor(
  deployment: Deployment,
  session: Session,
  launch: Launch,
): ConfigFile | undefined {
  const { settings } = deployment;
  const { config, browser = 'chromium', locale, timezone } = launch.flags;
  if (!config && browser === 'chromium') return sessionConfig(deployment, session, launch);
  if (!settings.contextOptions && !locale && !timezone) return undefined;
  const ownFile = config ? String(config) : launch.project?.file;
  const ownConfig = ownFile ? readConfigFile(ownFile, launch.cwd) : {};
  return mergeConfigs(adminContext(settings), ownConfig, regionOf(launch));
}

function flagsFor(deployment: Deployment, session: Session, launch: Launch): string[] {
  const flags = { ...launch.flags };
  for (const name of OUR_FLAGS) delete flags[name];
  if (flags.browser === 'chromium') delete flags.browser;
  const isRemote = deployment.settings.remoteBrowser && launch.mode === 'open';
  if (isRemote && LOCAL_ONLY_FLAGS.some((name) => flags[name])) {
    throw new AgentError(
      text`Browsers run in a remote pool here, which takes no --config, --browser, --persistent or --profile. Run \`open\` without them.`,
    );
  }
  const config = configFor(deployment, session, launch);
  if (config) {
    flags.config = session.file('config.json');
    writePrivateJson(flags.config, config);
  }
  const profile = launch.mode === 'open' && profileOf(session, launch);
  return flagWords(profile ? { ...flags, profile } : flags);
}

function environmentFor(
  deployment: Deployment,
  session: Session,
  launch: Launch,
): NodeJS.ProcessEnv {
  const { workspace, settings, install } = deployment;
  const guarded = isGuarded(settings);
  const isInherited = (name: string): boolean =>
    !name.startsWith(STOCK_VARIABLE_PREFIX) && !(guarded && UNSAFE_VARIABLE.test(name));
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => isInherited(name)));
  if (install.browser && ownConfigNamesNoBrowser(launch)) {
    env.PLAYWRIGHT_MCP_BROWSER = 'chromium';
    env.PLAYWRIGHT_MCP_EXECUTABLE_PATH = install.browser;
    env.PLAYWRIGHT_MCP_SANDBOX = String(install.isSandboxed === true);
  }
  if (!launch.configured?.hasOutputDir)
    env.PLAYWRIGHT_MCP_OUTPUT_DIR = outputDirOf(deployment, session.conversation);
  // Where stock looks for the user's global config. Under a policy, use a folder that has none.
  env.PWTEST_CLI_GLOBAL_CONFIG ??= guarded ? session.directory : homedir();
  return {
    ...env,
    // Each shell call starts in the working directory again, so relative paths would mislead.
    PLAYWRIGHT_MCP_FILE_PATHS: 'absolute',
    ...launch.env,
    PLAYWRIGHT_BROWSERS_PATH: new Layout(workspace).browsers,
    NO_UPDATE_NOTIFIER: '1',
  };
}

/**
 * Chromium reads extra certificate authorities from HOME, so give it a private one. The XDG
 * variables keep pointing at the real home, for its fonts.
 */
function homeWithAuthorities(deployment: Deployment, scratch: string): NodeJS.ProcessEnv {
  const trust = trustFilesOf(deployment);
  if (!trust) return {};
  const home = join(scratch, 'home');
  const database = join(home, '.pki/nssdb/cert9.db');
  cpSync(trust.database, database);
  const {
    XDG_DATA_HOME = join(homedir(), '.local/share'),
    XDG_CACHE_HOME = join(homedir(), '.cache'),
  } = process.env;
  return { ...authoritiesEnv(deployment), HOME: home, XDG_DATA_HOME, XDG_CACHE_HOME };
}

/** The flags and the environment for stock's daemon, whether we start it or stock's client does. */
export function launchOptions(
  deployment: Deployment,
  session: Session,
  launch: Launch,
  scratch: string,
): LaunchOptions {
  linkFfmpeg(new Layout(deployment.workspace), deployment.install.cliDir);
  const flags = flagsFor(deployment, session, launch);
  const env = {
    ...environmentFor(deployment, session, launch),
    ...homeWithAuthorities(deployment, scratch),
  };
  const withoutHome = { XDG_CONFIG_HOME: scratch, XDG_CACHE_HOME: scratch };
  return { flags, env: isWritable(homedir()) ? env : { ...env, ...withoutHome } };
}

/** Keeps a daemon's sockets and temporary files in `scratch`, away from other conversations. */
export function privateEnvironment(launch: Launch, scratch: string): NodeJS.ProcessEnv {
  const env = { TMPDIR: scratch, PWTEST_SOCKETS_DIR: scratch, PWTEST_DAEMON_SESSION_DIR: scratch };
  // `attach` needs Playwright's shared registry to find the browser.
  if (launch.mode === 'attach') return env;
  return { ...env, PWTEST_SERVER_REGISTRY: join(scratch, 'registry') };
}
