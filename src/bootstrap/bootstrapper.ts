import { randomBytes, scrypt } from 'node:crypto';
import { promisify } from 'node:util';
import { maskOf, secretsIn } from '../contract/credentials';
import { digest } from '../contract/digest';
import { diskFailureIn, Failure, toFailure } from '../contract/errors';
import { ignoreFile, Layout } from '../contract/layout';
import type { Settings } from '../contract/settings';
import { PROGRESS_MARK, RESULT_MARK, type SetupRequest, type SetupResult } from '../contract/setup';
import { shellWord } from '../contract/shell-word';
import { own } from '../contract/text';
import { loadRuntime, type Runtime } from './runtime';
import type { Files, Workspace } from './workspace';

const SETUP_TIMEOUT_MS = 30 * 60_000;
const MAX_REMEMBERED = 5_000;

export interface SetupObserver {
  progress?(line: string): void;
  finished?(result: SetupResult, durationMs: number): void;
}

/** Runs the set-up program in sandboxes, and remembers which are probably ready. The prefix has the last word. */
export class Bootstrapper {
  private loaded?: Runtime;
  private readonly attempts = new Map<string, Promise<void>>();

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
   * Resolves when the sandbox is believed ready. When the prefix proves that wrong, pass the same promise back
   * as `disproved`: calls that fail together then share one repair.
   */
  ensure(
    workspace: Workspace,
    settings: Settings,
    settingsId: string,
    observer: SetupObserver,
    disproved?: Promise<void>,
  ): Promise<void> {
    const key = `${workspace.sandbox.id}:${workspace.layout.entry(settingsId)}`;
    const known = this.attempts.get(key);
    if (known && known !== disproved) return known;
    const attempt = this.bootstrap(workspace, settings, settingsId, observer);
    attempt.catch(() => this.attempts.delete(key));
    if (this.attempts.size >= MAX_REMEMBERED) this.attempts.clear();
    this.attempts.set(key, attempt);
    return attempt;
  }

  private async bootstrap(
    workspace: Workspace,
    settings: Settings,
    settingsId: string,
    observer: SetupObserver,
  ): Promise<void> {
    const { failure } = await this.run(
      workspace,
      { task: 'bootstrap', workspace: workspace.path, settings, settingsId },
      observer,
    );
    if (failure) throw new Failure(failure.code, own(failure.reason));
  }

  /** One upload and one command. It never rejects. */
  async run(
    workspace: Workspace,
    request: Omit<SetupRequest, 'runtimeId'>,
    observer: SetupObserver,
  ): Promise<SetupResult> {
    const started = Date.now();
    const result = await this.execute(workspace, request, observer).catch(
      (error: unknown): SetupResult => {
        const failure = toFailure(error, 'SANDBOX_UNAVAILABLE');
        const reason = failure.reason(maskOf(request.settings));
        return { steps: [], failure: { code: failure.code, reason } };
      },
    );
    observer.finished?.(result, Date.now() - started);
    return result;
  }

  private async execute(
    workspace: Workspace,
    request: Omit<SetupRequest, 'runtimeId'>,
    observer: SetupObserver,
  ): Promise<SetupResult> {
    // Uploads are not atomic, so each gets a folder of its own; set-up moves the files into place.
    const staging = `${new Layout(workspace.workingDirectory).root}/incoming/${randomBytes(6).toString('hex')}`;
    const files: Files = [
      ['.gitignore', Buffer.from('*\n')],
      ...this.runtime.files.map(([name, content]): Files[number] => [`runtime/${name}`, content]),
      ['request.json', Buffer.from(JSON.stringify({ ...request, runtimeId: this.runtime.id }))],
    ];
    await workspace.write(files.map(([name, content]) => [`${staging}/${name}`, content]));

    const command = `sh ${shellWord(`${staging}/runtime/setup.sh`)}`;
    const options = { timeoutMs: SETUP_TIMEOUT_MS };
    const onLine = (line: string): void => {
      if (line.startsWith(PROGRESS_MARK))
        observer.progress?.(line.slice(PROGRESS_MARK.length).trim());
    };
    const { sandbox } = workspace;
    if (!sandbox.streamExecute)
      observer.progress?.('Preparing the browser; the first time can take a few minutes');
    const { output, exitCode } = await (sandbox.streamExecute
      ? sandbox.streamExecute(command, onLine, options)
      : sandbox.execute(command, options));
    const line = output.split('\n').findLast((candidate) => candidate.startsWith(RESULT_MARK));
    if (line) return JSON.parse(line.slice(RESULT_MARK.length)) as SetupResult;
    const lastWords = output
      .split('\n')
      .filter((candidate) => candidate.trim() && !/^\s+at /.test(candidate))
      .slice(-3)
      .join(' ')
      .replaceAll(PROGRESS_MARK, '');
    throw (
      diskFailureIn(output) ??
      new Failure(
        'INSTALL_FAILED',
        `Set-up ended early (exit code ${exitCode}), and resumes on the next call. ${lastWords}`,
      )
    );
  }

  /** Writes the skill alone, so that it can be read before anything is installed. */
  async writeSkill(workspace: Workspace, skillsDir: string): Promise<void> {
    const { skill } = this.runtime;
    const files: Files = [
      ['.gitignore', Buffer.from(ignoreFile(skill.map(([name]) => name)))],
      ...skill,
    ];
    await workspace.writeThroughShell(
      files.map(([name, content]) => [`${skillsDir}/${name}`, content]),
    );
  }
}
