import { LRUCache } from 'lru-cache';
import { scrypt } from 'node:crypto';
import { promisify } from 'node:util';
import { maskOf, secretsIn } from '../shared/secrets/credentials';
import { digest } from '../shared/secrets/digest';
import { Failure, toFailure } from '../shared/text/errors';
import { ignoreFile, StateLayout } from '../shared/protocol/layout';
import type { Settings } from '../shared/protocol/settings';
import type { SetupResult } from '../shared/protocol/setup';
import { own } from '../shared/text/text';
import { runSetupProgram, type SetupTask } from './run-setup';
import { loadRuntime, type Runtime } from './runtime';
import type { Files, Workspace } from './workspace';

const MAX_CACHED = 5_000;

export interface SetupObserver {
  progress?(line: string): void;
  finished?(result: SetupResult, durationMs: number): void;
}

/**
 * Runs the set-up program in sandboxes, and caches which ones are ready. The cache may be stale:
 * each command's prefix checks again.
 */
export class Bootstrapper {
  private loaded?: Runtime;
  private readonly attempts = new LRUCache<string, Promise<StateLayout>>({ max: MAX_CACHED });

  private get runtime(): Runtime {
    return (this.loaded ??= loadRuntime());
  }

  /**
   * A hash of the settings, used as their file's name. The name appears in the chat, so settings
   * with secrets get a slow hash.
   */
  async settingsId(settings: Settings): Promise<string> {
    const content = JSON.stringify(settings);
    if (!secretsIn(settings).length) return digest(this.runtime.id + content);
    return digest((await promisify(scrypt)(content, this.runtime.id, 32)) as Buffer);
  }

  /**
   * Runs set-up unless its result is cached, and resolves to the state directory. If the prefix
   * then finds the sandbox not ready, pass the returned promise back as `stale`, so that calls
   * which fail together share one repair.
   */
  ensure(
    workspace: Workspace,
    settings: Settings,
    settingsId: string,
    observer: SetupObserver,
    stale?: Promise<StateLayout>,
  ): Promise<StateLayout> {
    const key = `${workspace.sandbox.id}:${workspace.layout.entry(settingsId)}`;
    const cached = this.attempts.get(key);
    if (cached && cached !== stale) return cached;
    const task: SetupTask = { task: 'bootstrap', workspace: workspace.path, settings, settingsId };
    const attempt = this.bootstrap(workspace, task, observer);
    attempt.catch(() => this.attempts.delete(key));

    this.attempts.set(key, attempt);
    return attempt;
  }

  private async bootstrap(
    workspace: Workspace,
    task: SetupTask,
    observer: SetupObserver,
  ): Promise<StateLayout> {
    const { failure, stateDir } = await this.run(workspace, task, observer);
    if (failure) throw new Failure(failure.code, own(failure.reason));
    return new StateLayout(stateDir as string);
  }

  /**
   * Runs the set-up program, bypassing the cache. Never rejects: a failure is part of the result.
   */
  async run(workspace: Workspace, task: SetupTask, observer: SetupObserver): Promise<SetupResult> {
    const started = Date.now();
    let result: SetupResult;
    try {
      result = await runSetupProgram(workspace, this.runtime, task, (line) =>
        observer.progress?.(line),
      );
    } catch (error) {
      const failure = toFailure(error, 'SANDBOX_UNAVAILABLE');
      const reason = failure.reason(maskOf(task.settings));
      result = { steps: [], failure: { code: failure.code, reason } };
    }
    observer.finished?.(result, Date.now() - started);
    return result;
  }

  /** Writes only the skill, so that the agent can read it before anything is installed. */
  async writeSkill(workspace: Workspace, skillsDir: string): Promise<void> {
    const { skill } = this.runtime;
    const ignored = ignoreFile(skill.map(([name]) => name));
    const files: Files = [['.gitignore', Buffer.from(ignored)], ...skill];
    await workspace.writeThroughShell(
      files.map(([name, content]) => [`${skillsDir}/${name}`, content]),
    );
  }
}
