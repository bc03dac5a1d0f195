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

const MAX_REMEMBERED = 5_000;

export interface SetupObserver {
  progress?(line: string): void;
  finished?(result: SetupResult, durationMs: number): void;
}

/** Runs the set-up program in sandboxes, and remembers which are probably ready. The prefix has the last word. */
export class Bootstrapper {
  private loaded?: Runtime;
  private readonly attempts = new LRUCache<string, Promise<StateLayout>>({ max: MAX_REMEMBERED });

  private get runtime(): Runtime {
    return (this.loaded ??= loadRuntime());
  }

  /** Names a settings file by its content. The name shows in the chat, so secrets enter it through a slow hash. */
  async settingsId(settings: Settings): Promise<string> {
    const content = JSON.stringify(settings);
    if (!secretsIn(settings).length) return digest(this.runtime.id + content);
    return digest((await promisify(scrypt)(content, this.runtime.id, 32)) as Buffer);
  }

  /**
   * Resolves to the sandbox's state directory when it is believed ready. When the prefix proves that
   * wrong, pass the same promise back as `disproved`: calls that fail together then share one repair.
   */
  ensure(
    workspace: Workspace,
    settings: Settings,
    settingsId: string,
    observer: SetupObserver,
    disproved?: Promise<StateLayout>,
  ): Promise<StateLayout> {
    const key = `${workspace.sandbox.id}:${workspace.layout.entry(settingsId)}`;
    const known = this.attempts.get(key);
    if (known && known !== disproved) return known;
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

  /** One upload and one command. It never rejects. */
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

  /** Writes the skill alone, so that it can be read before anything is installed. */
  async writeSkill(workspace: Workspace, skillsDir: string): Promise<void> {
    const { skill } = this.runtime;
    const ignored = ignoreFile(skill.map(([name]) => name));
    const files: Files = [['.gitignore', Buffer.from(ignored)], ...skill];
    await workspace.writeThroughShell(
      files.map(([name, content]) => [`${skillsDir}/${name}`, content]),
    );
  }
}
