import { homedir } from 'node:os';
import { join } from 'node:path';
import { AgentError } from '../../contract/errors';
import { Layout } from '../../contract/layout';
import { isGuarded } from '../../contract/settings';
import { text } from '../../contract/text';
import { flagWords } from '../command/request';
import type { Deployment } from '../session/deployment';
import type { Launch, Session } from '../session/session';
import { isWritable, readJson, writePrivateJson } from '../system/files';
import { sessionConfig, type ConfigFile } from './config';
import { linkFfmpeg } from './ffmpeg';
import { STOCK_VARIABLE_PREFIX } from './launch';

export interface LaunchOptions {
  flags: string[];
  env: NodeJS.ProcessEnv;
}

/** Variables that steer Playwright or load code into the daemon. */
const STEERING_VARIABLE =
  /^(PLAYWRIGHT_DISABLE_|PLAYWRIGHT_PROXY_|PW_|PWTEST_|PWDEBUG|SELENIUM_|CHROMIUM_|NODE_OPTIONS$|NODE_TLS_)/;
const LOCAL_ONLY_FLAGS = ['config', 'browser', 'persistent', 'profile'];

/** Stock would look for branded Chrome when the agent's own config names no browser. */
function ownConfigNamesNoBrowser({ flags, env }: Launch): boolean {
  if (!flags.config || flags.browser || env.PLAYWRIGHT_MCP_BROWSER) return false;
  const { browserName = 'chromium', launchOptions = {} } =
    readJson<ConfigFile>(String(flags.config))?.browser ?? {};
  return browserName === 'chromium' && !launchOptions.executablePath && !launchOptions.channel;
}

function flagsFor(deployment: Deployment, session: Session, launch: Launch): string[] {
  const flags = { ...launch.flags };
  if (flags.browser === 'chromium') delete flags.browser;
  delete flags['idle-timeout'];
  const isRemote = deployment.settings.remoteBrowser && launch.mode === 'open';
  if (isRemote && LOCAL_ONLY_FLAGS.some((name) => flags[name])) {
    throw new AgentError(
      text`Browsers run in a remote pool here, which takes no --config, --browser, --persistent or --profile. Run \`open\` without them.`,
    );
  }
  const hasFfmpeg = linkFfmpeg(new Layout(deployment.workspace), deployment.install.cliDir);
  if (!flags.config && !flags.browser) {
    flags.config = session.file('config.json');
    writePrivateJson(flags.config, sessionConfig(deployment, session, launch, hasFfmpeg));
  }
  if (flags.persistent) flags.profile ??= session.file('profile');
  return flagWords(flags);
}

function environmentFor(
  { workspace, settings, install }: Deployment,
  session: Session,
  launch: Launch,
): NodeJS.ProcessEnv {
  const layout = new Layout(workspace);
  const guarded = isGuarded(settings);
  const isInherited = (name: string): boolean =>
    !name.startsWith(STOCK_VARIABLE_PREFIX) && !(guarded && STEERING_VARIABLE.test(name));
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => isInherited(name)));
  if (install.browser && ownConfigNamesNoBrowser(launch)) {
    env.PLAYWRIGHT_MCP_BROWSER = 'chromium';
    env.PLAYWRIGHT_MCP_EXECUTABLE_PATH = install.browser;
  }
  // This hides the config in the user's home.
  if (guarded) env.PWTEST_CLI_GLOBAL_CONFIG = session.directory;
  return {
    ...env,
    PLAYWRIGHT_MCP_OUTPUT_DIR: layout.output(session.conversation),
    // Each call starts in the working directory again, so a path relative to this one's would mislead.
    PLAYWRIGHT_MCP_FILE_PATHS: 'absolute',
    ...launch.env,
    PLAYWRIGHT_BROWSERS_PATH: layout.browsers,
    NO_UPDATE_NOTIFIER: '1',
  };
}

/** The flags and the environment for stock's daemon, whether we start it or stock's client does. */
export function launchOptions(
  deployment: Deployment,
  session: Session,
  launch: Launch,
  scratch: string,
): LaunchOptions {
  const flags = flagsFor(deployment, session, launch);
  const env = environmentFor(deployment, session, launch);
  const homeless = { XDG_CONFIG_HOME: scratch, XDG_CACHE_HOME: scratch };
  return { flags, env: isWritable(homedir()) ? env : { ...env, ...homeless } };
}

/** Keeps all of a daemon's sockets and records in `scratch`, out of other conversations' reach. */
export function privateEnvironment(launch: Launch, scratch: string): NodeJS.ProcessEnv {
  const env = { TMPDIR: scratch, PWTEST_SOCKETS_DIR: scratch, PWTEST_DAEMON_SESSION_DIR: scratch };
  // `attach` finds a browser through the registry.
  if (launch.mode === 'attach') return env;
  return { ...env, PWTEST_SERVER_REGISTRY: join(scratch, 'registry') };
}
