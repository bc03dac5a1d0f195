import { posix } from 'node:path';

export const DEFAULT_WORKSPACE = '/workspace';
export const DEFAULT_PREBAKED_DIR = '/opt/agentxin-playwright';

/** The directory that stands for `/workspace` in a sandbox that works in `workingDirectory`. */
export function workspaceOf(workingDirectory: string | undefined): string {
  const directory = posix.resolve(DEFAULT_WORKSPACE, workingDirectory || '.');
  return `${directory}/`.startsWith(`${DEFAULT_WORKSPACE}/`) ? DEFAULT_WORKSPACE : directory;
}

/** Where our files live in a sandbox. */
export class Layout {
  readonly root: string;
  readonly stamp: string;
  readonly defaultSkillsDir: string;

  constructor(readonly workspace: string) {
    this.root = posix.join(workspace, '.agentxin/playwright-cli');
    this.stamp = posix.join(workspace, '.agentxin/.playwright-cli-bootstrap.json');
    this.defaultSkillsDir = posix.join(workspace, '.agentxin/skills/playwright-cli');
  }

  get managedConfig(): string {
    return `${this.root}/cli.config.json`;
  }

  get browsers(): string {
    return `${this.root}/browsers`;
  }

  /** The script that a command's prefix sources. */
  entry(settingsId: string): string {
    return `${this.root}/env/${settingsId}.sh`;
  }

  output(conversation: string): string {
    return `${this.root}/output/${conversation}`;
  }

  journal(call: string): string {
    return `${this.root}/journal/${call}`;
  }
}

/** A .gitignore that hides exactly `names`, and itself. */
export function ignoreFile(names: string[]): string {
  return ['.gitignore', ...names].map((name) => `/${name}\n`).join('');
}
