import { readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { digest } from '../../shared/secrets/digest';
import { ignoreFile, Layout } from '../../shared/protocol/layout';
import type { Settings } from '../../shared/protocol/settings';
import { shellWord } from '../../shared/text/shell-word';
import { type Deployment, scopeOf, stateOf } from '../session/deployment';
import { trustFilesOf } from '../session/network-env';
import { cliFiles } from '../stock/launch/cli-files';
import { withBrowser } from '../stock/launch/config';
import type { ConfigFile } from '../stock/launch/config-file';
import {
  filesBelow,
  isProgram,
  programsOnPath,
  readJson,
  readText,
  writeAtomic,
  writePrivateJson,
} from '../system/files';

/** Matches the daemon, and the scripts that it injects into pages. */
const DAEMON_FILE = /^(daemon\.cjs|[^/]+\.js)$/;

/** Returns true when the file was written. */
function writeIfChanged(path: string, content: string, executable = false): boolean {
  if (readText(path) === content && (!executable || isProgram(path))) return false;
  writeAtomic(path, content, executable ? 0o755 : 0o644);
  return true;
}

function copyTree(from: string, to: string): boolean {
  return filesBelow(from)
    .map((name) => writeIfChanged(join(to, name), readFileSync(join(from, name), 'utf8')))
    .includes(true);
}

/** Appends to a folder's .gitignore, which the user or another plugin may also have written to. */
function hideFromGit(directory: string, names: string[]): void {
  const existing = readText(join(directory, '.gitignore')) ?? '';
  const missing = ignoreFile(names)
    .split('\n')
    .filter((line) => line && !existing.split('\n').includes(line));
  if (missing.length)
    writeAtomic(
      join(directory, '.gitignore'),
      `${existing.replace(/([^\n])$/, '$1\n')}${missing.join('\n')}\n`,
    );
}

export function hideWorkspaceFiles(layout: Layout): void {
  writeIfChanged(join(layout.root, '.gitignore'), '*\n');
  hideFromGit(dirname(layout.stamp), [`${basename(layout.stamp)}*`]);
}

/**
 * Copies the uploaded programs to `runtimeDir`, and writes the `bin` folder that goes first on
 * PATH. True when any file changed.
 */
export function placeRuntime(uploaded: string, runtimeDir: string): boolean {
  const source = (name: string): string => readFileSync(join(uploaded, name), 'utf8');
  const [bash] = programsOnPath('bash');
  // With -p, bash reads no start-up file and imports no function.
  const client = bash ? `#!${bash} -p\n${source('client.bash')}` : source('launcher.sh');
  const shims = [
    'npx',
    'npm',
    'pnpm',
    'sh',
    ...['pnpx', 'yarn', 'bun', 'bunx', 'dash', 'zsh'].filter((name) => programsOnPath(name).length),
  ];
  return [
    copyTree(uploaded, runtimeDir),
    writeIfChanged(join(runtimeDir, 'bin/playwright-cli'), client, true),
    ...shims.map((name) => writeIfChanged(join(runtimeDir, 'bin', name), source('shim.sh'), true)),
  ].includes(true);
}

/**
 * Hashes everything whose change requires a daemon restart, which excludes the skill. The id is
 * public, so `secret` keeps the options from being guessed.
 */
export function daemonIdOf(
  runtimeDir: string,
  { contextOptions, rememberLogins, loginKeyId }: Settings,
  secret: string,
): string {
  const programs = filesBelow(runtimeDir)
    .filter((name) => DAEMON_FILE.test(name))
    .map((name) => digest(readFileSync(join(runtimeDir, name))));
  return digest(JSON.stringify([programs, contextOptions, rememberLogins, loginKeyId, secret]));
}

function skillFiles(runtimeDir: string): string[] {
  return filesBelow(join(runtimeDir, 'skill'));
}

export function placeSkill(runtimeDir: string, skillsDir: string): boolean {
  hideFromGit(skillsDir, skillFiles(runtimeDir));
  return copyTree(join(runtimeDir, 'skill'), skillsDir);
}

/** Sets the browser in the managed config, and keeps any other edits to the file. */
export function placeManagedConfig(layout: Layout, executablePath: string | undefined): boolean {
  const config = withBrowser(readJson<ConfigFile>(layout.managedConfig) ?? {}, executablePath);
  return writeIfChanged(layout.managedConfig, `${JSON.stringify(config, null, 2)}\n`);
}

/**
 * Writes an agent's settings file, and the entry script that checks the install before each
 * command.
 */
export function placeEntry(
  deployment: Deployment,
  uploaded: string,
  settingsId: string,
  stampEntry: string,
): void {
  const { workspace, runtimeDir, settings, install } = deployment;
  const layout = new Layout(workspace);
  const entry = layout.entry(settingsId);
  const settingsFile = stateOf(deployment).settings(settingsId);
  writePrivateJson(settingsFile, deployment);

  const variables = {
    STATE: deployment.stateDir,
    RUNTIME: runtimeDir,
    NODE: process.execPath,
    SETTINGS: settingsFile,
    SCOPE: scopeOf(settings),
    DAEMON: deployment.daemonId,
    REMEMBERS: settings.rememberLogins ? 'yes' : '',
  };
  const trust = trustFilesOf(deployment);
  const built = filesBelow(uploaded).filter((name) => !name.startsWith('skill/'));
  const programs = ['bin/playwright-cli', ...built];
  const required = [
    process.execPath,
    settingsFile,
    layout.managedConfig,
    ...(install.browser ? [install.browser] : []),
    ...(trust ? [trust.pemFile, trust.database] : []),
    ...cliFiles(install.cliDir),
    ...programs.map((name) => join(runtimeDir, name)),
    ...skillFiles(runtimeDir).map((name) => join(settings.skillsDir, name)),
  ];
  const enter = shellWord(join(runtimeDir, 'enter.sh'));
  const lines = [
    ...Object.entries(variables).map(
      ([name, value]) => `export AGENTXIN_PW_${name}=${shellWord(value)}`,
    ),
    `[ -s ${enter} ] && . ${enter} && _agentxin_enter ${[layout.stamp, stampEntry, ...required].map(shellWord).join(' ')} &&`,
    // Set the trap outside `_agentxin_enter`: zsh runs a function's EXIT trap when it returns.
    '  trap _agentxin_journal EXIT',
  ];
  writeAtomic(entry, `${lines.join('\n')}\n`);
}
