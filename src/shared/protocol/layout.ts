import { posix } from 'node:path';
import { digest } from '../secrets/digest';

export const DEFAULT_WORKSPACE = '/workspace';
export const DEFAULT_PREBAKED_DIR = '/opt/agentxin-playwright';

export function isInside(directory: string, path: string): boolean {
  return !/^\.\.(\/|$)/.test(posix.relative(directory, path));
}

/** The directory that stands for `/workspace` in a sandbox that works in `workingDirectory`. */
export function workspaceOf(workingDirectory: string | undefined): string {
  const directory = posix.resolve(DEFAULT_WORKSPACE, workingDirectory || '.');
  return isInside(DEFAULT_WORKSPACE, directory) ? DEFAULT_WORKSPACE : directory;
}

/** Our files in the workspace. The host serves all of them without a login, so none is private. */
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

  /** Holds a folder for each conversation's files, unless the workspace is shared. */
  get output(): string {
    return `${this.root}/output`;
  }
}

/** Our files in the private state directory, which lies outside the workspace. */
export class StateLayout {
  constructor(readonly root: string) {}

  get sessions(): string {
    return `${this.root}/sessions`;
  }

  /** One record for each browser's process. */
  get running(): string {
    return `${this.root}/running`;
  }

  settings(settingsId: string): string {
    return `${this.root}/settings/${settingsId}.json`;
  }

  journal(call: string): string {
    return `${this.root}/journal/${call}`;
  }

  /** A pipe, through which the host hands one call its user's key. enter.sh empties and removes it. */
  keyPipe(call: string): string {
    return `${this.journal(call)}.key`;
  }

  /** One user's remembered logins. */
  vault(owner: string): string {
    return `${this.root}/logins/${owner}`;
  }

  /** It exists once the run that made this call has been cancelled. */
  cancelMark(call: string): string {
    return `${this.journal(call)}.cancelled`;
  }

  /** Holds a folder for each conversation's files, where the workspace is shared. */
  get output(): string {
    return `${this.root}/output`;
  }

  /** The files that only the agent reads: automatic snapshots, console logs and cut results. */
  logs(conversation: string): string {
    return `${this.root}/logs/${conversation}`;
  }

  /** The files of a `Trust`: for Node, for Chromium and for our proxy. */
  trust(name: string): { pemFile: string; database: string; proxyIdentity: string } {
    const stem = `${this.root}/authorities/${digest(name)}`;
    return { pemFile: `${stem}.pem`, database: `${stem}.db`, proxyIdentity: `${stem}.key` };
  }
}

/** A .gitignore that hides exactly `names`, and itself. */
export function ignoreFile(names: string[]): string {
  return ['.gitignore', ...names].map((name) => `/${name}\n`).join('');
}
