import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { digest } from '../../../shared/secrets/digest';
import { AgentError } from '../../../shared/text/errors';
import { isGuarded } from '../../../shared/protocol/settings';
import { text } from '../../../shared/text/text';
import type { StockFlagValue } from '../../command/request';
import type { Deployment } from '../../session/deployment';
import type { Launch, Session } from '../../session/session';
import { readJson, readText } from '../../system/files';
import { managedConfig } from './config';
import { findProjectConfig, mergeConfigs, PROJECT_CONFIG, type ConfigFile } from './config-file';

export const STOCK_VARIABLE_PREFIX = 'PLAYWRIGHT_MCP_';
const SWITCHES = ['mobile', 'persistent', 'extension'];
const PATH_FLAGS = ['config', 'profile'];

interface LaunchRequest extends Pick<Launch, 'name' | 'mode' | 'openedBy' | 'openerIdentity'> {
  flags: Record<string, StockFlagValue | undefined>;
}

/** Normalises flags: sorted by name, the last value of each, and absolute paths. */
function normalizeFlags(given: LaunchRequest['flags']): Launch['flags'] {
  const flags: Launch['flags'] = {};
  for (const [name, values] of Object.entries(given).sort()) {
    const value = Array.isArray(values) ? values[values.length - 1] : values;
    if (value === undefined || value === false) continue;
    if (value === true && !SWITCHES.includes(name))
      throw new AgentError(text`--${name} needs a value, as in --${name}=<value>.`);
    flags[name] = PATH_FLAGS.includes(name) ? resolve(String(value)) : value;
  }
  if (!/^\d*$/.test(String(flags['idle-timeout'] ?? '')))
    throw new AgentError(text`--idle-timeout takes milliseconds, as in --idle-timeout=60000.`);
  return flags;
}

function stockVariables(): Launch['env'] {
  const entries = Object.entries(process.env);
  const variables = entries.filter(([name]) => name.startsWith(STOCK_VARIABLE_PREFIX));
  return Object.fromEntries(variables.sort()) as Launch['env'];
}

/** Where the config files put the browser's profile and output. */
function pathsInConfig(
  deployment: Deployment,
  ownFile: string | undefined,
  env: Launch['env'],
): Launch['configured'] {
  if (isGuarded(deployment.settings)) return {};
  const read = (file = ''): ConfigFile => readJson(file) ?? {};
  const { browser, outputDir } = mergeConfigs(
    read(join(homedir(), PROJECT_CONFIG)),
    managedConfig(deployment),
    read(ownFile),
  );
  const userDataDir = env.PLAYWRIGHT_MCP_USER_DATA_DIR ?? browser?.userDataDir;
  return {
    userDataDir: userDataDir && resolve(userDataDir),
    keepsProfile: browser?.isolated === false,
    hasOutputDir: Boolean(outputDir),
  };
}

/** Captures the flags, environment and config files that stock would use to start a browser. */
export function describeLaunch(deployment: Deployment, request: LaunchRequest): Launch {
  const { settings, install } = deployment;
  const flags = normalizeFlags(request.flags);
  const configFlag = flags.config as string | undefined;
  const config = configFlag ? readText(configFlag) : '';
  if (config === undefined)
    throw new AgentError(
      text`The config file ${String(configFlag)} does not exist. Correct the path, or drop --config.`,
    );

  const env = isGuarded(settings) ? {} : stockVariables();
  const file = isGuarded(settings) || configFlag ? undefined : findProjectConfig();
  const signedParts = [
    request.mode,
    flags,
    env,
    config,
    install.cliVersion,
    install.browser,
    settings.recordVideo,
  ];
  return {
    ...request,
    formatVersion: 1,
    flags,
    env,
    cwd: process.cwd(),
    signature: digest(JSON.stringify(signedParts)),
    project: { file, signature: digest(readText(file ?? '') ?? '') },
    configured: pathsInConfig(deployment, configFlag ?? file, env),
  };
}

/** Whether a browser that was launched as `previous` can be reused for `next`. */
export function isSameLaunch(previous: Launch, next: Launch): boolean {
  // Launches stored by 0.1.0 have no `project`. Treat them as matching, or their logins would be
  // lost.
  const isSameProject = !previous.project || previous.project.signature === next.project?.signature;
  return previous.signature === next.signature && isSameProject;
}

/** The browser's persistent profile folder, if it has one. */
export function profileOf(
  session: Session,
  { flags, configured = {} }: Launch,
): string | undefined {
  if (flags.profile) return String(flags.profile);
  const isPersistent = flags.persistent || configured.keepsProfile;
  return configured.userDataDir ?? (isPersistent ? session.file('profile') : undefined);
}
