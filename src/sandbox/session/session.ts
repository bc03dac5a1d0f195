import { existsSync, mkdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { MAIN_AGENT } from '../../shared/protocol/caller';
import { digest } from '../../shared/secrets/digest';
import type { StateLayout } from '../../shared/protocol/layout';
import { entriesOf, readJson, readText, remove, writePrivateJson } from '../system/files';
import { isAlive, type ProcessId } from '../system/processes';
import { scopeOf, stateOf, type Deployment } from './deployment';
import { decodeEndpoint, type Endpoint } from './wire';

/**
 * How a browser was opened. Kept from `open` to `close`, so that it can be restarted the same way.
 */
export interface Launch {
  formatVersion: 1;
  name: string;
  mode: 'open' | 'attach';
  flags: Record<string, string | boolean>;
  env: Record<string, string>;
  cwd: string;
  /** Equal for two `open` commands with the same settings. */
  signature: string;
  /** The agent that opened the browser. Defaults to the main agent. */
  openedBy?: string;
  /** That agent's `Caller.identity`. Release 0.1.0 wrote no fields from `openedBy` onwards. */
  openerIdentity?: string;
  /** The project's config file, if there was one, and a digest of its content. */
  project?: { file?: string; signature: string };
  /** The storage locations that the config files set. */
  configured?: { userDataDir?: string; keepsProfile?: boolean; hasOutputDir?: boolean };
}

/** Why a saved browser has no process. `running` is left over after a crash. */
export type EndReason = 'running' | 'hibernated' | 'reset' | 'upgraded' | 'policy';

/** A browser's process. These records are kept in one folder for the whole sandbox. */
export interface Running extends ProcessId {
  directory: string;
  /** The id of the shell call that started the process. */
  call: string;
  /** Started by the stock client, so it cannot hibernate. */
  stock?: boolean;
}

function groupDirectory(deployment: Deployment, conversation: string): string {
  return `${stateOf(deployment).sessions}/${conversation}-${scopeOf(deployment.settings)}`;
}

/** The files of one named browser. client.bash computes the same path for simple names. */
export class Session {
  /** Unique on this machine, and short enough for a socket name. */
  readonly id: string;

  constructor(readonly directory: string) {
    this.id = `s${digest(directory, 10)}`;
  }

  static named(deployment: Deployment, conversation: string, name: string): Session {
    const folder = /^[a-z0-9_-]{1,40}$/.test(name) ? name : `x.${digest(name, 20)}`;
    return new Session(join(groupDirectory(deployment, conversation), folder));
  }

  /** A conversation's open browsers under these settings, including hibernated ones. */
  static allOf(deployment: Deployment, conversation: string): Session[] {
    return entriesOf(groupDirectory(deployment, conversation))
      .map((directory) => new Session(directory))
      .filter((session) => session.launch);
  }

  /** All sessions under any policy, optionally limited to one conversation. */
  static allIn(state: StateLayout, conversation?: string): Session[] {
    return entriesOf(state.sessions)
      .filter((group) => !conversation || basename(group).startsWith(`${conversation}-`))
      .flatMap(entriesOf)
      .map((directory) => new Session(directory));
  }

  file(
    name:
      | 'launch.json'
      | 'saved.json'
      | 'indexed-db.json'
      | 'stock-login.json'
      | 'profile-cookies.json'
      | 'config.json'
      | 'spare.json'
      | 'links.json'
      | 'control.json'
      | 'questions.json'
      | 'held.json'
      | 'approved-jobs.json'
      | 'steps.jsonl'
      | 'passwords.json'
      | 'endpoint'
      | 'ended'
      | 'revisited'
      | 'daemon.log'
      | 'profile'
      | 'stock',
  ): string {
    return join(this.directory, name);
  }

  get recordFile(): string {
    return join(this.directory, '../../../running', `${this.id}.json`);
  }

  get conversation(): string {
    return basename(join(this.directory, '..')).split('-')[0];
  }

  get launch(): Launch | undefined {
    return readJson<Launch>(this.file('launch.json'));
  }

  /** The launch settings of a spare (pre-started) browser. It has no `launch`, so is not listed. */
  get spareLaunch(): Launch | undefined {
    return readJson<Launch>(this.file('spare.json'));
  }

  get isSpare(): boolean {
    return existsSync(this.file('spare.json')) && !existsSync(this.file('launch.json'));
  }

  get record(): Running | undefined {
    return readJson<Running>(this.recordFile);
  }

  get running(): Running | undefined {
    const { record } = this;
    return record && isAlive(record) ? record : undefined;
  }

  /** Undefined until the daemon is listening. */
  get endpoint(): Endpoint | undefined {
    return decodeEndpoint(readText(this.file('endpoint')));
  }

  /** The agents that opened this browser or have used one of its tabs. */
  get users(): string[] {
    const { launch } = this;
    if (!launch) return [];
    // The stock client does not record which agents have used the browser.
    const opener = this.record?.stock ? MAIN_AGENT : (launch.openedBy ?? MAIN_AGENT);
    return [opener, ...this.agentsWithTabs];
  }

  get agentsWithTabs(): string[] {
    return Object.keys(readJson<{ trails?: object }>(this.file('saved.json'))?.trails ?? {});
  }

  /** Saves the reason, which is reported to the agent when the browser is restored. */
  noteWhyItEnded(reason: EndReason): void {
    const saved = readJson<object>(this.file('saved.json'));
    if (saved) writePrivateJson(this.file('saved.json'), { ...saved, reason });
  }

  create(): void {
    mkdirSync(this.directory, { recursive: true, mode: 0o700 });
  }

  /** Deletes all of the session's files except a persistent profile. */
  forget(): void {
    remove(this.recordFile);
    if (!existsSync(this.file('profile'))) return remove(this.directory);
    const kept = [this.file('profile'), this.file('profile-cookies.json')];
    remove(...entriesOf(this.directory).filter((path) => !kept.includes(path)));
  }
}
