/** Reads and merges stock's config files, as stock does. */
import { existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { Failure, messageOf } from '../../../shared/text/errors';
import { text } from '../../../shared/text/text';
import { readText } from '../../system/files';

export interface ConfigFile {
  outputDir?: string;
  browser?: {
    browserName?: string;
    isolated?: boolean;
    userDataDir?: string;
    initPage?: string[];
    initScript?: string[];
    launchOptions?: { executablePath?: string; channel?: string; [other: string]: unknown };
    contextOptions?: object;
  };
}

export const PROJECT_CONFIG = '.playwright/cli.config.json';

/** The project file that stock would read in the current directory, if there is one. */
export function findProjectConfig(): string | undefined {
  const candidates = [PROJECT_CONFIG, process.env.PLAYWRIGHT_MCP_CONFIG ?? ''];
  const found = candidates.find((path) => existsSync(path));
  return found && resolve(found);
}

/** Makes the config's paths absolute, so that they stay valid when merged into a file elsewhere. */
export function readConfigFile(path: string, cwd: string): ConfigFile {
  let config: ConfigFile;
  try {
    config = JSON.parse(readText(path)?.trim() || '{}') as ConfigFile;
  } catch (error) {
    throw new Failure(
      'LAUNCH_FAILED',
      text`${path} is not valid JSON: ${messageOf(error)}`,
      text`Correct that file, then run the command again.`,
    );
  }
  const { browser = {} } = config;
  for (const list of ['initPage', 'initScript'] as const)
    browser[list] &&= browser[list].map((script) => resolve(dirname(path), script));
  browser.userDataDir &&= resolve(cwd, browser.userDataDir);
  config.outputDir &&= resolve(cwd, config.outputDir);
  return config;
}

function isSection(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

const MERGED_SECTIONS =
  'browser launchOptions contextOptions console network server snapshot timeouts'.split(' ');

/** Sections merge by key. Any other value, including a list, replaces the earlier one. */
export function mergeConfigs(...weakestFirst: object[]): ConfigFile {
  const merged: Record<string, unknown> = {};
  for (const [key, value] of weakestFirst.flatMap((config) => Object.entries(config))) {
    const earlier = merged[key];
    if (MERGED_SECTIONS.includes(key) && isSection(earlier) && isSection(value))
      merged[key] = mergeConfigs(earlier, value);
    else if (value !== undefined) merged[key] = value;
  }
  return merged;
}

export function namesItsOwnBrowser({ browser = {} }: ConfigFile): boolean {
  const { browserName = 'chromium', launchOptions = {} } = browser;
  return (
    browserName !== 'chromium' || Boolean(launchOptions.executablePath || launchOptions.channel)
  );
}
