import { mkdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { MAIN_AGENT } from '../../contract/caller';
import { digest } from '../../contract/digest';
import { Layout } from '../../contract/layout';
import { entriesOf, readJson, readText, remove } from '../system/files';
import { isAlive, type ProcessId } from '../system/processes';
import { scopeOf, type Deployment } from './deployment';
import { decodeEndpoint, type Endpoint } from './wire';

/** How a browser was opened. It lasts from `open` to `close`, so that the browser can come back the same. */
export interface Launch {
  formatVersion: 1;
  name: string;
  mode: 'open' | 'attach';
  flags: Record<string, string | boolean>;
  env: Record<string, string>;
  cwd: string;
  /** Equal for two `open` commands with the same settings. */
  signature: string;
  /** The agent that opened it. Where that is not known, it counts as the main agent's. */
  openedBy?: string;
}

/** A browser's process, recorded in one folder for the whole sandbox. */
export interface Running extends ProcessId {
  directory: string;
  /** The call that started it. */
  call: string;
  /** Started by the stock client, so it cannot hibernate. */
  stock?: boolean;
}

function groupDirectory(deployment: Deployment, conversation: string): string {
  return `${new Layout(deployment.workspace).root}/sessions/${conversation}-${scopeOf(deployment.settings)}`;
}

/** The files of one named browser. client.bash finds the plain names by the same rule. */
export class Session {
  /** Unique in the machine, and short enough for a socket's name. */
  readonly id: string;

  constructor(readonly directory: string) {
    this.id = `s${digest(directory, 10)}`;
  }

  static named(deployment: Deployment, conversation: string, name: string): Session {
    const folder = /^[a-z0-9_-]{1,40}$/.test(name) ? name : `x.${digest(name, 20)}`;
    return new Session(join(groupDirectory(deployment, conversation), folder));
  }

  /** The caller's open browsers, awake or not. */
  static allOf(deployment: Deployment, conversation: string): Session[] {
    return entriesOf(groupDirectory(deployment, conversation))
      .map((directory) => new Session(directory))
      .filter((session) => session.launch);
  }

  file(
    name:
      | 'launch.json'
      | 'saved.json'
      | 'config.json'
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

  get record(): Running | undefined {
    return readJson<Running>(this.recordFile);
  }

  get running(): Running | undefined {
    const { record } = this;
    return record && isAlive(record) ? record : undefined;
  }

  /** Where its daemon listens, once it does. */
  get endpoint(): Endpoint | undefined {
    return decodeEndpoint(readText(this.file('endpoint')));
  }

  /** The agents that have opened this browser or been on one of its tabs. */
  get users(): string[] {
    const { launch } = this;
    if (!launch) return [];
    const saved = readJson<{ trails?: object }>(this.file('saved.json'));
    // Stock's client keeps no record of who was there.
    const opener = this.record?.stock ? MAIN_AGENT : (launch.openedBy ?? MAIN_AGENT);
    return [opener, ...Object.keys(saved?.trails ?? {})];
  }

  create(): void {
    mkdirSync(join(this.directory, '..'), { recursive: true });
    mkdirSync(this.directory, { recursive: true, mode: 0o700 });
  }

  /** Forgets everything but a persistent profile. */
  forget(): void {
    remove(
      this.recordFile,
      ...entriesOf(this.directory).filter((path) => path !== this.file('profile')),
    );
  }
}
