import { resolve } from 'node:path';
import { digest } from '../../contract/digest';
import { AgentError } from '../../contract/errors';
import { isGuarded } from '../../contract/settings';
import { text } from '../../contract/text';
import type { StockFlagValue } from '../command/request';
import type { Deployment } from '../session/deployment';
import type { Launch } from '../session/session';
import { readText } from '../system/files';

export const STOCK_VARIABLE_PREFIX = 'PLAYWRIGHT_MCP_';
const SWITCHES = ['mobile', 'persistent', 'extension'];
const PATH_FLAGS = ['config', 'profile'];

interface LaunchRequest extends Pick<Launch, 'name' | 'mode' | 'openedBy'> {
  stockFlags: Record<string, StockFlagValue>;
}

/** One value for each flag, in a fixed order, and paths that hold in any directory. */
function normalFlags(given: Record<string, StockFlagValue>): Launch['flags'] {
  const flags: Launch['flags'] = {};
  for (const [name, values] of Object.entries(given).sort()) {
    const value = Array.isArray(values) ? values[values.length - 1] : values;
    if (value === true && !SWITCHES.includes(name))
      throw new AgentError(text`--${name} needs a value, as in --${name}=<value>.`);
    if (value !== false) flags[name] = PATH_FLAGS.includes(name) ? resolve(String(value)) : value;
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

/** All that stock would take from this command line and its environment to start a browser. */
export function describeLaunch({ settings, install }: Deployment, request: LaunchRequest): Launch {
  const { name, mode, openedBy } = request;
  const flags = normalFlags(request.stockFlags);
  const config = typeof flags.config === 'string' ? readText(flags.config) : '';
  if (config === undefined) {
    throw new AgentError(
      text`The config file ${String(flags.config)} does not exist. Correct the path, or drop --config.`,
    );
  }
  const env = isGuarded(settings) ? {} : stockVariables();
  const { cliVersion, browser } = install;
  const facts = [mode, flags, env, config, cliVersion, browser, settings.recordVideo];
  const signature = digest(JSON.stringify(facts));
  return { formatVersion: 1, name, mode, flags, env, cwd: process.cwd(), signature, openedBy };
}
