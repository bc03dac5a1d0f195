import { randomBytes, scrypt } from 'node:crypto';
import { promisify } from 'node:util';
import { digest } from '../contract/digest';
import { diskFailure, Failure, toFailure } from '../contract/errors';
import { ignoreFile, Layout } from '../contract/layout';
import { redactor, secretsIn } from '../contract/redact';
import type { Settings } from '../contract/settings';
import { PROGRESS_MARK, RESULT_MARK, type SetupRequest, type SetupResult } from '../contract/setup';
import { shellWord } from '../contract/shell-word';
import { loadRuntime, type Runtime } from './package-files';
import type { Files, Site } from './site';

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
    site: Site,
    settings: Settings,
    settingsId: string,
    observer: SetupObserver,
    disproved?: Promise<void>,
  ): Promise<void> {
    const key = `${site.sandbox.id}:${site.layout.entry(settingsId)}`;
    const known = this.attempts.get(key);
    if (known && known !== disproved) return known;
    const attempt = this.bootstrap(site, settings, settingsId, observer);
    attempt.catch(() => this.attempts.delete(key));
    if (this.attempts.size >= MAX_REMEMBERED) this.attempts.clear();
    this.attempts.set(key, attempt);
    return attempt;
  }

  private async bootstrap(
    site: Site,
    settings: Settings,
    settingsId: string,
    observer: SetupObserver,
  ): Promise<void> {
    const { failure } = await this.run(
      site,
      { task: 'bootstrap', workspace: site.layout.workspace, settings, settingsId },
      observer,
    );
    if (failure) throw new Failure(failure.code, failure.reason);
  }

  /** One upload and one command. It never rejects. */
  async run(
    site: Site,
    request: Omit<SetupRequest, 'runtimeId'>,
    observer: SetupObserver,
  ): Promise<SetupResult> {
    const started = Date.now();
    const result = await this.execute(site, request, observer).catch(
      (error: unknown): SetupResult => {
        const { code, reason } = toFailure(error, 'SANDBOX_UNAVAILABLE');
        return {
          steps: [],
          failure: { code, reason: redactor(secretsIn(request.settings))(reason) },
        };
      },
    );
    observer.finished?.(result, Date.now() - started);
    return result;
  }

  private async execute(
    site: Site,
    request: Omit<SetupRequest, 'runtimeId'>,
    observer: SetupObserver,
  ): Promise<SetupResult> {
    // Uploads are not atomic, so each gets a folder of its own; set-up moves the files into place.
    const staging = `${new Layout(site.workingDirectory).root}/incoming/${randomBytes(6).toString('hex')}`;
    const files: Files = [
      ['.gitignore', Buffer.from('*\n')],
      ...this.runtime.files.map(([name, content]): Files[number] => [`runtime/${name}`, content]),
      ['request.json', Buffer.from(JSON.stringify({ ...request, runtimeId: this.runtime.id }))],
    ];
    await site.write(files.map(([name, content]) => [`${staging}/${name}`, content]));

    const command = `sh ${shellWord(`${staging}/runtime/setup.sh`)}`;
    const options = { timeoutMs: SETUP_TIMEOUT_MS };
    const onLine = (line: string): void => {
      if (line.startsWith(PROGRESS_MARK))
        observer.progress?.(line.slice(PROGRESS_MARK.length).trim());
    };
    const { sandbox } = site;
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
      diskFailure(output) ??
      new Failure(
        'INSTALL_FAILED',
        `Set-up ended early (exit code ${exitCode}), and resumes on the next call. ${lastWords}`,
      )
    );
  }

  /** Writes the skill alone, so that it can be read before anything is installed. */
  async writeSkill(site: Site, skillsDir: string): Promise<void> {
    const { skill } = this.runtime;
    const files: Files = [
      ['.gitignore', Buffer.from(ignoreFile(skill.map(([name]) => name)))],
      ...skill,
    ];
    await site.writeThroughShell(files.map(([name, content]) => [`${skillsDir}/${name}`, content]));
  }
}
