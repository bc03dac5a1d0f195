import { posix } from 'node:path';
import { digest } from '../secrets/digest';

export const DEFAULT_WORKSPACE = '/workspace';
export const DEFAULT_PREBAKED_DIR = '/opt/agentxin-playwright';

export function isInside(directory: string, path: string): boolean {
  return !/^\.\.(\/|$)/.test(posix.relative(directory, path));
}

/** The workspace root: `/workspace`, unless the sandbox's working directory is outside it. */
export function workspaceOf(workingDirectory: string | undefined): string {
  const directory = posix.resolve(DEFAULT_WORKSPACE, workingDirectory || '.');
  return isInside(DEFAULT_WORKSPACE, directory) ? DEFAULT_WORKSPACE : directory;
}

/** Our paths in the workspace. The host serves them without a login, so none is private. */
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

  /** Contains one output folder per conversation, unless the workspace is shared. */
  get output(): string {
    return `${this.root}/output`;
  }
}

/** Our paths in the private state directory, which is outside the workspace. */
export class StateLayout {
  constructor(readonly root: string) {}

  get sessions(): string {
    return `${this.root}/sessions`;
  }

  /** Contains one record per browser process. */
  get running(): string {
    return `${this.root}/running`;
  }

  settings(settingsId: string): string {
    return `${this.root}/settings/${settingsId}.json`;
  }

  journal(call: string): string {
    return `${this.root}/journal/${call}`;
  }

  /** A named pipe that passes the user's login key to one call. enter.sh reads and deletes it. */
  keyPipe(call: string): string {
    return `${this.journal(call)}.key`;
  }

  /** One user's remembered logins. */
  vault(owner: string): string {
    return `${this.root}/logins/${owner}`;
  }

  /** Contains a folder for each owner of saved jobs. */
  get jobs(): string {
    return `${this.root}/jobs`;
  }

  /** This file exists once the run that made the call has been cancelled. */
  cancelMark(call: string): string {
    return `${this.journal(call)}.cancelled`;
  }

  /** Contains one output folder per conversation, when the workspace is shared. */
  get output(): string {
    return `${this.root}/output`;
  }

  /** For files that only the agent reads: automatic snapshots, console logs, truncated results. */
  logs(conversation: string): string {
    return `${this.root}/logs/${conversation}`;
  }

  /** The files of a `Trust`: for Node, Chromium and our proxy, in that order. */
  trust(name: string): { pemFile: string; database: string; proxyIdentity: string } {
    const stem = `${this.root}/authorities/${digest(name)}`;
    return { pemFile: `${stem}.pem`, database: `${stem}.db`, proxyIdentity: `${stem}.key` };
  }
}

/** The text of a .gitignore that ignores only `names` and itself. */
export function ignoreFile(names: string[]): string {
  return ['.gitignore', ...names].map((name) => `/${name}\n`).join('');
}
